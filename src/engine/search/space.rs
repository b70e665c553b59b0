//! What a search needs from a puzzle, and what it gives back.

use std::hash::Hash;

use super::Storable;
use crate::engine::budget::Limit;
use crate::language::model::{Cost, MoveId, State};

/// A graph of states. The first three methods define it; the rest only speed a search up.
pub trait Space {
    type State: Storable + Eq + Hash;

    fn start(&self) -> Self::State;

    fn is_goal(&self, state: &Self::State) -> Result<bool, Halt>;

    /// Appends the moves that apply, always in the same order.
    fn successors(&self, state: &Self::State, edges: &mut Vec<Edge<Self::State>>) -> Result<(), Halt>;

    /// The heuristic, or `None` if it shows that no goal can be reached.
    fn estimate(&self, state: &Self::State) -> Result<Option<Cost>, Halt>;

    /// The analysis which shows that no goal can be reached, if one does.
    fn rules_out(&self, state: &Self::State) -> Option<Pruner>;

    /// Whether a shorter or earlier sequence does what these two moves do.
    /// Only a search that keeps no record of visited states may rely on it.
    fn is_redundant(&self, first: MoveId, second: MoveId) -> bool;

    /// The memory that one stored state takes.
    fn state_bytes(&self) -> usize;
}

pub trait Reversible: Space {
    /// Appends the states from which one move leads here, each with that move.
    fn predecessors(&self, state: &Self::State, edges: &mut Vec<Edge<Self::State>>);
}

/// The analysis that ruled a state out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pruner {
    Pagoda,
    /// A mirror image of it was seen.
    Symmetry,
    /// A shorter or earlier sequence of moves does the same.
    Moves,
    /// The heuristic shows that no goal can be reached from it.
    Heuristic,
}

#[derive(Clone, Debug)]
pub struct Edge<State> {
    pub by: MoveId,
    pub cost: Cost,
    pub state: State,
}

/// A state, and what the search knows about the way to it.
#[derive(Clone, Debug)]
pub struct Node<State> {
    pub state: State,
    /// The last move on the way here.
    pub by: Option<MoveId>,
    pub depth: usize,
    pub g: Cost,
    pub h: Option<Cost>,
}

impl<State> Node<State> {
    pub fn root(state: State) -> Self {
        Self { state, by: None, depth: 0, g: 0, h: None }
    }

    pub fn child(&self, edge: Edge<State>) -> Self {
        let g = self.g.saturating_add(edge.cost);
        Self { state: edge.state, by: Some(edge.by), depth: self.depth + 1, g, h: None }
    }

    pub fn f(&self) -> Cost {
        self.g.saturating_add(self.h.unwrap_or(0))
    }
}

/// A search that ran to its end.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Ending {
    Found(Vec<MoveId>, Guarantee),
    /// Every reachable state was ruled out.
    Exhausted,
}

/// What the algorithm proves about the solution that it found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Guarantee {
    None,
    FewestMoves,
    /// Provided that the heuristic, if there is one, never overestimates.
    LeastCost,
}

/// A search that did not run to its end.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Halt {
    Limit(Limit),
    /// It used up the effort that its caller gave it, who may now try another method.
    Yielded,
    /// Something cannot be computed in this state. The plain model can say what.
    Fault(Box<State>),
}

impl From<Limit> for Halt {
    fn from(limit: Limit) -> Self {
        Self::Limit(limit)
    }
}

impl Ending {
    /// The frontier is empty. That proves something only if the depth bound cut nothing off.
    pub fn without_solution(cut_off: bool) -> Result<Self, Halt> {
        if cut_off { Err(Limit::Depth.into()) } else { Ok(Self::Exhausted) }
    }
}
