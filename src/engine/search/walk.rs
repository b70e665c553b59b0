//! A breadth-first traversal that only numbers states, for questions other than the path to a goal.
//!
//! The caller drives it a state or a layer at a time, and is shown every edge.

use std::ops::Range;

use super::arena::{Arena, StateId, Storable};
use super::{Edge, Halt};
use crate::engine::budget::{Budget, Limit};

/// Appends a state's neighbours, in whichever direction the walk goes.
pub type Neighbours<'a, State> = &'a dyn Fn(&State, &mut Vec<Edge<State>>) -> Result<(), Halt>;

/// States are numbered in the order in which they are met, so each layer is a range of numbers.
pub struct Walk<'a, State> {
    pub states: Arena<State>,
    neighbours: Neighbours<'a, State>,
    expanded: usize,
    edges: Vec<Edge<State>>,
    budget: &'a Budget,
}

impl<'a, State: Storable> Walk<'a, State> {
    pub fn new(
        roots: impl IntoIterator<Item = State>,
        neighbours: Neighbours<'a, State>,
        budget: &'a Budget,
    ) -> Result<Self, Limit> {
        let mut states = Arena::new(budget)?;
        for root in roots {
            crate::language::checkpoint::spend(8);
            states.insert(&root)?;
        }
        Ok(Self { states, neighbours, expanded: 0, edges: Vec::new(), budget })
    }

    /// The states that are met but not expanded.
    pub fn frontier(&self) -> Range<StateId> {
        self.expanded..self.states.len()
    }

    /// Expands the next state, and shows `visit` each edge with the number of its end.
    /// False if every state is expanded.
    pub fn step(&mut self, visit: &mut dyn FnMut(&Edge<State>, StateId)) -> Result<bool, Halt> {
        if self.frontier().is_empty() {
            return Ok(false);
        }
        if self.expanded.is_multiple_of(64) {
            self.budget.check()?;
        }
        (self.neighbours)(&self.states.get(self.expanded), &mut self.edges)?;
        self.expanded += 1;
        for edge in self.edges.drain(..) {
            let (to, _) = self.states.insert(&edge.state)?;
            visit(&edge, to);
        }
        match self.budget.limits.max_states {
            Some(limit) if self.states.len() as u64 > limit => Err(Limit::States.into()),
            _ => Ok(true),
        }
    }

    /// Expands the whole frontier, which leaves the next layer as the frontier.
    #[cfg(feature = "fronts")]
    pub fn step_layer(&mut self) -> Result<(), Halt> {
        for _ in self.frontier() {
            self.step(&mut |_, _| {})?;
        }
        Ok(())
    }
}
