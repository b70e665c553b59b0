//! Lays out a file's `graph`: where its nodes lie, and how its arrows run.
//!
//! `stress` places the nodes, `spacing` stretches them to a frame, and `routes` bends the links and places their costs.
//! Lengths are the pixels of src/app/web/style/graph.css, in which a name is 16 high. The same file always gives the
//! same picture.

pub mod dot;
mod geometry;
mod routes;
mod spacing;
mod stress;
#[cfg(feature = "cli")]
pub mod svg;
mod view;

use foldhash::HashMap;
use itertools::Itertools;
use unicode_width::UnicodeWidthStr;

use crate::language::model::{Arrow, Decimal, Graph, Model, MoveId, NodeId, State};
use geometry::Point;
pub use view::{GraphView, why_undrawn};

/// More than these cannot be read on one screen.
const MAX_NODES: usize = 80;
const MAX_LINKS: usize = 240;

/// A longer name is cut.
const MAX_NAME_CHARS: usize = 24;

/// The room that a picture is likely to get on a laptop, and on a phone.
const WIDE: Point = Point { x: 850.0, y: 360.0 };
const TALL: Point = Point { x: 360.0, y: 560.0 };

/// One line of the picture: an arrow, or two opposite ones of the same cost.
struct Link {
    from: usize,
    to: usize,
    cost: Decimal,
    /// The second, if there is one, goes back.
    moves: Vec<MoveId>,
}

impl Link {
    fn all(graph: &Graph) -> Vec<Self> {
        let mut links: Vec<Self> = Vec::new();
        let mut positions: HashMap<Arrow, usize> = HashMap::default();
        for (id, &Arrow { from, to, cost }) in graph.arrows.iter().enumerate() {
            if let Some(&opposite) = positions.get(&Arrow { from: to, to: from, cost }) {
                links[opposite].moves.push(id);
            } else {
                positions.insert(Arrow { from, to, cost }, links.len());
                links.push(Self {
                    from: from as usize,
                    to: to as usize,
                    cost: graph.scale.decimal(cost),
                    moves: vec![id],
                });
            }
        }
        links
    }

    /// The same for every link between these two nodes.
    fn ends(&self) -> (usize, usize) {
        (self.from.min(self.to), self.from.max(self.to))
    }

    fn label_size(&self) -> Point {
        Point { x: 8.0 + 8.5 * self.cost.to_string().len() as f64, y: 18.0 }
    }
}

/// All that is settled before the room for the picture is known.
struct Diagram {
    links: Vec<Link>,
    /// Of each node's box.
    sizes: Vec<Point>,
    /// Where the nodes lie if a link is about 1 long. The longer side is across.
    shape: Vec<Point>,
}

impl Diagram {
    /// `None` if the graph is too large to draw.
    fn new(graph: &Graph) -> Option<Self> {
        let links = Link::all(graph);
        if graph.nodes.len() > MAX_NODES || links.len() > MAX_LINKS {
            return None;
        }
        let size =
            |name: &String| Point { x: (16.0 + 9.5 * shortened(name).width() as f64).max(50.0), y: 42.0 };
        let shape = stress::arrange(graph.nodes.len(), &links.iter().map(Link::ends).unique().collect_vec());
        Some(Self { links, sizes: graph.nodes.iter().map(size).collect(), shape })
    }
}

fn shortened(name: &str) -> String {
    format!("{name:.MAX_NAME_CHARS$}{}", if name.chars().nth(MAX_NAME_CHARS).is_some() { "…" } else { "" })
}

fn state_at(node: usize) -> State {
    State { values: vec![node as NodeId] }
}

/// The value of one of the file's heuristics at each node, as text. A formula may have no value for some.
fn estimates(model: &Model, graph: &Graph, heuristic: usize) -> Vec<Option<String>> {
    let value_at =
        |node| model.estimate(heuristic, &state_at(node)).ok().map(|value| model.decimal(value).to_string());
    (0..graph.nodes.len()).map(value_at).collect()
}

#[cfg(test)]
mod tests;
