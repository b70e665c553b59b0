//! The checker of saved proofs. It reads the plain model and nothing that an analysis worked out,
//! so a fault in an analysis cannot vouch for itself.

mod cases;
mod parity;
mod reach;
mod totals;

use std::collections::BTreeSet;

use super::Reason;
use crate::language::model::{FollowUps, Model, Move, Point, Test, Value, ValueSet, Var};
use cases::{Bounds, Values};

/// What is wrong with a proof.
#[derive(Debug, thiserror::Error)]
pub enum ProofError {
    #[error("the proof names the cell ({}, {}), which this board does not have", .0.0, .0.1)]
    NoSuchCell(Point),
    #[error("the proof names the symbol {0:?}, which this puzzle does not have")]
    NoSuchSymbol(String),
    #[error("the proof names the counter {0:?}, which this puzzle does not have")]
    NoSuchCounter(String),
    #[error("a weight or a modulus in the proof is out of range")]
    OutOfRange,
    #[error("the proof says that the sum is {claimed} at the start, but it is {actual}")]
    WrongStart { claimed: i64, actual: i128 },
    #[error("the move `{0}` can change a sum that the proof says never changes")]
    Changes(String),
    #[error("the move `{0}` can raise the sum that the proof says never rises")]
    Raises(String),
    #[error("{0} may come to hold something that the proof does not list")]
    Unlisted(String),
    #[error("the proof needs different symbols in all its cells, with the marker among them")]
    NotDistinct,
    #[error("the move `{0}` does more than rearrange the symbols in the proof's cells")]
    NotARearrangement(String),
    #[error("the move `{0}` can change the parity")]
    ChangesParity(String),
    #[error("the proof does not rule out every goal")]
    GoalRemains,
}

/// What the goals were found to need, for telling the proof.
#[derive(Default)]
pub struct Needs {
    /// The totals that a lone invariant can have in a goal, or the least total of a pagoda.
    pub totals: BTreeSet<i128>,
    /// For each arrangement that is a goal, the swaps that make it from the start, and whether the
    /// marker ends on the other colour.
    pub swaps: Vec<(usize, bool)>,
}

pub fn check(reason: &Reason, model: &Model) -> Result<Needs, ProofError> {
    let within = |bounds: &Bounds| match reason {
        Reason::Exhausted {} => Err(ProofError::GoalRemains),
        Reason::OutOfReach { cells, counters } => reach::check(bounds, cells, counters),
        Reason::Invariant { sums } => totals::check_invariants(bounds, sums),
        Reason::Parity { cells, marker, dark } => parity::check(bounds, cells, marker.as_deref(), dark),
        Reason::Pagoda { sum } => totals::check_pagoda(bounds, sum),
    };
    // Most proofs hold whatever the cells contain, and that is much quicker to check.
    let every_symbol = |_| (0..model.symbols.count() as Value).collect();
    within(&Bounds::anything(&model.relaxed(&every_symbol))).or_else(|_| {
        // A rewrite writes only when all of it matches, so the values are found before any is taken apart.
        let whole = model.with_moves(model.rewrites().cloned().collect());
        let reachable = reach::reachable(&whole);
        let narrowed = narrow_steps(model, &reachable);
        let symbols_in = |cell: Var| reachable.values[cell].as_deref().unwrap_or_default().to_vec();
        let relaxed = narrowed.relaxed(&symbols_in);
        within(&Bounds {
            model: &relaxed,
            values: reachable.values.clone(),
            most_cases: reachable.most_cases,
        })
    })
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

pub fn find_cell(model: &Model, point: Point) -> Result<Var, ProofError> {
    let cell = model.board.cell_at(point).filter(|&cell| model.board.point(cell) == point);
    cell.ok_or(ProofError::NoSuchCell(point))
}

fn find_symbol(model: &Model, name: &str) -> Result<Value, ProofError> {
    model.symbols.find(name).ok_or_else(|| ProofError::NoSuchSymbol(name.to_owned()))
}

fn find_counter(model: &Model, name: &str) -> Result<Var, ProofError> {
    let position = model.counters.iter().position(|counter| counter.name == name);
    Ok(model.cell_count() + position.ok_or_else(|| ProofError::NoSuchCounter(name.to_owned()))?)
}
