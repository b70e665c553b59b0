//! Two tests that rule out transpositions, which are different paths to the same state.
//!
//! Counting solutions is much cheaper where they hold. Both look only at the constants that moves test and write, so
//! they may fail to show what is true, but never claim what is false.

use foldhash::HashMap;
use itertools::Itertools;

use crate::engine::task::views::Exact;
use crate::language::model::{Move, Source, Value, Var, test_on};

/// Every pair of moves is compared, so a puzzle with more moves than this is not tried.
const MAX_MOVES: usize = 1024;

/// Whether it can be shown that no two moves lead from one state to the same state.
pub fn has_no_parallel_moves(exact: &Exact) -> bool {
    let moves = &exact.model.moves;
    // The moves never apply in the same state.
    let excludes = |first: &Move, second: &Move| {
        first
            .tests
            .iter()
            .any(|test| test.values.single().is_some_and(|value| refuses(second, test.var, value)))
    };
    // The first move changes a variable in a way that the second does not.
    let differs = |first: &Move, second: &Move| {
        changes(first).any(|(var, value)| match second.write_to(var) {
            Some(Source::Constant(other)) => *other != value,
            other => other.is_none(),
        })
    };
    let are_apart = |first, second| excludes(first, second) || differs(first, second);
    moves.len() <= MAX_MOVES
        && moves.iter().enumerate().all(|(id, first)| {
            moves.iter().take(id).all(|second| are_apart(first, second) || are_apart(second, first))
        })
}

/// Whether every move leaves a lasting trace: a value that no other move writes to that variable, and that no move
/// overwrites. All paths to a state then make the same moves, each once.
pub fn states_fix_their_moves(exact: &Exact) -> bool {
    let moves = &exact.model.moves;
    let mut writers: HashMap<Var, Vec<(&Move, &Source)>> = HashMap::default();
    for the_move in moves.iter() {
        for write in &the_move.writes {
            writers.entry(write.var).or_default().push((the_move, &write.source));
        }
    }
    let is_lasting_trace = |(var, value): (Var, Value)| {
        let may_write_it = |source: &Source| !matches!(source, Source::Constant(other) if *other != value);
        writers[&var].iter().all(|(writer, _)| refuses(writer, var, value))
            && writers[&var].iter().filter(|(_, source)| may_write_it(source)).exactly_one().is_ok()
    };
    moves.iter().all(|the_move| changes(the_move).any(is_lasting_trace))
}

/// The constants that the move writes where they cannot have been before.
fn changes(the_move: &Move) -> impl Iterator<Item = (Var, Value)> {
    the_move.writes.iter().filter_map(|write| match write.source {
        Source::Constant(value) if refuses(the_move, write.var, value) => Some((write.var, value)),
        _ => None,
    })
}

/// Whether the move's tests fail when the variable has this value.
fn refuses(the_move: &Move, var: Var, value: Value) -> bool {
    test_on(&the_move.tests, var).is_some_and(|values| !values.contains(value))
}
