//! The limits before and after the search: on compiling, and on writing what was found.
//!
//! Both run under the command's own clock. If a search has used up the time, its output still gets a moment, and an
//! output that would take longer is replaced by a shorter one.

use std::io::{self, Write};
use std::time::Duration;

use serde::Serialize;

use super::exit::Exit;
use super::interrupt;
use super::terminal::{self, Format};
use crate::app::view::report::words::stopped_by;
use crate::engine::budget::{Budget, Control, Limit, Limits, Stats};
use crate::engine::solver::Options;
use crate::language::checkpoint;
use crate::language::error::Error;

/// The time that an output gets when the search has used up its own.
const OVERTIME: Duration = Duration::from_millis(120);

/// A limit that was met before there was a puzzle.
#[derive(Clone, Copy)]
pub struct CompileStopped {
    pub limit: Limit,
    pub stats: Stats,
}

pub fn compile<T>(
    limits: &Limits,
    work: impl FnOnce() -> Result<T, Error>,
) -> Result<Result<T, CompileStopped>, Error> {
    let budget = Budget::new(limits, &Control::default());
    match interrupt::while_loading(&budget.control, || budget.enforce(work)) {
        Ok(_) if budget.control.is_stopped() => {
            Ok(Err(CompileStopped { limit: Limit::Interrupted, stats: budget.idle_stats() }))
        }
        Ok(compiled) => compiled.map(Ok),
        Err(limit) => Ok(Err(CompileStopped { limit, stats: budget.idle_stats() })),
    }
}

impl CompileStopped {
    pub fn reason(self) -> String {
        format!("{} while the rules were being compiled", stopped_by(self.limit))
    }

    /// `record` is the command's result, as data.
    pub fn report(self, format: Format, record: &impl Serialize) -> Result<Exit, Error> {
        let sentence = format!("Stopped: {}.", self.reason());
        match format {
            Format::Moves | Format::Silent => terminal::note(&sentence),
            _ => format.print(record, |out| writeln!(out, "{sentence}"))?,
        }
        Ok(self.limit.into())
    }
}

/// What is left for writing one output, from now on.
pub fn output_budget(options: &Options) -> Budget {
    let left = if options.control.is_stopped() {
        Some(Duration::ZERO)
    } else {
        Budget::new(&options.limits, &options.control).time_left()
    };
    let limits = Limits { time: left.map(|left| left + OVERTIME), since: None, ..options.limits.clone() };
    Budget::new(&limits, &Control::default())
}

/// Fails if there is no time for an output. What is printed cannot be taken back, so `write` is tried
/// on nothing first. A slow reader then does not count against the limit.
pub fn dry_run(options: &Options, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<(), Limit> {
    let budget = output_budget(options).halved();
    match budget.time_left() {
        Some(_) => budget.enforce(|| write(&mut Sink)).map(drop),
        None => Ok(()),
    }
}

/// Says that an output is short or missing, and gives the exit code for that.
pub fn cut_short(what: &str, limit: Limit, options: &Options) -> Exit {
    let limit = if options.control.is_stopped() { Limit::Interrupted } else { limit };
    terminal::note(&format!("{what}: {}.", stopped_by(limit)));
    limit.into()
}

/// Drops what is written, and counts each byte as work.
struct Sink;

impl Write for Sink {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        checkpoint::spend(bytes.len());
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
