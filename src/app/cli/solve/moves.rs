//! `--format moves`: a line for each solution, and a note for each puzzle without one.

use crate::app::cli::{limited, terminal};
use crate::app::import::move_line;
use crate::app::view::report::words::outcome_word;
use crate::engine::solver::{Answer, Options};
use crate::language::error::Error;
use crate::language::model::Model;

/// The solution as a line, with its line break. Without a solution there is no line, and a note on `subject` says why.
pub fn moves_line(model: &Model, answer: &Answer, options: &Options, subject: &str) -> String {
    let Some(solution) = answer.solution() else {
        note_no_moves(subject, Ok(answer));
        return String::new();
    };
    // Letters must be checked against each state, which takes time. Words are the fallback, as they need no check.
    let letters = limited::output_budget(options).enforce(|| move_line::in_letters(model, &solution.moves));
    letters.ok().flatten().unwrap_or_else(|| move_line::in_words(model, &solution.moves)) + "\n"
}

pub fn note_no_moves(subject: &str, result: Result<&Answer, &Error>) {
    terminal::note(&format!("No moves for {subject}: {}.", outcome_word(result)));
}
