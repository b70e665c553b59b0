//! An exercise as pages to print, and its answers as `mark` reads them.
//!
//! A page states every convention that its questions depend on, so that each has one right answer.

use html_escape::encode_text;
use itertools::Itertools;

use crate::app::course::{Assignment, Question, Quiz, RoadMap, Student};
use crate::app::view::watch::diagram::svg;
use crate::app::view::watch::scene;
use crate::app::view::watch::table::{HEADING, rows};
use crate::app::view::watch::trace::one_line;
use crate::engine::search::{GoalTest, Repeats, Ties};
use crate::engine::solver::{Options, Strategy};
use crate::language::error::{alternatives, printable};
use crate::language::model::{Model, NodeId, State};

const STYLE: &str = include_str!("quiz.css");

/// What a lecturer's own graph needs besides.
const GRAPH_STYLE: &str = ".road { fill: none; stroke: #57606a; stroke-width: 2; }\n.head { fill: #57606a; }\n\
    rect { fill: #fff; stroke: #1b1f24; }\n.node { font-size: 16px; font-weight: 700; }\n";

const UNTITLED: &str = "Search exercise";

/// In pixels, for towns that are 1 apart.
const SPACING: f64 = 130.0;
const MARGIN: f64 = 44.0;

/// The rules under the usual conventions, which are short enough to state for all five strategies together.
const USUAL_RULES: &str = "<li>Test for the goal when a node is taken from the frontier, so G is the last node taken.</li>\n\
    <li>Take no node twice. In uniform-cost search and A*, a cheaper way to a node that still waits replaces the dearer one.</li>\n\
    <li>Breadth-first search keeps a queue: first in, first out.</li>\n\
    <li>Depth-first search goes on from the latest node that has a neighbour which was not yet taken.</li>\n\
    <li>Break ties alphabetically, and try each node's neighbours in that order.</li>\n";

fn full_name(strategy: Strategy) -> &'static str {
    match strategy {
        Strategy::Bfs => "Breadth-first search",
        Strategy::Dfs => "Depth-first search",
        Strategy::Ucs => "Uniform-cost search",
        Strategy::Greedy => "Greedy best-first search",
        Strategy::Backtrack => "Backtracking",
        Strategy::Iddfs => "Iterative deepening",
        Strategy::IdaStar => "IDA*",
        Strategy::Rbfs => "Recursive best-first search",
        _ => "A*",
    }
}

pub fn question_sheet(quiz: &Quiz, student: Option<&Student>) -> String {
    let model = &quiz.puzzle.model;
    let strategies = || quiz.questions.iter().map(|question| question.options.strategy);
    let row = |strategy| format!("<tr><th>{}</th><td></td><td></td><td></td></tr>\n", full_name(strategy));
    let start = escaped(&one_line(model, &model.start));
    let labels = strategies().map(|strategy| format!("{}: {start}, ...", strategy.name())).join("\n");
    let file = student
        .map(|student| format!(" called <b>{}.txt</b>,", escaped(&student.file_name)))
        .unwrap_or_default();
    let body = format!(
        "<p>For each strategy, list the nodes in the order in which they are taken. Then give the path that it finds, and its cost.</p>\n\
         <table class=\"blanks\">\n<tr><th></th><th>Nodes taken</th><th>Path</th><th>Cost</th></tr>\n{}</table>\n\
         <p>To hand in the nodes taken, write a text file{file} with a line for each strategy:</p>\n<pre>{labels}</pre>",
        strategies().map(row).join("")
    );
    // A seeded graph's title has its seed, with which a student could make the key.
    let subject = if quiz.road_map.is_some() { UNTITLED } else { subject(quiz) };
    page(&title(subject, student), quiz, &body)
}

pub fn worked_key(quiz: &Quiz, student: Option<&Student>) -> String {
    let model = &quiz.puzzle.model;
    let cells = |tag: &str, cells: &mut dyn Iterator<Item = String>| {
        format!("<tr>{}</tr>\n", cells.map(|cell| format!("<{tag}>{}</{tag}>", escaped(&cell))).join(""))
    };
    let worked = |Question { options, recording, taken, solution }: &Question| {
        let steps = rows(recording).zip(1_usize..).map(|(row, number)| {
            let own = row.cells(model).map(|words| words.join(" "));
            cells("td", &mut [number.to_string()].into_iter().chain(own))
        });
        let found = solution.as_ref().map_or("There is no path".to_owned(), |(path, cost)| {
            format!(
                "Path: <b>{}</b>, at a cost of <b>{}</b>",
                escaped(&path.join(" \u{2192} ")),
                model.decimal(*cost)
            )
        });
        format!(
            "<section><h2>{}</h2>\n<p>Taken: <b>{}</b>. {found}.</p>\n<table>\n{}{}</table></section>\n",
            full_name(options.strategy),
            escaped(&taken.join(", ")),
            cells("th", &mut HEADING.map(String::from).into_iter()),
            steps.collect::<String>(),
        )
    };
    page(
        &format!("{}: the key", title(subject(quiz), student)),
        quiz,
        &quiz.questions.iter().map(worked).join(""),
    )
}

