#![doc = include_str!("../docs/library.md")]
#![deny(unsafe_code)]
#![warn(missing_docs)]
// The site uses only part of what the fronts share.
#![cfg_attr(all(feature = "fronts", not(feature = "cli")), allow(dead_code, unused_imports))]

mod analysis;
#[cfg(feature = "api")]
mod api;
mod budget;
mod census;
mod checkpoint;
#[cfg(feature = "cli")]
mod cli;
mod compile;
#[cfg(feature = "cli")]
mod course;
#[cfg(feature = "fronts")]
mod design;
mod error;
mod facts;
#[cfg(feature = "fronts")]
mod formats;
mod gallery;
mod heuristic;
mod model;
mod packed;
mod proof;
mod puzzle;
#[cfg(feature = "fronts")]
mod report;
mod search;
mod solve;
mod syntax;
#[cfg(feature = "fronts")]
mod watch;
#[cfg(feature = "serve")]
mod web;

pub use budget::{Control, Iteration, Limit, Limits, Stats};
pub use census::Census;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub use cli::main as run_command_line;
pub use compile::{Level, Setup};
pub use error::Error;
pub use model::State;
pub use proof::Proof;
pub use puzzle::{Move, Puzzle};
pub use solve::{Answer, GoalTest, Options, Outcome, Prune, Repeats, Solution, Strategy, Ties};
