//! To be described.

pub mod algorithm_x;
pub mod conflicts;
pub mod demand;
pub mod options;
pub mod recognise;
pub mod solver;
