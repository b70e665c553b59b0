//! A set of visited states of any size, in arenas that threads lock one at a time.

use std::sync::{Mutex, PoisonError};

use crate::engine::budget::{Budget, Limit};
use crate::engine::search::{Arena, shard_of};
use crate::engine::successors::{Batch, Visited, Words};

const SHARDS: usize = 64;

pub struct ShardedSet<W>(Vec<Mutex<Arena<W>>>);

impl<W: Words> ShardedSet<W> {
    pub fn new(budget: &Budget) -> Result<Self, Limit> {
        (0..SHARDS).map(|_| Arena::new(budget).map(Mutex::new)).collect::<Result<_, _>>().map(Self)
    }
}

impl<W: Words> Visited<W> for ShardedSet<W> {
    fn admit(&self, batch: &mut Batch<W>) -> Result<(), Limit> {
        batch.try_retain(|state| {
            let mut shard = self.0[shard_of(state, SHARDS)].lock().unwrap_or_else(PoisonError::into_inner);
            Ok(shard.insert(state)?.1)
        })
    }

    fn burden(&self) -> usize {
        self.0.iter().filter_map(|shard| shard.lock().ok()).map(|shard| shard.len()).sum()
    }

    fn forget(&mut self, _: usize) -> Result<(), Limit> {
        self.0.iter_mut().filter_map(|shard| shard.get_mut().ok()).for_each(Arena::clear);
        Ok(())
    }
}
