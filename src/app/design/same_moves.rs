//! When two solutions make the same moves.
//!
//! Two moves count as one if they lead from one state to the same state at the same cost, or if they have the same
//! pattern, effect and cost and differ only in their conditions. Each paid step of a solution thus stands for a set of
//! moves. Two solutions are the same if their steps can be paired so that each pair has a move in common.

use itertools::Itertools;

use super::oracle::Route;
use crate::language::checkpoint;
use crate::language::model::{Model, Move, MoveId, Source, State, Var};

/// A move of a solution that costs something.
pub struct PaidStep {
    pub made: MoveId,
    /// The moves that count as that one, itself included, in ascending order.
    pub equivalents: Vec<MoveId>,
}

pub fn paid_steps(model: &Model, route: &Route) -> Vec<PaidStep> {
    let mut state = model.start.clone();
    let mut steps = Vec::new();
    for &made in &route.moves {
        let outcome = model.apply(&state, made).ok().flatten().expect("a route has been replayed");
        let (next, cost) = &outcome;
        if *cost > 0 {
            let changed =
                state.values.iter().zip(&next.values).positions(|(old, new)| old != new).collect_vec();
            let is_equivalent = |&id: &MoveId| {
                let other = &model.moves[id];
                differ_only_in_guard(other, &model.moves[made])
                    || may_write(other, &changed, next)
                        && model.apply(&state, id).is_ok_and(|other| other.as_ref() == Some(&outcome))
            };
            steps
                .push(PaidStep { made, equivalents: (0..model.moves.len()).filter(is_equivalent).collect() });
        }
        (state, _) = outcome;
    }
    steps
}

/// Whether a move could give these variables their values in `next`. This is far quicker than making the move.
fn may_write(the_move: &Move, changed: &[Var], next: &State) -> bool {
    let may_write = |&var: &Var| match the_move.write_to(var) {
        Some(Source::Constant(value)) => *value == next.values[var],
        other => other.is_some(),
    };
    !the_move.stages.is_empty() || changed.iter().all(may_write)
}

fn differ_only_in_guard(one: &Move, other: &Move) -> bool {
    one.tests == other.tests
        && one.writes == other.writes
        && one.stages == other.stages
        && one.cost == other.cost
}

/// Whether `route` is as cheap as `of`, and makes other moves.
pub fn is_alternative(model: &Model, route: &Route, of: &Route) -> bool {
    if route.cost != of.cost || route.paid == of.paid {
        return false;
    }
    if route.paid.len() != of.paid.len() {
        return true;
    }
    let (left, right) = (paid_steps(model, route), paid_steps(model, of));
    if left.iter().chain(&right).all(|step| step.equivalents.len() == 1) {
        return true;
    }
    let mut partners = vec![None; right.len()];
    for step in 0..left.len() {
        let is_matched = augment(&left, &right, step, &mut partners, &mut vec![false; right.len()]);
        if !is_matched {
            return true;
        }
    }
    false
}

/// Finds a partner on the right for a step on the left, by Kuhn's augmenting paths for bipartite matching.
fn augment(
    left: &[PaidStep],
    right: &[PaidStep],
    step: usize,
    partners: &mut [Option<usize>],
    is_visited: &mut [bool],
) -> bool {
    checkpoint::spend(right.len());
    let fits = |&other: &usize| left[step].equivalents.iter().any(|id| right[other].equivalents.contains(id));
    let mut candidates: Vec<usize> = (0..right.len()).filter(fits).collect();
    // Trying free steps first keeps the paths short.
    candidates.sort_by_cached_key(|&other| partners[other].is_some());
    for other in candidates {
        if is_visited[other] {
            continue;
        }
        is_visited[other] = true;
        if partners[other].is_none_or(|displaced| augment(left, right, displaced, partners, is_visited)) {
            partners[other] = Some(step);
            return true;
        }
    }
    false
}
