//! A file with `graph`, in which starts, goals and heuristics name nodes.

use super::{GoalLine, Name, Symbol};
use crate::language::model::{Decimal, Span};

#[derive(Default)]
pub struct Graph<'s> {
    /// Of the keyword.
    pub span: Span,
    pub lines: Vec<GraphLine<'s>>,
    pub start: Option<Symbol<'s>>,
    pub goals: Vec<GoalLine<'s, Symbol<'s>>>,
    pub heuristics: Vec<HeuristicRows<'s>>,
}

pub struct GraphLine<'s> {
    pub from: Symbol<'s>,
    /// `None` for a node that stands alone.
    pub to: Option<Symbol<'s>>,
    pub is_two_way: bool,
    pub cost: Amount,
    pub span: Span,
}

pub struct HeuristicRows<'s> {
    pub name: Name<'s>,
    pub rows: Vec<(Symbol<'s>, Amount)>,
}

/// A cost or an estimate.
pub struct Amount {
    pub value: Decimal,
    /// The whole line, for a cost that is left out.
    pub span: Span,
}
