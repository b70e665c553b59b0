//! A hash table that adds up the paths to each state.
//!
//! A *record* is a state's words and then its number of paths, lowest word first. Side by side they cost one
//! cache miss. No state has zero paths, so that marks an empty slot.

use crate::engine::budget::{Budget, Limit};
use crate::engine::successors::{Pages, prefetch};

/// The number of words in each part of a record.
#[derive(Clone, Copy)]
pub struct RecordLayout {
    pub state: usize,
    pub paths: usize,
}

impl RecordLayout {
    #[inline(always)]
    pub fn len(self) -> usize {
        self.state + self.paths
    }
}

/// Open addressing with linear probing.
pub struct PathTable {
    layout: RecordLayout,
    words: Pages,
    slots: usize,
    len: usize,
}

/// How far ahead of adding a record its slot is fetched.
const PREFETCH_DISTANCE: usize = 24;

#[inline(always)]
fn hash(state: &[u64]) -> u64 {
    const GOLDEN_RATIO: u64 = 0x9e37_79b9_7f4a_7c15;
    state.iter().fold(0, |hash, word| {
        let once = (hash ^ word).wrapping_mul(GOLDEN_RATIO);
        (once ^ once >> 32).wrapping_mul(GOLDEN_RATIO)
    })
}

/// Which of so many tables a state belongs in. It takes the bits of the hash that a table does not.
#[inline(always)]
pub fn shard_of(state: &[u64], shards: usize) -> usize {
    ((u64::from(hash(state) as u32) * shards as u64) >> 32) as usize
}

impl PathTable {
    pub fn new(layout: RecordLayout, expected: usize, budget: &Budget) -> Result<Self, Limit> {
        let slots = 2 * expected + 2;
        u32::try_from(slots).map_err(|_| Limit::Memory)?;
        let bytes = slots.checked_mul(layout.len() * size_of::<u64>()).ok_or(Limit::Memory)?;
        Ok(Self { layout, words: Pages::new(bytes, budget)?, slots, len: 0 })
    }

    pub fn len(&self) -> usize {
        self.len
    }

    pub fn records(&self) -> impl Iterator<Item = &[u64]> {
        let slots = bytemuck::cast_slice::<_, u64>(self.words.bytes()).chunks_exact(self.layout.len());
        slots.filter(|slot| slot[self.layout.state..].iter().any(|&word| word != 0))
    }

    /// Adds records that lie end to end. The layout must have room for every sum.
    pub fn add(&mut self, records: &[u64], budget: &Budget) -> Result<(), Limit> {
        let max_len = self.len + records.len() / self.layout.len();
        if max_len >= self.slots - self.slots / 4 {
            let mut larger = Self::new(self.layout, max_len, budget)?;
            for record in self.records() {
                larger.add_within_room(record);
            }
            *self = larger;
        }
        self.add_within_room(records);
        Ok(())
    }

    fn add_within_room(&mut self, records: &[u64]) {
        // The usual layouts are passed as constants, so that the compiler unrolls their loops.
        match self.layout {
            RecordLayout { state: 1, paths: 1 } => self.add_as(RecordLayout { state: 1, paths: 1 }, records),
            RecordLayout { state: 1, paths: 2 } => self.add_as(RecordLayout { state: 1, paths: 2 }, records),
            layout => self.add_as(layout, records),
        }
    }

    #[inline(always)]
    fn add_as(&mut self, layout: RecordLayout, records: &[u64]) {
        let (slots, words) = (self.slots, bytemuck::cast_slice_mut::<_, u64>(self.words.bytes_mut()));
        let home = |record: &[u64]| (((hash(&record[..layout.state]) >> 32) * slots as u64) >> 32) as usize;
        let mut coming = records.chunks_exact(layout.len()).map(|record| home(record) * layout.len());
        // A probe often runs on into the next cache line.
        let fetch = |words: &[u64], at: usize| {
            prefetch(words, at);
            prefetch(words, at + 2 * layout.len());
        };
        for at in coming.by_ref().take(PREFETCH_DISTANCE) {
            fetch(words, at);
        }
        let mut new = 0;
        for record in records.chunks_exact(layout.len()) {
            if let Some(at) = coming.next() {
                fetch(words, at);
            }
            let (state, paths) = record.split_at(layout.state);
            let mut index = home(record);
            loop {
                let (held, sum) = words[index * layout.len()..][..layout.len()].split_at_mut(layout.state);
                let filled = sum.iter().fold(0, |bits, word| bits | word);
                let difference = held.iter().zip(state).fold(0, |bits, (held, word)| bits | held ^ word);
                // One branch for both "empty" and "already here", which no processor could tell apart in advance.
                if filled.min(difference) == 0 {
                    held.copy_from_slice(state);
                    add_to(sum, paths);
                    new += usize::from(filled == 0);
                    break;
                }
                index = if index + 1 == slots { 0 } else { index + 1 };
            }
        }
        self.len += new;
    }
}

/// Adds a number to one with at least as many words, which must have room for the sum.
#[inline(always)]
pub fn add_to(sum: &mut [u64], number: &[u64]) {
    let mut carry = false;
    for (index, word) in sum.iter_mut().enumerate() {
        (*word, carry) = word.carrying_add(number.get(index).copied().unwrap_or(0), carry);
    }
    debug_assert!(!carry);
}
