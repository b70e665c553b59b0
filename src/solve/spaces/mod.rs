//! The puzzle as the searches see it.

mod compact;
mod packed;
mod reduction;
pub mod slides;
pub mod walks;
mod watched;

pub use compact::{Brood, Compact, Weighed};
pub use packed::PackedSpace;
pub use reduction::{Memory, Reduction};
pub use watched::{Sighting, WatchedSpace};
