//! Expressions whose names are resolved and whose types are checked, ready to be grounded at any place.

use std::cell::{OnceCell, RefCell};
use std::sync::Arc;

use foldhash::HashMap;

use crate::language::model::{
    Comparison, Condition, Expr, Layer, Map, Operator, Phrase, Places, Point, Span, Table, Term, Value,
    ValueSet,
};
use crate::language::syntax::tree::{NamedPlace, Variable};

/// A number or a symbol.
pub enum Formula {
    Constant(Term),
    /// By position among the loop names in scope.
    LoopNumber(usize),
    SymbolRef(SymbolRef),
    /// By position among the counters.
    Counter(usize),
    /// `x`, `y`, `dx` or `dy`, by position in that list.
    Coordinate(usize),
    Chain(Box<Formula>, Vec<(Operator, Formula)>),
    Abs(Box<Formula>),
    Count(Selection),
    Total(Operator, Box<Total<Formula, Expr>>),
    Lookup(Arc<Table>, Box<Formula>),
    Read(Arc<Map>, Box<[Formula; 2]>),
    Element(Arc<Layer>, Box<[Formula; 2]>),
}

pub enum Predicate {
    Compare(Comparison, Box<[Formula; 2]>),
    Not(Box<Predicate>),
    All(Vec<Predicate>),
    Any(Vec<Predicate>),
    Every(Box<Total<Predicate, Condition>>),
    Some(Box<Total<Predicate, Condition>>),
    Distinct(Selection),
    Connected(Selection),
    /// The runs are those that an entry of this list gives.
    Runs(Selection, Arc<Table>, Box<Formula>),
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
    /// By position among the loop names in scope.
    Loop(usize),
    /// Whatever is in the cell that a pattern or a total put in this slot.
    Cell(usize, Variable),
}

/// A member of a set. A range whose bounds are the same everywhere is already written out as its symbols.
pub enum Member {
    One(SymbolRef),
    Range(Box<VaryingRange>),
}

/// A range whose bounds depend on a loop or on the place.
pub struct VaryingRange {
    pub bounds: [Fixed; 2],
    /// The least number that it can ever hold.
    pub least: i64,
    /// The symbol of each number that it can ever hold, from `least` on.
    pub symbols: Vec<Value>,
}

/// The symbols that a set, a count or a total takes.
pub struct Selector {
    pub symbols: ValueSet,
    /// Members that differ from site to site.
    pub varying: Vec<Member>,
    pub negated: bool,
}

/// `SET at PLACES`.
pub struct Selection {
    pub selector: Selector,
    /// None means the whole board.
    pub places: Vec<Place>,
    /// If the places depend on `here` alone: what they came to at each point so far. A loop asks again for each of its values.
    pub grounded: Option<Box<RefCell<HashMap<Point, Places>>>>,
}

impl Selection {
    pub fn new(selector: Selector, places: Vec<Place>) -> Self {
        let can_keep = !places.is_empty() && places.iter().all(Place::depends_on_here_alone);
        Self { selector, places, grounded: can_keep.then(Box::default) }
    }
}

/// A total or a quantifier, whose body becomes `Ground`.
pub struct Total<Body, Ground> {
    pub over: Over,
    pub guard: Option<Predicate>,
    pub body: Body,
    /// Present if nothing about the move matters to it, so that all moves can share one expansion.
    /// A total inside another is never shared.
    pub shared: Option<OnceCell<Ground>>,
}

pub enum Over {
    Cells {
        selection: Selection,
        /// Whether a new `?a` remembers the cell, in the next slot.
        binds: bool,
    },
    Loops(Vec<Values>),
}

/// What one loop runs through.
pub enum Values {
    /// Without an end, up to the number of cells.
    Range(Fixed, Option<Fixed>),
    /// A number or a symbol for each of the loop's names.
    Rows(Vec<Vec<i64>>),
    /// The members of a set in their order or, with `among`, those of its symbols that are no members.
    Symbols { members: Vec<Member>, among: Option<Vec<Value>> },
}

pub enum Place {
    Named(NamedPlace),
    Area(Box<Area>),
    /// The cells where a fixed mark lies.
    Mark(Arc<Map>),
    /// The cells that have the same value as `here`.
    Region(Arc<Map>),
    /// The cells where a changing mark lies or, for a region, where it is as at `here`.
    ChangingMark {
        layer: Arc<Layer>,
        is_region: bool,
    },
    Until(NamedPlace, Selector),
    Group(Selector),
}

pub struct Area {
    /// For `x` and then `y`: the first value, and the last if it is a range.
    pub extents: [(Fixed, Option<Fixed>); 2],
}

impl Place {
    fn depends_on_here_alone(&self) -> bool {
        match self {
            Self::Named(named_place) => !matches!(named_place, NamedPlace::Matched),
            Self::Area(area) => {
                let mut ends =
                    area.extents.iter().flat_map(|(first, last)| std::iter::once(first).chain(last));
                ends.all(|end| end.formula.depends_on_here_alone())
            }
            Self::Mark(_) | Self::Region(_) => true,
            Self::ChangingMark { .. } | Self::Until(..) | Self::Group(_) => false,
        }
    }
}

impl Formula {
    /// Whether it is arithmetic on constants, `x` and `y`.
    fn depends_on_here_alone(&self) -> bool {
        match self {
            Self::Constant(_) | Self::Coordinate(0 | 1) => true,
            Self::Chain(first, rest) => {
                first.depends_on_here_alone()
                    && rest.iter().all(|(_, operand)| operand.depends_on_here_alone())
            }
            _ => false,
        }
    }
}

impl Member {
    /// All the symbols that it can stand for, unless it is a `?` name.
    pub fn possible_symbols(&self) -> Option<&[Value]> {
        match self {
            Self::One(SymbolRef::Symbol(symbol)) => Some(std::slice::from_ref(symbol)),
            Self::One(_) => None,
            Self::Range(range) => Some(&range.symbols),
        }
    }
}

impl Selector {
    pub fn new(members: Vec<Member>, negated: bool) -> Self {
        let mut symbols = Vec::new();
        let mut varying = Vec::new();
        for member in members {
            match member {
                Member::One(SymbolRef::Symbol(symbol)) => symbols.push(symbol),
                other => varying.push(other),
            }
        }
        Self { symbols: ValueSet::of(symbols), varying, negated }
    }
}
