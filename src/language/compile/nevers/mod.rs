//! `never`s as checks of a start.
//!
//! A file states what it assumes of a board with `never`. If no move can make such a statement true, then checking the
//! start is enough, and the search and its analyses need not know of it. `counts` and `patterns` each prove that for
//! one kind of condition.

mod counts;
mod patterns;

use itertools::Itertools;

use super::errors::BoardError;
use super::faults::describe_evaluation_error;
use super::goal_checks::comment_on;
use crate::language::error::{ErrorKind, Problem};
use crate::language::model::{Model, Never};
use patterns::Patterns;

/// Moves the `never`s that no move can make true to [`Model::start_nevers`].
pub fn set_start_nevers_apart(model: &mut Model, all: Vec<Never>) {
    let are_invariant = all.iter().map(|never| counts::is_invariant(model, &never.condition)).collect_vec();
    let by_patterns = Patterns::new(&all).staying_false(model, are_invariant.iter().positions(|is| !is));
    let mut verdicts = (0..all.len()).map(|never| are_invariant[never] || by_patterns.contains(&never));
    let (of_start, of_search): (Vec<_>, Vec<_>) =
        all.into_iter().partition(|_| verdicts.next() == Some(true));
    model.start_nevers = of_start.into_iter().collect();
    model.nevers = of_search.into_iter().collect();
}

/// Whether it can be worked out that no `never` holds in the start.
pub fn keeps_to_nevers(model: &Model) -> bool {
    let start = model.reader(&model.start);
    [&model.start_nevers, &model.nevers].into_iter().all(|nevers| {
        let is_false = |&number: &u32| nevers.alternative(number).1.holds(&start) == Ok(false);
        nevers.candidates(&model.start).iter().all(is_false)
    })
}

/// Refuses a start in which any `never` holds. `text` is the rule file, whose comment may give the cause.
pub fn check_nevers(model: &Model, text: &str) -> Result<(), Problem> {
    if keeps_to_nevers(model) {
        return Ok(());
    }
    let in_file_order =
        model.start_nevers.iter().merge_by(&*model.nevers, |a, b| a.span.start < b.span.start);
    let model = &Model { nevers: in_file_order.cloned().collect(), ..model.clone() };
    let broken =
        model.broken_never(&model.start).map_err(|error| describe_evaluation_error(model, &error))?;
    let Some(index) = broken else { return Ok(()) };
    let span = &model.nevers[index].span;
    let cause = comment_on(text, span);
    let state = model.describe_state(&model.start);
    Err(BoardError::ForbiddenStart { cause, state }.at(span.clone()))
}
