//! The result of checking one claim: valid, invalid, faulty or undecided, with a sentence that says why.

use std::fmt;

use serde::Serialize;

use crate::app::cli::exit::Exit;
use crate::app::record::data::VERSION;
use crate::app::view::report::words::stopped_by;
use crate::engine::budget::Limit;
use crate::language::compile::Level;
use crate::language::error::printable;

pub struct CheckResult {
    pub exit: Exit,
    /// The first bad move, counted from 1.
    pub step: Option<usize>,
    pub message: String,
}

#[derive(Serialize)]
pub struct Record<'a> {
    version: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    level: Option<usize>,
    /// `None` when the check could not be made or finished.
    valid: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    step: Option<usize>,
    message: &'a str,
}

impl CheckResult {
    pub fn new(exit: Exit, message: &str) -> Self {
        Self { exit, step: None, message: message.to_owned() }
    }

    pub fn valid(message: String) -> Self {
        Self::new(Exit::Done, &message)
    }

    pub fn invalid(message: String) -> Self {
        Self::new(Exit::Refuted, &message)
    }

    pub fn stopped(limit: Limit) -> Self {
        Self::new(limit.into(), stopped_by(limit))
    }

    pub fn word(&self) -> &'static str {
        match self.exit {
            Exit::Done => "Valid",
            Exit::Refuted => "Invalid",
            Exit::BadInput => "Faulty",
            Exit::Stopped | Exit::Interrupted => "Undecided",
        }
    }

    pub fn record(&self, level: Option<&Level>) -> Record<'_> {
        let valid = match self.exit {
            Exit::Done => Some(true),
            Exit::Refuted => Some(false),
            _ => None,
        };
        Record {
            version: VERSION,
            level: level.map(Level::number),
            valid,
            step: self.step,
            message: &self.message,
        }
    }
}

impl fmt::Display for CheckResult {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}: {}.", self.word(), printable(self.message.trim_end_matches('.')))
    }
}
