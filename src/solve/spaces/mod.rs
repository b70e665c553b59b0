//! The puzzle as the searches see it.

mod compact;
mod packed;
mod reduction;
pub mod slides;
mod trails;
mod vessels;
pub mod walks;
mod watched;

pub use compact::{Brood, Child, Compact, Weighed, children};
pub use packed::PackedSpace;
pub use reduction::{Memory, Reduction};
pub use trails::TrailSpace;
pub use vessels::VesselSpace;
pub use watched::{Sighting, WatchedSpace};
