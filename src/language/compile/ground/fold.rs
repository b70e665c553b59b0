//! Constant folding for ground expressions and conditions.
//!
//! A computation that fails is left unfolded, because it is an error only if a reachable state evaluates it.

use crate::language::model::{Comparison, Condition, Expr, Operator, Reader, Symbols, Term, Value, Var};

/// Evaluates expressions that read no variable.
pub struct NoState<'c>(pub &'c Symbols);

impl Reader for NoState<'_> {
    fn value(&self, _: Var) -> Value {
        unreachable!("only expressions of constants are evaluated before the search")
    }

    fn symbols(&self) -> &Symbols {
        self.0
    }
}

impl NoState<'_> {
    /// The value of an operation on constants, or else the operation.
    pub fn fold(&self, expr: Expr) -> Expr {
        match expr.has_constant_operands().then(|| expr.evaluate(self)) {
            Some(Ok(value)) => Expr::Constant(value),
            Some(Err(_)) | None => expr,
        }
    }
}

pub fn binary(operator: Operator, left: Expr, right: Expr) -> Expr {
    let result =
        left.as_number().zip(right.as_number()).and_then(|(left, right)| operator.apply(left, right).ok());
    result.map_or_else(|| Expr::Binary(operator, Box::new([left, right])), Expr::number)
}

pub fn compare(comparison: Comparison, left: Expr, right: Expr) -> Condition {
    if let (Expr::Constant(left), Expr::Constant(right)) = (&left, &right)
        && let Ok(truth) = comparison.apply(*left, *right)
    {
        return Condition::Constant(truth);
    }
    Condition::compare(comparison, left, right)
}

pub fn not(condition: Condition) -> Condition {
    match condition {
        Condition::Constant(truth) => Condition::Constant(!truth),
        other => Condition::Not(Box::new(other)),
    }
}

/// Takes no more parts after one that is false.
pub fn all<E>(parts: impl IntoIterator<Item = Result<Condition, E>>) -> Result<Condition, E> {
    junction(parts, false)
}

/// Takes no more parts after one that is true.
pub fn any<E>(parts: impl IntoIterator<Item = Result<Condition, E>>) -> Result<Condition, E> {
    junction(parts, true)
}

fn junction<E>(
    parts: impl IntoIterator<Item = Result<Condition, E>>,
    decisive: bool,
) -> Result<Condition, E> {
    let mut kept = Vec::new();
    for part in parts {
        match (part?, decisive) {
            (Condition::Constant(truth), _) if truth != decisive => {}
            (Condition::All(inner), false) | (Condition::Any(inner), true) => kept.extend(inner),
            (other, _) => kept.push(other),
        }
        if kept.last() == Some(&Condition::Constant(decisive)) {
            if !kept.iter().any(can_fail) {
                return Ok(Condition::Constant(decisive));
            }
            break;
        }
    }
    kept.shrink_to_fit();
    Ok(match kept.len() {
        0 => Condition::Constant(!decisive),
        1 => kept.remove(0),
        _ if decisive => Condition::Any(kept),
        _ => Condition::All(kept),
    })
}

/// False only where it is plain that no state makes the condition fail.
pub fn can_fail(condition: &Condition) -> bool {
    let is_number = |side: &Expr| {
        matches!(side, Expr::Constant(Term::Number(_)) | Expr::Counter(_) | Expr::Count(_) | Expr::Measure(_))
    };
    let is_symbol = |side: &Expr| matches!(side, Expr::Constant(_) | Expr::Cell(_));
    match condition {
        Condition::Constant(_) | Condition::Holds(..) | Condition::Same(..) => false,
        Condition::Compare(Comparison::Equal | Comparison::NotEqual, sides) => {
            !sides.iter().all(|side| is_number(side) || is_symbol(side))
        }
        Condition::Compare(_, sides) => !sides.iter().all(is_number),
        Condition::Not(inner) => can_fail(inner),
        Condition::All(parts) | Condition::Any(parts) => parts.iter().any(can_fail),
    }
}
