//! The state spaces that the searches run in.
//!
//! `packed` is the puzzle itself, with a heuristic and a `reduction`. `watched` wraps it for a search that is shown step by
//! step, and `expert` is for a puzzle in an expert's own terms.

mod expert;
mod packed;
mod reduction;
mod sparse;
mod watched;
mod without_counters;

pub use expert::{Child, ExpertSpace, PartialExpansion, Progress, Weighted, WidthSpace, children};
pub use packed::PackedSpace;
pub use reduction::{Memory, Reduction};
pub use sparse::{SparseHeuristic, SparseSpace};
pub use watched::{WatchedSpace, WatchedState};
pub use without_counters::WithoutCounters;
