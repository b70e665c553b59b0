//! Case analysis: covering the states in which a move applies, or a goal holds, by a few simple cases.
//!
//! A case gives each variable a set of values, and may limit some counts. A condition that is too hard to
//! follow is ignored. So the cases may cover too many states but never too few, which can make the checker
//! refuse a true proof, but never accept a false one.

use std::collections::BTreeMap;
use std::rc::Rc;

use itertools::Itertools;

use crate::language::model::{
    Comparison, Condition, Count, Expr, Model, Move, Reader, Source, Symbols, Term, Test, Value, ValueSet,
    Var,
};

/// A set of values, in ascending order.
pub type Values = Rc<[Value]>;

/// The most values of a counter that are followed one by one.
const MAX_COUNTER_VALUES: u64 = 4096;

/// What each variable may hold.
pub struct Bounds<'a> {
    pub model: &'a Model,
    /// `None` for a counter that is too wide to list.
    pub values: Vec<Option<Values>>,
    /// The most cases that one move or goal is split into.
    pub max_cases: usize,
}

/// The states within the bounds in which some variables are narrowed further.
#[derive(Clone, Default)]
pub struct Case {
    pub narrowed: BTreeMap<Var, Values>,
    pub count_ranges: Vec<CountRange>,
}

/// A count, which must lie between two numbers.
#[derive(Clone)]
pub struct CountRange {
    pub count: Count,
    pub min: i64,
    pub max: i64,
}

impl CountRange {
    /// The range that a comparison of a count with a constant allows. If no number passes, `min` is above
    /// `max`.
    fn of(condition: &Condition) -> Option<Self> {
        let Condition::Compare(comparison, sides) = condition else { return None };
        let (count, flipped, fixed) = match &**sides {
            [Expr::Count(count), Expr::Constant(fixed)] => (count, false, *fixed),
            [Expr::Constant(fixed), Expr::Count(count)] => (count, true, *fixed),
            _ => return None,
        };
        if !count.filter.like.is_empty() {
            return None;
        }
        let mut accepted = (0..=count.cells.len() as i64).filter(|&number| {
            let (left, right) =
                if flipped { (fixed, Term::Number(number)) } else { (Term::Number(number), fixed) };
            comparison.apply(left, right) != Ok(false)
        });
        let Some(min) = accepted.next() else { return Some(Self { count: count.clone(), min: 1, max: 0 }) };
        Some(Self { count: count.clone(), min, max: accepted.next_back().unwrap_or(min) })
    }

    /// The symbols that add to the count.
    pub fn counted(&self) -> ValueSet {
        self.count.filter.fixed_symbols().expect("a count that compares cells has no range")
    }
}

/// Lets the model's evaluator read values from a function.
struct Assignment<'a, F> {
    symbols: &'a Symbols,
    value_of: F,
}

impl<F: Fn(Var) -> Value> Reader for Assignment<'_, F> {
    fn value(&self, var: Var) -> Value {
        (self.value_of)(var)
    }

    fn symbols(&self) -> &Symbols {
        self.symbols
    }
}
/// The opposite of a condition, with the negation one level further in where it can go there.
fn push_negation(condition: &Condition) -> Condition {
    let negate_all =
        |parts: &[Condition]| parts.iter().map(|part| Condition::Not(Box::new(part.clone()))).collect();
    match condition {
        Condition::Constant(truth) => Condition::Constant(!truth),
        Condition::Holds(var, values) => Condition::Holds(*var, values.complement()),
        Condition::Same(..) => Condition::Not(Box::new(condition.clone())),
        Condition::Compare(comparison, sides) => Condition::Compare(comparison.negated(), sides.clone()),
        Condition::Not(inner) => Condition::clone(inner),
        Condition::All(parts) => Condition::Any(negate_all(parts)),
        Condition::Any(parts) => Condition::All(negate_all(parts)),
    }
}

