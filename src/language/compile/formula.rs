//! Expressions whose names are resolved and whose types are checked, ready to be grounded at any place.

use std::cell::OnceCell;
use std::sync::Arc;

use crate::language::model::{Comparison, Expr, Map, Operator, Phrase, Span, Table, Term, Value, ValueSet};
use crate::language::syntax::tree::{NamedPlace, Variable};

/// A number or a symbol.
pub enum Formula {
    Constant(Term),
    /// By position among the rule's loop names.
    LoopNumber(usize),
    SymbolRef(SymbolRef),
    /// By position among the counters.
    Counter(usize),
    /// `x`, `y`, `dx` or `dy`, by position in that list.
    Coordinate(usize),
    Chain(Box<Formula>, Vec<(Operator, Formula)>),
    Abs(Box<Formula>),
    /// No regions means the whole board.
    Count(Selector, Vec<Region>),
    Sum(Box<Sum>),
    Lookup(Arc<Table>, Box<Formula>),
    Read(Arc<Map>, Box<[Formula; 2]>),
}

pub enum Predicate {
    Compare(Comparison, Box<[Formula; 2]>),
    Not(Box<Predicate>),
    All(Vec<Predicate>),
    Any(Vec<Predicate>),
}

/// A formula that does not read the state, so that its number is known before the search.
pub struct Fixed {
    pub formula: Formula,
    pub span: Span,
}

/// The words of a rule or a goal.
pub struct DescriptionTemplate {
    pub phrases: Arc<[Phrase]>,
    pub values: Vec<Formula>,
}

/// One symbol, however it was named.
#[derive(PartialEq, Eq, Hash)]
pub enum SymbolRef {
    Symbol(Value),
    /// By position among the rule's loop names.
    Loop(usize),
    /// Whatever is in the cell that a pattern or a `sum` put in this slot.
    Cell(usize, Variable),
}

/// The symbols that a set, a count or a `sum` takes.
pub struct Selector {
    pub symbols: ValueSet,
    /// Members that are `?` names.
    pub named: Vec<SymbolRef>,
    pub negated: bool,
}

pub struct Sum {
    pub selector: Selector,
    /// Where a new `?a` remembers the cell.
    pub slot: Option<usize>,
    pub guard: Option<Predicate>,
    pub term: Formula,
    /// Present if nothing about the move matters to it, so that all moves can share one expansion.
    /// A sum inside another is never shared.
    pub shared: Option<OnceCell<Expr>>,
}

pub enum Region {
    Named(NamedPlace),
    Area(Box<Area>),
    /// The cells where this is not 0.
    Mark(Arc<Map>),
}

pub struct Area {
    /// For `x` and then `y`: the first value, and the last if it is a range.
    pub extents: [(Fixed, Option<Fixed>); 2],
}
