//! The marks as CSV: a row for each student, with the share of each question's steps that were right, and their sum.
//!
//! What was not marked is an empty cell, and so is the total of its row, so that no spreadsheet takes it for a low mark.
//! The lecturer fills those in and may change any other, and no cell shows who wrote it. So a hidden file beside the
//! gradebook holds the checksum of what was last written, and a gradebook that differs from that is never replaced.

use std::collections::HashSet;
use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};

use itertools::Itertools;

use super::submissions::Submission;
use crate::app::cli::output_file;
use crate::app::cli::search_args::find_strategy;
use crate::app::course::stable_hash;
use crate::app::record::comparison::spreadsheet_safe;
use crate::engine::solver::Strategy;
use crate::language::error::{Error, Problem, printable};

/// Without this mark, Excel reads the file in the system's code page and garbles accented names.
const BYTE_ORDER_MARK: &str = "\u{feff}";

/// No gradebook has a longer heading.
const MAX_HEADING_BYTES: u64 = 512;

/// Whether a file is a gradebook, which may have been changed or copied since `mark` wrote it.
pub fn is_gradebook(path: &Path) -> bool {
    // A pipe must not be read here, since it can be read only once.
    if !path.is_file() {
        return false;
    }
    let mut head = Vec::new();
    let read = File::open(path).and_then(|file| file.take(MAX_HEADING_BYTES).read_to_end(&mut head));
    let head = String::from_utf8_lossy(&head);
    let heading = head.lines().next().unwrap_or_default().split(|c: char| !c.is_alphanumeric());
    let has_heading = match heading.filter(|word| !word.is_empty()).collect_vec()[..] {
        ["student", ref questions @ .., "total"] => {
            questions.iter().all(|name| find_strategy(name).is_some())
        }
        _ => false,
    };
    read.is_ok() && has_heading || checksum_file(path).is_ok_and(|file| file.exists())
}

/// Without a list of `questions`, there is a column for each strategy that some answer has.
pub fn save(path: &Path, questions: Option<&[Strategy]>, submissions: &[Submission]) -> Result<(), Error> {
    let is_piped = output_file::is_stream(path) || path.exists() && !path.is_file();
    let mut csv = csv::Writer::from_writer(Vec::from(if is_piped { "" } else { BYTE_ORDER_MARK }));
    let written = rows(questions, submissions).iter().try_for_each(|row| csv.write_record(row));
    written.expect("the rows are of one length");
    let new = csv.into_inner().expect("writing to memory cannot fail");
    if !is_piped && path.exists() {
        let old = fs::read(path).map_err(|fault| output_file::failure(path, &fault))?;
        if old == new {
            return Ok(());
        }
        let is_untouched = fs::read_to_string(checksum_file(path)?).is_ok_and(|last| last == checksum(&old));
        if !is_untouched && !old.is_empty() {
            let lost = if is_gradebook(path) {
                "marks that may have been given by hand".to_owned()
            } else {
                "a file that is not a gradebook from rulesolve".to_owned()
            };
            let message = format!("--csv {} would overwrite {lost}", path.display());
            let hint = "it is not as `mark` last wrote it there; give another name, or delete the file";
            return Err(Problem::new(printable(&message)).hint(hint).into());
        }
        if let Some(student) = left_out(&old, submissions) {
            let message = format!("--csv {} would lose the marks of {student}", path.display());
            return Err(Problem::new(printable(&message))
                .hint("mark all the answers together, or give another name")
                .into());
        }
    }
    output_file::write(path, |out| out.write_all(&new))?;
    if !is_piped {
        output_file::write(&checksum_file(path)?, |out| out.write_all(checksum(&new).as_bytes()))?;
    }
    Ok(())
}

/// A student who has marks in an earlier gradebook, and no answer now.
fn left_out(gradebook: &[u8], submissions: &[Submission]) -> Option<String> {
    let present = submissions.iter().filter(|submission| !submission.files.is_empty());
    let present: HashSet<_> = present.filter_map(|it| it.student.as_deref().map(spreadsheet_safe)).collect();
    let has_marks = |row: &csv::StringRecord| row.iter().skip(1).any(|mark| !["", "0"].contains(&mark));
    let rows = csv::Reader::from_reader(gradebook).into_records().flatten();
    rows.filter(has_marks).map(|row| row[0].to_owned()).find(|student| !present.contains(student))
}

/// `.marks.csv.checksum` for `marks.csv`, at the end of any links.
fn checksum_file(gradebook: &Path) -> Result<PathBuf, Error> {
    let place = fs::canonicalize(gradebook).map_err(|fault| output_file::failure(gradebook, &fault))?;
    Ok(place.with_file_name(format!(".{}.checksum", place.file_name().unwrap_or_default().to_string_lossy())))
}

fn checksum(contents: &[u8]) -> String {
    format!("{:016x}\n", stable_hash(contents))
}

/// The heading, and a row for each student.
fn rows(questions: Option<&[Strategy]>, submissions: &[Submission]) -> Vec<Vec<String>> {
    let answered = submissions.iter().flat_map(Submission::parts).filter_map(|part| part.strategy).unique();
    let questions = questions.map_or_else(|| answered.collect(), <[_]>::to_vec);
    // A file that is nobody's may be that of a student who seems to have handed nothing in.
    let has_strays = submissions.iter().any(|submission| submission.student.is_none());
    let columns = questions.iter().map(|strategy| strategy.name());
    let mut rows = vec![["student"].into_iter().chain(columns).chain(["total"]).map(String::from).collect()];
    for submission in submissions {
        let Some(student) = &submission.student else { continue };
        let is_absent = submission.files.is_empty();
        let share = |strategy: &Strategy| {
            if is_absent {
                return (!has_strays).then_some(0);
            }
            let parts = submission.parts().filter(|part| part.strategy == Some(*strategy));
            parts.map(|part| part.mark.share.map(thousandths)).all_equal_value().ok().flatten()
        };
        let shares = questions.iter().map(share).collect_vec();
        let has_unmarked =
            submission.parts().any(|part| part.mark.share.is_none()) || (is_absent && has_strays);
        let total =
            (!has_unmarked || shares.iter().all(Option::is_some)).then(|| shares.iter().flatten().sum());
        let cells = shares.into_iter().chain([total]);
        let cells =
            cells.map(|cell| cell.map(|cell| (f64::from(cell) / 1000.0).to_string()).unwrap_or_default());
        rows.push([spreadsheet_safe(student)].into_iter().chain(cells).collect());
    }
    rows
}

/// The nearest, except that only a right answer gets them all.
fn thousandths(share: f64) -> u32 {
    if share < 1.0 { ((share * 1000.0).round() as u32).min(999) } else { 1000 }
}
