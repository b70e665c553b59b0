//! The state spaces that the searches run in.
//!
//! `packed` is the puzzle itself, with a heuristic and a `reduction`. `watched` wraps it for a search that is shown step by
//! step, and `expert` is for a puzzle in an expert's own terms.

mod expert;
mod packed;
mod reduction;
mod watched;

pub use expert::{Child, ExpertSpace, PartialExpansion, Weighted, children};
pub use packed::PackedSpace;
pub use reduction::{Memory, Reduction};
pub use watched::{WatchedSpace, WatchedState};
