//! Chooses and runs a method.

mod algebra;
mod answer;
mod census;
mod options;
mod step;

pub use crate::search::Ties;
pub use answer::{Answer, Explanation, Outcome, Solution};
pub use census::{Audit, Census, Inconsistency, Overestimate};
pub use options::{BUILT_IN_HEURISTICS, Options, Prune, Strategy};
pub use step::{Event, FRONTIER_SHOWN, Node, Step, Successor, Watcher};
