//! States, and the numbers that the rest of the model is written in.

use std::ops::Range;

/// A cell, a counter, or a changing mark in one cell.
pub type Var = usize;

/// What a variable holds: a symbol's index in [`Symbols`], a counter's number, or 1 where a mark lies and else 0.
pub type Value = i64;

pub type Cost = u64;

/// The value of an expression. A symbol that spells a number is always a `Number`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Term {
    Number(i64),
    Symbol(Value),
}

/// Bytes of the rule file.
pub type Span = Range<usize>;

/// A symbol in every cell, a number in every counter, and the marks that change. It means something only to the puzzle
/// that gave it, and to those made from that one by `with_start`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct State {
    pub(crate) values: Vec<Value>,
}

/// A stage's position in `FollowUps::stages`.
pub type StageId = usize;
