//! Evaluates expressions and conditions in a state.
//!
//! The state is read through [`Reader`], so packed and plain states share this code. Arithmetic is checked, and a
//! computation with no answer gives a [`Fault`].

use num_integer::Integer;

use super::{
    Comparison, Condition, Contents, Count, Expr, Layer, Map, Operator, State, Symbols, Table, Term, Value,
    ValueSet, Var,
};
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
    /// A layer of the state is read at a point that is no cell.
    OffTheBoard {
        layer: String,
        x: i64,
        y: i64,
    },
    OffTheList {
        list: String,
        index: i64,
        length: usize,
    },
    /// An entry of several numbers is used as one.
    LongEntry {
        list: String,
        index: i64,
    },
    /// A `min` or a `max` is taken over nothing.
    EmptyTotal,
    /// A `repeat` comes back to a state, by way of these, or of more.
    Endless(Box<[State]>),
    /// The `again` turns of a game come back to a board.
    EndlessAgain,
}

/// A state, however it is stored.
pub trait Reader {
    fn value(&self, var: Var) -> Value;

    fn symbols(&self) -> &Symbols;

    #[inline(always)]
    fn holds(&self, var: Var, values: &ValueSet) -> bool {
        values.contains(self.value(var))
    }

    fn count(&self, count: &Count) -> i64 {
        checkpoint::spend(count.cells.len());
        let cells = count.cells.iter();
        let taken = match count.filter.symbols.single() {
            Some(symbol) if count.filter.like.is_empty() && !count.filter.inverted => {
                cells.filter(|&&cell| self.value(cell) == symbol).count()
            }
            _ => cells.filter(|&&cell| count.filter.takes(cell, &|var| self.value(var))).count(),
        };
        taken as i64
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

    /// What a total with this operator comes to if it has no terms.
    pub fn identity(self) -> Option<i64> {
        match self {
            Self::Add => Some(0),
            Self::Multiply => Some(1),
            _ => None,
        }
    }

    /// The least and the greatest result for operands within these bounds. `None` if some of them may fault.
    pub fn bounds(self, left: (i64, i64), right: (i64, i64)) -> Option<(i64, i64)> {
        let is_known = left.0 == left.1 && right.0 == right.1;
        match self {
            Self::Divide | Self::Remainder if !is_known && right.0 <= 0 => None,
            Self::Remainder if !is_known => Some((0, right.1 - 1)),
            _ => {
                let mut bounds = (i64::MAX, i64::MIN);
                for (left, right) in
                    [(left.0, right.0), (left.0, right.1), (left.1, right.0), (left.1, right.1)]
                {
                    let result = self.apply(left, right).ok()?;
                    bounds = (bounds.0.min(result), bounds.1.max(result));
                }
                Some(bounds)
            }
        }
    }
}

impl Table {
    fn look_up(&self, key: Term) -> Result<Term, Fault> {
        match &self.contents {
            Contents::Rows(rows) => {
                rows.get(&key).copied().ok_or_else(|| Fault::MissingKey { table: self.name.clone(), key })
            }
            Contents::Entries(entries) => {
                let index = key.number()?;
                match self.entry(index) {
                    Some(&[number]) => Ok(Term::Number(number)),
                    Some(_) => Err(Fault::LongEntry { list: self.name.clone(), index }),
                    None => Err(Fault::OffTheList { list: self.name.clone(), index, length: entries.len() }),
                }
            }
        }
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
            Self::Total(operator, terms) => total(*operator, terms, state)?,
            Self::Lookup(table, key) => return table.look_up(key.evaluate(state)?),
            Self::Read(map, point) => return read(map, point, state),
            Self::Element(layer, point) => return element(layer, point, state),
            Self::Measure(measure) => measure.value(&|var| state.value(var)),
        };
        Ok(Term::Number(number))
    }

    pub fn evaluate_number(&self, state: &impl Reader) -> Result<i64, Fault> {
        self.evaluate(state)?.number()
    }
}

// These stand apart so that the frame of `evaluate`, which recurses down long chains of operators, stays small.

#[inline(never)]
fn total(operator: Operator, terms: &[(Condition, Expr)], state: &impl Reader) -> Result<i64, Fault> {
    let mut total = operator.identity();
    for (condition, term) in terms {
        if condition.holds(state)? {
            let term = term.evaluate_number(state)?;
            total = Some(total.map_or(Ok(term), |total| operator.apply(total, term))?);
        }
    }
    total.ok_or(Fault::EmptyTotal)
}

#[inline(never)]
fn read(map: &Map, [x, y]: &[Expr; 2], state: &impl Reader) -> Result<Term, Fault> {
    let (x, y) = (x.evaluate_number(state)?, y.evaluate_number(state)?);
    let off = || Fault::OffTheMap { map: map.name.clone(), x, y };
    Ok(map.values[map.board.cell_at((x, y)).ok_or_else(off)?])
}

#[inline(never)]
fn element(layer: &Layer, [x, y]: &[Expr; 2], state: &impl Reader) -> Result<Term, Fault> {
    let (x, y) = (x.evaluate_number(state)?, y.evaluate_number(state)?);
    let off = || Fault::OffTheBoard { layer: layer.name.clone(), x, y };
    let value = state.value(layer.variable_at((x, y)).ok_or_else(off)?);
    Ok(if layer.holds_symbols() { state.symbols().term(value) } else { Term::Number(value) })
}

impl Condition {
    /// Most conditions are tests, so those are made without a call.
    #[inline]
    pub fn holds(&self, state: &impl Reader) -> Result<bool, Fault> {
        match self {
            Self::Constant(truth) => Ok(*truth),
            Self::Holds(var, values) => Ok(state.holds(*var, values)),
            Self::Same(first, second) => Ok(state.value(*first) == state.value(*second)),
            Self::Compare(comparison, sides) => compare(*comparison, sides, state),
            Self::Not(inner) => Ok(!first_that_is(std::slice::from_ref(inner), true, state)?),
            Self::All(parts) => first_that_is(parts, false, state),
            Self::Any(parts) => first_that_is(parts, true, state),
        }
    }
}

#[inline(never)]
fn compare(comparison: Comparison, sides: &[Expr; 2], state: &impl Reader) -> Result<bool, Fault> {
    checkpoint::spend(1);
    comparison.apply(sides[0].evaluate(state)?, sides[1].evaluate(state)?)
}

/// `wanted` if some part has that truth, and otherwise its opposite. The parts after that one are not evaluated.
#[inline(never)]
fn first_that_is(parts: &[Condition], wanted: bool, state: &impl Reader) -> Result<bool, Fault> {
    checkpoint::spend(parts.len());
    for part in parts {
        // The alternatives of a pattern each begin with a test, and nearly all of them fail it.
        let truth = match part {
            Condition::All(inner) if let [Condition::Holds(var, values), rest @ ..] = &inner[..] => {
                state.holds(*var, values) && first_that_is(rest, false, state)?
            }
            Condition::Holds(var, values) => state.holds(*var, values),
            Condition::Same(first, second) => state.value(*first) == state.value(*second),
            _ => part.holds(state)?,
        };
        if truth == wanted {
            return Ok(wanted);
        }
    }
    Ok(!wanted)
}
