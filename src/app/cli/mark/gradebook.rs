//! The marks as CSV: a row for each student, with the share of each question's steps that were right, and their sum.
//!
//! What was not marked is an empty cell, and so is the total of its row, so that no spreadsheet takes it for a low mark.

use std::io::{self, Write};

use itertools::Itertools;

use super::submissions::Submission;
use crate::app::record::comparison::{into_io, spreadsheet_safe};
use crate::engine::solver::Strategy;

/// Without a list of `questions`, there is a column for each strategy that some answer has.
pub fn write(
    out: &mut dyn Write,
    questions: Option<&[Strategy]>,
    submissions: &[Submission],
) -> io::Result<()> {
    let answered = submissions.iter().flat_map(Submission::parts).filter_map(|part| part.strategy).unique();
    let questions = questions.map_or_else(|| answered.collect(), <[_]>::to_vec);
    // A file that is nobody's may be that of a student who seems to have handed nothing in.
    let has_strays = submissions.iter().any(|submission| submission.student.is_none());
    let mut csv = csv::Writer::from_writer(out);
    let columns = questions.iter().map(|strategy| strategy.name());
    csv.write_record(["student"].into_iter().chain(columns).chain(["total"])).map_err(into_io)?;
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
        csv.write_record([spreadsheet_safe(student)].into_iter().chain(cells)).map_err(into_io)?;
    }
    csv.flush()
}

/// The nearest, except that only a right answer gets them all.
fn thousandths(share: f64) -> u32 {
    if share < 1.0 { ((share * 1000.0).round() as u32).min(999) } else { 1000 }
}
