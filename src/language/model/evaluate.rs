//! Evaluates expressions and conditions in a state.
//!
//! The state is read through [`Reader`], so packed and plain states share this code. Arithmetic is checked, and a
//! computation with no answer gives a [`Fault`].

use num_integer::Integer;

use super::{Comparison, Condition, Count, Expr, Operator, State, Symbols, Term, Value, Var};
use crate::language::checkpoint;

/// A computation that has no answer. In a reachable state it is the author's error.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Fault {
    NotANumber(Value),
    DivisionByZero,
    Overflow,
    NegativeCost(i64),
    OffTheMap {
        map: String,
        x: i64,
        y: i64,
    },
    MissingKey {
        table: String,
        key: Term,
    },
    /// A `repeat` comes back to a state, by way of these, or of more.
    Endless(Box<[State]>),
}

/// A state, however it is stored.
pub trait Reader {
    fn value(&self, var: Var) -> Value;

    fn symbols(&self) -> &Symbols;

    fn count(&self, count: &Count) -> i64 {
        checkpoint::spend(count.cells.len());
        let matches = |symbol: Value| {
            count.symbols.contains(symbol) || count.like.iter().any(|&cell| self.value(cell) == symbol)
        };
        count.cells.iter().filter(|&&cell| matches(self.value(cell)) != count.inverted).count() as i64
    }
}

impl Term {
    pub fn number(self) -> Result<i64, Fault> {
        match self {
            Self::Number(number) => Ok(number),
            Self::Symbol(symbol) => Err(Fault::NotANumber(symbol)),
        }
    }
}

impl Operator {
    pub fn apply(self, left: i64, right: i64) -> Result<i64, Fault> {
        let result = match self {
            Self::Add => left.checked_add(right),
            Self::Subtract => left.checked_sub(right),
            Self::Multiply => left.checked_mul(right),
            Self::Divide | Self::Remainder if right == 0 => return Err(Fault::DivisionByZero),
            Self::Divide if right == -1 => left.checked_neg(),
            Self::Remainder if right == -1 => Some(0),
            Self::Divide => Some(Integer::div_floor(&left, &right)),
            Self::Remainder => Some(left.mod_floor(&right)),
            Self::Min => Some(left.min(right)),
            Self::Max => Some(left.max(right)),
        };
        result.ok_or(Fault::Overflow)
    }
}

impl Comparison {
    pub fn apply(self, left: Term, right: Term) -> Result<bool, Fault> {
        Ok(match self {
            Self::Equal => left == right,
            Self::NotEqual => left != right,
            Self::Less => left.number()? < right.number()?,
            Self::LessOrEqual => left.number()? <= right.number()?,
            Self::Greater => left.number()? > right.number()?,
            Self::GreaterOrEqual => left.number()? >= right.number()?,
        })
    }
}

impl Expr {
    pub fn evaluate(&self, state: &impl Reader) -> Result<Term, Fault> {
        let number = match self {
            Self::Constant(term) => return Ok(*term),
            Self::Cell(var) => return Ok(state.symbols().term(state.value(*var))),
            Self::Counter(var) => state.value(*var),
            Self::Count(count) => state.count(count),
            Self::Binary(operator, sides) => {
                operator.apply(sides[0].evaluate_number(state)?, sides[1].evaluate_number(state)?)?
            }
            Self::Abs(inner) => inner.evaluate_number(state)?.checked_abs().ok_or(Fault::Overflow)?,
            Self::Sum(terms) => terms.iter().try_fold(0, |total, (condition, term)| {
                if condition.holds(state)? {
                    Operator::Add.apply(total, term.evaluate_number(state)?)
                } else {
                    Ok(total)
                }
            })?,
            Self::Lookup(table, key) => {
                let key = key.evaluate(state)?;
                let missing = || Fault::MissingKey { table: table.name.clone(), key };
                return table.rows.get(&key).copied().ok_or_else(missing);
            }
            Self::Read(map, point) => {
                let x = point[0].evaluate_number(state)?;
                let y = point[1].evaluate_number(state)?;
                let off = || Fault::OffTheMap { map: map.name.clone(), x, y };
                return Ok(map.values[map.board.cell_at((x, y)).ok_or_else(off)?]);
            }
        };
        Ok(Term::Number(number))
    }

    pub fn evaluate_number(&self, state: &impl Reader) -> Result<i64, Fault> {
        self.evaluate(state)?.number()
    }
}

impl Condition {
    pub fn holds(&self, state: &impl Reader) -> Result<bool, Fault> {
        checkpoint::spend(1);
        let first_that_is = |parts: &[Self], wanted: bool| {
            for part in parts {
                if part.holds(state)? == wanted {
                    return Ok(wanted);
                }
            }
            Ok(!wanted)
        };
        match self {
            Self::Constant(truth) => Ok(*truth),
            Self::Holds(var, values) => Ok(values.contains(state.value(*var))),
            Self::Same(first, second) => Ok(state.value(*first) == state.value(*second)),
            Self::Compare(comparison, sides) => {
                comparison.apply(sides[0].evaluate(state)?, sides[1].evaluate(state)?)
            }
            Self::Not(inner) => Ok(!inner.holds(state)?),
            Self::All(parts) => first_that_is(parts, false),
            Self::Any(parts) => first_that_is(parts, true),
        }
    }
}
