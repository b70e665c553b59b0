//! A file's `graph` as a page receives it: laid out twice, for a wide frame and a tall one, in whole pixels.

use serde::Serialize;

use super::geometry::{Point, Rectangle};
use super::{Diagram, Link, MAX_LINKS, MAX_NODES, TALL, WIDE, estimates, shortened};
use crate::app::view::watch::state_view::CostView;
use crate::language::error::plural;
use crate::language::model::{Graph, Model, MoveId};

/// The room around the picture, for outlines and for the tags of the start and the goals.
const MARGIN: f64 = 14.0;

/// A file's `graph`. A state has one cell, which holds the number of a node.
#[derive(Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Graph"))]
pub struct GraphView {
    /// Their names, cut if they are long.
    nodes: Vec<String>,
    links: Vec<LinkView>,
    /// The file's own heuristics.
    heuristics: Vec<Estimates>,
    wide: Layout,
    tall: Layout,
}

#[derive(Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "GraphLink"))]
struct LinkView {
    cost: CostView,
    /// A link with two moves goes both ways.
    moves: Vec<MoveId>,
    labels: Vec<String>,
}

/// A heuristic's value at each node, where it has one.
#[derive(Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Estimates {
    name: String,
    values: Vec<Option<String>>,
}

#[derive(Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Layout {
    frame: PixelBox,
    nodes: Vec<PixelBox>,
    /// Each link's start, control point and end.
    curves: Vec<[[i64; 2]; 3]>,
    /// Where each link's cost is written.
    costs: Vec<PixelBox>,
}

#[derive(Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Box"))]
struct PixelBox {
    x: i64,
    y: i64,
    width: i64,
    height: i64,
}

impl GraphView {
    /// Returns `None` unless the model is a graph that is small enough to draw.
    pub fn new(model: &Model) -> Option<Self> {
        let graph = model.graph.as_deref()?;
        let diagram = Diagram::new(graph)?;
        let links = diagram.links.iter().map(|link| LinkView {
            cost: link.cost.into(),
            moves: link.moves.clone(),
            labels: link.moves.iter().map(|&id| model.describe_move(id)).collect(),
        });
        let heuristics = model.heuristics.iter().enumerate().map(|(index, heuristic)| Estimates {
            name: heuristic.name.clone(),
            values: estimates(model, graph, index),
        });
        Some(Self {
            nodes: graph.nodes.iter().map(|name| shortened(name)).collect(),
            links: links.collect(),
            heuristics: heuristics.collect(),
            wide: Layout::new(&diagram, WIDE),
            tall: Layout::new(&diagram, TALL),
        })
    }
}

/// The sentence that a page shows in place of a graph that is too large.
pub fn why_undrawn(graph: &Graph) -> String {
    let nodes = plural(graph.nodes.len(), "node");
    let links = plural(Link::all(graph).len(), "link");
    format!(
        "This graph has {nodes} and {links}. Only up to {MAX_NODES} nodes and {MAX_LINKS} links are drawn."
    )
}

impl Layout {
    fn new(diagram: &Diagram, frame: Point) -> Self {
        let boxes = diagram.spaced(frame);
        let routes = diagram.routes(&boxes);
        let middles = routes.iter().map(|route| Rectangle { centre: route.curve.at(0.5), ..route.label });
        let parts = boxes.iter().copied().chain(routes.iter().map(|route| route.label)).chain(middles);
        Self {
            frame: Rectangle::around(parts).grown(MARGIN).into(),
            nodes: boxes.into_iter().map(PixelBox::from).collect(),
            curves: routes.iter().map(|route| route.curve.0.map(rounded)).collect(),
            costs: routes.iter().map(|route| route.label.into()).collect(),
        }
    }
}

impl From<Rectangle> for PixelBox {
    fn from(Rectangle { centre, size }: Rectangle) -> Self {
        let [x, y] = rounded(centre - size * 0.5);
        let [width, height] = rounded(size);
        Self { x, y, width, height }
    }
}

fn rounded(Point { x, y }: Point) -> [i64; 2] {
    [x, y].map(|length| length.round() as i64)
}
