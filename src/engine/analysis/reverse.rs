//! The moves run backward, for backward search and for filling pattern databases.
//!
//! Where the state after a move shows what a written variable held before, the backward move restores it. Where the
//! old value is lost, there is a backward move for each value that the move's tests allow.

use std::sync::Arc;

use itertools::Itertools;

use crate::engine::task::views::Exact;
use crate::language::checkpoint;
use crate::language::model::{
    Condition, Expr, Model, Move, MoveId, Operator, Source, Test, ValueSet, Var, Write, test_on,
};

const MAX_MOVES: usize = 200_000;

/// Moves that lead from a state to all the states it can have come from, and perhaps to others.
/// The caller keeps those from which the forward move does lead back, which settles guards and `never`.
pub struct Reversed {
    pub model: Model,
    /// For each backward move, the forward one.
    pub forward: Vec<MoveId>,
}

/// Fails with a move that loses so much that it would need too many backward moves.
pub fn reverse(exact: &Exact) -> Result<Reversed, MoveId> {
    let mut moves = Vec::new();
    let mut forward = Vec::new();
    for (id, the_move) in exact.model.moves.iter().enumerate() {
        let mut room = MAX_MOVES - moves.len();
        let mut choices = Vec::new();
        for write in &the_move.writes {
            let sources: Vec<Source> = match former_value(exact, the_move, write) {
                Some(source) => vec![source],
                None => exact.allowed(the_move, write.var).map(Source::Constant).take(room + 1).collect(),
            };
            room /= sources.len().max(1);
            if room == 0 {
                return Err(id);
            }
            choices.push(sources.into_iter().map(|source| Write { var: write.var, source }));
        }
        let tests = tests_after(the_move);
        for writes in choices.into_iter().multi_cartesian_product() {
            checkpoint::spend(8 + tests.len() + writes.len());
            let label = the_move.label.clone();
            moves.push(Move {
                label,
                tests: tests.clone(),
                guard: Condition::TRUE,
                writes,
                cost: Expr::number(0),
                stages: Arc::default(),
            });
            forward.push(id);
        }
    }
    Ok(Reversed {
        model: Model { moves: moves.into(), nevers: Default::default(), ..exact.model.clone() },
        forward,
    })
}

/// How to restore a written variable from the state after the move. Returns `None` if its values must be listed.
fn former_value(exact: &Exact, the_move: &Move, write: &Write) -> Option<Source> {
    let copy = the_move.writes.iter().find(|other| other.source == Source::Copy(write.var));
    match (&write.source, copy) {
        (_, Some(copy)) => Some(Source::Copy(copy.var)),
        _ if test_on(&the_move.tests, write.var).is_some() => None,
        (Source::Cycle(cycle), _) => Some(Source::Cycle(cycle.iter().rev().copied().collect())),
        (Source::Compute(Expr::Binary(operator @ (Operator::Add | Operator::Subtract), sides)), _) => {
            let step = sides[1].as_number()?;
            let domain = &exact.domains[write.var];
            let may_overflow =
                [step, domain.value(0), domain.last()].iter().any(|number| number.unsigned_abs() >= 1 << 62);
            if may_overflow || sides[0] != Expr::Counter(write.var) {
                return None;
            }
            let opposite = if *operator == Operator::Add { Operator::Subtract } else { Operator::Add };
            Some(Source::Compute(Expr::Binary(opposite, sides.clone())))
        }
        _ => None,
    }
}

/// Tests that hold in every state that the move leads to.
fn tests_after(the_move: &Move) -> Vec<Test> {
    let tested = |var: Var| test_on(&the_move.tests, var).cloned();
    let written = the_move.writes.iter().filter_map(|write| {
        let values = match write.source {
            Source::Constant(value) => ValueSet::one(value),
            Source::Copy(cell) => tested(cell)?,
            _ => return None,
        };
        Some(Test { var: write.var, values })
    });
    let untouched = the_move.tests.iter().filter(|test| the_move.write_to(test.var).is_none()).cloned();
    written.merge(untouched).collect()
}
