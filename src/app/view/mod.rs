//! To be described.

#[cfg(feature = "fronts")]
pub mod report;
#[cfg(feature = "fronts")]
pub mod watch;
