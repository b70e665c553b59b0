//! Conditions taken apart, so that an analysis sees what they ask and not how they were phrased.

use crate::language::checkpoint;
use crate::language::model::{
    Comparison, Condition, Count, Expr, Goal, Operator, Term, Value, ValueSet, Var,
};

/// Larger weights are not tallied, so that no total can overflow.
const HEAVIEST: i64 = 1 << 30;

/// Calls `visit` for each part that must have the truth given with it, for the whole to have `truth`.
pub fn for_each_conjunct(condition: &Condition, truth: bool, visit: &mut dyn FnMut(&Condition, bool)) {
    checkpoint::spend(1);
    match (condition, truth) {
        (Condition::Not(inner), _) => for_each_conjunct(inner, !truth, visit),
        (Condition::All(parts), true) | (Condition::Any(parts), false) => {
            parts.iter().for_each(|part| for_each_conjunct(part, truth, visit));
        }
        _ => match vanishing_terms(condition, truth) {
            None => visit(condition, truth),
            Some(terms) => {
                for (when, term) in terms {
                    match term.as_number() {
                        Some(0) => {}
                        Some(_) => for_each_conjunct(when, false, visit),
                        None => {
                            let sides = Box::new([term.clone(), Expr::number(0)]);
                            visit(
                                &Condition::All(vec![
                                    when.clone(),
                                    Condition::Compare(Comparison::Greater, sides),
                                ]),
                                false,
                            );
                        }
                    }
                }
            }
        },
    }
}

/// The same for all that a goal asks, its tests first.
pub fn for_each_goal_part(goal: &Goal, visit: &mut dyn FnMut(&Condition, bool)) {
    goal.tests.iter().for_each(|test| visit(&Condition::Holds(test.var, test.values.clone()), true));
    for_each_conjunct(&goal.condition, true, visit);
}

/// The terms of a sum, none of them negative, that is asked to be 0.
fn vanishing_terms(condition: &Condition, truth: bool) -> Option<&[(Condition, Expr)]> {
    let Condition::Compare(comparison, sides) = condition else { return None };
    let (terms, bound, sum_is_first) = match &**sides {
        [Expr::Sum(terms), bound] => (terms, bound.as_number()?, true),
        [bound, Expr::Sum(terms)] => (terms, bound.as_number()?, false),
        _ => return None,
    };
    let accepts = |total: i64| {
        let (left, right) = if sum_is_first { (total, bound) } else { (bound, total) };
        comparison.apply(Term::Number(left), Term::Number(right)) == Ok(truth)
    };
    let is_natural = |term: &Expr| matches!(term, Expr::Count(_)) || term.as_number().is_some_and(|n| n >= 0);
    let only_zero_will_do = accepts(0) && !accepts(1) && !accepts(i64::MAX);
    (only_zero_will_do && terms.iter().all(|(_, term)| is_natural(term))).then_some(terms)
}

/// A comparison of counts and sums, as one total that is compared with 0.
#[derive(Clone, Debug)]
pub struct LinearConstraint {
    pub constant: i64,
    /// Each weight counts where its condition holds.
    pub terms: Vec<(Condition, i64)>,
    comparison: Comparison,
    truth: bool,
}

impl LinearConstraint {
    /// `known` gives the symbol of a cell that others are compared with.
    pub fn of(condition: &Condition, truth: bool, known: &dyn Fn(Var) -> Option<Value>) -> Option<Self> {
        let Condition::Compare(comparison, sides) = condition else { return None };
        let mut tally = Self { constant: 0, terms: Vec::new(), comparison: *comparison, truth };
        tally.add(&sides[0], 1, known)?;
        tally.add(&sides[1], -1, known)?;
        Some(tally)
    }

    pub fn accepts(&self, total: i64) -> bool {
        self.comparison.apply(Term::Number(total), Term::Number(0)) == Ok(self.truth)
    }

    /// The least total that it accepts, if there is one.
    pub fn least(&self) -> Option<i64> {
        (!self.accepts(-2)).then(|| (-1..=1).find(|&total| self.accepts(total))).flatten()
    }

    pub fn most(&self) -> Option<i64> {
        (!self.accepts(2)).then(|| (-1..=1).rfind(|&total| self.accepts(total))).flatten()
    }

    fn add(&mut self, expr: &Expr, weight: i64, known: &dyn Fn(Var) -> Option<Value>) -> Option<()> {
        let times = |number: i64| {
            number.checked_mul(weight).filter(|product| product.unsigned_abs() <= HEAVIEST as u64)
        };
        match expr {
            Expr::Constant(_) => self.constant += times(expr.as_number()?)?,
            Expr::Count(count) => {
                checkpoint::spend(count.cells.len());
                let symbols = counted_symbols(count, known)?;
                self.terms.extend(
                    count.cells.iter().map(|&cell| (Condition::Holds(cell, symbols.clone()), weight)),
                );
            }
            Expr::Sum(terms) => {
                checkpoint::spend(terms.len());
                for (when, term) in terms.iter() {
                    match when {
                        Condition::Constant(true) => self.add(term, weight, known)?,
                        _ => self.terms.push((when.clone(), times(term.as_number()?)?)),
                    }
                }
            }
            Expr::Binary(operator @ (Operator::Add | Operator::Subtract), sides) => {
                self.add(&sides[0], weight, known)?;
                self.add(&sides[1], if *operator == Operator::Add { weight } else { -weight }, known)?;
            }
            Expr::Binary(Operator::Multiply, sides) => match sides[0].as_number() {
                Some(factor) => self.add(&sides[1], times(factor)?, known)?,
                None => self.add(&sides[0], times(sides[1].as_number()?)?, known)?,
            },
            _ => return None,
        }
        Some(())
    }
}

fn counted_symbols(count: &Count, known: &dyn Fn(Var) -> Option<Value>) -> Option<ValueSet> {
    if count.like.is_empty() && !count.inverted {
        return Some(count.symbols.clone());
    }
    let like: Vec<Value> = count.like.iter().map(|&cell| known(cell)).collect::<Option<_>>()?;
    let others = count.symbols.complement().intersection(&ValueSet::of(like).complement());
    Some(if count.inverted { others } else { others.complement() })
}
