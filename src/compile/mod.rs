//! Names, boards, loops and directions, expanded into a model.

use std::sync::Arc;

use crate::error::{Error, Problem, SourceText};
use crate::model::{Mishap, Model, State};

/// What to change about a rule file as it is compiled.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Setup {
    /// Values that replace those of the file's params.
    pub params: Vec<(String, i64)>,
    /// A picture that replaces the start, and brings its own size.
    pub start: Option<String>,
    /// A picture that replaces every goal.
    pub goal: Option<String>,
}

/// The model, and warnings about it.
pub fn compile(source: &Arc<SourceText>, setup: &Setup) -> Result<(Model, Vec<Problem>), Error> {
    todo!()
}

/// A picture on the model's own board and of its own symbols, with the start's counters.
pub fn read_state(model: &Model, picture: &str) -> Result<State, Error> {
    todo!()
}

pub fn describe_mishap(model: &Model, mishap: &Mishap) -> Problem {
    Problem::new(format!("{mishap:?}"))
}
