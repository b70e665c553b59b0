//! Checking proofs by weighted sums: linear invariants and pagoda functions.
//!
//! No move may change an invariant, or raise a pagoda function. That is checked for each case of each move.
//! What the sum can be in a goal is then found by dynamic programming over the variables.

use std::collections::{BTreeMap, HashMap};

use itertools::Itertools;

use super::cases::{Bounds, Case};
use super::names::{find_cell, find_counter, find_symbol};
use super::outcome::{GoalFacts, ProofError};
use crate::engine::proof::reason::Sum;
use crate::language::model::{Expr, Model, Move, Operator, Source, Value, Var, next_in_cycle};

/// This keeps every total far inside 128 bits.
const MAX_WEIGHT: u64 = 1 << 32;

/// The most combinations of totals that are followed through a goal.
const MAX_TOTALS: usize = 1 << 16;

/// A [`Sum`] with its names looked up.
#[derive(Default)]
struct Weights {
    modulus: Option<i128>,
    start: i128,
    /// The weight of a symbol in a cell. A cell of `None` stands for every cell.
    symbols: HashMap<(Option<Var>, Value), i128>,
    counters: BTreeMap<Var, i128>,
    cell_count: usize,
}

impl Weights {
    /// Also checks the total that the proof gives for the start.
    fn new(model: &Model, sum: &Sum) -> Result<Self, ProofError> {
        let weights = sum.symbols.iter().map(|entry| entry.weight);
        let mut weights = weights.chain(sum.counters.iter().map(|entry| entry.weight));
        if weights.any(|weight| weight.unsigned_abs() > MAX_WEIGHT) || sum.modulus.is_some_and(|m| m < 2) {
            return Err(ProofError::OutOfRange);
        }
        let modulus = sum.modulus.map(i128::from);
        let mut resolved =
            Self { modulus, start: sum.start.into(), cell_count: model.cell_count(), ..Self::default() };
        for entry in &sum.symbols {
            let symbol = find_symbol(model, &entry.symbol)?;
            let places: Vec<Option<Var>> = match &entry.at {
                Some(points) => {
                    points.iter().map(|&point| find_cell(model, point).map(Some)).try_collect()?
                }
                None => vec![None],
            };
            for place in places {
                *resolved.symbols.entry((place, symbol)).or_default() += i128::from(entry.weight);
            }
        }
        for entry in &sum.counters {
            let counter = find_counter(model, &entry.counter)?;
            *resolved.counters.entry(counter).or_default() += i128::from(entry.weight);
        }
        let weights = model.start.values.iter().enumerate().map(|(var, &value)| resolved.weight(var, value));
        let actual = resolved.reduce(weights.sum());
        if actual != resolved.start {
            return Err(ProofError::WrongStart { claimed: sum.start, actual });
        }
        Ok(resolved)
    }
    fn weight(&self, var: Var, value: Value) -> i128 {
        if var < self.cell_count {
            [None, Some(var)].iter().filter_map(|&place| self.symbols.get(&(place, value))).sum()
        } else {
            self.counters.get(&var).map_or(0, |weight| weight * i128::from(value))
        }
    }

    fn ignores(&self, var: Var) -> bool {
        var >= self.cell_count && !self.counters.contains_key(&var)
    }

    fn reduce(&self, total: i128) -> i128 {
        self.modulus.map_or(total, |modulus| total.rem_euclid(modulus))
    }

    /// What a move can do to the total, which changes by the sum of one number from each list. `None` if that
    /// cannot be worked out.
    fn changes(&self, bounds: &Bounds, case: &Case, the_move: &Move) -> Option<Vec<Vec<i128>>> {
        let mut fixed = 0;
        // What the old value of a variable gives and takes, for each value that it may have.
        let mut by_old_value: BTreeMap<Var, Vec<i128>> = BTreeMap::new();
        let mut add = |var: Var, amount: &dyn Fn(Value) -> i128| {
            let values = bounds.values(case, var)?;
            let amounts = by_old_value.entry(var).or_insert_with(|| vec![0; values.len()]);
            for (total, &old) in amounts.iter_mut().zip(values.iter()) {
                *total += amount(old);
            }
            Some(())
        };
        for write in the_move.writes.iter().filter(|write| !self.ignores(write.var)) {
            let weight = |value| self.weight(write.var, value);
            match &write.source {
                Source::Copy(cell) => add(*cell, &weight)?,
                Source::Cycle(cycle) => add(write.var, &|old| weight(next_in_cycle(cycle, old)))?,
                Source::Compute(expr) if let Some(step) = step(write.var, expr) => {
                    fixed += weight(step);
                    continue;
                }
                other => fixed += weight(bounds.counter_value(case, other)?),
            }
            add(write.var, &|old| -weight(old))?;
        }
        Some(by_old_value.into_values().chain([vec![fixed]]).collect())
    }

    /// The first move whose changes are not all acceptable.
    fn offender(&self, bounds: &Bounds, accept: impl Fn(&[Vec<i128>]) -> bool) -> Option<String> {
        let offends = |the_move| {
            let is_fine = |case| self.changes(bounds, case, the_move).is_some_and(|lists| accept(&lists));
            !bounds.move_cases(the_move).iter().all(is_fine)
        };
        bounds.model.moves.iter().position(offends).map(|id| bounds.model.describe_move(id))
    }
}