/// The variables that `reads` reports, each once.
fn variables(reads: impl FnOnce(&mut dyn FnMut(Var))) -> Vec<Var> {
    let mut found = Vec::new();
    reads(&mut |var| found.push(var));
    found.into_iter().sorted_unstable().dedup().collect()
}

impl<'a> Bounds<'a> {
    /// Any symbol in any cell, and any value of a counter's range.
    pub fn unrestricted(model: &'a Model) -> Self {
        let symbols: Values = (0..model.symbols.count() as Value).collect();
        let counters = model.number_variables().filter_map(|var| model.range_of(var)).map(|range| {
            let is_narrow = range.end().abs_diff(*range.start()) < MAX_COUNTER_VALUES;
            is_narrow.then(|| range.collect())
        });
        let values = std::iter::repeat_n(Some(symbols), model.cell_count()).chain(counters).collect();
        Self { model, values, max_cases: 4 }
    }

    pub fn values<'b>(&'b self, case: &'b Case, var: Var) -> Option<&'b Values> {
        case.narrowed.get(&var).or(self.values[var].as_ref())
    }

    pub fn only_value(&self, case: &Case, var: Var) -> Option<Value> {
        self.values(case, var)?.iter().copied().exactly_one().ok()
    }

    pub fn goal_cases(&self) -> impl Iterator<Item = Case> {
        self.model
            .goals
            .iter()
            .flat_map(|goal| self.restrict(self.cases_passing(&goal.tests), &goal.condition, true))
    }

    pub fn move_cases(&self, the_move: &Move) -> Vec<Case> {
        let mut cases = self.restrict(self.cases_passing(&the_move.tests), &the_move.guard, false);
        for write in &the_move.writes {
            let Some(counter) = self.model.counter(write.var) else { continue };
            if let Source::Compute(expr) = &write.source {
                cases = self.split(cases, &variables(|read| expr.reads(read)));
            }
            cases.retain(|case| {
                self.counter_value(case, &write.source).is_none_or(|new| counter.range.contains(&new))
            });
        }
        cases
    }

    /// The number that a counter is given, if the case settles it.
    pub fn counter_value(&self, case: &Case, source: &Source) -> Option<Value> {
        match source {
            Source::Constant(number) => Some(*number),
            Source::Compute(expr) => {
                expr.evaluate_number(&self.assignment(case, &variables(|read| expr.reads(read)))?).ok()
            }
            Source::Copy(_) | Source::Cycle(_) => None,
        }
    }

    /// A reader of the case's values, if it has just one for each of `vars`.
    fn assignment(&self, case: &Case, vars: &[Var]) -> Option<impl Reader> {
        if vars.iter().any(|&var| self.only_value(case, var).is_none()) {
            return None;
        }
        Some(Assignment {
            symbols: &self.model.symbols,
            value_of: |var| self.only_value(case, var).unwrap_or(0),
        })
    }

    /// The one case in which all the tests pass, or none if they cannot.
    fn cases_passing(&self, tests: &[Test]) -> Vec<Case> {
        let case =
            tests.iter().try_fold(Case::default(), |case, test| self.narrow(case, test.var, &test.values));
        case.into_iter().collect()
    }

    /// Keeps only the variable's values that are in the set. `None` if there are none.
    fn narrow(&self, case: Case, var: Var, set: &ValueSet) -> Option<Case> {
        let kept = match (self.values(&case, var), set.members()) {
            (None, None) => return Some(case),
            (None, Some(members)) => members.into(),
            (Some(old), Some(members)) => {
                members.iter().copied().filter(|v| old.binary_search(v).is_ok()).collect()
            }
            (Some(old), None) => old.iter().copied().filter(|&value| set.contains(value)).collect(),
        };
        case.with(var, kept)
    }

