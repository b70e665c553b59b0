//! The goals as a list of partial states, which is their disjunctive normal form over single variables.
//!
//! It makes no difference whether a goal was written as a picture, a pattern, a count or a sum. Whatever cannot be put
//! in this form is left out, so the partial states may fit more states than the goals do, but never fewer.

use std::cell::Cell;
use std::collections::BTreeMap;

use itertools::Itertools;

use super::Task;
use super::domains::Domain;
use super::linear_constraint::LinearConstraint;
use super::partial_evaluation::PartialEvaluator;
use super::views::Relaxed;
use crate::language::checkpoint;
use crate::language::model::{Condition, Expr, Goal, Operator, Test, Value, ValueSet, Var};

/// What some variables must hold.
pub type PartialState = BTreeMap<Var, ValueSet>;

/// A part of a goal that would make more partial states is passed over.
const MAX_PARTIAL_STATES: usize = 4096;

/// Expression nodes and cells that are looked at in trying the places of tokens.
const FUEL: usize = 1 << 22;

/// Every goal state fits one of them, though a state that fits one need not be a goal.
pub fn goal_partial_states(relaxed: &Relaxed, counts: &[Option<usize>]) -> Vec<PartialState> {
    let converter = Converter { relaxed, counts, fuel: Cell::new(FUEL) };
    let of_goal = |goal: &Goal| {
        let tests = goal.tests.iter().map(|test| (test.var, test.values.clone())).collect();
        converter.narrow(vec![tests], &goal.condition, true)
    };
    either(relaxed.model.goals.iter().map(of_goal))
}

/// Whether the cell can hold the symbol in a state that fits the partial state.
pub fn admits(partial_state: &PartialState, domains: &[Domain], cell: Var, symbol: Value) -> bool {
    domains[cell].code(symbol).is_some()
        && partial_state.get(&cell).is_none_or(|values| values.contains(symbol))
}

struct Converter<'a> {
    relaxed: &'a Relaxed,
    counts: &'a [Option<usize>],
    fuel: Cell<usize>,
}

/// The symbols over whose cells the expression's sums run.
fn summed_symbols(expr: &Expr) -> Vec<Value> {
    match expr {
        Expr::Binary(_, sides) => sides.iter().flat_map(summed_symbols).collect(),
        Expr::Abs(inner) => summed_symbols(inner),
        Expr::Total(Operator::Add, terms) => {
            let symbol = |(when, _): &(Condition, Expr)| {
                let first_part = if let Condition::All(parts) = when { parts.first()? } else { when };
                if let Condition::Holds(_, values) = first_part { values.single() } else { None }
            };
            terms.iter().find_map(symbol).into_iter().collect()
        }
        _ => Vec::new(),
    }
}

/// The one partial state that every state fits.
fn anything() -> Vec<PartialState> {
    vec![PartialState::new()]
}

/// The disjunction of several lists.
fn either(lists: impl Iterator<Item = Vec<PartialState>>) -> Vec<PartialState> {
    let all = lists.flatten().take(MAX_PARTIAL_STATES + 1).collect_vec();
    if all.len() > MAX_PARTIAL_STATES || all.iter().any(PartialState::is_empty) { anything() } else { all }
}

