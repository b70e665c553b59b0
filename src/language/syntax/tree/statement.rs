//! The statements other than rules, as they were written.

use super::{Description, Expression, Name, Picture, Place, Position, Rule, Set, Symbol};
use crate::language::model::{Appearance, Fact, Shape, Span};

/// `NAME = EXPR`.
pub struct Definition<'s> {
    pub name: Name<'s>,
    pub value: Expression<'s>,
}

/// `let NAME = ...`. Its text is at least one of the three, and the spot where it is used says which is meant.
pub struct Let<'s> {
    pub name: Name<'s>,
    pub set: Option<Set<'s>>,
    pub expression: Option<Expression<'s>>,
    pub places: Option<Vec<Place<'s>>>,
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
    pub mark: Option<Name<'s>>,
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

/// It has at least one entry, and each entry has at least one number.
pub struct List<'s> {
    pub name: Name<'s>,
    pub entries: Vec<Vec<i64>>,
}

/// It has at least one row, and all its rows have one length.
pub struct Table<'s> {
    pub name: Name<'s>,
    pub rows: Vec<Vec<Symbol<'s>>>,
}

pub struct Expectation<'s> {
    pub fact: Fact,
    pub digits: Option<&'s str>,
    pub level: Option<(i64, Span)>,
    pub settings: Vec<(Name<'s>, i64)>,
    pub span: Span,
}

pub struct LookLine<'s> {
    /// Symbols, and the names of marks.
    pub subjects: Vec<Symbol<'s>>,
    pub look: Appearance,
}

/// What follows the keyword `goal`.
pub struct GoalLine<'s, Target = Goal<'s>> {
    pub words: Option<Description<'s>>,
    pub target: Target,
}

pub enum Goal<'s> {
    Position(Position<'s>),
    Sorted(Span),
    When(Expression<'s>),
    /// A rule with only a left side.
    Pattern(Box<Rule<'s>>),
}

pub enum Never<'s> {
    When(Expression<'s>),
    Pattern(Box<Rule<'s>>),
}

impl GoalLine<'_> {
    pub fn span(&self) -> Span {
        self.target.span()
    }
}

impl Goal<'_> {
    pub fn span(&self) -> Span {
        match self {
            Self::Position(position) => position.span(),
            Self::Pattern(pattern) => pattern.span.clone(),
            Self::Sorted(span) | Self::When(Expression { span, .. }) => span.clone(),
        }
    }
}

impl Never<'_> {
    pub fn span(&self) -> Span {
        match self {
            Self::When(condition) => condition.span.clone(),
            Self::Pattern(pattern) => pattern.span.clone(),
        }
    }
}
