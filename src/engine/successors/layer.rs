//! One layer of a breadth-first search, in blocks that threads take and free one at a time.
//!
//! A large bitmap of visited states is divided into *regions*, and each block holds states of one region.
//! Successors mostly lie near their parents in the bitmap. So if the blocks are expanded in order of region,
//! the part of the bitmap that is in use fits in the cache.

use super::{Batch, PackedState, prefetch};
use crate::engine::budget::{Budget, Lease, Limit};

/// The states in a block: enough to be worth handing to a thread, and few enough to free them soon.
pub const BLOCK_STATES: usize = 4096;

pub struct Block<W> {
    pub states: Vec<W>,
    pub tags: Vec<u8>,
    pub region: u8,
    memory: Lease,
}

/// One thread's part of the next layer.
pub struct LayerBuilder<'a, W> {
    /// The block that is being filled, for each region met so far.
    open: Vec<Block<W>>,
    full: Vec<Block<W>>,
    state_bytes: usize,
    budget: &'a Budget,
}

impl<'a, W: PackedState> LayerBuilder<'a, W> {
    pub fn new(words: usize, budget: &'a Budget) -> Self {
        Self { open: Vec::new(), full: Vec::new(), state_bytes: W::bytes(words) + 1, budget }
    }

    pub fn add(&mut self, batch: &Batch<W>) -> Result<(), Limit> {
        let (states, tags) = (batch.states(), &batch.tags[..batch.len]);
        if batch.regions.is_empty() {
            let block = self.block_with_room(0, states.len())?;
            block.states.extend_from_slice(states);
            block.tags.extend_from_slice(tags);
        }
        for ((state, &tag), &region) in states.iter().zip(tags).zip(&batch.regions) {
            let block = match self.open.get_mut(region as usize) {
                Some(block) if block.states.len() < block.states.capacity() => block,
                _ => self.block_with_room(region, 1)?,
            };
            // The hardware's own prefetcher cannot follow writes to hundreds of blocks at once.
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

    fn block_with_room(&mut self, region: u8, room: usize) -> Result<&mut Block<W>, Limit> {
        let empty = |region| Block {
            states: Vec::new(),
            tags: Vec::new(),
            region,
            memory: self.budget.empty_lease(),
        };
        let known = self.open.len();
        self.open.extend((known..=region as usize).map(|region| empty(region as u8)));
        let block = &mut self.open[region as usize];
        // A region's first block grows by doubling, since most layers are far smaller than a full block.
        let mut size = (block.states.len() + room).next_power_of_two();
        if size > BLOCK_STATES {
            self.full.push(std::mem::replace(block, empty(region)));
            size = room.max(BLOCK_STATES);
        }
        block.memory.cover(size * self.state_bytes)?;
        block.states.reserve_exact(size - block.states.len());
        block.tags.reserve_exact(size - block.tags.len());
        Ok(block)
    }
}
