//! The normal form of goals and `never`s, in which an analysis sees what they ask and not how they were phrased.
//!
//! Both become a list of *conjuncts*: conditions that must all hold. Each conjunct is in negation normal form, so
//! `not (a or b)` is the two conjuncts `not a` and `not b`, and `not n < 3` is `n >= 3`. The conjuncts keep the order
//! in which the language evaluates them.

use crate::language::checkpoint;
use crate::language::model::{Comparison, Condition, Expr, Goal, Model, Operator, Term};

/// All that a goal asks, its tests first.
pub fn goal_conjuncts(goal: &Goal) -> Vec<Condition> {
    let mut conjuncts: Vec<_> =
        goal.tests.iter().map(|test| Condition::Holds(test.var, test.values.clone())).collect();
    add_conjuncts(negation_normal_form(&goal.condition, true), &mut conjuncts);
    conjuncts
}

/// The conjuncts of any condition, such as a guard.
pub fn conjuncts(condition: &Condition) -> Vec<Condition> {
    let mut conjuncts = Vec::new();
    add_conjuncts(negation_normal_form(condition, true), &mut conjuncts);
    conjuncts
}

/// What every reachable state satisfies, because no `never` holds in it.
pub fn state_constraints(model: &Model) -> Vec<Condition> {
    let mut conjuncts = Vec::new();
    for never in model.nevers.iter() {
        add_conjuncts(negation_normal_form(&never.condition, false), &mut conjuncts);
    }
    conjuncts
}

/// A condition that holds when the given one has this truth. `Not` is left only around [`Condition::Same`].
pub fn negation_normal_form(condition: &Condition, truth: bool) -> Condition {
    checkpoint::spend(1);
    let convert_all =
        |parts: &[Condition]| parts.iter().map(|part| negation_normal_form(part, truth)).collect();
    match (condition, truth) {
        (Condition::Not(inner), _) => negation_normal_form(inner, !truth),
        (Condition::All(parts), true) | (Condition::Any(parts), false) => Condition::All(convert_all(parts)),
        (Condition::Any(parts), true) | (Condition::All(parts), false) => Condition::Any(convert_all(parts)),
        (_, true) => condition.clone(),
        (Condition::Constant(constant), false) => Condition::Constant(!constant),
        (Condition::Holds(var, values), false) => Condition::Holds(*var, values.complement()),
        (Condition::Compare(comparison, sides), false) => {
            Condition::Compare(comparison.negated(), sides.clone())
        }
        (Condition::Same(..), false) => Condition::Not(Box::new(condition.clone())),
    }
}

/// Splits a condition in negation normal form at each `and`. A sum that must be zero is split too, into its terms.
fn add_conjuncts(condition: Condition, conjuncts: &mut Vec<Condition>) {
    if let Some(terms) = terms_of_zero_sum(&condition) {
        for (when, term) in terms {
            let is_left_out = negation_normal_form(when, false);
            match term.as_number() {
                Some(0) => {}
                Some(_) => add_conjuncts(is_left_out, conjuncts),
                None => {
                    let is_zero = Condition::Compare(
                        Comparison::LessOrEqual,
                        Box::new([term.clone(), Expr::number(0)]),
                    );
                    conjuncts.push(Condition::Any(vec![is_left_out, is_zero]));
                }
            }
        }
        return;
    }
    match condition {
        Condition::All(parts) => parts.into_iter().for_each(|part| add_conjuncts(part, conjuncts)),
        Condition::Constant(true) => {}
        conjunct => conjuncts.push(conjunct),
    }
}

/// The terms of a sum, if none of them can be negative and the condition accepts no total but 0.
fn terms_of_zero_sum(condition: &Condition) -> Option<&[(Condition, Expr)]> {
    let Condition::Compare(comparison, sides) = condition else { return None };
    let (terms, bound, sum_is_first) = match &**sides {
        [Expr::Total(Operator::Add, terms), bound] => (terms, bound.as_number()?, true),
        [bound, Expr::Total(Operator::Add, terms)] => (terms, bound.as_number()?, false),
        _ => return None,
    };
    let accepts = |total: i64| {
        let (left, right) = if sum_is_first { (total, bound) } else { (bound, total) };
        comparison.apply(Term::Number(left), Term::Number(right)) == Ok(true)
    };
    let is_never_negative =
        |term: &Expr| matches!(term, Expr::Count(_)) || term.as_number().is_some_and(|n| n >= 0);
    let accepts_only_zero = accepts(0) && !accepts(1) && !accepts(i64::MAX);
    (accepts_only_zero && terms.iter().all(|(_, term)| is_never_negative(term))).then_some(terms)
}
