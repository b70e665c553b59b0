//! Tokens that are spelled differently in different cells, as a box is `$` on the floor and `*` on a target.
//!
//! If no cell can hold two spellings of one token, then one spelling will do everywhere, and the puzzle is the same.

use itertools::Itertools;

use crate::engine::task::Task;
use crate::engine::task::domains::Domain;
use crate::engine::task::partial_evaluation::passing;
use crate::engine::task::views::Exact;
use crate::language::checkpoint;
use crate::language::model::{Condition, Goal, Move, Source, Test, Value, ValueSet, Write};

/// The puzzle with one spelling for each token, move for move, and that spelling for each symbol. `None` if it has
/// that already, or cannot have.
pub fn with_one_spelling(exact: &Exact) -> Option<(Task, Vec<Value>)> {
    let model = &exact.model;
    let has_only_tests = model
        .moves
        .iter()
        .all(|the_move| the_move.guard == Condition::TRUE && the_move.cost.as_number().is_some())
        && model.goals.iter().all(|goal| goal.condition == Condition::TRUE);
    if !has_only_tests || !model.number_variables().is_empty() || !model.nevers.is_empty() {
        return None;
    }
    let tokens = tokens(exact)?;
    if tokens.iter().all_unique() {
        return None;
    }
    let token = |symbol: Value| tokens[symbol as usize];
    let domain = |domain: &Domain| {
        let held = domain.values().map(token).sorted_unstable().collect_vec();
        held.is_sorted_by(|first, second| first < second).then(|| Domain::Symbols(held.into()))
    };
    let domains = exact.domains.iter().map(domain).collect::<Option<_>>()?;

    let test = |&Test { var, ref values }: &Test| Test {
        var,
        values: ValueSet::of(passing(&exact.domains[var], Some(values)).map(token)),
    };
    let write = |write: &Write| match write.source {
        Source::Constant(symbol) => Some(Write { var: write.var, source: Source::Constant(token(symbol)) }),
        _ => None,
    };
    let respelled = |the_move: &Move| {
        Some(Move {
            tests: the_move.tests.iter().map(test).collect(),
            writes: the_move.writes.iter().map(write).collect::<Option<_>>()?,
            ..the_move.clone()
        })
    };
    let mut plain = model.with_moves(model.moves.iter().map(respelled).collect::<Option<_>>()?);
    plain.goals = model
        .goals
        .iter()
        .map(|goal| Goal { tests: goal.tests.iter().map(test).collect(), ..goal.clone() })
        .collect();
    for symbol in plain.start.values.iter_mut() {
        *symbol = token(*symbol);
    }
    Some((Task { model: plain, origins: exact.origins.clone(), domains }, tokens))
}

/// For each symbol, the one that stands for its token. It guesses that what leaves one cell arrives in another.
fn tokens(exact: &Exact) -> Option<Vec<Value>> {
    let mut tokens = (0..exact.model.symbols.count() as Value).collect_vec();
    for the_move in exact.model.moves.iter().sorted_by_cached_key(|the_move| the_move.writes.len()) {
        checkpoint::spend(8 * the_move.writes.len());
        let change = |write: &Write| match write.source {
            Source::Constant(new) => {
                Some((tokens[the_move.needs(write.var)? as usize], tokens[new as usize]))
            }
            _ => None,
        };
        let changes: Vec<_> = the_move.writes.iter().map(change).collect::<Option<_>>()?;
        let gone =
            changes.iter().map(|change| change.0).filter(|old| changes.iter().all(|change| change.1 != *old));
        let come =
            changes.iter().map(|change| change.1).filter(|new| changes.iter().all(|change| change.0 != *new));
        let alike = match changes[..] {
            [first, second] => vec![(first.0, second.1), (second.0, first.1)],
            _ => gone.zip(come).collect(),
        };
        for (first, second) in alike.into_iter().filter(|(first, second)| first != second) {
            checkpoint::spend(tokens.len());
            let [kept, dropped] = [first, second].map(|symbol| tokens[symbol as usize]);
            for token in tokens.iter_mut().filter(|token| **token == dropped) {
                *token = kept;
            }
        }
    }
    Some(tokens)
}
