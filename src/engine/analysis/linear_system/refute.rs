//! The proof that a linear puzzle has no solution.
//!
//! If the equations are inconsistent, some weighted sum of them has no unknown left in it but a total that is not 0.
//! Read as weights on the variables, that is a sum which no press changes, and in which the start and the goal
//! differ.

use num_integer::Integer;

use super::puzzle::{LinearPuzzle, Shifts};
use super::system::System;
use crate::engine::analysis::sums::{Columns, Granularity, StepLimit, Unfinished, row};
use crate::engine::budget::Budget;
use crate::engine::proof::{Reason, Sum};
use crate::engine::task::views::Relaxed;
use crate::language::model::Var;

/// A weight for the shift of each of some variables.
type Invariant = Vec<(Var, u8)>;

/// Conserved sums that tell the start from every goal. Returns `None` if some goal can be reached.
pub fn refute(
    linear: &LinearPuzzle,
    relaxed: &Relaxed,
    budget: &Budget,
    step_limit: &mut StepLimit,
) -> Result<Option<Reason>, Unfinished> {
    let mut chosen: Vec<Invariant> = Vec::new();
    for goals in linear.goals_by_system() {
        let system = System::new(linear, &goals[0], budget, step_limit)?;
        if goals.iter().any(|goal| system.solve(goal).is_some()) {
            return Ok(None);
        }
        let invariants = system.invariants(step_limit)?;
        for goal in goals {
            if chosen.iter().any(|invariant| rules_out(invariant, goal, linear.modulus)) {
                continue;
            }
            let candidates = invariants.iter().filter(|invariant| rules_out(invariant, goal, linear.modulus));
            let Some(shortest) = candidates.min_by_key(|invariant| invariant.len()) else { return Ok(None) };
            chosen.push(shortest.clone());
        }
    }
    let sums = chosen.iter().map(|invariant| sum_for_proof(linear, relaxed, invariant)).collect();
    Ok(Some(Reason::Invariant { sums }))
}

/// Whether the goal fixes every variable of the invariant, and needs its total to change.
fn rules_out(invariant: &Invariant, goal: &Shifts, modulus: u8) -> bool {
    let mut total = 0;
    for &(var, weight) in invariant {
        let Some(shift) = goal[var] else { return false };
        total += u64::from(shift) * u64::from(weight);
    }
    total % u64::from(modulus) != 0
}

/// Turns weights on the shifts of variables into weights on their values, which is how a proof states a sum.
fn sum_for_proof(linear: &LinearPuzzle, relaxed: &Relaxed, invariant: &Invariant) -> Sum {
    let columns = Columns::new(relaxed, Granularity::Cell);
    let modulus = i64::from(linear.modulus);
    let mut terms = Vec::new();
    for &(var, weight) in invariant {
        let values = &linear.value_orders[var];
        let weight_per_step = i64::from(weight) * modulus / values.len() as i64;
        // Steps are counted from the value that has no column, since its weight is 0.
        let origin = values.iter().position(|&value| columns.term(var, value).is_none()).unwrap_or(0);
        // A counter has just one weight, for each unit of its value, so one step is enough.
        let weighed_values = if relaxed.model.is_cell(var) { values.len() } else { values.len().min(2) };
        for steps in 0..weighed_values {
            if let Some((column, _)) = columns.term(var, values[(origin + steps) % values.len()]) {
                terms.push((column, weight_per_step * steps as i64 % modulus));
            }
        }
    }
    let divisor = terms.iter().fold(modulus, |divisor, (_, weight)| divisor.gcd(weight));
    let weights = row(terms.into_iter().map(|(column, weight)| (column, weight / divisor)));
    columns.state_sum(&weights, modulus / divisor)
}
