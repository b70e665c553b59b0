//! Sets of visited states that threads share.

use super::Batch;
use crate::engine::budget::Limit;

pub trait Visited<W>: Sync {
    /// Adds the batch's states, and leaves in the batch only those that are new.
    fn admit(&self, batch: &mut Batch<W>) -> Result<(), Limit>;

    /// How many states take up room, which forgetting them would free.
    fn burden(&self) -> usize;

    /// Forgets every state, and prepares for `expected` new ones.
    fn forget(&mut self, expected: usize) -> Result<(), Limit>;
}
