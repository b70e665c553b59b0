//! Expressions and places, as they were written.

use super::{Glyph, Name};
use crate::language::model::{Comparison, Direction, Operator, Span};

pub enum Place<'s> {
    Named(NamedPlace, Span),
    Area(Box<Area<'s>>),
    /// A mark or a `let`, unless it is a mistake.
    Declared(Name<'s>),
}

/// A place that has a name.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum NamedPlace {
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
    Count(Box<Glyph<'s>>, Vec<Place<'s>>),
    Sum(Box<Sum<'s>>),
    Compare(Comparison, Box<[Expression<'s>; 2]>),
    Not(Box<Expression<'s>>),
    And(Vec<Expression<'s>>),
    Or(Vec<Expression<'s>>),
}

pub struct Sum<'s> {
    pub cell: Glyph<'s>,
    pub guard: Option<Expression<'s>>,
    pub term: Expression<'s>,
}

impl<'s> Expression<'s> {
    /// The places that it counts in, outside any `sum`.
    pub fn places(&self) -> Vec<&Place<'s>> {
        let parts: Vec<&Self> = match &self.form {
            Form::Count(_, places) => return places.iter().collect(),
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
        parts.into_iter().flat_map(Self::places).collect()
    }
}

impl Place<'_> {
    pub fn span(&self) -> Span {
        match self {
            Self::Named(_, span) | Self::Declared(Name { span, .. }) => span.clone(),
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
