//! The general methods, which need no particular structure in a puzzle.
//!
//! Each file wraps a search from `search` as a `Method`: it says when that search suits a request, sets up its state space,
//! and runs it in turns. `portfolio/plan.rs` says when each is asked.

pub mod algorithm;
pub mod beams;
pub mod best_first;
pub mod bidirectional;
pub mod expert_search;
pub mod idastar;
pub mod planes;
pub mod recorder;
pub mod refute;
pub mod textbook;
pub mod watched;
pub mod width;
