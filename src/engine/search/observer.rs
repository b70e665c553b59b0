//! Watching a search step by step.
//!
//! The textbook algorithms tell an [`Observer`] of every state that they take or generate, and of what
//! becomes of it.

use super::{Halt, Node, Pruner};
use crate::engine::budget::Stats;
use crate::language::model::Cost;

/// What became of a generated state.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fate {
    /// It joined the frontier.
    Kept,
    /// It still waited, and this way is cheaper or shallower, so it took the other's place.
    Improved,
    /// It was closed, but this way is cheaper or shallower, so it joined the frontier again.
    Reopened,
    /// It was closed, and stays so although this way is better.
    StaysClosed,
    /// A local search went to another child, or to none.
    NotChosen,
    /// It is a goal, and goals are tested as they are generated.
    Goal,
    /// It was reached before, by a path that is no worse.
    Seen,
    /// It is already on the current path.
    OnPath,
    /// Its `f` is over this iteration's bound.
    OverBound,
    /// An analysis showed that it need not be searched.
    Pruned(Pruner),
}

impl Fate {
    pub fn joins_frontier(self) -> bool {
        matches!(self, Self::Kept | Self::Improved | Self::Reopened)
    }
}

/// Is told each step of a search. It is a type parameter, so that not watching costs nothing.
pub trait Observer<State> {
    /// The search starts, or starts again under a new bound.
    fn began(&mut self, bound: Option<Cost>);

    fn took(&mut self, node: &Node<State>, is_goal: bool, backward: bool);

    fn generated(&mut self, node: &Node<State>, fate: Fate);

    /// The node just generated joins the halves of a bidirectional search, more cheaply than any before.
    /// `counterpart` is its state in the other half.
    fn met(&mut self, _counterpart: impl FnOnce() -> Node<State>) {}

    /// Ends a step. `frontier` runs from the next to be taken onward.
    fn stepped(
        &mut self,
        frontier: impl Iterator<Item = Node<State>>,
        size: usize,
        stats: &Stats,
    ) -> Result<(), Halt>;
}

pub struct Unobserved;

impl<State> Observer<State> for Unobserved {
    fn began(&mut self, _: Option<Cost>) {}

    fn took(&mut self, _: &Node<State>, _: bool, _: bool) {}

    fn generated(&mut self, _: &Node<State>, _: Fate) {}

    fn stepped(&mut self, _: impl Iterator<Item = Node<State>>, _: usize, _: &Stats) -> Result<(), Halt> {
        Ok(())
    }
}
