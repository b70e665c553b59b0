//! The text that an author gives to a rule or a goal, split into fixed phrases and expressions.

use std::sync::Arc;

use super::Expr;

/// What stands in quotes after a rule's name or `goal`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Description {
    /// Shared by all the moves of a rule.
    pub phrases: Arc<[Phrase]>,
    pub values: Box<[Expr]>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Phrase {
    Text(String),
    Direction,
    /// By position in [`Description::values`].
    Value(usize),
    /// The label that a `look` gives to that value's symbol, or else the symbol.
    Label(usize),
}
