//! A compiled rule file, and everything that can be asked of it.

use std::sync::Arc;

use crate::compile::{self, Setup};
use crate::error::{Error, Problem, SourceText};
use crate::model::{Mishap, Model, State};
use crate::search::Limit;
use crate::solve::{Answer, Audit, Census, Explanation, Options, Watcher};

/// A compiled rule file. Cheap to clone.
#[derive(Clone, Debug)]
pub struct Puzzle {
    pub(crate) source: Arc<SourceText>,
    pub(crate) model: Model,
    pub(crate) warnings: Arc<[Problem]>,
}

impl Puzzle {
    /// Compiles a rule file's text. `name` is what error messages call it.
    pub fn compile(name: &str, text: &str, setup: &Setup) -> Result<Self, Error> {
        let source = Arc::new(SourceText::new(name, text));
        let (model, warnings) = compile::compile(&source, setup)?;
        Ok(Self { source, model, warnings: warnings.into() })
    }

    /// The same rules and goals from another state, sharing the compiled moves and any tables.
    pub fn starting_from(&self, start: State) -> Self {
        let mut puzzle = self.clone();
        puzzle.model.start = start;
        puzzle
    }

    pub fn solve(&self, options: &Options) -> Result<Answer, Error> {
        todo!()
    }

    pub(crate) fn watch(&self, options: &Options, watcher: Watcher) -> Result<Answer, Error> {
        todo!()
    }

    pub fn explore(&self, options: &Options) -> Result<Census, Error> {
        todo!()
    }

    /// Holds `options.heuristic` against the true costs.
    pub(crate) fn audit(&self, options: &Options) -> Result<Result<Audit, Limit>, Error> {
        todo!()
    }

    pub(crate) fn explain(&self, options: &Options) -> Result<Explanation, Error> {
        todo!()
    }

    /// Up to `count` different solvable boards, the same for the same seed.
    pub(crate) fn random_boards(
        &self,
        count: usize,
        seed: u64,
        options: &Options,
    ) -> Result<Result<Vec<State>, Limit>, Error> {
        todo!()
    }

    /// Every state at 0, 1, ... `distance` moves from the nearest goal, in a fixed order.
    pub(crate) fn boards_by_distance(
        &self,
        distance: usize,
        options: &Options,
    ) -> Result<Result<Vec<Vec<State>>, Limit>, Error> {
        todo!()
    }

    /// A fault in a reachable state, as an error that shows the statement and the state.
    pub(crate) fn blame(&self, mishap: &Mishap) -> Error {
        Error::in_source(&self.source, vec![compile::describe_mishap(&self.model, mishap)])
    }
}
