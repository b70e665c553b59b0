//! The puzzle as the searches see it.

mod expert;
mod packed;
mod reduction;
mod watched;

pub use expert::{Child, ExpertSpace, PartialExpansion, Weighted, children};
pub use packed::PackedSpace;
pub use reduction::{Memory, Reduction};
pub use watched::{Sighting, WatchedSpace};