/// The `k` of `counter + k`.
fn step(counter: Var, expr: &Expr) -> Option<Value> {
    let Expr::Binary(operator, sides) = expr else { return None };
    match (operator, &**sides) {
        (Operator::Add, [Expr::Counter(var), k] | [k, Expr::Counter(var)]) if *var == counter => {
            k.as_number()
        }
        (Operator::Subtract, [Expr::Counter(var), k]) if *var == counter => k.as_number()?.checked_neg(),
        _ => None,
    }
}

/// A state of the dynamic program: what the variables so far add up to.
#[derive(PartialEq, Eq, Hash)]
struct Subtotals {
    /// One for each sum.
    totals: Vec<i128>,
    /// One for each count that the case limits.
    counts: Vec<i64>,
}

/// Every combination of totals that `sums` can have in a goal's case, each with the least total that
/// `minimised` can have along with it. `None` if there are too many, or a counter's values are not listed.
fn totals_in_goal(
    bounds: &Bounds,
    case: &Case,
    sums: &[Weights],
    minimised: &Weights,
) -> Option<Vec<(Vec<i128>, i128)>> {
    let ranges = &case.count_ranges;
    let counted = ranges.iter().map(|range| range.counted()).collect_vec();
    let nothing = Subtotals { totals: vec![0; sums.len()], counts: vec![0; ranges.len()] };
    let mut reached = HashMap::from([(nothing, 0)]);
    for var in 0..bounds.model.var_count() {
        if minimised.ignores(var) && sums.iter().all(|sum| sum.ignores(var)) {
            continue;
        }
        let values = bounds.values(case, var)?;
        let mut next = HashMap::<Subtotals, i128>::new();
        for ((before, &least), &value) in reached.iter().cartesian_product(values.iter()) {
            let mut after = Subtotals { totals: before.totals.clone(), counts: before.counts.clone() };
            for (total, sum) in after.totals.iter_mut().zip(sums) {
                *total = sum.reduce(*total + sum.weight(var, value));
            }
            for (count, range, counted) in itertools::izip!(&mut after.counts, ranges, &counted) {
                if counted.contains(value) && range.count.cells.binary_search(&var).is_ok() {
                    *count += 1;
                }
            }
            if ranges.iter().zip(&after.counts).any(|(range, &count)| count > range.max) {
                continue;
            }
            let total = least + minimised.weight(var, value);
            let known = next.entry(after).or_insert(total);
            *known = total.min(*known);
            if next.len() > MAX_TOTALS {
                return None;
            }
        }
        reached = next;
    }
    reached.retain(|end, _| ranges.iter().zip(&end.counts).all(|(range, &count)| count >= range.min));
    Some(reached.into_iter().map(|(end, least)| (end.totals, least)).collect())
}
pub fn check_invariants(bounds: &Bounds, sums: &[Sum]) -> Result<GoalFacts, ProofError> {
    let sums: Vec<Weights> = sums.iter().map(|sum| Weights::new(bounds.model, sum)).try_collect()?;
    for sum in &sums {
        let is_zero = |lists: &[Vec<i128>]| {
            lists.iter().all(|list| list.iter().map(|&amount| sum.reduce(amount)).all_equal())
                && sum.reduce(lists.iter().map(|list| list[0]).sum()) == 0
        };
        if let Some(name) = sum.offender(bounds, is_zero) {
            return Err(ProofError::Changes(name));
        }
    }
    let weightless = Weights { cell_count: bounds.model.cell_count(), ..Weights::default() };
    let mut goal_facts = GoalFacts::default();
    for case in bounds.goal_cases() {
        let unlike_the_start = |sums: &[Weights]| {
            let found = totals_in_goal(bounds, &case, sums, &weightless)?;
            let start = sums.iter().map(|sum| sum.start).collect_vec();
            if found.iter().any(|(totals, _)| *totals == start) {
                return None;
            }
            Some(found)
        };
        // Each sum is tried alone first, since together they have far more combinations.
        let found =
            sums.chunks(1).chain([&sums[..]]).find_map(unlike_the_start).ok_or(ProofError::GoalRemains)?;
        goal_facts.totals.extend(found.iter().filter_map(|(totals, _)| totals.first()));
    }
    Ok(goal_facts)
}

pub fn check_pagoda(bounds: &Bounds, sum: &Sum) -> Result<GoalFacts, ProofError> {
    if sum.modulus.is_some() {
        return Err(ProofError::OutOfRange);
    }
    let pagoda = Weights::new(bounds.model, sum)?;
    let never_rises =
        |lists: &[Vec<i128>]| lists.iter().filter_map(|list| list.iter().max()).sum::<i128>() <= 0;
    if let Some(name) = pagoda.offender(bounds, never_rises) {
        return Err(ProofError::Raises(name));
    }
    let found: Option<Vec<_>> =
        bounds.goal_cases().map(|case| totals_in_goal(bounds, &case, &[], &pagoda)).collect();
    let floor = found.ok_or(ProofError::GoalRemains)?.into_iter().flatten().map(|(_, lowest)| lowest).min();
    if floor.is_some_and(|floor| floor <= pagoda.start) {
        return Err(ProofError::GoalRemains);
    }
    Ok(GoalFacts { totals: floor.into_iter().collect(), ..GoalFacts::default() })
}
