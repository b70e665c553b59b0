//! To be described.

pub mod bound;
pub mod program;
pub mod space;
