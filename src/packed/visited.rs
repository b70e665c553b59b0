//! Sets of visited states that threads share.

use std::hash::BuildHasher;
use std::sync::{Mutex, PoisonError};

use foldhash::HashSet;
use foldhash::fast::FixedState;

use super::{Batch, Words};
use crate::search::{Budget, Lease, Limit};

pub trait Visited<W>: Sync {
    /// Adds the batch's states, and leaves in the batch only those that are new.
    fn admit(&self, batch: &mut Batch<W>) -> Result<(), Limit>;

    /// How many states take up room, which forgetting them would free.
    fn burden(&self) -> usize;

    /// Forgets every state, and prepares for `expected` new ones.
    fn forget(&mut self, expected: usize) -> Result<(), Limit>;
}

const SHARDS: usize = 64;

/// Works for states of any size.
pub struct ShardedSet<W> {
    shards: Vec<Mutex<(HashSet<W>, Lease)>>,
    state_bytes: usize,
}

impl<W: Words> ShardedSet<W> {
    pub fn new(words: usize, budget: &Budget) -> Self {
        let shards = (0..SHARDS).map(|_| Mutex::new((HashSet::default(), budget.empty_lease())));
        Self { shards: shards.collect(), state_bytes: W::bytes(words) }
    }
}

impl<W: Words> Visited<W> for ShardedSet<W> {
    fn admit(&self, batch: &mut Batch<W>) -> Result<(), Limit> {
        let mut kept = 0;
        for index in 0..batch.len {
            let state = &batch.states[index];
            let shard = &self.shards[FixedState::default().hash_one(state) as usize % SHARDS];
            let (set, lease) = &mut *shard.lock().unwrap_or_else(PoisonError::into_inner);
            if !set.contains(state) {
                // A table that has just doubled is more than half empty.
                lease.cover((set.len() + 1) * (self.state_bytes + size_of::<W>() * 3 / 2 + 3))?;
                set.insert(state.clone());
                batch.states.swap(kept, index);
                batch.tags.swap(kept, index);
                kept += 1;
            }
        }
        batch.len = kept;
        Ok(())
    }

    fn burden(&self) -> usize {
        self.shards.iter().filter_map(|shard| shard.lock().ok()).map(|shard| shard.0.len()).sum()
    }

    fn forget(&mut self, _: usize) -> Result<(), Limit> {
        self.shards.iter_mut().filter_map(|shard| shard.get_mut().ok()).for_each(|(set, _)| set.clear());
        Ok(())
    }
}
