//! To be described.

pub mod answer;
pub mod effort;
pub mod guidance;
pub mod heuristic_choice;
pub mod label;
pub mod method;
pub mod options;
pub mod request;
pub mod spaces;
#[cfg_attr(not(feature = "fronts"), expect(dead_code, reason = "only the fronts read some fields"))]
pub mod step;
pub mod table_cache;

pub use answer::{Answer, Outcome, Solution};
pub use options::{BUILT_IN_HEURISTICS, Options, Prune, Strategy};
#[cfg(feature = "fronts")]
pub use request::bug;
pub use request::{EarlyExit, Request, SolveError};
pub use step::{Event, FRONTIER_SHOWN, Node, Step, Successor, Watcher};
pub use table_cache::TableCache;
