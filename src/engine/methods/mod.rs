//! The ways of solving, a file each. `plan` says when each is asked.

pub mod algorithm;
pub mod beams;
pub mod best_first;
pub mod bidirectional;
pub mod expert_search;
pub mod idastar;
pub mod recorder;
pub mod refute;
pub mod textbook;
pub mod watched;
