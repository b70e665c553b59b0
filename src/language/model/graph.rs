//! A `graph` as it was written, for whoever draws it. The moves say the same to the solver.

use super::{Cost, Scale, Value};

/// The symbol that the model's one cell holds there. Nodes count from 0, in the order of their first mention.
pub type NodeId = Value;

#[derive(Debug)]
#[cfg_attr(not(any(feature = "fronts", test)), expect(dead_code, reason = "only the fronts draw graphs"))]
pub struct Graph {
    /// Their names, by [`NodeId`].
    pub nodes: Vec<String>,
    /// One for each move as compiled, in the same order. So a `<->` is two.
    pub arrows: Vec<Arrow>,
    /// The unit of every cost and estimate in the model.
    pub scale: Scale,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Arrow {
    pub from: NodeId,
    pub to: NodeId,
    pub cost: Cost,
}
