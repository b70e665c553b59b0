//! The puzzle as the searches see it.

mod packed;
mod reduction;
mod watched;

pub use packed::PackedSpace;
pub use reduction::{Memory, Reduction};
pub use watched::{Sighting, WatchedSpace};
