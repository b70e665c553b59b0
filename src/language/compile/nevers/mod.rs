//! `never`s as checks of a start.
//!
//! A file states what it assumes of a board with `never`. If no move can make such a statement true, then checking the
//! start is enough, and the search and its analyses need not know of it. `counts` and `patterns` each prove that for
//! one kind of condition.

mod counts;
mod patterns;

use super::errors::BoardError;
use super::faults::describe_evaluation_error;
use super::goal_checks::comment_on;
use crate::language::error::{ErrorKind, Problem};
use crate::language::model::Model;
use patterns::Patterns;

/// Moves the `never`s that no move can make true to [`Model::start_nevers`].
pub fn set_start_nevers_apart(model: &mut Model) {
    let all = std::mem::take(&mut model.nevers);
    let patterns = Patterns::new(&all);
    let stays_false = |index: usize| {
        counts::is_invariant(model, &all[index].condition) || patterns.stays_false(model, index)
    };
    let verdicts: Vec<bool> = (0..all.len()).map(stays_false).collect();
    let mut start_nevers = Vec::new();
    for (never, stays_false) in all.into_iter().zip(verdicts) {
        if stays_false {
            start_nevers.push(never);
        } else {
            model.nevers.push(never);
        }
    }
    model.start_nevers = start_nevers.into();
}

/// Refuses a start in which any `never` holds. `text` is the rule file, whose comment may give the cause.
pub fn check_nevers(model: &Model, text: &str) -> Result<(), Problem> {
    if !model.start_nevers.is_empty() {
        check_start(&Model { nevers: model.start_nevers.to_vec(), ..model.clone() }, text)?;
    }
    check_start(model, text)
}

fn check_start(model: &Model, text: &str) -> Result<(), Problem> {
    let broken =
        model.broken_never(&model.start).map_err(|error| describe_evaluation_error(model, &error))?;
    let Some(index) = broken else { return Ok(()) };
    let span = &model.nevers[index].span;
    let cause = comment_on(text, span);
    let state = model.describe_state(&model.start);
    Err(BoardError::ForbiddenStart { cause, state }.at(span.clone()))
}
