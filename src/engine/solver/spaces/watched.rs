//! The state space of a search that is being watched.
//!
//! A search that merges symmetric states would show a mirror image in place of the state that a move really leads to. So each
//! state here carries both: its representative to compare by, and itself to be shown.

use std::hash::{Hash, Hasher};

use super::PackedSpace;
use crate::engine::search::{Edge, Halt, Pruner, Reversible, Space, Storable};
use crate::engine::successors::{PackedState, WideState};
use crate::language::model::{Cost, MoveId};

/// A state as it was really reached. It equals its mirror images, if the search merges those.
#[derive(Clone)]
pub struct WatchedState {
    /// The words of its representative, and then its own.
    words: Vec<u64>,
}

impl WatchedState {
    pub fn real(&self) -> WideState {
        WideState::from_slice(&self.words[self.words.len() / 2..])
    }
}

impl Storable for WatchedState {
    fn words(&self) -> &[u64] {
        &self.words
    }

    fn from_words(words: &[u64]) -> Self {
        Self { words: words.to_vec() }
    }

    fn key(words: &[u64]) -> &[u64] {
        &words[..words.len() / 2]
    }
}

impl PartialEq for WatchedState {
    fn eq(&self, other: &Self) -> bool {
        Self::key(&self.words) == Self::key(&other.words)
    }
}

impl Eq for WatchedState {}

impl Hash for WatchedState {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        Self::key(&self.words).hash(hasher);
    }
}

/// The same space, in which each child on show is what its move really makes of its parent.
pub struct WatchedSpace<'a>(pub &'a PackedSpace<'a, WideState>);

impl WatchedSpace<'_> {
    pub fn watched_state(&self, real: WideState) -> WatchedState {
        WatchedState { words: [self.0.representative(real.clone()).as_slice(), real.as_slice()].concat() }
    }

    fn watched_edges(&self, edges: Vec<Edge<WideState>>) -> impl Iterator<Item = Edge<WatchedState>> {
        edges.into_iter().map(|Edge { by, cost, state }| Edge { by, cost, state: self.watched_state(state) })
    }
}

impl Space for WatchedSpace<'_> {
    type State = WatchedState;

    fn start(&self) -> WatchedState {
        self.watched_state(self.0.real_start.clone())
    }

    fn is_goal(&self, state: &WatchedState) -> Result<bool, Halt> {
        self.0.is_goal(&state.real())
    }

    fn successors(&self, state: &WatchedState, edges: &mut Vec<Edge<WatchedState>>) -> Result<(), Halt> {
        let mut real = Vec::new();
        self.0.real_successors(&state.real(), &mut real)?;
        edges.extend(self.watched_edges(real));
        Ok(())
    }

    fn estimate(&self, state: &WatchedState) -> Result<Option<Cost>, Halt> {
        self.0.estimate(&state.real())
    }

    fn rules_out(&self, state: &WatchedState) -> Option<Pruner> {
        self.0.rules_out(&state.real())
    }

    fn is_redundant(&self, first: MoveId, second: MoveId) -> bool {
        self.0.is_redundant(first, second)
    }

    fn state_bytes(&self) -> usize {
        // The recorder keeps each state once more.
        3 * self.0.state_bytes()
    }
}

impl Reversible for WatchedSpace<'_> {
    fn predecessors(&self, state: &WatchedState, edges: &mut Vec<Edge<WatchedState>>) {
        let mut real = Vec::new();
        self.0.predecessors(&state.real(), &mut real);
        edges.extend(self.watched_edges(real));
    }
}
