//! Proofs by weighted sums: what a move can do to a sum, and what the sum can be in a goal.

use std::collections::{BTreeMap, HashMap};

use itertools::Itertools;

use super::cases::{Bounds, Case};
use super::{Needs, ProofError, find_cell, find_counter, find_symbol};
use crate::engine::proof::Sum;
use crate::language::model::{Expr, Model, Move, Operator, Source, Value, Var, next_in_cycle};

/// Keeps every total far inside 128 bits.
const LARGEST_WEIGHT: u64 = 1 << 32;

/// The most combinations of totals that are followed through a goal.
const MOST_TOTALS: usize = 1 << 16;

/// A [`Sum`] with its names looked up.
#[derive(Default)]
struct Scale {
    modulus: Option<i128>,
    start: i128,
    /// By cell, or `None` for every cell, and symbol.
    symbols: HashMap<(Option<Var>, Value), i128>,
    counters: BTreeMap<Var, i128>,
    cell_count: usize,
}

impl Scale {
    fn new(model: &Model, sum: &Sum) -> Result<Self, ProofError> {
        let weights = sum.symbols.iter().map(|entry| entry.weight);
        let mut weights = weights.chain(sum.counters.iter().map(|entry| entry.weight));
        if weights.any(|weight| weight.unsigned_abs() > LARGEST_WEIGHT) || sum.modulus.is_some_and(|m| m < 2)
        {
            return Err(ProofError::OutOfRange);
        }
        let modulus = sum.modulus.map(i128::from);
        let mut scale =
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
                *scale.symbols.entry((place, symbol)).or_default() += i128::from(entry.weight);
            }
        }
        for entry in &sum.counters {
            *scale.counters.entry(find_counter(model, &entry.counter)?).or_default() +=
                i128::from(entry.weight);
        }
        let weights = model.start.values.iter().enumerate().map(|(var, &value)| scale.weight(var, value));
        let actual = scale.reduce(weights.sum());
        if actual == scale.start {
            Ok(scale)
        } else {
            Err(ProofError::WrongStart { claimed: sum.start, actual })
        }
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

    /// The move changes the total by one number from each list. `None` if there is no telling.
    fn changes(&self, bounds: &Bounds, case: &Case, the_move: &Move) -> Option<Vec<Vec<i128>>> {
        let mut fixed = 0;
        // What the old value of a variable gives and takes, for each value that it may have.
        let mut by_old_value: BTreeMap<Var, Vec<i128>> = BTreeMap::new();
        let mut add = |var: Var, amount: &dyn Fn(Value) -> i128| {
            let values = bounds.values(case, var)?;
            let amounts = by_old_value.entry(var).or_insert_with(|| vec![0; values.len()]);
            amounts.iter_mut().zip(values.iter()).for_each(|(total, &old)| *total += amount(old));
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
                other => fixed += weight(bounds.result(case, other)?),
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

/// Every combination of totals that `scales` can have in a goal, each with the least total of `least`.
/// It goes through the variables one by one, carrying the quotas' counts beside the totals.
fn in_goal(bounds: &Bounds, case: &Case, scales: &[Scale], least: &Scale) -> Option<Vec<(Vec<i128>, i128)>> {
    let counted = case.quotas.iter().map(|quota| quota.counted()).collect_vec();
    let mut reached = HashMap::from([((vec![0; scales.len()], vec![0; counted.len()]), 0)]);
    for var in 0..bounds.model.var_count() {
        if least.ignores(var) && scales.iter().all(|scale| scale.ignores(var)) {
            continue;
        }
        let mut next = HashMap::new();
        for (((totals, counts), lowest), &value) in
            reached.iter().cartesian_product(bounds.values(case, var)?.iter())
        {
            let totals = scales
                .iter()
                .zip(totals)
                .map(|(scale, total)| scale.reduce(total + scale.weight(var, value)));
            let counts = case.quotas.iter().zip(&counted).zip(counts).map(|((quota, counted), count)| {
                count + i64::from(counted.contains(value) && quota.count.cells.binary_search(&var).is_ok())
            });
            let key = (totals.collect_vec(), counts.collect_vec());
            let total = lowest + least.weight(var, value);
            if case.quotas.iter().zip(&key.1).all(|(quota, &count)| count <= quota.most) {
                next.entry(key).and_modify(|known: &mut i128| *known = total.min(*known)).or_insert(total);
            }
            if next.len() > MOST_TOTALS {
                return None;
            }
        }
        reached = next;
    }
    reached
        .retain(|(_, counts), _| case.quotas.iter().zip(counts).all(|(quota, &count)| count >= quota.least));
    Some(reached.into_iter().map(|((totals, _), lowest)| (totals, lowest)).collect())
}

pub fn check_invariants(bounds: &Bounds, sums: &[Sum]) -> Result<Needs, ProofError> {
    let scales: Vec<Scale> = sums.iter().map(|sum| Scale::new(bounds.model, sum)).try_collect()?;
    for scale in &scales {
        let is_zero = |lists: &[Vec<i128>]| {
            lists.iter().all(|list| list.iter().map(|&amount| scale.reduce(amount)).all_equal())
                && scale.reduce(lists.iter().map(|list| list[0]).sum()) == 0
        };
        scale.offender(bounds, is_zero).map_or(Ok(()), |name| Err(ProofError::Changes(name)))?;
    }
    let weightless = Scale { cell_count: bounds.model.cell_count(), ..Scale::default() };
    let mut needs = Needs::default();
    for case in bounds.goal_cases() {
        let unlike_the_start = |scales: &[Scale]| {
            let found = in_goal(bounds, &case, scales, &weightless)?;
            let start = scales.iter().map(|scale| scale.start).collect_vec();
            found.iter().all(|(totals, _)| *totals != start).then_some(found)
        };
        let found = scales
            .chunks(1)
            .chain([&scales[..]])
            .find_map(unlike_the_start)
            .ok_or(ProofError::GoalRemains)?;
        needs.totals.extend(found.iter().filter_map(|(totals, _)| totals.first()));
    }
    Ok(needs)
}

pub fn check_pagoda(bounds: &Bounds, sum: &Sum) -> Result<Needs, ProofError> {
    if sum.modulus.is_some() {
        return Err(ProofError::OutOfRange);
    }
    let scale = Scale::new(bounds.model, sum)?;
    let never_rises =
        |lists: &[Vec<i128>]| lists.iter().filter_map(|list| list.iter().max()).sum::<i128>() <= 0;
    scale.offender(bounds, never_rises).map_or(Ok(()), |name| Err(ProofError::Raises(name)))?;
    let found: Option<Vec<_>> = bounds.goal_cases().map(|case| in_goal(bounds, &case, &[], &scale)).collect();
    let floor = found.ok_or(ProofError::GoalRemains)?.into_iter().flatten().map(|(_, lowest)| lowest).min();
    if floor.is_some_and(|floor| floor <= scale.start) {
        return Err(ProofError::GoalRemains);
    }
    Ok(Needs { totals: floor.into_iter().collect(), ..Needs::default() })
}
