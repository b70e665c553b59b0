//! One typed record for each kind of result, from which its JSON and RON are written.

pub mod census;
#[cfg(feature = "cli")]
pub mod comparison;
pub mod data;
pub mod move_name;
pub mod result;
pub mod review;
