#![doc = include_str!("../docs/library.md")]
#![deny(unsafe_code)]
#![warn(missing_docs)]
// The site uses only part of what the fronts share.
#![cfg_attr(all(feature = "fronts", not(feature = "cli")), allow(dead_code, unused_imports))]

mod app;
mod engine;
mod language;

#[cfg(feature = "cli")]
#[doc(hidden)]
pub use app::cli::main as run_command_line;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub use app::puzzle::embedding;
pub use app::puzzle::{Move, Puzzle};
pub use engine::budget::{Control, Iteration, Limit, Limits, Stats};
pub use engine::enumerate::Census;
pub use engine::proof::Proof;
pub use engine::search::{GoalTest, Repeats, Ties};
pub use engine::solver::{Answer, Options, Outcome, Prune, Solution, Strategy};
pub use language::compile::{Level, Setup};
pub use language::error::Error;
pub use language::model::{Decimal, State};