pub fn answers(quiz: &Quiz) -> String {
    quiz.questions
        .iter()
        .map(|question| format!("{}: {}\n", question.options.strategy.name(), question.taken.join(", ")))
        .collect()
}

fn escaped(text: &str) -> String {
    encode_text(&printable(text)).into_owned()
}

fn subject(quiz: &Quiz) -> &str {
    if quiz.puzzle.model.title.is_some() { scene::title(&quiz.puzzle) } else { UNTITLED }
}

fn title(subject: &str, student: Option<&Student>) -> String {
    let owner = student.map(|student| format!(" for {}", student.name)).unwrap_or_default();
    escaped(&format!("{subject}{owner}"))
}

fn page(title: &str, quiz: &Quiz, body: &str) -> String {
    let (style, graph) = match &quiz.road_map {
        Some(road_map) => {
            let task = "<p>Search from S to G. Each road goes both ways, at the cost beside it, and <i>h</i> estimates the cost \
                from a node to G.</p>";
            ("", format!("{}\n{task}", drawing(road_map)))
        }
        None => (GRAPH_STYLE, own_graph(&quiz.puzzle.model)),
    };
    format!(
        "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n\
         <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
         <title>{title}</title>\n<style>\n{STYLE}{style}</style>\n<h1>{title}</h1>\n{graph}\n<ul>\n{}</ul>\n{body}\n</html>\n",
        rules(quiz)
    )
}

/// The task on a lecturer's graph: its picture if it is small enough, and a table that has every move in order.
fn own_graph(model: &Model) -> String {
    let Some(graph) = model.graph.as_deref() else { return String::new() };
    let state = |node| State { values: vec![node] };
    let name = |node| escaped(&one_line(model, &state(node)));
    let nodes = || 0..graph.nodes.len() as NodeId;
    let goals = nodes().filter(|&node| model.is_goal(&state(node)).unwrap_or(false)).map(name);
    let arrows = graph.arrows.iter().into_group_map_by(|arrow| arrow.from);
    let has_estimates = !model.heuristics.is_empty();
    let row = |node| {
        let estimate =
            || model.estimate(0, &state(node)).map(|h| model.decimal(h).to_string()).unwrap_or_default();
        let estimate = if has_estimates { format!("<td>{}</td>", estimate()) } else { String::new() };
        let leaving = arrows.get(&node).into_iter().flatten();
        let neighbours =
            leaving.map(|arrow| format!("{} ({})", name(arrow.to), model.decimal(arrow.cost))).join(", ");
        format!("<tr><th>{}</th>{estimate}<td>{neighbours}</td></tr>\n", name(node))
    };
    format!(
        "{}\n<p>Search from {} to {}.{}</p>\n<table>\n<tr><th>Node</th>{}<th>Neighbours, with the cost of going there</th></tr>\n{}</table>",
        svg::picture(model).unwrap_or_default(),
        escaped(&one_line(model, &model.start)),
        alternatives(goals),
        if has_estimates { " <i>h</i> estimates the cost that remains." } else { "" },
        if has_estimates { "<th><i>h</i></th>" } else { "" },
        nodes().map(row).join("")
    )
}

/// The conventions, as the items of a list.
fn rules(quiz: &Quiz) -> String {
    let options = || quiz.questions.iter().map(|question| &question.options);
    let usual = Assignment::default();
    let is_usual = options().map(|options| options.strategy).eq(usual.questions)
        && quiz.conventions == usual.conventions;
    if is_usual && quiz.road_map.is_some() {
        return USUAL_RULES.to_owned();
    }
    let order = match (quiz.conventions.ties, &quiz.road_map) {
        (Some(Ties::Alphabetical), _) | (_, Some(_)) => "Try each node's neighbours in alphabetical order.",
        _ => "Try each node's neighbours in the order in which the table lists them.",
    };
    let ties = match quiz.conventions.ties.unwrap_or_default() {
        Ties::Alphabetical => "Break ties alphabetically.",
        Ties::Fifo => "Of nodes that tie, take the one that was queued first.",
        Ties::Deepest => {
            "Of nodes that tie, take the one most moves from the start, and then the one queued first."
        }
        Ties::Cheapest => {
            "Of nodes that tie, take the one with the least cost so far, and then the one queued first."
        }
    };
    let goal =
        if quiz.conventions.goal_is_optional() { " You may leave the goal out of a list." } else { "" };
    let own = options()
        .map(|options| format!("<li><b>{}.</b> {}</li>\n", full_name(options.strategy), procedure(options)));
    format!("<li>{order} {ties}{goal}</li>\n{}", own.format(""))
}

