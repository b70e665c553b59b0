//! Expressions, places, sets and loops, as they were written. Each of them can hold the others.

use super::{Name, Symbol, Variable};
use crate::language::model::{Comparison, Direction, Operator, Span};

pub enum Place<'s> {
    Named(NamedPlace, Span),
    Area(Box<Area<'s>>),
    /// A mark or a `let`, unless it is a mistake.
    Declared(Name<'s>),
    /// `region(MAP)`.
    Region(Name<'s>, Span),
    /// `group(SET)`.
    Group(Box<Glyph<'s>>, Span),
    /// Rays, each up to the first cell that matches.
    Until(Box<Place<'s>>, Box<Glyph<'s>>, Span),
}

/// A place that has a name.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum NamedPlace {
    Here,
    Matched,
    Step(Direction),
    Ray(Direction),
    Neighbours,
    /// `neighbours*`.
    NeighbourRays,
    /// `diagonals*`.
    DiagonalRays,
    Row,
    Column,
    Diagonals,
}

/// A cell or a rectangle.
pub struct Area<'s> {
    /// For `x` and then `y`: the first value, and the last if it is a range.
    pub extents: [(Expression<'s>, Option<Expression<'s>>); 2],
    pub span: Span,
}

/// A number or a condition. Chains are flat, so the tree is only as deep as its brackets.
pub struct Expression<'s> {
    pub form: Form<'s>,
    pub span: Span,
}

pub enum Form<'s> {
    Number(i64),
    Name(&'s str),
    Variable(char),
    Symbol(&'s str),
    Negative(Box<Expression<'s>>),
    Arithmetic(Box<Expression<'s>>, Vec<(Operator, Expression<'s>)>),
    Call(Name<'s>, Vec<Expression<'s>>),
    /// No places means the whole board.
    Count(Box<Glyph<'s>>, Vec<Place<'s>>),
    /// `distinct`, `connected` or `runs`.
    Global(Name<'s>, Box<Glyph<'s>>, Vec<Place<'s>>),
    Total(Box<Total<'s>>),
    Compare(Comparison, Box<[Expression<'s>; 2]>),
    Not(Box<Expression<'s>>),
    And(Vec<Expression<'s>>),
    Or(Vec<Expression<'s>>),
}

/// `sum`, `product`, `min`, `max`, `every` or `some`, with a body.
pub struct Total<'s> {
    pub word: Name<'s>,
    pub over: Over<'s>,
    pub guard: Option<Expression<'s>>,
    pub body: Expression<'s>,
}

pub enum Over<'s> {
    /// No places means the whole board.
    Cells(Glyph<'s>, Vec<Place<'s>>),
    Loops(Vec<Loop<'s>>),
}

pub enum Loop<'s> {
    Range(Name<'s>, Expression<'s>, Option<Expression<'s>>),
    List(Variable, Set<'s>),
    Rows(Vec<LoopName<'s>>, Name<'s>),
}

pub enum LoopName<'s> {
    Number(Name<'s>),
    Symbol(Variable),
}

impl<'s> Expression<'s> {
    /// The places that it counts in, outside any total.
    pub fn places(&self) -> Vec<&Place<'s>> {
        let parts: Vec<&Self> = match &self.form {
            Form::Count(_, places) | Form::Global(_, _, places) => return places.iter().collect(),
            Form::Negative(inner) | Form::Not(inner) => vec![inner],
            Form::Arithmetic(first, rest) => {
                std::iter::once(&**first).chain(rest.iter().map(|(_, operand)| operand)).collect()
            }
            Form::Compare(_, sides) => sides.iter().collect(),
            Form::Call(_, parts) | Form::And(parts) | Form::Or(parts) => parts.iter().collect(),
            Form::Number(_) | Form::Name(_) | Form::Variable(_) | Form::Symbol(_) | Form::Total(_) => {
                Vec::new()
            }
        };
        parts.into_iter().flat_map(Self::places).collect()
    }
}

impl Place<'_> {
    pub fn span(&self) -> Span {
        match self {
            Self::Named(_, span)
            | Self::Declared(Name { span, .. })
            | Self::Region(_, span)
            | Self::Group(_, span)
            | Self::Until(_, _, span) => span.clone(),
            Self::Area(area) => area.span.clone(),
        }
    }
}

/// What stands in double quotes after a rule's name or `goal`.
pub type Description<'s> = Vec<Phrase<'s>>;

pub enum Phrase<'s> {
    Text(&'s str),
    Value(Expression<'s>),
}

/// Pictures hold only `Symbol`, `Any` and `Gap`.
pub enum Glyph<'s> {
    Symbol(Symbol<'s>),
    Any,
    Gap,
    Edge,
    Variable(Variable),
    Set(Set<'s>),
}

pub struct Set<'s> {
    pub negated: bool,
    pub members: Vec<Member<'s>>,
    pub span: Span,
}

pub enum Member<'s> {
    Symbol(Symbol<'s>),
    Variable(Variable),
    /// The numbers from the first bound to the last.
    Range(Box<[Expression<'s>; 2]>),
}

impl<'s> Glyph<'s> {
    /// The symbols that it names, alone or in a set, but for those of ranges.
    pub fn symbols(&self) -> Vec<&Symbol<'s>> {
        match self {
            Self::Symbol(symbol) => vec![symbol],
            Self::Set(set) => set.symbols().collect(),
            _ => Vec::new(),
        }
    }
}

impl<'s> Set<'s> {
    pub fn symbols(&self) -> impl Iterator<Item = &Symbol<'s>> {
        self.members.iter().filter_map(|member| match member {
            Member::Symbol(symbol) => Some(symbol),
            Member::Variable(_) | Member::Range(_) => None,
        })
    }
}
