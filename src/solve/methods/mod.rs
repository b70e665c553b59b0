//! The ways of solving, a file each. `plan` says when each is asked.

pub mod algorithm;
pub mod beams;
pub mod best_first;
pub mod bidirectional;
pub mod cover;
pub mod deepening;
pub mod experts;
pub mod features;
pub mod linear;
pub mod pieces;
pub mod probes;
pub mod refute;
pub mod stages;
pub mod textbook;
pub mod tiles;
pub mod watched;
