//! Puzzles whose moves commute and add constants modulo m.
//!
//! Each variable is a *wheel* of values, and each *press* turns some wheels by fixed amounts. Only how
//! often each press is made matters, so reaching a goal is solving a system of linear equations.

mod chase;
mod detect;
mod echelon;
mod exhaust;
mod lightest;
mod prices;
mod solver;
mod system;
mod vector;

use std::sync::Arc;

use itertools::Itertools;
use num_integer::Integer;

pub use detect::detect;
pub use lightest::lighten;
pub use prices::Prices;
pub use solver::{Elimination, structure};
pub use system::System;
pub use vector::Vector;

use crate::engine::analysis::Finding;
use crate::engine::analysis::sums::{Columns, Grain, StepLimit, Unfinished, row};
use crate::engine::budget::Budget;
use crate::engine::proof::{Reason, Sum};
use crate::engine::task::views::Relaxed;
use crate::language::model::{Cost, MoveId, Value, Var};

pub const TOPIC: &str = "Linear algebra";

/// For each variable, how far a goal needs it turned from the start, if it cares.
pub type Turns = Vec<Option<u8>>;

/// Turns are counted in `modulus`ths of a full turn, whatever the size of the wheel.
pub struct Linear {
    pub modulus: u8,
    /// For each variable, its values in turning order.
    wheels: Vec<Arc<[Value]>>,
    /// In reading order of their places.
    presses: Vec<Press>,
    /// Alternatives. Those that care about the same variables are together.
    pub goals: Vec<Turns>,
}

/// One unknown: the moves whose effects are multiples of one effect.
struct Press {
    /// Ascending by variable.
    effect: Vec<(Var, u8)>,
    ways: Vec<Way>,
}

/// A way to make a press a number of `times` in one move.
struct Way {
    times: u8,
    cost: Cost,
    /// Simplified moves, of which at least one applies in every state.
    cases: Vec<MoveId>,
}

impl Linear {
    pub fn finding(&self) -> Finding {
        let wheels = self.wheels.iter().filter(|wheel| wheel.len() > 1).count();
        let text = format!(
            "The moves commute and add constants modulo {}, so a solution solves {wheels} linear equations in {} \
             unknowns.",
            self.modulus,
            self.presses.len()
        );
        Finding { topic: TOPIC, applies: true, text }
    }

    /// The goals, in runs that share one system of equations.
    pub fn alike_goals(&self) -> impl Iterator<Item = &[Turns]> {
        self.goals.chunk_by(|a, b| a.iter().map(Option::is_some).eq(b.iter().map(Option::is_some)))
    }

    /// A conserved sum for each goal that tells it from the start, unless some goal can be reached.
    pub fn refute(
        &self,
        relaxed: &Relaxed,
        budget: &Budget,
        step_limit: &mut StepLimit,
    ) -> Result<Option<Reason>, Unfinished> {
        let mut chosen: Vec<Vec<(Var, u8)>> = Vec::new();
        for goals in self.alike_goals() {
            let system = System::new(self, &goals[0], budget, step_limit)?;
            if goals.iter().any(|goal| system.solve(goal).is_some()) {
                return Ok(None);
            }
            let invariants = system.invariants(step_limit)?;
            for goal in goals {
                let separates = |weights: &&Vec<(Var, u8)>| {
                    let terms =
                        weights.iter().map(|&(var, weight)| Some(u64::from(goal[var]?) * u64::from(weight)));
                    terms.sum::<Option<u64>>().is_some_and(|total| total % u64::from(self.modulus) != 0)
                };
                if !chosen.iter().any(|weights| separates(&weights)) {
                    let plainest = invariants.iter().filter(separates).min_by_key(|weights| weights.len());
                    let Some(plainest) = plainest else { return Ok(None) };
                    chosen.push(plainest.clone());
                }
            }
        }
        Ok(Some(Reason::Invariant {
            sums: chosen.iter().map(|weights| self.state_sum(relaxed, weights)).collect(),
        }))
    }

    /// Turns weights on the wheels into weights on their values.
    fn state_sum(&self, relaxed: &Relaxed, on_wheels: &[(Var, u8)]) -> Sum {
        let columns = Columns::new(relaxed, Grain::Cell);
        let modulus = i64::from(self.modulus);
        let mut terms = Vec::new();
        for &(var, weight) in on_wheels {
            let wheel = &self.wheels[var];
            let step = i64::from(weight) * modulus / wheel.len() as i64;
            let weightless = wheel.iter().position(|&value| columns.term(var, value).is_none()).unwrap_or(0);
            let from_weightless = wheel.iter().cycle().skip(weightless).take(wheel.len()).zip(0..);
            // A counter has just one weight, for each unit of its value.
            let weighed =
                from_weightless.take(if relaxed.model.counter(var).is_some() { 2 } else { wheel.len() });
            terms.extend(
                weighed.filter_map(|(&value, turns)| {
                    Some((columns.term(var, value)?.0, step * turns % modulus))
                }),
            );
        }
        let common = terms.iter().fold(modulus, |common, term| common.gcd(&term.1));
        columns.state_sum(
            &row(terms.into_iter().map(|(column, weight)| (column, weight / common))),
            modulus / common,
        )
    }

    /// The compiled moves that make each press so many times, as far as the first goal, and their cost.
    pub fn moves(&self, relaxed: &Relaxed, presses: &Vector, prices: &Prices) -> (Vec<MoveId>, Cost) {
        let modulus = usize::from(self.modulus);
        let mut state = relaxed.model.start.clone();
        let mut turned = vec![0; self.wheels.len()];
        let is_wrong = |goal: &Turns, var: Var, turns: usize| {
            goal[var].is_some_and(|wanted| usize::from(wanted) != turns)
        };
        let count_wrong = |goal| (0..turned.len()).filter(|&var| is_wrong(goal, var, 0)).count();
        let mut wrong = self.goals.iter().map(count_wrong).collect_vec();
        let mut moves = Vec::new();
        let mut cost = 0;
        for (index, times) in presses.nonzeros() {
            let press = &self.presses[index];
            for way in prices.ways(press, times) {
                if wrong.contains(&0) {
                    return (moves, cost);
                }
                let case = way.cases.iter().find(|&&id| state.passes(&relaxed.model.moves[id].tests));
                moves.extend(case.map(|&id| relaxed.origins[id]));
                cost += way.cost;
                for &(var, amount) in &press.effect {
                    let wheel = &self.wheels[var];
                    let step = usize::from(amount) * usize::from(way.times);
                    let position = wheel.iter().position(|&value| value == state.values[var]).unwrap_or(0);
                    state.values[var] = wheel[(position + step * wheel.len() / modulus) % wheel.len()];
                    let before = turned[var];
                    let after = (turned[var] + step) % modulus;
                    turned[var] = after;
                    for (goal, wrong) in self.goals.iter().zip(&mut wrong) {
                        *wrong = *wrong + usize::from(is_wrong(goal, var, after))
                            - usize::from(is_wrong(goal, var, before));
                    }
                }
            }
        }
        (moves, cost)
    }
}