    /// Gives each of `vars` one value in every case, unless that makes too many cases.
    fn split(&self, cases: Vec<Case>, vars: &[Var]) -> Vec<Case> {
        let ways = |case: &Case| {
            vars.iter().try_fold(1usize, |ways, &var| ways.checked_mul(self.values(case, var)?.len()))
        };
        let total = cases.iter().try_fold(0usize, |total, case| total.checked_add(ways(case)?));
        if total.is_none_or(|total| total > self.max_cases) {
            return cases;
        }
        vars.iter().fold(cases, |cases, &var| {
            let by_value = |case: Case| {
                let values = self.values(&case, var).cloned().unwrap_or_default();
                values.iter().filter_map(|&value| case.clone().with(var, [value].into())).collect_vec()
            };
            cases.into_iter().flat_map(by_value).collect()
        })
    }

    /// Narrows the cases to where the condition may hold. A count that cannot be turned into sets of values
    /// is noted in the case only if `keep_counts` is set.
    fn restrict(&self, cases: Vec<Case>, condition: &Condition, keep_counts: bool) -> Vec<Case> {
        let narrow_all = |cases: Vec<Case>, vars: &[Var], set: &ValueSet| {
            let narrow = |case| vars.iter().try_fold(case, |case, &var| self.narrow(case, var, set));
            cases.into_iter().filter_map(narrow).collect()
        };
        match (condition, CountRange::of(condition)) {
            (Condition::Constant(true), _) => cases,
            (Condition::Holds(var, set), _) => narrow_all(cases, &[*var], set),
            (Condition::Not(inner), _) if !matches!(**inner, Condition::Same(..)) => {
                self.restrict(cases, &push_negation(inner), keep_counts)
            }
            (Condition::All(parts), _) => {
                parts.iter().fold(cases, |cases, part| self.restrict(cases, part, keep_counts))
            }
            (Condition::Any(parts), _) if cases.len() <= self.max_cases => {
                parts.iter().flat_map(|part| self.restrict(cases.clone(), part, keep_counts)).collect()
            }
            (_, Some(range)) if range.min > range.max => Vec::new(),
            (_, Some(range)) if range.max == 0 => {
                narrow_all(cases, &range.count.cells, &range.counted().complement())
            }
            (_, Some(range)) if range.min == range.count.cells.len() as i64 => {
                narrow_all(cases, &range.count.cells, &range.counted())
            }
            (_, Some(range)) if keep_counts => {
                cases.into_iter().update(|case| case.count_ranges.push(range.clone())).collect()
            }
            (Condition::Compare(Comparison::Equal, sides), _)
                if let [Expr::Counter(var), fixed] | [fixed, Expr::Counter(var)] = &**sides
                    && let Some(number) = fixed.as_number() =>
            {
                narrow_all(cases, &[*var], &ValueSet::one(number))
            }
            _ => self.try_each_value(cases, condition),
        }
    }

    /// Narrows the cases by evaluating the condition. A value for which it faults is kept.
    fn try_each_value(&self, cases: Vec<Case>, condition: &Condition) -> Vec<Case> {
        let vars = variables(|read| condition.reads(read));
        if let [var] = vars[..] {
            let fits = |&value: &Value| {
                condition.holds(&Assignment { symbols: &self.model.symbols, value_of: |_| value })
                    != Ok(false)
            };
            let narrow = |case: Case| match self.values(&case, var).cloned() {
                Some(old) => case.with(var, old.iter().copied().filter(fits).collect()),
                None => Some(case),
            };
            return cases.into_iter().filter_map(narrow).collect();
        }
        let mut cases = self.split(cases, &vars);
        cases.retain(|case| {
            self.assignment(case, &vars).is_none_or(|state| condition.holds(&state) != Ok(false))
        });
        cases
    }
}

impl Case {
    /// `None` if no state is left.
    fn with(mut self, var: Var, values: Values) -> Option<Self> {
        if values.is_empty() {
            return None;
        }
        self.narrowed.insert(var, values);
        Some(self)
    }
}
