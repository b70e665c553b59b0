//! Searches for speed and not for teaching: they use all cores, cannot be watched, and can be paused.
//!
//! Their counts differ from the textbook's, and depend on the number of threads.

mod best_first;
mod bidirectional;
mod idastar;
mod pass;
mod threads;
mod wavefront;

pub use best_first::{BestFirst, Forward};
pub use bidirectional::Bidirectional;
pub use idastar::ParallelIdaStar;
pub use pass::{Expanded, PassStats, SearchTree};
pub use threads::{Queue, Threads};
pub use wavefront::{Spread, Successors};

use super::{Ending, Halt, Meter};

pub trait Resumable {
    /// Searches on. After [`Halt::Yielded`] it can be called again.
    fn resume(&mut self, threads: &Threads, meter: &mut Meter) -> Result<Ending, Halt>;
}
