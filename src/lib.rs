#![doc = include_str!("../docs/library.md")]
#![deny(unsafe_code)]
#![warn(missing_docs)]

mod analysis;
mod budget;
mod census;
mod checkpoint;
#[cfg(feature = "cli")]
mod cli;
mod compile;
#[cfg(feature = "cli")]
mod course;
#[cfg(feature = "cli")]
mod design;
mod error;
mod facts;
#[cfg(feature = "cli")]
mod formats;
mod gallery;
mod heuristic;
mod model;
mod packed;
mod proof;
mod puzzle;
#[cfg(feature = "cli")]
mod report;
mod search;
mod solve;
mod syntax;
#[cfg(feature = "cli")]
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
