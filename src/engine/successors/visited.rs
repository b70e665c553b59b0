//! The interface of a set of visited states that threads share.
//!
//! States are inserted a batch at a time, so that an implementation can overlap its waits for memory.

use super::Batch;
use crate::engine::budget::Limit;

pub trait VisitedSet<W>: Sync {
    /// Adds the batch's states, and leaves in the batch only those that are new.
    fn insert_batch(&self, batch: &mut Batch<W>) -> Result<(), Limit>;

    /// How many states take up memory that [`Self::reset`] would free. In a bitmap, none do.
    fn reclaimable_states(&self) -> usize;

    /// Forgets every state, and prepares for `expected` new ones.
    fn reset(&mut self, expected: usize) -> Result<(), Limit>;
}
