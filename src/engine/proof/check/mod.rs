//! The independent checker of saved proofs.
//!
//! Each kind of proof claims an inductive invariant: a property that the start has, that every move
//! preserves, and that no goal has. The checker tests those three things, by splitting each move and each
//! goal into a few simple cases.
//!
//! It reads the plain model and nothing that an analysis worked out, so a fault in an analysis cannot vouch
//! for itself. For the same reason it repeats some of their logic, on purpose.

mod cases;
mod group;
pub mod names;
pub mod outcome;
mod parity;
mod reach;
mod sums;

use super::reason::Reason;
use crate::language::model::{FollowUps, Model, Move, Test, Value, ValueSet, Var};
use cases::{Bounds, Values};
use outcome::{GoalFacts, ProofError};
pub fn check(reason: &Reason, model: &Model) -> Result<GoalFacts, ProofError> {
    // The checker reads rewrites, and the turn of a game has none.
    if model.game().is_some() {
        return Err(ProofError::GoalRemains);
    }
    let within = |bounds: &Bounds| match reason {
        Reason::Exhausted {} | Reason::Clauses { .. } => Err(ProofError::GoalRemains),
        Reason::OutOfReach { cells, counters } => reach::check(bounds, cells, counters),
        Reason::Invariant { sums } => sums::check_invariants(bounds, sums),
        Reason::Parity { cells, marker, dark } => parity::check(bounds, cells, marker.as_deref(), dark),
        Reason::Pagoda { sum } => sums::check_pagoda(bounds, sum),
        Reason::Group { cells } => group::check(bounds, cells),
    };
    // Most proofs hold whatever the cells contain, and that is much quicker to check.
    let every_symbol = |_| (0..model.symbols.count() as Value).collect();
    if let Ok(goal_facts) = within(&Bounds::unrestricted(&model.relaxed(&every_symbol))) {
        return Ok(goal_facts);
    }

    // Otherwise the proof may rely on what each variable can come to hold. That is found from the whole
    // rewrites, before relaxing takes them apart, since a rewrite writes only when all of it matches.
    let whole = model.with_moves(model.rewrites().cloned().collect());
    let reachable = reach::reachable(&whole);
    let narrowed = narrow_steps(model, &reachable);
    let symbols_in = |cell: Var| reachable.values[cell].as_deref().unwrap_or_default().to_vec();
    let relaxed = narrowed.relaxed(&symbols_in);
    within(&Bounds { model: &relaxed, values: reachable.values.clone(), max_cases: reachable.max_cases })
}
/// The same puzzle, with each rewrite of an `all` step replaced by the cases in which it can match. Relaxing such a
/// rewrite forgets its condition, so one that can never match would otherwise count against a true proof.
fn narrow_steps<'a>(model: &'a Model, bounds: &Bounds<'a>) -> Model {
    let narrow = |rewrite: &'a Move| {
        bounds.move_cases(rewrite).into_iter().map(|case| {
            let test =
                |(var, values): (Var, Values)| Test { var, values: ValueSet::of(values.iter().copied()) };
            Move { tests: case.narrowed.into_iter().map(test).collect(), ..rewrite.clone() }
        })
    };
    let mut follow_ups = FollowUps::clone(&model.follow_ups);
    for (stage, original) in follow_ups.stages.iter_mut().zip(&model.follow_ups.stages) {
        for (step, original) in stage.steps.iter_mut().zip(&original.steps).filter(|(step, _)| step.is_all) {
            step.rewrites = original.rewrites.iter().flat_map(narrow).collect();
        }
    }
    Model { follow_ups: follow_ups.into(), ..model.clone() }
}
