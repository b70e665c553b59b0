//! The interface of a search that can be paused, so that a portfolio can give several searches turns.

use super::threads::Threads;
use crate::engine::search::{Ending, Halt, Meter};

pub trait Resumable {
    /// Searches on. After [`Halt::Yielded`] it can be called again.
    fn resume(&mut self, threads: &Threads, meter: &mut Meter) -> Result<Ending, Halt>;
}
