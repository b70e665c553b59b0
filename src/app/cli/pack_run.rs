//! The driver for commands that work on many levels: `solve`, `review` and `verify`.
//!
//! It shares the threads and the memory among the levels, gives each level a clock of its own, and compiles it under
//! that clock. A level that is faulty or meets a limit becomes a result like any other, so it never stops the rest.
//! A command supplies only the work on one compiled level, and the way in which the results are written.

use std::sync::{Mutex, PoisonError};
use std::time::Instant;

use super::interrupt;
use super::puzzle_args::ChosenLevels;
use super::terminal::{LevelErrors, LiveOutput};
use crate::app::puzzle::Puzzle;
use crate::app::view::report::levels::total;
use crate::engine::budget::{Budget, Limit, Stats};
use crate::engine::portfolio::SideBySide;
use crate::engine::solver::Options;
use crate::language::compile::Level;
use crate::language::error::Error;

pub struct PackRun<'a> {
    chosen: &'a ChosenLevels,
    began: Instant,
    /// The threads and the limits of one level.
    options: Options,
    /// `None` if the levels take turns.
    workers: Option<SideBySide>,
    output: LiveOutput,
    errors: Mutex<LevelErrors>,
}

/// Why the work on a level gave no result.
pub enum Unfinished {
    /// The run was interrupted before this level's turn.
    NotBegun(Stats),
    /// A limit was met while the level was being compiled.
    Stopped(Limit, Stats),
    Faulty(Error),
}

impl<'a> PackRun<'a> {
    /// A run on one level at a time, each with all the threads and the memory. `began` is when the command began.
    pub fn in_turn(chosen: &'a ChosenLevels, options: Options, began: Instant) -> Self {
        let output = LiveOutput::new(&options.control);
        Self { chosen, began, options, workers: None, output, errors: Mutex::default() }
    }

    /// A run on several levels at once, which divide the threads and the memory between them.
    pub fn in_parallel(chosen: &'a ChosenLevels, options: Options, began: Instant) -> Self {
        let workers = SideBySide::new(chosen.levels.len(), &options);
        let options = workers.share(options);
        Self { workers: Some(workers), ..Self::in_turn(chosen, options, began) }
    }

    /// Does every job, and returns the results in the order of the jobs. `work` is also given the job's position.
    pub fn map<J: Sync, R: Send + Sync>(&self, jobs: &[J], work: impl Fn(usize, &J) -> R + Sync) -> Vec<R> {
        interrupt::stoppable(&self.options.control, || match &self.workers {
            Some(workers) => workers.map(jobs, work),
            None => jobs.iter().enumerate().map(|(position, job)| work(position, job)).collect(),
        })
    }

    /// Starts a level's clock, compiles the level, and hands it to `work` with the options that hold for it.
    pub fn on_level<T>(
        &self,
        level: &Level,
        work: impl FnOnce(&Puzzle, Options) -> Result<T, Error>,
    ) -> Result<T, Unfinished> {
        let mut options = self.options.clone();
        options.limits.since = Some(Instant::now());
        let budget = Budget::new(&options.limits, &options.control);
        if self.is_interrupted() {
            return Err(Unfinished::NotBegun(budget.idle_stats()));
        }
        match budget.enforce(|| self.chosen.load(level)) {
            Ok(Ok(puzzle)) => work(&puzzle, options).map_err(Unfinished::Faulty),
            Ok(Err(error)) => Err(Unfinished::Faulty(error)),
            Err(limit) => Err(Unfinished::Stopped(limit, budget.idle_stats())),
        }
    }

    /// Whether Ctrl-C was pressed, or standard output has failed.
    pub fn is_interrupted(&self) -> bool {
        self.options.control.is_stopped()
    }

    /// Writes to standard output at once.
    pub fn print(&self, text: &str) {
        self.output.print(text);
    }

    /// Shows a level's error on standard error, unless another level has had the same one.
    pub fn show_error(&self, level: &Level, error: &Error) {
        self.errors.lock().unwrap_or_else(PoisonError::into_inner).show(level, error);
    }

    /// The closing sentence, which counts the levels by their outcome and gives the time taken.
    pub fn total(&self, outcomes: Vec<String>) -> String {
        total(outcomes, self.began.elapsed().as_secs_f64())
    }

    /// Fails if anything could not be printed.
    pub fn check_output(&self) -> Result<(), Error> {
        self.output.check()
    }
}
