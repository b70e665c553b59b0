//! A rule file as it was written. Every part knows its bytes, so that errors can point at it.

use crate::error::Problem;
use crate::model::{Comparison, Direction, Fact, Operator, Shape, Span};

/// The statements that could be read, by kind and in file order.
#[derive(Default)]
pub struct File<'s> {
    pub title: Option<&'s str>,
    pub params: Vec<Definition<'s>>,
    pub board: Option<Board<'s>>,
    pub aliases: Vec<Alias<'s>>,
    pub counters: Vec<Counter<'s>>,
    pub start: Option<Position<'s>>,
    pub goals: Vec<Goal<'s>>,
    pub rules: Vec<Rule<'s>>,
    pub nevers: Vec<Expression<'s>>,
    pub maps: Vec<Map<'s>>,
    pub tables: Vec<Table<'s>>,
    pub heuristics: Vec<Definition<'s>>,
    pub expectations: Vec<Expectation<'s>>,
    pub unread: Vec<Unread<'s>>,
}

/// A statement that could not be read.
pub struct Unread<'s> {
    /// The keyword that it has, or was meant to have. `//` for a would-be comment.
    pub keyword: Option<&'static str>,
    pub text: &'s str,
    pub problem: Problem,
}

#[derive(Clone)]
pub struct Name<'s> {
    pub text: &'s str,
    pub span: Span,
}

#[derive(Clone)]
pub struct Symbol<'s> {
    /// Without its quotes.
    pub text: &'s str,
    pub quoted: bool,
    pub span: Span,
}

/// `?a`.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Variable {
    pub letter: char,
    pub span: Span,
}

/// `NAME = EXPR`.
pub struct Definition<'s> {
    pub name: Name<'s>,
    pub value: Expression<'s>,
}

pub struct Board<'s> {
    pub shape: Shape,
    /// Empty, or as many as the shape takes.
    pub size: Vec<Expression<'s>>,
    pub span: Span,
}

pub struct Alias<'s> {
    pub spellings: Vec<Symbol<'s>>,
    pub symbol: Symbol<'s>,
}

pub struct Counter<'s> {
    pub name: Name<'s>,
    pub low: Expression<'s>,
    pub high: Expression<'s>,
    pub first: Expression<'s>,
}

pub struct Map<'s> {
    pub name: Name<'s>,
    pub picture: Picture<'s>,
}

/// It has at least one row, and all its rows have one length.
pub struct Table<'s> {
    pub name: Name<'s>,
    pub rows: Vec<Vec<Symbol<'s>>>,
}

pub struct Expectation<'s> {
    pub fact: Fact,
    pub digits: Option<&'s str>,
    pub settings: Vec<(Name<'s>, i64)>,
    pub span: Span,
}

pub enum Goal<'s> {
    Position(Position<'s>),
    Sorted(Span),
    When(Expression<'s>),
}

pub enum Position<'s> {
    Drawn(Picture<'s>),
    Filled(Filling<'s>),
}

/// `all S except S at CELLS ...`.
pub struct Filling<'s> {
    pub everywhere: Cell<'s>,
    pub exceptions: Vec<(Cell<'s>, Vec<Area<'s>>)>,
    pub span: Span,
}

/// A picture, or one `&` part of a pattern.
pub struct Picture<'s> {
    pub rows: Vec<Row<'s>>,
    /// It ends with a `/`, so its rows are just as drawn.
    pub is_closed: bool,
    pub span: Span,
}

pub struct Row<'s> {
    pub cells: Vec<Cell<'s>>,
    pub span: Span,
}

pub struct Cell<'s> {
    pub mark: Mark<'s>,
    pub repeat: Option<Box<Expression<'s>>>,
    pub span: Span,
}

/// Pictures hold only `Symbol`, `Any` and `Gap`.
pub enum Mark<'s> {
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
}

pub struct Rule<'s> {
    pub name: Name<'s>,
    pub directions: Option<Directions>,
    pub loops: Vec<Loop<'s>>,
    pub rewrite: Option<Rewrite<'s>>,
    pub guard: Option<Expression<'s>>,
    pub actions: Vec<(Action<'s>, Span)>,
    pub cost: Option<Expression<'s>>,
    pub span: Span,
}

pub struct Directions {
    pub headings: Vec<(Heading, Span)>,
    pub mirrored: bool,
    pub span: Span,
}

#[derive(Clone, Copy)]
pub enum Heading {
    One(Direction),
    Any,
    Diagonals,
}

