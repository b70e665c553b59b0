//! The textbook algorithms.

mod budget;
mod observer;
mod stats;

pub use budget::{Budget, Control, Lease, Limit, Limits, default_memory_limit};
pub use observer::{Fate, Pruner};
pub use stats::{Iteration, Stats};
