//! The priority queue of a best-first search.

use std::cmp::Reverse;
use std::collections::{BTreeMap, VecDeque};

use crate::model::Cost;

/// Which of equal priorities a best-first search takes first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ties {
    /// The one farthest from the start.
    #[default]
    Deepest,
    /// The one that was queued first.
    Fifo,
}

/// Puzzles have few distinct priorities, so a queue for each beats a binary heap.
pub struct Frontier<T> {
    queues: BTreeMap<(Cost, Reverse<usize>), VecDeque<T>>,
    ties: Ties,
    len: usize,
}

impl<T: Copy> Frontier<T> {
    pub fn new(ties: Ties) -> Self {
        Self { queues: BTreeMap::new(), ties, len: 0 }
    }

    pub fn push(&mut self, priority: Cost, depth: usize, entry: T) {
        let tie = if self.ties == Ties::Deepest { depth } else { 0 };
        self.queues.entry((priority, Reverse(tie))).or_default().push_back(entry);
        self.len += 1;
    }

    pub fn pop(&mut self) -> Option<T> {
        let mut first = self.queues.first_entry()?;
        let entry = first.get_mut().pop_front();
        if first.get().is_empty() {
            first.remove();
        }
        self.len -= 1;
        entry
    }

    pub fn least_priority(&self) -> Option<Cost> {
        self.queues.keys().next().map(|key| key.0)
    }

    pub fn len(&self) -> usize {
        self.len
    }

    /// In the order in which they will be taken.
    pub fn iter(&self) -> impl Iterator<Item = T> + '_ {
        self.queues.values().flatten().copied()
    }
}
