//! A `graph` as it was written, for whoever draws it. The moves say the same to the solver.

use super::{Cost, Label, Model, Term, Value, quote};

/// The symbol that the model's one cell holds there. Nodes count from 0, in the order of their first mention.
pub type NodeId = Value;

#[derive(Debug)]
#[cfg_attr(not(any(feature = "fronts", test)), expect(dead_code, reason = "only the fronts draw graphs"))]
pub struct Graph {
    /// Their names, by [`NodeId`].
    pub nodes: Vec<String>,
    /// One for each move as compiled, in the same order. So a `<->` is two.
    pub arrows: Vec<Arrow>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Arrow {
    pub from: NodeId,
    pub to: NodeId,
    pub cost: Cost,
}

impl Model {
    /// `S to A`, or `S to A (cost 3)` if other arrows go the same way. `None` unless the model is a graph.
    pub(super) fn describe_arrow(&self, label: &Label) -> Option<String> {
        self.graph.as_ref()?;
        let name = |node| quote(self.symbols.name(node), true);
        let [(_, Term::Symbol(from)), (_, Term::Symbol(to)), ref rest @ ..] = label.loops[..] else {
            return None;
        };
        let cost = rest.first().map(|(_, cost)| format!(" (cost {})", self.symbols.show(*cost)));
        Some(format!("{} to {}{}", name(from), name(to), cost.unwrap_or_default()))
    }

    /// The node that a move of a graph leads to.
    #[cfg(feature = "fronts")]
    pub fn destination(&self, id: super::MoveId) -> Option<&str> {
        match (&self.graph, self.moves[id].write_to(0)?) {
            (Some(_), &super::Source::Constant(node)) => Some(self.symbols.name(node)),
            _ => None,
        }
    }
}
