//! States, and the numbers that the rest of the model is written in.

use std::ops::Range;

/// A cell or a counter.
pub type Var = usize;

/// What a variable holds: a symbol's index in [`Symbols`], or a counter's number.
pub type Value = i64;

pub type Cost = u64;

/// Bytes of the rule file.
pub type Span = Range<usize>;

/// A symbol in every cell and a number in every counter. It means something only to the puzzle that
/// gave it, and to those made from that one by `with_start`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct State {
    pub(crate) values: Vec<Value>,
}

/// A stage's position in `FollowUps::stages`.
pub type StageId = usize;
