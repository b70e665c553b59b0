//! The states at one distance from the start, in blocks that threads take and free one at a time.
//!
//! Blocks are sorted by the district of the visited set that their states lie in. Successors mostly lie
//! near their parents, so a layer then works through the set a cacheful at a time.

use super::{Batch, Words, prefetch};
use crate::engine::budget::{Budget, Lease, Limit};

/// The states in a block: enough to be worth handing to a thread, and few enough to free them soon.
pub const BLOCK: usize = 4096;

pub struct Block<W> {
    pub states: Vec<W>,
    pub tags: Vec<u8>,
    pub district: u8,
    memory: Lease,
}

/// One thread's part of the next layer.
pub struct Gatherer<'a, W> {
    /// The block that is being filled, for each district met so far.
    open: Vec<Block<W>>,
    full: Vec<Block<W>>,
    state_bytes: usize,
    budget: &'a Budget,
}

impl<'a, W: Words> Gatherer<'a, W> {
    pub fn new(words: usize, budget: &'a Budget) -> Self {
        Self { open: Vec::new(), full: Vec::new(), state_bytes: W::bytes(words) + 1, budget }
    }

    pub fn add(&mut self, batch: &Batch<W>) -> Result<(), Limit> {
        let (states, tags) = (batch.states(), &batch.tags[..batch.len]);
        if batch.districts.is_empty() {
            let block = self.block_with_room(0, states.len())?;
            block.states.extend_from_slice(states);
            block.tags.extend_from_slice(tags);
        }
        for ((state, &tag), &district) in states.iter().zip(tags).zip(&batch.districts) {
            let block = match self.open.get_mut(district as usize) {
                Some(block) if block.states.len() < block.states.capacity() => block,
                _ => self.block_with_room(district, 1)?,
            };
            // The processor cannot foresee writes to hundreds of blocks.
            prefetch(&block.states, block.states.len() + 16);
            prefetch(&block.tags, block.tags.len() + 64);
            block.states.push(state.clone());
            block.tags.push(tag);
        }
        Ok(())
    }

    pub fn into_blocks(self) -> impl Iterator<Item = Block<W>> {
        self.full.into_iter().chain(self.open).filter(|block| !block.states.is_empty())
    }

    fn block_with_room(&mut self, district: u8, room: usize) -> Result<&mut Block<W>, Limit> {
        let empty = |district| Block {
            states: Vec::new(),
            tags: Vec::new(),
            district,
            memory: self.budget.empty_lease(),
        };
        let known = self.open.len();
        self.open.extend((known..=district as usize).map(|district| empty(district as u8)));
        let block = &mut self.open[district as usize];
        // A first block starts small, since most layers of most puzzles are.
        let mut size = (block.states.len() + room).next_power_of_two();
        if size > BLOCK {
            self.full.push(std::mem::replace(block, empty(district)));
            size = room.max(BLOCK);
        }
        block.memory.cover(size * self.state_bytes)?;
        block.states.reserve_exact(size - block.states.len());
        block.tags.reserve_exact(size - block.tags.len());
        Ok(block)
    }
}
