//! Limits on time, states, depth and memory, and the handle that watches and stops a run.
//!
//! A caller gives [`Limits`] and a [`Control`]. From those a run makes one [`Budget`], which all its threads,
//! analyses and tables share. A search checks the budget as it goes, and other work is stopped from outside
//! by [`Budget::enforce`].

mod account;
mod control;
mod defaults;
mod enforce;
mod limits;
#[cfg_attr(target_family = "wasm", path = "wasm_memory.rs")]
mod memory;
mod process_limits;
mod stats;

pub use account::{Budget, Lease};
pub use control::Control;
#[cfg(feature = "cli")]
pub use defaults::MAX_THREADS;
#[cfg(feature = "fronts")]
pub use defaults::default_memory_limit;
#[cfg(feature = "cli")]
pub use defaults::is_under_ulimit;
pub use defaults::thread_limit;
pub use limits::{Limit, Limits};
pub use stats::{Iteration, Stats};
