//! A rule file as it was written. Every part knows its bytes, so that errors can point at it.

mod expression;
mod graph;
mod rule;

pub use expression::{Area, Expression, Form, Landmark, Place, Sum};
pub use graph::{Graph, GraphLine, HeuristicRows};
pub use rule::{Action, Directions, Heading, Loop, LoopName, Pattern, Rewrite, Rounds, Rule, Stage, Step};

use super::level::LevelText;
use crate::language::error::Problem;
use crate::language::model::{Fact, Look, Shape, Span};

/// The statements that could be read, by kind and in file order.
#[derive(Default)]
pub struct File<'s> {
    pub title: Option<&'s str>,
    pub params: Vec<Definition<'s>>,
    pub lets: Vec<Let<'s>>,
    pub board: Option<Board<'s>>,
    pub aliases: Vec<Alias<'s>>,
    pub counters: Vec<Counter<'s>>,
    pub start: Option<Position<'s>>,
    pub goals: Vec<GoalLine<'s>>,
    pub rules: Vec<Rule<'s>>,
    /// Those that run after every rule.
    pub stages: Vec<Stage<'s>>,
    pub nevers: Vec<Never<'s>>,
    pub maps: Vec<Map<'s>>,
    pub tables: Vec<Table<'s>>,
    pub heuristics: Vec<Definition<'s>>,
    pub expectations: Vec<Expectation<'s>>,
    pub looks: Vec<LookLine<'s>>,
    pub levels: Vec<LevelText>,
    /// It holds the start and the goals, if the file has one.
    pub graph: Option<Graph<'s>>,
    pub unread: Vec<Unread<'s>>,
}

/// A statement that could not be read.
pub struct Unread<'s> {
    /// The keyword that it has, or was meant to have. `//` for a would-be comment.
    pub keyword: Option<&'static str>,
    pub text: &'s str,
    pub offset: usize,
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
    pub wearers: Vec<Symbol<'s>>,
    pub look: Look,
}

/// What stands in double quotes after a rule's name or `goal`.
pub type Words<'s> = Vec<Phrase<'s>>;

pub enum Phrase<'s> {
    Text(&'s str),
    Value(Expression<'s>),
}

/// What follows the keyword `goal`.
pub struct GoalLine<'s, Target = Goal<'s>> {
    pub words: Option<Words<'s>>,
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

pub enum Position<'s> {
    Drawn(Picture<'s>),
    Filled(Filling<'s>),
}

/// `all S except S at CELLS ...`.
pub struct Filling<'s> {
    pub everywhere: Cell<'s>,
    pub exceptions: Vec<(Cell<'s>, Vec<Place<'s>>)>,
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
    pub glyph: Glyph<'s>,
    pub repeat: Option<Box<Expression<'s>>>,
    pub span: Span,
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
}

impl File<'_> {
    /// With `alias ' ' = _`, each character of a level is a cell.
    pub fn spaces_are_cells(&self) -> bool {
        let for_blank = self.aliases.iter().filter(|alias| alias.symbol.text == "_" && alias.mark.is_none());
        for_blank.flat_map(|alias| &alias.spellings).any(|spelling| spelling.text == " ")
    }
}

impl<'s> Picture<'s> {
    pub fn cells(&self) -> impl Iterator<Item = &Cell<'s>> {
        self.rows.iter().flat_map(|row| &row.cells)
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
        self.cells().into_iter().filter_map(|cell| match &cell.glyph {
            Glyph::Symbol(symbol) => Some(symbol),
            _ => None,
        })
    }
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

impl<'s> Glyph<'s> {
    /// The symbols that it names, alone or in a set.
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
            Member::Variable(_) => None,
        })
    }
}
