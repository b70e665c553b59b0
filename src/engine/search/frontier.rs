//! The priority queue of a best-first search.
//!
//! Puzzles have few distinct priorities, so it is a bucket queue: an ordered map from each priority, with
//! what breaks its ties, to a first-in first-out queue of states. That is faster and smaller than a binary
//! heap.

use std::cmp::Reverse;
use std::collections::{BTreeMap, VecDeque};

use super::arena::StateId;
use super::{Spelling, Ties};
use crate::language::model::Cost;

/// States are taken in ascending order of this.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Key {
    priority: Cost,
    /// 0 unless ties go to the deepest.
    depth: Reverse<usize>,
    /// `None` unless ties go alphabetically.
    spelling: Option<Spelling>,
}

pub struct Frontier {
    queues: BTreeMap<Key, VecDeque<u32>>,
    /// The size of one spelling, if ties go by that.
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
        self.push_with_spelling(priority, depth, None, id);
    }

    #[inline]
    pub fn push_with_spelling(
        &mut self,
        priority: Cost,
        depth: usize,
        spelling: Option<Spelling>,
        id: StateId,
    ) {
        let tie = if self.ties == Ties::Deepest { depth } else { 0 };
        self.spelling_bytes = spelling.as_deref().map_or(0, size_of_val);
        let queue = self.queues.entry(Key { priority, depth: Reverse(tie), spelling }).or_default();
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
        let entry = (first.key().priority, first.get_mut().pop_front()? as StateId);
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
        self.queues.keys().next().map(|key| key.priority)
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
            .flat_map(|(&Key { priority, .. }, queue)| queue.iter().map(move |&id| (priority, id as StateId)))
    }
}
