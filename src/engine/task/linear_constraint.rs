//! Comparisons of counts and sums as linear constraints, which are also called pseudo-Boolean constraints.
//!
//! `count(A) + 2 * count(B) >= 3` becomes a weight for each condition "this cell holds that symbol", and one total that
//! is compared with 0. A comparison that is not linear has no such form.

use crate::language::checkpoint;
use crate::language::model::{Comparison, Condition, Expr, Operator, Term, Value, Var};

/// A constraint with a larger weight is not read, so that no total can overflow.
const MAX_WEIGHT: i64 = 1 << 30;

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
    /// The constraint that the condition has this truth. `known` gives the symbol of a cell that others are compared with.
    pub fn of(condition: &Condition, truth: bool, known: &dyn Fn(Var) -> Option<Value>) -> Option<Self> {
        let Condition::Compare(comparison, sides) = condition else { return None };
        let mut constraint = Self { constant: 0, terms: Vec::new(), comparison: *comparison, truth };
        constraint.add(&sides[0], 1, known)?;
        constraint.add(&sides[1], -1, known)?;
        Some(constraint)
    }

    pub fn accepts(&self, total: i64) -> bool {
        self.comparison.apply(Term::Number(total), Term::Number(0)) == Ok(self.truth)
    }

    /// The least total that it accepts, if there is one.
    pub fn least(&self) -> Option<i64> {
        (!self.accepts(-2)).then(|| (-1..=1).find(|&total| self.accepts(total))).flatten()
    }

    /// The greatest total that it accepts, if there is one.
    pub fn most(&self) -> Option<i64> {
        (!self.accepts(2)).then(|| (-1..=1).rfind(|&total| self.accepts(total))).flatten()
    }

    fn add(&mut self, expr: &Expr, weight: i64, known: &dyn Fn(Var) -> Option<Value>) -> Option<()> {
        let times = |number: i64| {
            number.checked_mul(weight).filter(|product| product.unsigned_abs() <= MAX_WEIGHT as u64)
        };
        match expr {
            Expr::Constant(_) => self.constant += times(expr.as_number()?)?,
            Expr::Count(count) => {
                checkpoint::spend(count.cells.len());
                let symbols = count.filter.symbols_given(known)?;
                self.terms.extend(
                    count.cells.iter().map(|&cell| (Condition::Holds(cell, symbols.clone()), weight)),
                );
            }
            Expr::Total(Operator::Add, terms) => {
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
