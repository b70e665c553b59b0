//! What the Python package in `examples/python` needs beyond the library. It is no part of the API that stays the same.
//!
//! `state_space` and `estimator` serve a search that the caller writes. `description` gives states and answers as the
//! command writes them, and `notebook` draws them. `recipe` carries a puzzle to another process.
//! Loading and the options of a search come from the command's flags.

mod description;
mod estimator;
mod notebook;
#[cfg(feature = "api")]
mod recipe;
mod state_space;
mod stopping;

pub use crate::app::cli::keywords::{Keyword, compile, load, search_options};
pub use crate::app::cli::main_with as run_command;
pub use crate::app::record::result::{limit_name, outcome_name};
pub use description::{
    answer_json, answer_text, counters, move_name, move_rule, picture, rows, title, verdict, warnings,
};
pub use estimator::Estimator;
pub use notebook::{draw_answer, draw_state};
#[cfg(feature = "api")]
pub use recipe::{from_recipe, move_at, nameless_recipe, recipe};
pub use state_space::{CompactState, StateSpace};
pub use stopping::stoppable;
