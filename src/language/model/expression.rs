//! Ground expressions and conditions: params, loops and places are gone, and only the state is read.

use std::collections::BTreeMap;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use super::{Board, Value, ValueSet, Var};
use crate::language::checkpoint;

/// The value of an expression. A symbol that spells a number is always a `Number`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Term {
    Number(i64),
    Symbol(Value),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Expr {
    Constant(Term),
    /// The symbol in a cell.
    Cell(Var),
    Counter(Var),
    Count(Count),
    /// Negation is `0 - x`.
    Binary(Operator, Box<[Expr; 2]>),
    Abs(Box<Expr>),
    /// The total of the terms whose condition holds. The others are not evaluated.
    Sum(Arc<[(Condition, Expr)]>),
    Lookup(Arc<Table>, Box<Expr>),
    /// A map at `[x, y]`.
    Read(Arc<Map>, Box<[Expr; 2]>),
}

/// How many of `cells` hold one of `symbols`, or the same symbol as one of the cells `like`.
/// With `inverted`, how many do not.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Count {
    /// Ascending, without repeats.
    pub cells: Arc<[Var]>,
    pub symbols: ValueSet,
    pub like: Vec<Var>,
    pub inverted: bool,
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

/// A two-column table, used as a function.
#[derive(Debug)]
pub struct Table {
    pub name: String,
    pub rows: BTreeMap<Term, Term>,
}

/// Fixed values under the board, one for each cell of `board`.
#[derive(Debug)]
pub struct Map {
    pub name: String,
    pub board: Board,
    pub values: Vec<Term>,
}

// Names are unique within a file, and comparing the contents would cost their size for each move.
macro_rules! known_by_name {
    ($($type:ty),*) => {$(
        impl PartialEq for $type {
            fn eq(&self, other: &Self) -> bool {
                self.name == other.name
            }
        }
        impl Eq for $type {}
        impl Hash for $type {
            fn hash<H: Hasher>(&self, hasher: &mut H) {
                self.name.hash(hasher);
            }
        }
    )*};
}
known_by_name!(Table, Map);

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

    /// The same node, with `change` applied to each expression directly inside it.
    pub fn map_parts(&self, change: &mut dyn FnMut(&Expr) -> Expr) -> Self {
        checkpoint::spend(1);
        match self {
            Self::Constant(_) | Self::Cell(_) | Self::Counter(_) | Self::Count(_) => self.clone(),
            Self::Binary(operator, sides) => Self::Binary(*operator, Box::new(sides.each_ref().map(change))),
            Self::Abs(inner) => Self::Abs(Box::new(change(inner))),
            Self::Sum(terms) => Self::Sum(
                terms.iter().map(|(condition, term)| (condition.map_exprs(change), change(term))).collect(),
            ),
            Self::Lookup(table, key) => Self::Lookup(table.clone(), Box::new(change(key))),
            Self::Read(map, point) => Self::Read(map.clone(), Box::new(point.each_ref().map(change))),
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
                for &var in count.cells.iter().chain(&count.like) {
                    read(var);
                }
            }
            Self::Binary(_, parts) | Self::Read(_, parts) => parts.iter().for_each(|part| part.reads(read)),
            Self::Abs(inner) | Self::Lookup(_, inner) => inner.reads(read),
            Self::Sum(terms) => {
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

    /// The conditions that must all hold for this one to.
    pub fn conjuncts(&self) -> Vec<&Self> {
        match self {
            Self::All(parts) => parts.iter().flat_map(Self::conjuncts).collect(),
            only => vec![only],
        }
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
