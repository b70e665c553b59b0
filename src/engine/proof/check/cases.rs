//! The states in which a move can fire or a goal can hold, covered by a few simple cases.
//!
//! Whatever is too hard to follow is left out, so the cases may cover too much, but never too little.

use std::collections::BTreeMap;
use std::rc::Rc;

use itertools::Itertools;

use crate::language::model::{
    Comparison, Condition, Count, Expr, Model, Move, Reader, Source, Symbols, Term, Test, Value, ValueSet,
    Var,
};

/// Ascending.
pub type Values = Rc<[Value]>;

/// The most values of a counter that are followed one by one.
const WIDEST_COUNTER: u64 = 4096;

/// What each variable may hold.
pub struct Bounds<'a> {
    pub model: &'a Model,
    /// `None` for a counter that is too wide to list.
    pub values: Vec<Option<Values>>,
    /// The most cases that one move or goal is split into.
    pub most_cases: usize,
}

/// The states within the bounds in which some variables are narrowed further.
#[derive(Clone, Default)]
pub struct Case {
    pub narrowed: BTreeMap<Var, Values>,
    pub quotas: Vec<Quota>,
}

/// A count, which must lie between two numbers.
#[derive(Clone)]
pub struct Quota {
    pub count: Count,
    pub least: i64,
    pub most: i64,
}

impl Quota {
    fn of(condition: &Condition) -> Option<Self> {
        let Condition::Compare(comparison, sides) = condition else { return None };
        let (count, flipped, fixed) = match &**sides {
            [Expr::Count(count), Expr::Constant(fixed)] => (count, false, *fixed),
            [Expr::Constant(fixed), Expr::Count(count)] => (count, true, *fixed),
            _ => return None,
        };
        let mut accepted = (0..=count.cells.len() as i64).filter(|&number| {
            let (left, right) =
                if flipped { (fixed, Term::Number(number)) } else { (Term::Number(number), fixed) };
            comparison.apply(left, right) != Ok(false)
        });
        let (least, most) =
            accepted.next().map_or((1, 0), |least| (least, accepted.next_back().unwrap_or(least)));
        count.like.is_empty().then_some(Self { count: count.clone(), least, most })
    }

    pub fn counted(&self) -> ValueSet {
        if self.count.inverted { self.count.symbols.complement() } else { self.count.symbols.clone() }
    }
}

struct Assignment<'a, F>(&'a Symbols, F);

impl<F: Fn(Var) -> Value> Reader for Assignment<'_, F> {
    fn value(&self, var: Var) -> Value {
        self.1(var)
    }

    fn symbols(&self) -> &Symbols {
        self.0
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

fn variables(reads: impl FnOnce(&mut dyn FnMut(Var))) -> Vec<Var> {
    let mut found = Vec::new();
    reads(&mut |var| found.push(var));
    found.into_iter().sorted_unstable().dedup().collect()
}

impl<'a> Bounds<'a> {
    pub fn anything(model: &'a Model) -> Self {
        let symbols: Values = (0..model.symbols.count() as Value).collect();
        let counters = model.counters.iter().map(|counter| {
            let is_narrow = counter.range.end().abs_diff(*counter.range.start()) < WIDEST_COUNTER;
            is_narrow.then(|| counter.range.clone().collect())
        });
        let values = std::iter::repeat_n(Some(symbols), model.cell_count()).chain(counters).collect();
        Self { model, values, most_cases: 4 }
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
            .flat_map(|goal| self.restrict(self.passing(&goal.tests), &goal.condition, true))
    }

    pub fn move_cases(&self, the_move: &Move) -> Vec<Case> {
        let mut cases = self.restrict(self.passing(&the_move.tests), &the_move.guard, false);
        for write in &the_move.writes {
            let Some(counter) = self.model.counter(write.var) else { continue };
            if let Source::Compute(expr) = &write.source {
                cases = self.split(cases, &variables(|read| expr.reads(read)));
            }
            cases.retain(|case| {
                self.result(case, &write.source).is_none_or(|new| counter.range.contains(&new))
            });
        }
        cases
    }

    /// The number that a counter is given, if the case settles it.
    pub fn result(&self, case: &Case, source: &Source) -> Option<Value> {
        match source {
            Source::Constant(number) => Some(*number),
            Source::Compute(expr) => {
                expr.evaluate_number(&self.settled(case, &variables(|read| expr.reads(read)))?).ok()
            }
            Source::Copy(_) | Source::Cycle(_) => None,
        }
    }

    fn settled(&self, case: &Case, vars: &[Var]) -> Option<impl Reader> {
        let is_settled = vars.iter().all(|&var| self.only_value(case, var).is_some());
        is_settled.then(|| Assignment(&self.model.symbols, |var| self.only_value(case, var).unwrap_or(0)))
    }

    fn passing(&self, tests: &[Test]) -> Vec<Case> {
        let case =
            tests.iter().try_fold(Case::default(), |case, test| self.narrow(case, test.var, &test.values));
        case.into_iter().collect()
    }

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
        if total.is_none_or(|total| total > self.most_cases) {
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

    fn restrict(&self, cases: Vec<Case>, condition: &Condition, keep_quotas: bool) -> Vec<Case> {
        let narrow_all = |cases: Vec<Case>, vars: &[Var], set: &ValueSet| {
            let narrow = |case| vars.iter().try_fold(case, |case, &var| self.narrow(case, var, set));
            cases.into_iter().filter_map(narrow).collect()
        };
        match (condition, Quota::of(condition)) {
            (Condition::Constant(true), _) => cases,
            (Condition::Holds(var, set), _) => narrow_all(cases, &[*var], set),
            (Condition::Not(inner), _) if !matches!(**inner, Condition::Same(..)) => {
                self.restrict(cases, &push_negation(inner), keep_quotas)
            }
            (Condition::All(parts), _) => {
                parts.iter().fold(cases, |cases, part| self.restrict(cases, part, keep_quotas))
            }
            (Condition::Any(parts), _) if cases.len() <= self.most_cases => {
                parts.iter().flat_map(|part| self.restrict(cases.clone(), part, keep_quotas)).collect()
            }
            (_, Some(quota)) if quota.least > quota.most => Vec::new(),
            (_, Some(quota)) if quota.most == 0 => {
                narrow_all(cases, &quota.count.cells, &quota.counted().complement())
            }
            (_, Some(quota)) if quota.least == quota.count.cells.len() as i64 => {
                narrow_all(cases, &quota.count.cells, &quota.counted())
            }
            (_, Some(quota)) if keep_quotas => {
                cases.into_iter().update(|case| case.quotas.push(quota.clone())).collect()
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

    fn try_each_value(&self, cases: Vec<Case>, condition: &Condition) -> Vec<Case> {
        let vars = variables(|read| condition.reads(read));
        if let [var] = vars[..] {
            let fits =
                |&value: &Value| condition.holds(&Assignment(&self.model.symbols, |_| value)) != Ok(false);
            let narrow = |case: Case| match self.values(&case, var).cloned() {
                Some(old) => case.with(var, old.iter().copied().filter(fits).collect()),
                None => Some(case),
            };
            return cases.into_iter().filter_map(narrow).collect();
        }
        let mut cases = self.split(cases, &vars);
        cases.retain(|case| {
            self.settled(case, &vars).is_none_or(|state| condition.holds(&state) != Ok(false))
        });
        cases
    }
}

impl Case {
    /// `None` if no state is left.
    fn with(mut self, var: Var, values: Values) -> Option<Self> {
        let is_possible = !values.is_empty();
        self.narrowed.insert(var, values);
        is_possible.then_some(self)
    }
}
