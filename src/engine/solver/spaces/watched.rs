//! The space of a search that is being watched.

use std::hash::{Hash, Hasher};

use super::PackedSpace;
use crate::engine::search::{Edge, Halt, Pruner, Reversible, Space, Storable};
use crate::engine::successors::{Wide, Words};
use crate::language::model::{Cost, MoveId};

/// A state as it was really reached. It equals its mirror images, if the search merges those.
#[derive(Clone)]
pub struct Sighting {
    /// The words of its representative, and then its own.
    words: Vec<u64>,
}

impl Sighting {
    pub fn real(&self) -> Wide {
        Wide::from_slice(&self.words[self.words.len() / 2..])
    }
}

impl Storable for Sighting {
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

impl PartialEq for Sighting {
    fn eq(&self, other: &Self) -> bool {
        Self::key(&self.words) == Self::key(&other.words)
    }
}

impl Eq for Sighting {}

impl Hash for Sighting {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        Self::key(&self.words).hash(hasher);
    }
}

/// The same space, in which each child on show is what its move really makes of its parent.
pub struct WatchedSpace<'a>(pub &'a PackedSpace<'a, Wide>);

impl WatchedSpace<'_> {
    pub fn sighting(&self, real: Wide) -> Sighting {
        Sighting { words: [self.0.representative(real.clone()).as_slice(), real.as_slice()].concat() }
    }

    fn sighted(&self, edges: Vec<Edge<Wide>>) -> impl Iterator<Item = Edge<Sighting>> {
        edges.into_iter().map(|Edge { by, cost, state }| Edge { by, cost, state: self.sighting(state) })
    }
}

impl Space for WatchedSpace<'_> {
    type State = Sighting;

    fn start(&self) -> Sighting {
        self.sighting(self.0.real_start.clone())
    }

    fn is_goal(&self, state: &Sighting) -> Result<bool, Halt> {
        self.0.is_goal(&state.real())
    }

    fn successors(&self, state: &Sighting, edges: &mut Vec<Edge<Sighting>>) -> Result<(), Halt> {
        let mut real = Vec::new();
        self.0.real_successors(&state.real(), &mut real)?;
        edges.extend(self.sighted(real));
        Ok(())
    }

    fn estimate(&self, state: &Sighting) -> Result<Option<Cost>, Halt> {
        self.0.estimate(&state.real())
    }

    fn rules_out(&self, state: &Sighting) -> Option<Pruner> {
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
    fn predecessors(&self, state: &Sighting, edges: &mut Vec<Edge<Sighting>>) {
        let mut real = Vec::new();
        self.0.predecessors(&state.real(), &mut real);
        edges.extend(self.sighted(real));
    }
}
