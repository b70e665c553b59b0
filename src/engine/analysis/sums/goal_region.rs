//! Goals in a form over which sums can be bounded: a set of values for each variable, and a range for some counts.
//!
//! A goal becomes several such *regions* if it has `or`s. A part of its condition that fits neither form is left out,
//! so the regions may contain states that are not goals, but they contain every goal state.

use std::ops::RangeInclusive;

use itertools::Itertools;
use smallvec::{SmallVec, smallvec};

use super::{StepLimit, Unfinished};
use crate::engine::task::domains::Domain;
use crate::engine::task::partial_evaluation::{Only, passing};
use crate::language::model::{
    Condition, Count, Expr, Filter, Goal, Model, State, Symbols, Term, Value, ValueSet, Var,
};

pub type Values = SmallVec<[Value; 2]>;

/// The values of a counter are not listed if it has more than this.
const MAX_VALUES: u64 = 1 << 16;

/// The most alternatives that the `or`s of one goal are split into.
const MAX_ALTERNATIVES: usize = 256;

/// The states in which each variable has an allowed value, and each count is within its range.
#[derive(Clone, Debug)]
pub struct GoalRegion {
    /// The values of each variable. The list is empty for one that has too many to list.
    pub allowed: Vec<Values>,
    pub count_ranges: Vec<CountRange>,
    /// Whether every state in it is a goal, because no part of the condition was left out.
    pub is_exact: bool,
}

/// The number of some cells that hold some symbols must be within a range.
#[derive(Clone, Debug)]
pub struct CountRange {
    count: Count,
    pub range: RangeInclusive<i64>,
}

impl CountRange {
    /// What a variable with this value adds to the count.
    pub fn adds(&self, var: Var, value: Value) -> i64 {
        let Count { cells, filter: Filter { symbols, inverted, .. } } = &self.count;
        i64::from(symbols.contains(value) != *inverted && cells.binary_search(&var).is_ok())
    }

    /// The symbol and its number, if this says just how many of all the `cells` hold one symbol.
    pub fn symbol_count(&self, cells: usize) -> Option<(Value, usize)> {
        let is_plain = self.count.cells.len() == cells && !self.count.filter.inverted;
        let symbol = self.count.filter.symbols.single()?;
        (is_plain && self.range.start() == self.range.end()).then(|| (symbol, *self.range.start() as usize))
    }
}

/// The values of a domain that pass a test. `None` if they are too many to list.
pub fn allowed_values(domain: &Domain, test: Option<&ValueSet>) -> Option<Values> {
    let is_wide = matches!(domain, Domain::Range(..)) && domain.size() > MAX_VALUES;
    (!is_wide || test.and_then(ValueSet::members).is_some()).then(|| passing(domain, test).collect())
}

/// Regions that together contain every goal state within the domains.
pub fn goal_regions(
    model: &Model,
    domains: &[Domain],
    step_limit: &mut StepLimit,
) -> Result<Vec<GoalRegion>, Unfinished> {
    let mut goal_regions = Vec::new();
    for goal in model.goals.iter() {
        if let Some(region) = GoalRegion::of_tests(goal, domains, step_limit)? {
            goal_regions.extend(region.narrow(
                &goal.condition,
                &model.symbols,
                MAX_ALTERNATIVES,
                step_limit,
            )?);
        }
    }
    Ok(goal_regions)
}

impl GoalRegion {
    pub fn of_state(state: &State) -> Self {
        let allowed = state.values.iter().map(|&value| smallvec![value]).collect();
        Self { allowed, count_ranges: Vec::new(), is_exact: true }
    }

    /// One region that contains the whole goal, whose `or`s are not split. `None` if the goal cannot be met.
    pub fn enclosing(
        goal: &Goal,
        model: &Model,
        domains: &[Domain],
        step_limit: &mut StepLimit,
    ) -> Result<Option<Self>, Unfinished> {
        let Some(region) = Self::of_tests(goal, domains, step_limit)? else { return Ok(None) };
        Ok(region.narrow(&goal.condition, &model.symbols, 0, step_limit)?.pop())
    }

