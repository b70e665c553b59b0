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

/// A key without a spelling, and the number of its queue.
#[derive(Clone, Copy)]
struct CacheEntry {
    priority: Cost,
    depth: usize,
    queue: usize,
}

const CACHE_SIZE: usize = 64;

/// An empty queue keeps its memory for the next key, if it has room for no more entries than this.
const KEPT_CAPACITY: usize = 256;

pub struct Frontier {
    /// The number of each key's queue. None of these queues is empty.
    numbers: BTreeMap<Key, usize>,
    queues: Vec<VecDeque<u32>>,
    /// The numbers of the queues that no key has.
    unused: Vec<usize>,
    /// The priority and the queue of the least key.
    first: Option<(Cost, usize)>,
    /// Children go to the same few queues again and again, and this spares them a search of the map.
    cache: [Option<CacheEntry>; CACHE_SIZE],
    /// The size of one spelling, if ties go by that.
    spelling_bytes: usize,
    ties: Ties,
    len: usize,
    /// The entries that the queues have room for.
    capacity: usize,
}

#[inline]
fn cache_line(priority: Cost, depth: usize) -> usize {
    (priority as usize).wrapping_mul(19).wrapping_add(depth) % CACHE_SIZE
}

impl Frontier {
    pub fn new(ties: Ties) -> Self {
        Self {
            numbers: BTreeMap::new(),
            queues: Vec::new(),
            unused: Vec::new(),
            first: None,
            cache: [None; CACHE_SIZE],
            spelling_bytes: 0,
            ties,
            len: 0,
            capacity: 0,
        }
    }

    #[inline]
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
        let depth = if self.ties == Ties::Deepest { depth } else { 0 };
        let number = match self.cache[cache_line(priority, depth)] {
            Some(cached) if (cached.priority, cached.depth) == (priority, depth) && spelling.is_none() => {
                cached.queue
            }
            _ => self.queue_of(Key { priority, depth: Reverse(depth), spelling }),
        };
        let queue = &mut self.queues[number];
        if queue.len() == queue.capacity() {
            queue.reserve_exact(queue.len() / 4 + 4);
            self.capacity += queue.capacity() - queue.len();
        }
        queue.push_back(id as u32);
        self.len += 1;
    }

    /// The number of the key's queue, which is made if there is none.
    fn queue_of(&mut self, key: Key) -> usize {
        let Key { priority, depth: Reverse(depth), .. } = key;
        let is_spelled = key.spelling.is_some();
        self.spelling_bytes = key.spelling.as_deref().map_or(0, size_of_val);
        let queue = *self.numbers.entry(key).or_insert_with(|| {
            self.unused.pop().unwrap_or_else(|| {
                self.queues.push(VecDeque::new());
                self.queues.len() - 1
            })
        });
        if !is_spelled {
            self.cache[cache_line(priority, depth)] = Some(CacheEntry { priority, depth, queue });
        }
        self.find_first();
        queue
    }

    /// The next entry, with its priority.
    #[inline]
    pub fn pop(&mut self) -> Option<(Cost, StateId)> {
        let (priority, number) = self.first?;
        let id = self.queues[number].pop_front()?;
        if self.queues[number].is_empty() {
            self.remove_first();
        }
        self.len -= 1;
        Some((priority, id as StateId))
    }

    fn remove_first(&mut self) {
        let Some((key, number)) = self.numbers.pop_first() else { return };
        self.cache[cache_line(key.priority, key.depth.0)] = None;
        if self.queues[number].capacity() > KEPT_CAPACITY {
            self.capacity -= std::mem::take(&mut self.queues[number]).capacity();
        }
        self.unused.push(number);
        self.find_first();
    }

    fn find_first(&mut self) {
        self.first = self.numbers.first_key_value().map(|(key, &number)| (key.priority, number));
    }

    /// An entry that will be taken about so many turns from now.
    #[inline]
    pub fn peek(&self, turns: usize) -> Option<StateId> {
        self.queues[self.first?.1].get(turns).map(|&id| id as StateId)
    }

    #[inline]
    pub fn least_priority(&self) -> Option<Cost> {
        self.first.map(|(priority, _)| priority)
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
        self.numbers.iter().flat_map(|(&Key { priority, .. }, &number)| {
            self.queues[number].iter().map(move |&id| (priority, id as StateId))
        })
    }
}
