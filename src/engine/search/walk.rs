//! A breadth-first walk that only lists states, for questions other than the way to a goal.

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
            visit(&edge, self.states.insert(&edge.state)?.0);
        }
        match self.budget.limits.max_states {
            Some(most) if self.states.len() as u64 > most => Err(Limit::States.into()),
            _ => Ok(true),
        }
    }

    /// Expands the whole frontier, which leaves the next layer as the frontier.
    #[cfg(feature = "fronts")]
    pub fn step_layer(&mut self) -> Result<(), Halt> {
        self.frontier().try_for_each(|_| self.step(&mut |_, _| {}).map(drop))
    }
}
