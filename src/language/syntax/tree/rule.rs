//! Rules and follow-ups, as they were written.

use super::{Cell, Description, Expression, Glyph, Loop, Member, Name, Picture, Place};
use crate::language::model::{Direction, Span};

/// Also a step, or the pattern of a goal or a `never`. Their name is empty, and lies on their first word.
pub struct Rule<'s> {
    pub name: Name<'s>,
    pub words: Option<Description<'s>>,
    pub directions: Option<Directions>,
    pub loops: Vec<Loop<'s>>,
    pub rewrite: Option<Rewrite<'s>>,
    pub guard: Option<Expression<'s>>,
    pub actions: Vec<(Action<'s>, Span)>,
    pub cost: Option<Expression<'s>>,
    pub stages: Vec<Stage<'s>>,
    pub span: Span,
}

/// `then repeat STEP else STEP`.
pub struct Stage<'s> {
    pub rounds: Rounds<'s>,
    pub steps: Vec<Step<'s>>,
    pub span: Span,
}

pub enum Rounds<'s> {
    One,
    AtMost(Expression<'s>),
    UntilSettled,
}

pub struct Step<'s> {
    pub is_all: bool,
    pub rule: Rule<'s>,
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
    /// In a step, the way that the move points.
    Ahead,
    Back,
}

pub struct Rewrite<'s> {
    pub left: Pattern<'s>,
    pub right: Option<Pattern<'s>>,
    /// Whether each word is a cell, rather than each character.
    pub spaced: bool,
    /// In a rule with no right side, cells that look like an arrow.
    pub false_arrow: Option<Name<'s>>,
    /// Failing those, cells such as `>`, which are an arrow only if the rule makes no sense otherwise.
    pub possible_arrow: Option<Name<'s>>,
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
    /// The piece's symbols, and the number of steps.
    Slide(Glyph<'s>, Option<Expression<'s>>),
    Nothing,
}

impl<'s> Pattern<'s> {
    pub fn cells(&self) -> impl Iterator<Item = &Cell<'s>> {
        self.parts.iter().flat_map(Picture::cells)
    }
}

impl<'s> Rule<'s> {
    /// Whether it has a right side or an action, short of its stages.
    pub fn has_change(&self) -> bool {
        self.rewrite.as_ref().is_some_and(|rewrite| rewrite.right.is_some())
            || self.actions.iter().any(|(action, _)| !matches!(action, Action::Nothing))
    }

    /// The piece, the number of steps and the text of its `slide`.
    pub fn slide(&self) -> Option<(&Glyph<'s>, Option<&Expression<'s>>, &Span)> {
        self.actions.iter().find_map(|(action, span)| match action {
            Action::Slide(piece, times) => Some((piece, times.as_ref(), span)),
            _ => None,
        })
    }
}
