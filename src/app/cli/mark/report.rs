//! The marks as text, and as JSON and RON give them.

use std::io::{self, Write};

use itertools::Itertools;
use serde::Serialize;

use super::marks::{Mark, MarkedFile, Part};
use crate::app::cli::exit::Exit;
use crate::engine::solver::Strategy;
use crate::language::error::{grouped, plural, printable};

/// The most absent students that the report names.
const MAX_NAMED: usize = 10;

pub fn write(out: &mut dyn Write, marked_files: &[&MarkedFile], absent: &[&str]) -> io::Result<()> {
    for marked in marked_files {
        let mark = marked.mark();
        let heading = format!("{}  {}", verdict_word(mark.exit), printable(&marked.file));
        let is_plainly_right = mark.exit == Exit::Done && !mark.has_note;
        match marked.labelled_parts() {
            [] if is_plainly_right => writeln!(out, "{heading}")?,
            [] => writeln!(out, "{heading}: {}", mark.message)?,
            // The strategies are listed so that an answer which leaves a question out can be seen.
            parts if is_plainly_right => {
                writeln!(out, "{heading} ({})", parts.iter().map(Part::name).join(", "))?
            }
            parts => {
                writeln!(out, "{heading}")?;
                for part in parts {
                    writeln!(out, "         {}: {}", part.name(), part.mark.message)?;
                }
            }
        }
    }
    let count = |exit| marked_files.iter().filter(|marked| marked.mark().exit == exit).count();
    write!(out, "\n{} of {} right", grouped(count(Exit::Done)), plural(marked_files.len(), "answer"))?;
    for exit in [Exit::BadInput, Exit::Stopped].into_iter().filter(|&exit| count(exit) > 0) {
        write!(out, ", {} {}", grouped(count(exit)), verdict_word(exit))?;
    }
    writeln!(out, ".")?;
    if absent.is_empty() {
        return Ok(());
    }
    let others =
        (absent.len() > MAX_NAMED).then(|| format!("and {} more", grouped(absent.len() - MAX_NAMED)));
    let names = absent.iter().take(MAX_NAMED).map(|name| printable(name)).chain(others).join("; ");
    writeln!(out, "No answer from {}: {}.", plural(absent.len(), "student"), names.trim_end_matches('.'))
}

fn verdict_word(exit: Exit) -> &'static str {
    match exit {
        Exit::Done => "right",
        Exit::Refuted => "wrong",
        Exit::BadInput => "unread",
        Exit::Stopped | Exit::Interrupted => "unmarked",
    }
}

/// A marked file as JSON and RON give it.
#[derive(Serialize)]
pub struct FileRecord<'a> {
    file: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    student: Option<&'a str>,
    valid: Option<bool>,
    step: Option<usize>,
    message: String,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    parts: Vec<PartRecord<'a>>,
}

#[derive(Serialize)]
struct PartRecord<'a> {
    strategy: Option<Strategy>,
    valid: Option<bool>,
    step: Option<usize>,
    message: &'a str,
}

impl<'a> FileRecord<'a> {
    pub fn new(marked: &'a MarkedFile) -> Self {
        let Mark { valid, step, message, .. } = marked.mark();
        let parts = marked.labelled_parts().iter().map(PartRecord::new).collect();
        Self { file: &marked.file, student: marked.student.as_deref(), valid, step, message, parts }
    }
}

impl<'a> PartRecord<'a> {
    fn new(Part { strategy, mark }: &'a Part) -> Self {
        Self { strategy: *strategy, valid: mark.valid, step: mark.step, message: &mark.message }
    }
}