    fn of_tests(
        goal: &Goal,
        domains: &[Domain],
        step_limit: &mut StepLimit,
    ) -> Result<Option<Self>, Unfinished> {
        let mut region = Self { allowed: Vec::new(), count_ranges: Vec::new(), is_exact: true };
        let mut tests = goal.tests.iter().peekable();
        for (var, domain) in domains.iter().enumerate() {
            let values =
                allowed_values(domain, tests.next_if(|test| test.var == var).map(|test| &test.values));
            if values.as_ref().is_some_and(Values::is_empty) {
                return Ok(None);
            }
            step_limit.spend(values.as_ref().map_or(1, Values::len))?;
            region.is_exact &= values.is_some();
            region.allowed.push(values.unwrap_or_default());
        }
        Ok(Some(region))
    }

    /// Narrows the region to the states that may meet the condition, splitting it at each `or`.
    fn narrow(
        mut self,
        condition: &Condition,
        symbols: &Symbols,
        max_alternatives: usize,
        step_limit: &mut StepLimit,
    ) -> Result<Vec<Self>, Unfinished> {
        let mut read = Vec::new();
        condition.reads(&mut |var| read.push(var));
        step_limit.spend(1 + read.len())?;
        match (condition, read.iter().all_equal_value()) {
            (Condition::Constant(truth), _) => return Ok(if *truth { vec![self] } else { Vec::new() }),
            (Condition::All(parts), _) => {
                let mut goal_regions = vec![self];
                for part in parts {
                    let mut narrowed = Vec::new();
                    for region in goal_regions {
                        narrowed.extend(region.narrow(part, symbols, max_alternatives, step_limit)?);
                    }
                    goal_regions = narrowed;
                }
                return Ok(goal_regions);
            }
            // A condition on one variable is tried on each of its values.
            (_, Ok(&var)) if !self.allowed[var].is_empty() => {
                step_limit.spend(self.allowed[var].len())?;
                self.allowed[var].retain(|&mut value| {
                    let holds = condition.holds(&Only(symbols, value));
                    self.is_exact &= holds.is_ok();
                    holds != Ok(false)
                });
                return Ok(if self.allowed[var].is_empty() { Vec::new() } else { vec![self] });
            }
            (Condition::Any(parts), _) if parts.len() <= max_alternatives => {
                step_limit
                    .spend(parts.len() * self.allowed.iter().map(|values| 1 + values.len()).sum::<usize>())?;
                let mut alternatives = Vec::new();
                for part in parts {
                    alternatives.extend(self.clone().narrow(part, symbols, max_alternatives, step_limit)?);
                }
                return Ok(alternatives);
            }
            _ => {}
        }
        match accepted_counts(condition) {
            Some((count, accepted)) => Ok(self.narrow_by_count(count, &accepted).into_iter().collect()),
            None => Ok(vec![Self { is_exact: false, ..self }]),
        }
    }

    /// Narrows the region to the states in which the count is between the first and the last `accepted` value.
    fn narrow_by_count(mut self, count: &Count, accepted: &[i64]) -> Option<Self> {
        let (least, most) = (*accepted.first()?, *accepted.last()?);
        self.is_exact &= accepted.len() as i64 == most - least + 1;
        let count_range = CountRange { count: count.clone(), range: least..=most };
        if most > 0 && least < count.cells.len() as i64 {
            self.count_ranges.push(count_range);
            return Some(self);
        }
        // None of the cells may count, or all of them must. Either way it is a condition on each cell by itself.
        for &cell in count.cells.iter() {
            self.allowed[cell].retain(|&mut symbol| count_range.adds(cell, symbol) == least.min(1));
        }
        count.cells.iter().all(|&cell| !self.allowed[cell].is_empty()).then_some(self)
    }

    pub fn is_counted(&self, var: Var) -> bool {
        self.count_ranges.iter().any(|count_range| count_range.count.cells.binary_search(&var).is_ok())
    }
}

/// For a count that is compared with a constant, the values of it that pass, ascending.
fn accepted_counts(condition: &Condition) -> Option<(&Count, Vec<i64>)> {
    let Condition::Compare(comparison, sides) = condition else { return None };
    let ([Expr::Count(count), other] | [other, Expr::Count(count)]) = &**sides else { return None };
    let bound = other.as_number().filter(|_| count.filter.like.is_empty())?;
    let passes = |&number: &i64| {
        let [left, right] = sides.each_ref().map(|side| side.as_number().map_or(number, |_| bound));
        comparison.apply(Term::Number(left), Term::Number(right)) == Ok(true)
    };
    Some((count, (0..=count.cells.len() as i64).filter(passes).collect()))
}