pub enum Loop<'s> {
    Range(Name<'s>, Expression<'s>, Option<Expression<'s>>),
    List(Variable, Vec<Symbol<'s>>),
    Rows(Vec<LoopName<'s>>, Name<'s>),
}

pub enum LoopName<'s> {
    Number(Name<'s>),
    Symbol(Variable),
}

pub struct Rewrite<'s> {
    pub left: Pattern<'s>,
    pub right: Option<Pattern<'s>>,
    /// Whether each word is a cell, rather than each character.
    pub spaced: bool,
    /// In a rule with no right side, cells that look like an arrow.
    pub false_arrow: Option<Name<'s>>,
}

pub struct Pattern<'s> {
    pub parts: Vec<Picture<'s>>,
    pub span: Span,
}

pub enum Action<'s> {
    Assign(Name<'s>, Expression<'s>),
    Cycle(Vec<Member<'s>>, Vec<Place<'s>>),
    Reverse,
    Rotate(Expression<'s>),
    Permute(Vec<Vec<Expression<'s>>>, Option<Expression<'s>>),
}

pub enum Place<'s> {
    Named(Landmark, Span),
    Area(Box<Area<'s>>),
}

/// A place that has a name.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Landmark {
    Here,
    Matched,
    Step(Direction),
    Ray(Direction),
    Neighbours,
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
    Count(Box<Mark<'s>>, Vec<Place<'s>>),
    Sum(Box<Sum<'s>>),
    Compare(Comparison, Box<[Expression<'s>; 2]>),
    Not(Box<Expression<'s>>),
    And(Vec<Expression<'s>>),
    Or(Vec<Expression<'s>>),
}

pub struct Sum<'s> {
    pub cell: Mark<'s>,
    pub guard: Option<Expression<'s>>,
    pub term: Expression<'s>,
}

impl<'s> Picture<'s> {
    pub fn cells(&self) -> impl Iterator<Item = &Cell<'s>> {
        self.rows.iter().flat_map(|row| &row.cells)
    }
}

impl<'s> Pattern<'s> {
    pub fn cells(&self) -> impl Iterator<Item = &Cell<'s>> {
        self.parts.iter().flat_map(Picture::cells)
    }
}

impl<'s> Position<'s> {
    pub fn span(&self) -> Span {
        match self {
            Self::Drawn(Picture { span, .. }) | Self::Filled(Filling { span, .. }) => span.clone(),
        }
    }

    /// Every cell as written, even one that is repeated zero times.
    pub fn cells(&self) -> Vec<&Cell<'s>> {
        match self {
            Self::Drawn(picture) => picture.cells().collect(),
            Self::Filled(filling) => {
                let exceptions = filling.exceptions.iter().map(|(cell, _)| cell);
                std::iter::once(&filling.everywhere).chain(exceptions).collect()
            }
        }
    }

    pub fn symbols(&self) -> impl Iterator<Item = &Symbol<'s>> {
        self.cells().into_iter().filter_map(|cell| match &cell.mark {
            Mark::Symbol(symbol) => Some(symbol),
            _ => None,
        })
    }
}

impl<'s> Expression<'s> {
    /// The cells and rectangles that it counts in, outside any `sum`.
    pub fn areas(&self) -> Vec<&Area<'s>> {
        let parts: Vec<&Self> = match &self.form {
            Form::Count(_, places) => {
                let areas = places.iter().filter_map(|place| match place {
                    Place::Area(area) => Some(&**area),
                    Place::Named(..) => None,
                });
                return areas.collect();
            }
            Form::Negative(inner) | Form::Not(inner) => vec![inner],
            Form::Arithmetic(first, rest) => {
                std::iter::once(&**first).chain(rest.iter().map(|(_, operand)| operand)).collect()
            }
            Form::Compare(_, sides) => sides.iter().collect(),
            Form::Call(_, parts) | Form::And(parts) | Form::Or(parts) => parts.iter().collect(),
            Form::Number(_) | Form::Name(_) | Form::Variable(_) | Form::Symbol(_) | Form::Sum(_) => {
                Vec::new()
            }
        };
        parts.into_iter().flat_map(Self::areas).collect()
    }
}

impl Goal<'_> {
    pub fn span(&self) -> Span {
        match self {
            Self::Position(position) => position.span(),
            Self::Sorted(span) | Self::When(Expression { span, .. }) => span.clone(),
        }
    }
}
