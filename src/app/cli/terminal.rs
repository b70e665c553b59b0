//! Standard output and standard error.
//!
//! Results go to standard output in the chosen [`Format`]. Notes, warnings and errors go to standard error.

use std::collections::HashSet;
use std::io::{self, BufWriter, ErrorKind, Write};
use std::sync::OnceLock;

use anstream::ColorChoice;
use serde::Serialize;

use crate::app::puzzle::Puzzle;
use crate::app::record::data;
use crate::app::record::result::gist;
use crate::engine::budget::Control;
use crate::language::compile::Level;
use crate::language::error::{Error, Problem};

/// How results are written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    Text,
    Json,
    Ron,
    Moves,
    /// Not at all, because a file has taken standard output.
    #[value(skip)]
    Silent,
}

impl Format {
    pub fn is_data(self) -> bool {
        matches!(self, Self::Json | Self::Ron)
    }

    /// Prints a result: `record` as data, or whatever `text` writes.
    pub fn print(
        self,
        record: &impl Serialize,
        text: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<(), Error> {
        print(|out| self.write(out, record, text))
    }

    pub fn write(
        self,
        out: &mut dyn Write,
        record: &impl Serialize,
        text: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> io::Result<()> {
        match self {
            Self::Text | Self::Moves => text(out),
            Self::Json => data::write_json(out, record),
            Self::Ron => data::write_ron(out, record),
            Self::Silent => Ok(()),
        }
    }
}

/// Writes to standard output. A reader that has seen enough and closed the pipe is no fault.
pub fn print(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<(), Error> {
    let mut out = BufWriter::new(io::stdout().lock());
    match write(&mut out).and_then(|()| out.flush()) {
        Err(fault) if fault.kind() != ErrorKind::BrokenPipe => {
            Err(Problem::new(format!("cannot write to standard output: {fault}")).into())
        }
        _ => Ok(()),
    }
}

/// Standard output for results that come one at a time. Once it fails, or nobody reads, the work is stopped.
pub struct LiveOutput {
    control: Control,
    fault: OnceLock<Error>,
}

impl LiveOutput {
    pub fn new(control: &Control) -> Self {
        Self { control: control.clone(), fault: OnceLock::new() }
    }

    pub fn print(&self, text: &str) {
        let write = |out: &mut dyn Write| out.write_all(text.as_bytes()).and_then(|()| out.flush());
        if let Err(fault) = print(|out| write(out).inspect_err(|_| self.control.stop())) {
            self.fault.get_or_init(|| fault);
        }
    }

    /// Fails if anything could not be printed.
    pub fn check(&self) -> Result<(), Error> {
        match self.fault.get() {
            Some(error) => Err(error.clone()),
            None => Ok(()),
        }
    }
}

/// Whether standard output takes colour.
pub fn colour() -> bool {
    anstream::stdout().current_choice() == ColorChoice::AlwaysAnsi
}

/// A line on standard error. If that fails, there is nowhere left to say so.
pub fn note(line: &str) {
    let _ = writeln!(io::stderr(), "{line}");
}

pub fn show_error(error: &Error) {
    note(error.render(anstream::stderr().current_choice() == ColorChoice::AlwaysAnsi).trim_end());
}

/// Says how a board was read, wherever that could surprise.
pub fn show_notes(notes: &[String]) {
    for note in notes {
        show_error(&Problem::warning(note).into());
    }
}

/// The same for one of many boards.
pub fn show_notes_on(board: &str, notes: &[String]) {
    for note in notes {
        show_error(&Problem::warning(format!("{board}: {note}")).into());
    }
}

/// Shows the errors of many levels, each only once, since a fault in the rules may come up in thousands of levels.
#[derive(Default)]
pub struct LevelErrors {
    shown: HashSet<String>,
}

impl LevelErrors {
    const MAX_SHOWN: usize = 10;

    pub fn show(&mut self, level: &Level, error: &Error) {
        if self.shown.len() >= Self::MAX_SHOWN {
            return;
        }
        let is_new = self.shown.insert(gist(error).to_owned());
        if !is_new {
            return;
        }
        let mut error = error.clone();
        for problem in &mut error.problems {
            problem.message = format!("level {}: {}", level.number(), problem.message);
        }
        show_error(&error);
    }
}

/// Shows the compiler's warnings, if it had any.
pub fn warn(puzzle: &Puzzle) {
    if !puzzle.warnings.is_empty() {
        show_error(&Error::in_source(puzzle.source(), puzzle.warnings.to_vec()));
    }
}
