//! The marks as CSV: a row for each student, with the share of each question's steps that were right, and their sum.
//!
//! What was not marked is an empty cell, and so is the total of its row, so that no spreadsheet takes it for a low mark.
//! The lecturer fills those in, so an earlier gradebook is replaced only if none of its marks would be lost.

use std::collections::HashMap;
use std::path::Path;

use itertools::Itertools;

use super::submissions::Submission;
use crate::app::cli::{output_file, terminal};
use crate::app::record::comparison::{into_io, spreadsheet_safe};
use crate::engine::solver::Strategy;
use crate::language::error::{Error, Problem, printable};

/// Without a list of `questions`, there is a column for each strategy that some answer has.
pub fn save(path: &Path, questions: Option<&[Strategy]>, submissions: &[Submission]) -> Result<(), Error> {
    let rows = rows(questions, submissions);
    if path.is_file() && !output_file::is_standard_output(path) && !output_file::is_stream(path) {
        check_nothing_is_lost(path, &rows)?;
    }
    output_file::write(path, |out| {
        let mut csv = csv::Writer::from_writer(out);
        rows.iter().try_for_each(|row| csv.write_record(row)).map_err(into_io)?;
        csv.flush()
    })
}

/// An empty cell may be filled, and so may the row of zeros of a student who has now handed in. Any other change may
/// undo a mark that was given by hand.
fn check_nothing_is_lost(path: &Path, rows: &[Vec<String>]) -> Result<(), Problem> {
    let refuse = |loss: String| {
        Problem::new(printable(&format!("--csv {} would overwrite {loss}", path.display())))
            .hint("give another name, or delete the file")
    };
    let read = csv::ReaderBuilder::new().has_headers(false).flexible(true).from_path(path);
    let earlier: Vec<_> = read
        .and_then(|mut reader| reader.records().try_collect())
        .map_err(|_: csv::Error| refuse("a gradebook that cannot be read".to_owned()))?;
    let Some((heading, earlier)) = earlier.split_first() else { return Ok(()) };
    let by_student: HashMap<_, _> = rows[1..].iter().map(|row| (row[0].as_str(), row)).collect();
    let mut late = Vec::new();
    for row in earlier {
        let student = &row[0];
        let new = |column: usize| {
            let own_column = rows[0].iter().position(|name| Some(name.as_str()) == heading.get(column))?;
            Some(by_student.get(student)?[own_column].as_str())
        };
        let mut marks = row.iter().enumerate().skip(1);
        let Some((column, mark)) =
            marks.find(|&(column, mark)| !mark.is_empty() && new(column) != Some(mark))
        else {
            continue;
        };
        if row.iter().skip(1).any(|mark| mark != "0") {
            let question = heading.get(column).unwrap_or("a remark");
            return Err(refuse(format!(
                "{student}'s `{mark}` for {question}, which may have been given by hand"
            )));
        }
        late.push(student);
    }
    if !late.is_empty() {
        terminal::note(&printable(&format!("The earlier gradebook had only zeros for {}.", late.join("; "))));
    }
    Ok(())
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
