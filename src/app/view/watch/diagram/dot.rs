//! Writes a file's `graph` in Graphviz's DOT language, with the closed set, frontier and solution of a search on it.

use std::io::{self, Write};

use itertools::Itertools;

use super::{Diagram, Link, WIDE, estimates, state_at};
use crate::app::puzzle::Puzzle;
use crate::app::view::watch::dot::{SOLUTION, label};
use crate::app::view::watch::graph::ARROWS_PER_STATE;
use crate::app::view::watch::recording::Recording;
use crate::app::view::watch::scene::title;
use crate::engine::solver::{Answer, Event, FRONTIER_SHOWN, Node, Step};
use crate::language::error::plural;
use crate::language::model::{Graph, Model};

const CLOSED: &str = r##", style="rounded,filled", fillcolor="#c9d0de""##;
const FRONTIER: &str = r##", style="rounded,filled,dashed", fillcolor="#dbe7ff""##;

/// A graph that is to be drawn whole.
pub struct Picture<'a> {
    puzzle: &'a Puzzle,
    graph: &'a Graph,
    links: Vec<Link>,
}

impl<'a> Picture<'a> {
    /// `None` unless the puzzle is a graph that a drawing of `size` states has room for.
    pub fn new(puzzle: &'a Puzzle, size: usize) -> Option<Self> {
        let graph = puzzle.model.graph.as_deref().filter(|graph| graph.nodes.len() <= size)?;
        let links = Link::all(graph);
        if links.len() > size.saturating_mul(ARROWS_PER_STATE) {
            return None;
        }
        Some(Self { puzzle, graph, links })
    }

    /// `heuristic` is the one that was asked for.
    pub fn write(
        &self,
        out: &mut dyn Write,
        search: Option<&Recording>,
        answer: Option<&Answer>,
        heuristic: Option<&str>,
    ) -> io::Result<()> {
        let model = &self.puzzle.model;
        let steps = search.map(last_round).unwrap_or_default();
        let solution = answer.and_then(Answer::solution);
        let moves = solution.map_or(&[][..], |solution| &solution.moves);
        let used = answer.filter(|_| !steps.is_empty()).and_then(|answer| answer.heuristic.as_deref());
        let (h_name, h_values) = self.heuristic_values(used.or(heuristic), &steps).unzip();

        let mut remarks = Vec::from_iter(h_name.map(|name| format!("h is {name}.")));
        remarks.extend(search.zip(answer).map(|(search, answer)| key(search, answer, steps.len())));
        remarks
            .extend(solution.map(|it| format!("The solution, of cost {}, is bold.", model.decimal(it.cost))));
        let heading = label(&[title(self.puzzle).to_owned(), remarks.join(" ")], "\\n");
        writeln!(out, "digraph states {{")?;
        writeln!(out, "  graph [label={heading}, labelloc=t, fontname=Helvetica, rankdir=LR, nslimit=2];")?;
        writeln!(out, "  node [shape=box, style=rounded, fontname=Helvetica];")?;
        writeln!(out, "  edge [fontname=Helvetica];")?;

        let fills = fills(self.graph, &steps);
        let boxes = Diagram::new(self.graph).map(|diagram| diagram.spaced(WIDE));
        for (node, name) in self.graph.nodes.iter().enumerate() {
            let state = state_at(node);
            let is_start = state == model.start;
            let mut lines = vec![name.clone()];
            lines
                .extend(h_values.as_ref().and_then(|values| values[node].as_ref()).map(|h| format!("h={h}")));
            if is_start {
                lines.push("start".to_owned());
            }
            write!(out, "  n{node} [label={}{}", label(&lines, "\\n"), fills[node])?;
            if is_start && solution.is_some() || moves.iter().any(|&id| model.destination(id) == Some(name)) {
                write!(out, "{SOLUTION}")?;
            }
            if model.is_goal(&state) == Ok(true) {
                write!(out, ", peripheries=2")?;
            }
            if let Some(centre) = boxes.as_ref().map(|boxes| boxes[node].centre) {
                write!(out, ", pos=\"{:.0},{:.0}\"", 1.3 * centre.x, -1.3 * centre.y)?;
            }
            writeln!(out, "];")?;
        }
        for Link { from, to, cost, moves: own } in &self.links {
            let heads = if own.len() > 1 { ", dir=none" } else { "" };
            let style = if own.iter().any(|id| moves.contains(id)) { SOLUTION } else { "" };
            writeln!(out, "  n{from} -> n{to} [label=\"{cost}\"{heads}{style}];")?;
        }
        writeln!(out, "}}")
    }

    /// The heuristic to show, and its values. Those of a built-in one are known only where the search met them.
    fn heuristic_values(
        &self,
        wanted: Option<&str>,
        steps: &[&Step],
    ) -> Option<(String, Vec<Option<String>>)> {
        let model: &Model = &self.puzzle.model;
        let own = model.heuristics.iter().position(|it| Some(it.name.as_str()) == wanted);
        let mut met = vec![None; self.graph.nodes.len()];
        for step in steps.iter().filter(|step| !step.backward) {
            let nodes = std::iter::once(&step.taken).chain(step.successors.iter().map(|next| &next.node));
            for node in nodes {
                if let Some(h) = node.h {
                    met[node_of(node)] = Some(model.decimal(h).to_string());
                }
            }
        }
        if let Some(name) = wanted.filter(|_| own.is_none() && met.iter().any(Option::is_some)) {
            return Some((name.to_owned(), met));
        }
        let index = own.unwrap_or(0);
        let name = model.heuristics.get(index)?.name.clone();
        Some((name, estimates(model, self.graph, index)))
    }
}

fn node_of(node: &Node) -> usize {
    node.state.values[0] as usize
}

fn last_round(search: &Recording) -> Vec<&Step> {
    let steps =
        search.events.iter().rev().map_while(|it| if let Event::Step(step) = it { Some(step) } else { None });
    steps.collect_vec().into_iter().rev().collect()
}

fn key(search: &Recording, answer: &Answer, steps: usize) -> String {
    if steps == 0 {
        return "No search was made.".to_owned();
    }
    let cut = if search.is_cut { " The search went on." } else { "" };
    let name = answer.strategy.name();
    let closes = search.events.iter().any(|it| matches!(it, Event::Begin { keeps_closed_set: true, .. }));
    let grey = if closes { "closed" } else { "expanded" };
    format!("After {} of {name}, grey is {grey} and dashed blue is the frontier.{cut}", plural(steps, "step"))
}

/// Each node's attributes after these steps. One that is reopened counts as on the frontier.
fn fills(graph: &Graph, steps: &[&Step]) -> Vec<&'static str> {
    let mut taken = vec![false; graph.nodes.len()];
    let mut waiting = taken.clone();
    let has_two_frontiers = steps.iter().any(|step| step.backward);
    for step in steps {
        // The step that finds a goal lists no frontier, and a long one is listed only in part.
        let is_listed = !step.is_goal && !step.generates_goal() && step.frontier.len() < FRONTIER_SHOWN;
        if is_listed && !has_two_frontiers {
            waiting.fill(false);
        }
        taken[node_of(&step.taken)] = true;
        waiting[node_of(&step.taken)] = false;
        let kept = step.successors.iter().filter(|next| !is_listed && next.fate.joins_frontier());
        for node in kept.map(|next| &next.node).chain(&step.frontier) {
            waiting[node_of(node)] = true;
        }
    }
    let fill = |node: usize| {
        if waiting[node] {
            FRONTIER
        } else if taken[node] {
            CLOSED
        } else {
            ""
        }
    };
    (0..graph.nodes.len()).map(fill).collect()
}
