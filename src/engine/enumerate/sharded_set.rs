//! The set of visited states, for states of more than one word.
//!
//! It is split by hash into shards, each an arena with a lock of its own, so that threads seldom wait for
//! each other.

use std::sync::{Mutex, PoisonError};

use crate::engine::budget::{Budget, Limit};
use crate::engine::search::{Arena, shard_of};
use crate::engine::successors::{Batch, PackedState, VisitedSet};

const SHARDS: usize = 64;

pub struct ShardedSet<W>(Vec<Mutex<Arena<W>>>);

impl<W: PackedState> ShardedSet<W> {
    pub fn new(budget: &Budget) -> Result<Self, Limit> {
        (0..SHARDS).map(|_| Arena::new(budget).map(Mutex::new)).collect::<Result<_, _>>().map(Self)
    }
}

impl<W: PackedState> VisitedSet<W> for ShardedSet<W> {
    fn insert_batch(&self, batch: &mut Batch<W>) -> Result<(), Limit> {
        batch.try_retain(|state| {
            let mut shard = self.0[shard_of(state, SHARDS)].lock().unwrap_or_else(PoisonError::into_inner);
            let (_, is_new) = shard.insert(state)?;
            Ok(is_new)
        })
    }

    fn reclaimable_states(&self) -> usize {
        self.0.iter().filter_map(|shard| shard.lock().ok()).map(|shard| shard.len()).sum()
    }

    fn reset(&mut self, _: usize) -> Result<(), Limit> {
        for shard in &mut self.0 {
            if let Ok(arena) = shard.get_mut() {
                arena.clear();
            }
        }
        Ok(())
    }
}
