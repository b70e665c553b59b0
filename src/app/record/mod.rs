//! To be described.

pub mod census;
#[cfg(feature = "cli")]
pub mod comparison;
pub mod data;
pub mod move_name;
pub mod result;
pub mod review;