/// How one strategy goes, with its conventions.
fn procedure(options: &Options) -> String {
    use Strategy::*;
    let choice = match options.strategy {
        Bfs => "Keep a queue: first in, first out.",
        Dfs | Backtrack => "Keep a stack, with a node's first neighbour on top.",
        Iddfs => "Search depth-first to depth 0, then 1, and so on. List the nodes of every round.",
        IdaStar => {
            "Search depth-first, and drop a node whose <i>g</i> + <i>h</i> is over the bound. That is first the start's <i>h</i>, \
             and then the least value dropped. List the nodes of every round."
        }
        Rbfs => {
            "List a node each time that the search enters it. Of children that tie, enter the one tried first; one that was just left comes last."
        }
        Ucs => "Take the least <i>g</i>.",
        Greedy => "Take the least <i>h</i>.",
        _ => "Take the least <i>g</i> + <i>h</i>.",
    };
    let repeats = match (options.strategy, options.repeats) {
        (_, Repeats::Tree) => "Queue every neighbour, even one that was met before.",
        (Backtrack | Iddfs | IdaStar | Rbfs, _) | (_, Repeats::Path) => {
            "Skip only the neighbours that are on the current path."
        }
        (Greedy, Repeats::Stale) if matches!(options.ties, Ties::Alphabetical | Ties::Cheapest) => {
            "Queue a node again whenever a cheaper way to it is found. Its old entry stays, behind the new one."
        }
        (Ucs | Greedy | AStar, Repeats::Stale) => {
            "Queue a node again whenever a cheaper way to it is found. Its old entry stays, and is taken in its turn."
        }
        (Bfs | Greedy, _) | (_, Repeats::First) => "Do not queue a node that waits or was taken.",
        (Dfs, _) => "A node that waits is queued again, but none is taken twice.",
        (_, Repeats::Closed) => {
            "A cheaper way to a node that waits replaces the dearer one. Take no node twice."
        }
        _ => "A cheaper way to a node replaces the dearer one, and queues the node again if it was taken.",
    };
    let goal = match options.goal_test {
        GoalTest::Expand => "Stop when a goal is taken.",
        GoalTest::Generate => "Stop as soon as a neighbour is a goal, which you need not list.",
    };
    [choice, repeats, goal].join(" ")
}

fn drawing(RoadMap { towns, roads }: &RoadMap) -> String {
    let at = |town: usize| (SPACING * towns[town].position.0, SPACING * towns[town].position.1);
    let reach = (0..towns.len()).map(|town| at(town).1.abs()).fold(0.0, f64::max) + MARGIN;
    let (left, right) = (at(0).0 - MARGIN, at(towns.len() - 1).0 + MARGIN);
    let (width, height) = (right - left, 2.0 * reach);
    let mut svg = format!(
        "<svg viewBox=\"{left:.0} -{reach:.0} {width:.0} {height:.0}\" width=\"{width:.0}\" role=\"img\" aria-label=\"The graph\">\n",
    );
    for road in roads {
        let [(x1, y1), (x2, y2)] = road.ends.map(at);
        let (x, y) = (x1.midpoint(x2), y1.midpoint(y2));
        svg += &format!("<line x1=\"{x1:.0}\" y1=\"{y1:.0}\" x2=\"{x2:.0}\" y2=\"{y2:.0}\"/>");
        svg += &format!("<text class=\"cost\" x=\"{x:.0}\" y=\"{:.0}\">{}</text>\n", y + 6.0, road.cost);
    }
    for (index, town) in towns.iter().enumerate() {
        let (x, y) = at(index);
        let class = if index == 0 || index + 1 == towns.len() { "end" } else { "town" };
        svg += &format!("<circle class=\"{class}\" cx=\"{x:.0}\" cy=\"{y:.0}\" r=\"27\"/>");
        svg += &format!("<text class=\"name\" x=\"{x:.0}\" y=\"{:.0}\">{}</text>", y - 2.0, town.name);
        svg += &format!("<text x=\"{x:.0}\" y=\"{:.0}\">h={}</text>\n", y + 15.0, town.estimate);
    }
    svg + "</svg>"
}
