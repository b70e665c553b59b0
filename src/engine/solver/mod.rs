//! What every way of solving has in common.
//!
//! A [`Request`] is one puzzle with what was asked of it. A `Method` looks at a request, and either declines or offers a
//! `Solver`, which the portfolio then gives turns until there is an [`Answer`]. An `Expert` is a method for one family of
//! puzzles, together with the parts of it that other methods can use.

pub mod answer;
pub mod effort;
pub mod expert;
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
