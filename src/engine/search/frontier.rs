//! The priority queue of a best-first search.

use std::cmp::Reverse;
use std::collections::{BTreeMap, VecDeque};

use super::arena::StateId;
use super::{Spelling, Ties};
use crate::language::model::Cost;

/// Puzzles have few distinct priorities, so a queue for each beats a binary heap.
pub struct Frontier {
    queues: BTreeMap<(Cost, Reverse<usize>, Option<Spelling>), VecDeque<u32>>,
    /// Those of one spelling, if ties go by that.
    spelling_bytes: usize,
    ties: Ties,
    len: usize,
    /// The entries that the queues have room for.
    capacity: usize,
}

impl Frontier {
    pub fn new(ties: Ties) -> Self {
        Self { queues: BTreeMap::new(), spelling_bytes: 0, ties, len: 0, capacity: 0 }
    }

    pub fn push(&mut self, priority: Cost, depth: usize, id: StateId) {
        self.push_spelled(priority, depth, None, id);
    }

    #[inline]
    pub fn push_spelled(&mut self, priority: Cost, depth: usize, spelling: Option<Spelling>, id: StateId) {
        let tie = if self.ties == Ties::Deepest { depth } else { 0 };
        self.spelling_bytes = spelling.as_deref().map_or(0, size_of_val);
        let queue = self.queues.entry((priority, Reverse(tie), spelling)).or_default();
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
        self.capacity * size_of::<u32>() + self.queues.len() * (BYTES_PER_QUEUE + self.spelling_bytes)
    }

    /// In the order in which they will be taken.
    pub fn iter(&self) -> impl Iterator<Item = (Cost, StateId)> + '_ {
        self.queues
            .iter()
            .flat_map(|(&(priority, ..), queue)| queue.iter().map(move |&id| (priority, id as StateId)))
    }
}
