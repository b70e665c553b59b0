//! To be described.

pub mod bound;
pub mod recognise;
pub mod space;
pub mod symmetry;
