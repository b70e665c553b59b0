//! Ground expressions and conditions: params, loops and places are gone, and only the state is read.

use std::sync::Arc;

use super::{Filter, Layer, Map, Measure, Table, Term, ValueSet, Var};
use crate::language::checkpoint;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Expr {
    Constant(Term),
    /// The symbol in a cell.
    Cell(Var),
    /// The number in any other variable: a counter, or a changing mark in one cell.
    Counter(Var),
    Count(Count),
    /// Negation is `0 - x`.
    Binary(Operator, Box<[Expr; 2]>),
    Abs(Box<Expr>),
    /// The sum, product, least or greatest of the terms whose condition holds. The others are not evaluated.
    Total(Operator, Arc<[(Condition, Expr)]>),
    Lookup(Arc<Table>, Box<Expr>),
    /// A map at `[x, y]`.
    Read(Arc<Map>, Box<[Expr; 2]>),
    /// The variable at `[x, y]`, where that point depends on the state or is off the board.
    Element(Arc<Layer>, Box<[Expr; 2]>),
    Measure(Arc<Measure>),
}

/// How many of `cells` pass the filter.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Count {
    /// Ascending, without repeats.
    pub cells: Arc<[Var]>,
    pub filter: Filter,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Min,
    Max,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Condition {
    Constant(bool),
    /// The variable holds one of these values.
    Holds(Var, ValueSet),
    /// Two cells hold the very same symbol, as a repeated `?a` asks.
    Same(Var, Var),
    Compare(Comparison, Box<[Expr; 2]>),
    Not(Box<Condition>),
    /// Left to right, stopping at the first that fails.
    All(Vec<Condition>),
    /// Left to right, stopping at the first that holds.
    Any(Vec<Condition>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Comparison {
    Equal,
    NotEqual,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
}

impl Comparison {
    /// The comparison that says the same with the sides exchanged.
    pub fn mirrored(self) -> Self {
        match self {
            Self::Equal | Self::NotEqual => self,
            Self::Less => Self::Greater,
            Self::LessOrEqual => Self::GreaterOrEqual,
            Self::Greater => Self::Less,
            Self::GreaterOrEqual => Self::LessOrEqual,
        }
    }

    /// The comparison that holds exactly when this one does not.
    pub fn negated(self) -> Self {
        match self {
            Self::Equal => Self::NotEqual,
            Self::NotEqual => Self::Equal,
            Self::Less => Self::GreaterOrEqual,
            Self::LessOrEqual => Self::Greater,
            Self::Greater => Self::LessOrEqual,
            Self::GreaterOrEqual => Self::Less,
        }
    }
}

impl Expr {
    pub fn number(number: i64) -> Self {
        Self::Constant(Term::Number(number))
    }

    pub fn as_number(&self) -> Option<i64> {
        match self {
            Self::Constant(Term::Number(number)) => Some(*number),
            _ => None,
        }
    }

    /// The constant that it adds to a counter, if that is all that it does, as in `n + 2 - 1`.
    pub fn offset_from(&self, counter: Var) -> Option<i64> {
        match self {
            Self::Counter(var) if *var == counter => Some(0),
            Self::Binary(Operator::Add, sides) => match sides[0].as_number() {
                Some(number) => sides[1].offset_from(counter)?.checked_add(number),
                None => sides[0].offset_from(counter)?.checked_add(sides[1].as_number()?),
            },
            Self::Binary(Operator::Subtract, sides) => {
                sides[0].offset_from(counter)?.checked_sub(sides[1].as_number()?)
            }
            _ => None,
        }
    }

    /// Whether it is an operation whose operands are all constants, so that it reads no variable.
    pub fn has_constant_operands(&self) -> bool {
        let is_constant = |operand: &Self| matches!(operand, Self::Constant(_));
        match self {
            Self::Binary(_, operands) | Self::Read(_, operands) => operands.iter().all(is_constant),
            Self::Abs(operand) | Self::Lookup(_, operand) => is_constant(operand),
            Self::Total(_, terms) => {
                terms.iter().all(|(condition, term)| *condition == Condition::TRUE && is_constant(term))
            }
            Self::Count(count) => count.cells.is_empty(),
            Self::Constant(_) | Self::Cell(_) | Self::Counter(_) | Self::Element(..) | Self::Measure(_) => {
                false
            }
        }
    }

    /// What a layer holds at a point. If the point is a known cell, that is just a variable.
    pub fn element(layer: &Arc<Layer>, point: [Self; 2]) -> Self {
        let known = point[0].as_number().zip(point[1].as_number());
        match known.and_then(|known| layer.variable_at(known)) {
            Some(cell) if layer.holds_symbols() => Self::Cell(cell),
            Some(var) => Self::Counter(var),
            None => Self::Element(layer.clone(), Box::new(point)),
        }
    }

    /// The same node, with `change` applied to each expression directly inside it.
    pub fn map_parts(&self, change: &mut dyn FnMut(&Expr) -> Expr) -> Self {
        checkpoint::spend(1);
        match self {
            Self::Constant(_) | Self::Cell(_) | Self::Counter(_) | Self::Count(_) | Self::Measure(_) => {
                self.clone()
            }
            Self::Binary(operator, sides) => Self::Binary(*operator, Box::new(sides.each_ref().map(change))),
            Self::Abs(inner) => Self::Abs(Box::new(change(inner))),
            Self::Total(operator, terms) => Self::Total(
                *operator,
                terms.iter().map(|(condition, term)| (condition.map_exprs(change), change(term))).collect(),
            ),
            Self::Lookup(table, key) => Self::Lookup(table.clone(), Box::new(change(key))),
            Self::Read(map, point) => Self::Read(map.clone(), Box::new(point.each_ref().map(change))),
            Self::Element(layer, point) => {
                Self::Element(layer.clone(), Box::new(point.each_ref().map(change)))
            }
        }
    }

    /// Calls `read` for every variable that the value can depend on.
    pub fn reads(&self, read: &mut dyn FnMut(Var)) {
        checkpoint::spend(1);
        match self {
            Self::Constant(_) => {}
            Self::Cell(var) | Self::Counter(var) => read(*var),
            Self::Count(count) => {
                checkpoint::spend(count.cells.len());
                for &var in count.cells.iter().chain(&count.filter.like) {
                    read(var);
                }
            }
            Self::Binary(_, parts) | Self::Read(_, parts) => parts.iter().for_each(|part| part.reads(read)),
            Self::Abs(inner) | Self::Lookup(_, inner) => inner.reads(read),
            Self::Element(layer, point) => {
                point.iter().for_each(|part| part.reads(read));
                checkpoint::spend(layer.variables().len());
                layer.variables().for_each(read);
            }
            Self::Measure(measure) => measure.reads(read),
            Self::Total(_, terms) => {
                for (condition, term) in terms.iter() {
                    condition.reads(read);
                    term.reads(read);
                }
            }
        }
    }
}

impl Condition {
    pub const TRUE: Self = Self::Constant(true);
    pub const FALSE: Self = Self::Constant(false);

    pub fn compare(comparison: Comparison, left: Expr, right: Expr) -> Self {
        Self::Compare(comparison, Box::new([left, right]))
    }

    /// The conditions that must all hold for this one to.
    pub fn conjuncts(&self) -> Vec<&Self> {
        let Self::All(parts) = self else { return vec![self] };
        let mut conjuncts = Vec::with_capacity(parts.len());
        for part in parts {
            match part {
                Self::All(_) => conjuncts.extend(part.conjuncts()),
                _ => conjuncts.push(part),
            }
        }
        conjuncts
    }

    /// The conditions of which any one makes this one true.
    pub fn disjuncts(&self) -> &[Self] {
        match self {
            Self::Any(parts) => parts,
            only => std::slice::from_ref(only),
        }
    }

    /// The same condition, with `change` applied to the sides of its comparisons.
    pub fn map_exprs(&self, change: &mut dyn FnMut(&Expr) -> Expr) -> Self {
        checkpoint::spend(1);
        match self {
            Self::Constant(_) | Self::Holds(..) | Self::Same(..) => self.clone(),
            Self::Compare(comparison, sides) => {
                Self::Compare(*comparison, Box::new(sides.each_ref().map(change)))
            }
            Self::Not(inner) => Self::Not(Box::new(inner.map_exprs(change))),
            Self::All(parts) => Self::All(parts.iter().map(|part| part.map_exprs(change)).collect()),
            Self::Any(parts) => Self::Any(parts.iter().map(|part| part.map_exprs(change)).collect()),
        }
    }

    /// Calls `read` for every variable that the truth can depend on.
    pub fn reads(&self, read: &mut dyn FnMut(Var)) {
        checkpoint::spend(1);
        match self {
            Self::Constant(_) => {}
            Self::Holds(var, _) => read(*var),
            Self::Same(first, second) => {
                read(*first);
                read(*second);
            }
            Self::Compare(_, sides) => sides.iter().for_each(|side| side.reads(read)),
            Self::Not(inner) => inner.reads(read),
            Self::All(parts) | Self::Any(parts) => parts.iter().for_each(|part| part.reads(read)),
        }
    }
}
