//! Writes a search tree or a state graph in Graphviz's DOT language, with each state drawn as text in its node.

use std::io::{self, Write};

use itertools::Itertools;

use super::graph::{Graph, Role, Vertex};
use super::scene::title;
use crate::app::puzzle::Puzzle;
use crate::app::view::report::board::Artist;
use crate::app::view::report::words::stopped_by;
use crate::engine::budget::{Budget, Limit};
use crate::language::error::{plural, printable};

pub(super) const SOLUTION: &str = r##", color="#14683f", penwidth=3"##;
const DROPPED: &str = r##", color="#8794ad", fontcolor="#6c7891", style=dotted"##;

/// Graphviz refuses a string of more than 16,384 bytes, but joins shorter ones with `+`.
const CHARS_IN_A_STRING: usize = 2_000;

/// Gives the limit that cut the graph while it was written, if one did.
pub fn write(
    out: &mut dyn Write,
    puzzle: &Puzzle,
    graph: &Graph,
    budget: &Budget,
) -> io::Result<Option<Limit>> {
    let model = &puzzle.model;
    let artist = Artist::new(model, false).clipping(true);
    let heading = |remarks: String| label(&[title(puzzle).to_owned(), remarks], "\\n");
    writeln!(out, "digraph states {{")?;
    writeln!(
        out,
        "  graph [label={}, labelloc=t, fontname=Helvetica, nslimit=2];",
        heading(graph.remarks.join(" "))
    )?;
    writeln!(out, "  node [shape=box, style=rounded, fontname=Courier];")?;
    writeln!(out, "  edge [fontname=Helvetica, fontsize=10];")?;
    let mut states = 0;
    let mut stopped = None;
    let for_states = budget.halved();
    for (index, vertex) in graph.vertices.iter().enumerate() {
        if let Err(limit) = for_states.check_time() {
            stopped = Some(limit);
            break;
        }
        states += 1;
        let mut lines = artist.state(&vertex.state, None).lines;
        lines.extend(vertex.captions.iter().map(|caption| format!(" {caption}")));
        writeln!(out, "  n{index} [label={}{}];", label(&lines, "\\l"), style(vertex))?;
    }
    for arrow in graph.arrows.iter().filter(|arrow| arrow.from.max(arrow.to) < states) {
        if let Err(limit) = budget.check_time() {
            stopped = Some(limit);
            break;
        }
        let is_dropped = [arrow.from, arrow.to].iter().any(|&end| graph.vertices[end].role == Role::Dropped);
        let style = if arrow.on_solution {
            SOLUTION
        } else if is_dropped {
            DROPPED
        } else {
            ""
        };
        let name = label(&[model.tell_move(arrow.by, &graph.vertices[arrow.from].state)], "");
        writeln!(out, "  n{} -> n{} [label={name}{style}];", arrow.from, arrow.to)?;
    }
    if let Some(limit) = stopped {
        // Of two labels, Graphviz shows the later.
        let remark = format!("The graph is cut to {}: {}.", plural(states, "state"), stopped_by(limit));
        writeln!(out, "  graph [label={}];", heading(remark))?;
    }
    writeln!(out, "}}")?;
    Ok(stopped)
}

fn style(vertex: &Vertex) -> String {
    let outline = match vertex.role {
        _ if vertex.on_solution => SOLUTION,
        Role::Expanded => "",
        Role::Waiting => r#", style="rounded,dashed""#,
        Role::Dropped => DROPPED,
    };
    format!("{outline}{}", if vertex.is_goal { ", peripheries=2" } else { "" })
}

/// A quoted label in which nothing but `line_end` has a meaning for Graphviz.
pub(super) fn label(lines: &[String], line_end: &str) -> String {
    let escape = |c| match c {
        '"' | '\\' => format!("\\{c}"),
        '&' => "&amp;".to_owned(),
        _ => c.to_string(),
    };
    let lines = lines.iter().map(|line| printable(line)).collect_vec();
    let units = lines.iter().flat_map(|line| line.chars().map(escape).chain([line_end.to_owned()]));
    units.chunks(CHARS_IN_A_STRING).into_iter().map(|mut part| format!("\"{}\"", part.join(""))).join(" + ")
}
