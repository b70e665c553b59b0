//! The state space that a search explores, and what the search gives back.
//!
//! [`Space`] serves every search that stores or shows states, on one thread or on many. Two other traits stay
//! apart from it, each for a reason.
//!
//! - [`SearchTree`](super::parallel::SearchTree), for the fast IDA*, is a tree of paths and not a graph of
//!   states. Its nodes carry what updates the heuristic incrementally and prunes moves, and they are expanded in
//!   batches, straight onto the stack, so that table lookups overlap.
//! - `ExpertSpace` takes a state as a slice of words, so that an expert is compiled once and not once for each
//!   size of packed state. An adapter makes a [`Space`] of it.

use std::hash::Hash;

use super::Storable;
use crate::engine::budget::Limit;
use crate::language::model::{Cost, MoveId, State};

/// A graph of states. The first three methods define it. The rest have defaults, and only guide a search or
/// speed it up.
pub trait Space {
    type State: Storable + Eq + Hash;

    fn start(&self) -> Self::State;

    fn is_goal(&self, state: &Self::State) -> Result<bool, Halt>;

    /// Appends the moves that apply, always in the same order.
    fn successors(&self, state: &Self::State, edges: &mut Vec<Edge<Self::State>>) -> Result<(), Halt>;

    /// The heuristic, or `None` if it shows that no goal can be reached.
    fn estimate(&self, _state: &Self::State) -> Result<Option<Cost>, Halt> {
        Ok(Some(0))
    }

    /// The analysis which shows that no goal can be reached, if one does.
    fn rules_out(&self, _state: &Self::State) -> Option<Pruner> {
        None
    }

    /// Whether a shorter or earlier sequence does what these two moves do.
    /// Only a search that keeps no record of visited states may rely on it.
    fn is_redundant(&self, _first: MoveId, _second: MoveId) -> bool {
        false
    }

    /// The memory that one stored state takes.
    fn state_bytes(&self) -> usize {
        size_of::<Self::State>()
    }

    /// The heuristic, or `None` if either it or an analysis shows that no goal can be reached.
    fn estimate_unless_ruled_out(&self, state: &Self::State) -> Result<Option<Cost>, Halt> {
        if self.rules_out(state).is_some() { Ok(None) } else { self.estimate(state) }
    }

    /// As [`Self::is_goal`], for a state that was queued under the estimate `h`. A space whose estimate is a
    /// lower bound need not test a state unless that is 0.
    fn is_goal_given(&self, state: &Self::State, _h: Cost) -> Result<bool, Halt> {
        self.is_goal(state)
    }

    /// As [`Self::successors`], for a search that allows partial expansion. A space may then give only the
    /// children that are due, with their estimates, and ask for the state to be queued again.
    fn expand(&self, state: &Self::State, expansion: &mut Expansion<Self::State>) -> Result<(), Halt> {
        self.successors(state, &mut expansion.edges)
    }
}

/// One expansion of a state, which may be partial.
pub struct Expansion<State> {
    /// The estimate under which the state was queued. The search sets this and `by`, and the space sets
    /// the rest.
    pub h: Cost,
    /// The last move of the cheapest known path to the state, or `None` at the start.
    pub by: Option<MoveId>,
    pub edges: Vec<Edge<State>>,
    /// One for each edge, or none if each child is to be estimated once it is known to be new.
    pub estimates: Vec<Cost>,
    /// A higher estimate, under which the state is to be queued again.
    pub again: Option<Cost>,
}

impl<State> Default for Expansion<State> {
    fn default() -> Self {
        Self { h: 0, by: None, edges: Vec::new(), estimates: Vec::new(), again: None }
    }
}

/// A space whose moves can be followed backward.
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