impl Converter<'_> {
    /// The partial states in which the condition has this truth.
    fn cases(&self, condition: &Condition, truth: bool) -> Vec<PartialState> {
        checkpoint::spend(8);
        match (condition, truth) {
            (Condition::Constant(constant), _) if *constant != truth => Vec::new(),
            (Condition::Holds(var, values), _) => {
                let values = if truth { values.clone() } else { values.complement() };
                self.both(anything(), vec![PartialState::from([(*var, values)])])
            }
            (Condition::Not(inner), _) => self.cases(inner, !truth),
            (Condition::All(_), true) | (Condition::Any(_), false) => {
                self.narrow(anything(), condition, truth)
            }
            (Condition::All(parts) | Condition::Any(parts), _) => {
                either(parts.iter().map(|part| self.cases(part, truth)))
            }
            _ => LinearConstraint::of(condition, truth, &|_| None)
                .map_or_else(anything, |constraint| self.of_linear_constraint(&constraint)),
        }
    }

    /// The partial states, with what the condition adds to each.
    fn narrow(
        &self,
        partial_states: Vec<PartialState>,
        condition: &Condition,
        truth: bool,
    ) -> Vec<PartialState> {
        if let (Condition::All(parts), true) | (Condition::Any(parts), false) = (condition, truth) {
            return parts.iter().fold(partial_states, |so_far, part| self.narrow(so_far, part, truth));
        }
        let cases = self.cases(condition, truth);
        let places_a_token = |case: &PartialState| case.values().any(|values| values.single().is_some());
        let placed = (!cases.iter().all(places_a_token))
            .then(|| self.by_placing(&partial_states, condition, truth))
            .flatten();
        placed.unwrap_or_else(|| self.both(partial_states, cases))
    }

    /// A sum over the one token of its kind, such as its coordinate, is plain once the token has a place. So each
    /// place is tried.
    fn by_placing(
        &self,
        partial_states: &[PartialState],
        condition: &Condition,
        truth: bool,
    ) -> Option<Vec<PartialState>> {
        let Task { model, domains, .. } = &**self.relaxed;
        let Condition::Compare(_, sides) = condition else { return None };
        let tokens = sides
            .iter()
            .flat_map(summed_symbols)
            .filter(|&symbol| self.counts.get(symbol as usize) == Some(&Some(1)))
            .collect_vec();
        let mut placed = Vec::new();
        for partial_state in partial_states {
            let places = |token: Value| {
                let pinned = partial_state
                    .iter()
                    .find(|(cell, values)| **cell < model.cell_count() && values.single() == Some(token));
                let cells = pinned.map_or(0..model.cell_count(), |(&cell, _)| cell..cell + 1);
                cells.filter(|&cell| admits(partial_state, domains, cell, token)).collect_vec()
            };
            let (token, places) =
                tokens.iter().map(|&token| (token, places(token))).min_by_key(|(_, places)| places.len())?;
            let here = ValueSet::one(token);
            for place in places {
                let test =
                    |var| Test { var, values: if var == place { here.clone() } else { here.complement() } };
                let tests = model.cells().map(test).collect_vec();
                let known =
                    PartialEvaluator { symbols: &model.symbols, domains, tests: &tests, fuel: &self.fuel };
                let rest = known.condition(condition);
                if !known.spend(tests.len()) || rest == *condition || placed.len() > MAX_PARTIAL_STATES {
                    return None;
                }
                let partial_state =
                    partial_state.clone().into_iter().chain([(place, here.clone())]).collect();
                placed.extend(self.narrow(vec![partial_state], &rest, truth));
            }
        }
        Some(placed)
    }

    /// The conjunction of two lists. If that would be too long, the second is left out.
    fn both(&self, firsts: Vec<PartialState>, seconds: Vec<PartialState>) -> Vec<PartialState> {
        if firsts.len().saturating_mul(seconds.len()) > MAX_PARTIAL_STATES {
            return firsts;
        }
        let merge = |(mut first, second): (PartialState, &PartialState)| {
            checkpoint::spend(8 * second.len() + if seconds.len() > 1 { first.len() } else { 0 });
            for (&var, values) in second {
                let merged =
                    first.get(&var).map_or_else(|| values.clone(), |known| known.intersection(values));
                if !self.relaxed.domains[var].meets(&merged) {
                    return None;
                }
                first.insert(var, merged);
            }
            Some(first)
        };
        firsts
            .into_iter()
            .flat_map(|first| itertools::repeat_n(first, seconds.len()).zip(&seconds))
            .filter_map(merge)
            .collect()
    }

    /// The partial states that can meet the lower bound and the upper bound of a linear constraint.
    fn of_linear_constraint(&self, constraint: &LinearConstraint) -> Vec<PartialState> {
        let mut partial_states = anything();
        for (sign, limit) in [(1, constraint.least()), (-1, constraint.most())] {
            let terms = constraint
                .terms
                .iter()
                .map(|(condition, weight)| (condition.clone(), sign * weight))
                .collect_vec();
            let lowest =
                sign * constraint.constant + terms.iter().map(|(_, weight)| (*weight).min(0)).sum::<i64>();
            let above_zero = (lowest == 0 && !constraint.accepts(0)).then_some(sign);
            let Some(limit) = limit.or(above_zero) else { continue };
            let needed = sign * (limit - constraint.constant);
            let (shifted, offset) = self.as_shortfall(&terms);
            let cases = self.at_least(&shifted, needed - offset);
            let is_settled = matches!(&cases[..], [only] if !only.is_empty());
            partial_states =
                self.both(partial_states, if is_settled { cases } else { self.at_least(&terms, needed) });
        }
        partial_states
    }

    /// The same total, less a constant, with each symbol of a fixed number weighed by how far its cell falls short
    /// of the best. So three boxes of three on targets become no box anywhere else.
    fn as_shortfall(&self, terms: &[(Condition, i64)]) -> (Vec<(Condition, i64)>, i64) {
        let cells = self.relaxed.model.cell_count();
        let mut by_symbol = BTreeMap::<Value, Vec<i64>>::new();
        let mut shifted = Vec::new();
        for (condition, weight) in terms {
            match condition {
                Condition::Holds(cell, values)
                    if *cell < cells
                        && let Some(symbol) = values.single()
                        && self.counts[symbol as usize].is_some() =>
                {
                    by_symbol.entry(symbol).or_insert_with(|| vec![0; cells])[*cell] += weight;
                }
                _ => shifted.push((condition.clone(), *weight)),
            }
        }
        let mut offset = 0;
        for (symbol, weights) in by_symbol {
            checkpoint::spend(cells);
            let homes =
                (0..cells).filter(|&cell| self.relaxed.domains[cell].code(symbol).is_some()).collect_vec();
            let best = homes.iter().map(|&cell| weights[cell]).max().unwrap_or(0);
            offset += best * self.counts[symbol as usize].unwrap_or(0) as i64;
            let only = ValueSet::one(symbol);
            shifted.extend(
                homes.into_iter().map(|cell| (Condition::Holds(cell, only.clone()), weights[cell] - best)),
            );
        }
        (shifted, offset)
    }

    /// The ways for the weights of the conditions that hold to come to `needed`.
    fn at_least(&self, terms: &[(Condition, i64)], mut needed: i64) -> Vec<PartialState> {
        // A negative weight is a positive one on the opposite.
        needed -= terms.iter().map(|(_, weight)| (*weight).min(0)).sum::<i64>();
        let gain =
            |(condition, weight): &(Condition, i64)| (self.cases(condition, *weight > 0), weight.abs());
        let gains =
            terms.iter().map(gain).filter(|(cases, weight)| *weight > 0 && !cases.is_empty()).collect_vec();
        let spare = gains.iter().map(|(_, weight)| weight).sum::<i64>() - needed;
        if needed <= 0 {
            anything()
        } else if spare < 0 {
            Vec::new()
        } else if gains.iter().all(|(_, weight)| *weight >= needed) {
            either(gains.into_iter().map(|(cases, _)| cases))
        } else {
            let forced = gains.into_iter().filter(|(_, weight)| *weight > spare);
            forced.fold(anything(), |so_far, (cases, _)| self.both(so_far, cases))
        }
    }
}
