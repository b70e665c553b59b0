//! The priority queue of a best-first search.

use std::cmp::Reverse;
use std::collections::{BTreeMap, VecDeque};

use super::arena::StateId;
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
pub struct Frontier {
    queues: BTreeMap<(Cost, Reverse<usize>), VecDeque<u32>>,
    ties: Ties,
    len: usize,
    /// The entries that the queues have room for.
    capacity: usize,
}

impl Frontier {
    pub fn new(ties: Ties) -> Self {
        Self { queues: BTreeMap::new(), ties, len: 0, capacity: 0 }
    }

    pub fn push(&mut self, priority: Cost, depth: usize, id: StateId) {
        let tie = if self.ties == Ties::Deepest { depth } else { 0 };
        let queue = self.queues.entry((priority, Reverse(tie))).or_default();
        if queue.len() == queue.capacity() {
            queue.reserve_exact(queue.len() / 4 + 4);
            self.capacity += queue.capacity() - queue.len();
        }
        queue.push_back(id as u32);
        self.len += 1;
    }

    /// The next entry, with its priority.
    pub fn pop(&mut self) -> Option<(Cost, StateId)> {
        let mut first = self.queues.first_entry()?;
        let entry = (first.key().0, first.get_mut().pop_front()? as StateId);
        if first.get().is_empty() {
            self.capacity -= first.remove().capacity();
        }
        self.len -= 1;
        Some(entry)
    }

    /// An entry that will be taken about so many turns from now.
    pub fn peek(&self, turns: usize) -> Option<StateId> {
        self.queues.values().next()?.get(turns).map(|&id| id as StateId)
    }

    pub fn least_priority(&self) -> Option<Cost> {
        self.queues.keys().next().map(|key| key.0)
    }

    pub fn len(&self) -> usize {
        self.len
    }

    pub fn bytes(&self) -> usize {
        const BYTES_PER_QUEUE: usize = 128;
        self.capacity * size_of::<u32>() + self.queues.len() * BYTES_PER_QUEUE
    }

    /// In the order in which they will be taken.
    pub fn iter(&self) -> impl Iterator<Item = (Cost, StateId)> + '_ {
        self.queues
            .iter()
            .flat_map(|(&(priority, _), queue)| queue.iter().map(move |&id| (priority, id as StateId)))
    }
}
