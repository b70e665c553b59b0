//! To be described.

pub mod recognise;
pub mod restarts;
pub mod space;
