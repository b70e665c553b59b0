//! Searches for speed and not for teaching: they use all cores, cannot be watched, and can be paused.
//!
//! Best-first and bidirectional search are built on hash-distributed A*, and IDA* on splitting the tree.
//! Their counts differ from the textbook's, and depend on the number of threads.

mod best_first;
mod bidirectional;
mod hash_distributed;
mod idastar;
mod pass;
mod resumable;
mod threads;

pub use best_first::BestFirst;
pub use bidirectional::Bidirectional;
pub use idastar::ParallelIdaStar;
pub use pass::{Expanded, PassStats, SearchTree};
pub use resumable::Resumable;
pub use threads::{Queue, Threads};
