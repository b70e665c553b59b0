//! Goals as a choice of values for each variable, with bounds on some counts.

use std::ops::RangeInclusive;

use itertools::Itertools;
use smallvec::{SmallVec, smallvec};

use super::{StepLimit, Unfinished};
use crate::engine::task::domains::Domain;
use crate::engine::task::partial_evaluation::{Only, passing};
use crate::language::model::{
    Condition, Count, Expr, Goal, Model, State, Symbols, Term, Value, ValueSet, Var,
};

pub type Values = SmallVec<[Value; 2]>;

/// A counter with more values than this is never gone through one by one.
const MAX_VALUES: u64 = 1 << 16;

/// The most alternatives that the `or`s of one goal are split into.
const MAX_ALTERNATIVES: usize = 256;

/// Every goal state lies in one of the puzzle's targets.
#[derive(Clone, Debug)]
pub struct Target {
    /// For each variable. Empty for one with too many values to list.
    pub allowed: Vec<Values>,
    pub tallies: Vec<CountRange>,
    /// Every state in it is a goal: no part of the condition was left out.
    pub is_exact: bool,
}

#[derive(Clone, Debug)]
pub struct CountRange {
    count: Count,
    pub range: RangeInclusive<i64>,
}

impl CountRange {
    /// What a variable with this value adds to the count.
    pub fn adds(&self, var: Var, value: Value) -> i64 {
        let Count { cells, symbols, inverted, .. } = &self.count;
        i64::from(symbols.contains(value) != *inverted && cells.binary_search(&var).is_ok())
    }

    /// The symbol and its number, if this says just how many of all the `cells` hold one symbol.
    pub fn symbol_count(&self, cells: usize) -> Option<(Value, usize)> {
        let is_plain = self.count.cells.len() == cells && !self.count.inverted;
        let symbol = self.count.symbols.single()?;
        (is_plain && self.range.start() == self.range.end()).then(|| (symbol, *self.range.start() as usize))
    }
}

/// The values of a domain that pass a test. `None` if they are too many to list.
pub fn allowed_values(domain: &Domain, test: Option<&ValueSet>) -> Option<Values> {
    let is_wide = matches!(domain, Domain::Range(..)) && domain.size() > MAX_VALUES;
    (!is_wide || test.and_then(ValueSet::members).is_some()).then(|| passing(domain, test).collect())
}

pub fn targets(
    model: &Model,
    domains: &[Domain],
    step_limit: &mut StepLimit,
) -> Result<Vec<Target>, Unfinished> {
    let mut targets = Vec::new();
    for goal in &model.goals {
        if let Some(target) = Target::of_tests(goal, domains, step_limit)? {
            targets.extend(target.meeting(&goal.condition, &model.symbols, MAX_ALTERNATIVES, step_limit)?);
        }
    }
    Ok(targets)
}

impl Target {
    pub fn of_state(state: &State) -> Self {
        let allowed = state.values.iter().map(|&value| smallvec![value]).collect();
        Self { allowed, tallies: Vec::new(), is_exact: true }
    }

    /// One target that holds the whole goal, since its `or`s are not split. `None` if it cannot be met.
    pub fn around(
        goal: &Goal,
        model: &Model,
        domains: &[Domain],
        step_limit: &mut StepLimit,
    ) -> Result<Option<Self>, Unfinished> {
        let Some(target) = Self::of_tests(goal, domains, step_limit)? else { return Ok(None) };
        Ok(target.meeting(&goal.condition, &model.symbols, 0, step_limit)?.pop())
    }

    fn of_tests(
        goal: &Goal,
        domains: &[Domain],
        step_limit: &mut StepLimit,
    ) -> Result<Option<Self>, Unfinished> {
        let mut target = Self { allowed: Vec::new(), tallies: Vec::new(), is_exact: true };
        let mut tests = goal.tests.iter().peekable();
        for (var, domain) in domains.iter().enumerate() {
            let values =
                allowed_values(domain, tests.next_if(|test| test.var == var).map(|test| &test.values));
            if values.as_ref().is_some_and(Values::is_empty) {
                return Ok(None);
            }
            step_limit.spend(values.as_ref().map_or(1, Values::len))?;
            target.is_exact &= values.is_some();
            target.allowed.push(values.unwrap_or_default());
        }
        Ok(Some(target))
    }

    fn meeting(
        mut self,
        condition: &Condition,
        symbols: &Symbols,
        most_alternatives: usize,
        step_limit: &mut StepLimit,
    ) -> Result<Vec<Self>, Unfinished> {
        let mut read = Vec::new();
        condition.reads(&mut |var| read.push(var));
        step_limit.spend(1 + read.len())?;
        match (condition, read.iter().all_equal_value()) {
            (Condition::Constant(truth), _) => return Ok(truth.then_some(self).into_iter().collect()),
            (Condition::All(parts), _) => {
                return parts.iter().try_fold(vec![self], |targets, part| {
                    targets
                        .into_iter()
                        .map(|target| target.meeting(part, symbols, most_alternatives, step_limit))
                        .flatten_ok()
                        .collect()
                });
            }
            (_, Ok(&var)) if !self.allowed[var].is_empty() => {
                step_limit.spend(self.allowed[var].len())?;
                self.allowed[var].retain(|&mut value| {
                    let holds = condition.holds(&Only(symbols, value));
                    self.is_exact &= holds.is_ok();
                    holds != Ok(false)
                });
                return Ok((!self.allowed[var].is_empty()).then_some(self).into_iter().collect());
            }
            (Condition::Any(parts), _) if parts.len() <= most_alternatives => {
                step_limit
                    .spend(parts.len() * self.allowed.iter().map(|values| 1 + values.len()).sum::<usize>())?;
                return parts
                    .iter()
                    .map(|part| self.clone().meeting(part, symbols, most_alternatives, step_limit))
                    .flatten_ok()
                    .collect();
            }
            _ => {}
        }
        match accepted_counts(condition) {
            Some((count, accepted)) => Ok(self.counting(count, &accepted).into_iter().collect()),
            None => Ok(vec![Self { is_exact: false, ..self }]),
        }
    }

    fn counting(mut self, count: &Count, accepted: &[i64]) -> Option<Self> {
        let (least, most) = (*accepted.first()?, *accepted.last()?);
        self.is_exact &= accepted.len() as i64 == most - least + 1;
        let tally = CountRange { count: count.clone(), range: least..=most };
        if most > 0 && least < count.cells.len() as i64 {
            self.tallies.push(tally);
            return Some(self);
        }
        for &cell in count.cells.iter() {
            self.allowed[cell].retain(|&mut symbol| tally.adds(cell, symbol) == least.min(1));
        }
        count.cells.iter().all(|&cell| !self.allowed[cell].is_empty()).then_some(self)
    }

    pub fn is_counted(&self, var: Var) -> bool {
        self.tallies.iter().any(|tally| tally.count.cells.binary_search(&var).is_ok())
    }
}

/// For a count that is compared with a constant, the values of it that pass, ascending.
fn accepted_counts(condition: &Condition) -> Option<(&Count, Vec<i64>)> {
    let Condition::Compare(comparison, sides) = condition else { return None };
    let ([Expr::Count(count), other] | [other, Expr::Count(count)]) = &**sides else { return None };
    let bound = other.as_number().filter(|_| count.like.is_empty())?;
    let passes = |&number: &i64| {
        let [left, right] = sides.each_ref().map(|side| side.as_number().map_or(number, |_| bound));
        comparison.apply(Term::Number(left), Term::Number(right)) == Ok(true)
    };
    Some((count, (0..=count.cells.len() as i64).filter(passes).collect()))
}
