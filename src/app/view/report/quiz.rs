//! An exercise as pages to print, and its answers as `mark` reads them. All its text is the program's own.

use itertools::Itertools;

use crate::app::course::{Question, Quiz, RoadMap};
use crate::app::view::watch::scene::title;
use crate::app::view::watch::table::{HEADING, rows};
use crate::engine::solver::Strategy;

const STYLE: &str = include_str!("quiz.css");

/// In pixels, for towns that are 1 apart.
const SPACING: f64 = 130.0;
const MARGIN: f64 = 44.0;

const CONVENTIONS: &str = "<p>Search from S to G. Each road goes both ways, at the cost beside it, and <i>h</i> estimates the cost \
    from a node to G.</p>\n<ul>\n<li>Test for the goal when a node is taken from the frontier, so G is the last node taken.</li>\n\
    <li>Take no node twice. In uniform-cost search and A*, a cheaper way to a node that still waits replaces the dearer one.</li>\n\
    <li>Breadth-first search keeps a queue: first in, first out.</li>\n\
    <li>Depth-first search goes on from the latest node that has a neighbour which was not yet taken.</li>\n\
    <li>Break ties alphabetically, and try each node's neighbours in that order.</li>\n</ul>";

fn full_name(strategy: Strategy) -> &'static str {
    match strategy {
        Strategy::Bfs => "Breadth-first search",
        Strategy::Dfs => "Depth-first search",
        Strategy::Ucs => "Uniform-cost search",
        Strategy::Greedy => "Greedy best-first search",
        _ => "A*",
    }
}

pub fn question_sheet(quiz: &Quiz) -> String {
    let row = |question: &Question| {
        format!("<tr><th>{}</th><td></td><td></td><td></td></tr>\n", full_name(question.strategy))
    };
    let labels =
        quiz.questions.iter().map(|question| format!("{}: S, ...", question.strategy.name())).join("\n");
    let body = format!(
        "<p>For each strategy, list the nodes in the order in which they are taken. Then give the path that it finds, and its cost.</p>\n\
         <table class=\"blanks\">\n<tr><th></th><th>Nodes taken</th><th>Path</th><th>Cost</th></tr>\n{}</table>\n\
         <p>To hand in the nodes taken, write a text file with a line for each strategy:</p>\n<pre>{labels}</pre>",
        quiz.questions.iter().map(row).join("")
    );
    page(title(&quiz.puzzle), &quiz.road_map, &body)
}

pub fn worked_key(quiz: &Quiz) -> String {
    let cells = |tag: &str, cells: &mut dyn Iterator<Item = String>| {
        format!("<tr>{}</tr>\n", cells.map(|cell| format!("<{tag}>{cell}</{tag}>")).join(""))
    };
    let worked = |Question { strategy, recording, taken, path, cost }: &Question| {
        let steps = rows(recording).zip(1_usize..).map(|(row, number)| {
            let own = row.cells(&quiz.puzzle.model).map(|words| words.join(" "));
            cells("td", &mut [number.to_string()].into_iter().chain(own))
        });
        format!(
            "<section><h2>{}</h2>\n<p>Taken: <b>{}</b>. Path: <b>{}</b>, at a cost of <b>{cost}</b>.</p>\n<table>\n{}{}</table></section>\n",
            full_name(*strategy),
            taken.join(", "),
            path.join(" \u{2192} "),
            cells("th", &mut HEADING.map(String::from).into_iter()),
            steps.collect::<String>(),
        )
    };
    page(
        &format!("{}: the key", title(&quiz.puzzle)),
        &quiz.road_map,
        &quiz.questions.iter().map(worked).join(""),
    )
}

pub fn answers(quiz: &Quiz) -> String {
    quiz.questions
        .iter()
        .map(|question| format!("{}: {}\n", question.strategy.name(), question.taken.join(", ")))
        .collect()
}

fn page(title: &str, road_map: &RoadMap, body: &str) -> String {
    format!(
        "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n\
         <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
         <title>{title}</title>\n<style>\n{STYLE}</style>\n<h1>{title}</h1>\n{}\n{CONVENTIONS}\n{body}\n</html>\n",
        drawing(road_map)
    )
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
