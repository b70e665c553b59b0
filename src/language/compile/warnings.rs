//! Warnings about rules that can never fire and goals that can never hold, found in one pass over the moves.

use super::available::Available;
use super::errors::Warning;
use super::goal_checks::{missing_cell, missing_symbol};
use crate::language::error::{ErrorKind, Problem};
use crate::language::model::{Model, Move, Source};

/// `is_switched_off` says of a rule, by its position, that it names a param which is 0. It may then have no moves.
pub fn warnings(model: &Model, is_switched_off: impl Fn(usize) -> bool) -> impl Iterator<Item = Problem> {
    let available = Available::new(model);
    let mut has_moves = vec![false; model.rules.len()];
    let mut can_fire = vec![false; model.rules.len()];
    for (the_move, _) in model.moves.prototypes() {
        let rule = the_move.label.rule;
        has_moves[rule] = true;
        can_fire[rule] = can_fire[rule] || could_fire(model, &available, the_move);
    }
    for (rule, can_fire) in can_fire.iter_mut().enumerate() {
        *can_fire |= !has_moves[rule] && is_switched_off(rule);
    }
    let idle = model.rules.iter().enumerate().filter(move |(index, _)| !can_fire[*index]).map(
        move |(index, rule)| {
            Warning::DeadRule { name: &rule.name, has_moves: has_moves[index] }.at(rule.span.clone())
        },
    );
    let hopeless =
        model.goals.chunk_by(|first, second| first.span == second.span).filter_map(move |of_statement| {
            let mut problems = of_statement.iter().map(|goal| missing_symbol(model, &available, goal));
            problems.next()?.filter(|_| problems.all(|problem| problem.is_some()))
        });
    idle.chain(hopeless.chain(missing_cell(model)).map(|problem| Problem { is_warning: true, ..problem }))
}

fn could_fire(model: &Model, available: &Available, the_move: &Move) -> bool {
    let stays_in_range =
        the_move.writes.iter().all(|write| match (&write.source, model.counter(write.var)) {
            (Source::Compute(value), Some(counter)) => {
                value.as_number().is_none_or(|it| counter.range.contains(&it))
            }
            _ => true,
        });
    stays_in_range && the_move.tests.iter().all(|test| available.could_pass(test.var, &test.values))
}
