//! Standard output and standard error.

use std::io::{self, BufWriter, ErrorKind, Write};

use anstream::ColorChoice;
use serde::Serialize;

use crate::error::{Error, Problem};
use crate::formats::data;
use crate::puzzle::Puzzle;

/// How results are written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    Text,
    Json,
    Ron,
}

impl Format {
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
            Self::Text => text(out),
            Self::Json => data::write_json(out, record),
            Self::Ron => data::write_ron(out, record),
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

/// Whether standard output takes colour.
pub fn colour() -> bool {
    anstream::stdout().current_choice() == ColorChoice::AlwaysAnsi
}

/// A line on standard error. If that fails, there is nowhere left to say so.
pub fn note(line: &str) {
    let _ = writeln!(io::stderr(), "{line}");
}

pub fn complain(error: &Error) {
    note(error.render(anstream::stderr().current_choice() == ColorChoice::AlwaysAnsi).trim_end());
}

/// Says how a board was read, wherever that could surprise.
pub fn show_notes(notes: &[String]) {
    notes.iter().for_each(|note| complain(&Problem::warning(note).into()));
}

/// Shows the compiler's warnings, if it had any.
pub fn warn(puzzle: &Puzzle) {
    if !puzzle.warnings.is_empty() {
        complain(&Error::in_source(&puzzle.source, puzzle.warnings.to_vec()));
    }
}
