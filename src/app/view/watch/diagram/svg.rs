//! A graph as a still picture for a printed page, which styles it with src/app/view/report/quiz.css.

use html_escape::encode_text;

use super::geometry::{Point, Rectangle};
use super::{Diagram, estimates, shortened, state_at};
use crate::language::error::printable;
use crate::language::model::Model;

/// The room on a sheet of paper.
const FRAME: Point = Point { x: 720.0, y: 320.0 };
const MARGIN: f64 = 14.0;

const ARROWHEAD: &str = "<marker id=\"head\" viewBox=\"0 0 10 10\" refX=\"10\" refY=\"5\" markerWidth=\"6\" \
    markerHeight=\"6\" orient=\"auto\"><path class=\"head\" d=\"M0 0L10 5L0 10z\"/></marker>";

/// The nodes show the file's first heuristic, if it has one. `None` unless the model is a graph that is small enough.
pub fn picture(model: &Model) -> Option<String> {
    let graph = model.graph.as_deref()?;
    let diagram = Diagram::new(graph)?;
    let boxes = diagram.spaced(FRAME);
    let routes = diagram.routes(&boxes);
    let parts = boxes.iter().copied().chain(routes.iter().map(|route| route.label));
    let [left, top, width, height] = corner_and_size(Rectangle::around(parts).grown(MARGIN));
    let mut svg = format!(
        "<svg viewBox=\"{left} {top} {width} {height}\" width=\"{width}\" role=\"img\" aria-label=\"The graph\">\n{ARROWHEAD}\n"
    );
    for (link, route) in diagram.links.iter().zip(&routes) {
        let [from, control, to] = route.curve.0.map(|Point { x, y }| format!("{x:.0} {y:.0}"));
        let head = if link.moves.len() == 1 { " marker-end=\"url(#head)\"" } else { "" };
        svg += &format!("<path class=\"road\" d=\"M{from}Q{control} {to}\"{head}/>\n");
    }
    for (link, route) in diagram.links.iter().zip(&routes) {
        svg += &text("cost", route.label.centre, 6.0, &link.cost.to_string());
    }
    let estimates = if model.heuristics.is_empty() { Vec::new() } else { estimates(model, graph, 0) };
    for (node, (name, place)) in graph.nodes.iter().zip(&boxes).enumerate() {
        let state = state_at(node);
        let class =
            if state == model.start || model.is_goal(&state).unwrap_or(false) { "end" } else { "town" };
        let [x, y, width, height] = corner_and_size(*place);
        svg += &format!(
            "<rect class=\"{class}\" x=\"{x}\" y=\"{y}\" width=\"{width}\" height=\"{height}\" rx=\"10\"/>"
        );
        match estimates.get(node) {
            Some(Some(h)) => {
                svg += &text("node", place.centre, -3.0, &shortened(name));
                svg += &text("estimate", place.centre, 14.0, &format!("h={h}"));
            }
            _ => svg += &text("node", place.centre, 6.0, &shortened(name)),
        }
    }
    Some(svg + "</svg>")
}

fn corner_and_size(Rectangle { centre, size }: Rectangle) -> [f64; 4] {
    [centre.x - size.x / 2.0, centre.y - size.y / 2.0, size.x, size.y].map(f64::round)
}

/// `drop` is how far the baseline lies below the point.
fn text(class: &str, Point { x, y }: Point, drop: f64, words: &str) -> String {
    format!(
        "<text class=\"{class}\" x=\"{x:.0}\" y=\"{:.0}\">{}</text>\n",
        y + drop,
        encode_text(&printable(words))
    )
}
