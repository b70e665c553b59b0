//! What checking a proof gives: the reason why it fails, or the facts about the goals that make it hold.

use std::collections::BTreeSet;

use crate::language::model::Point;

/// What is wrong with a proof.
#[derive(Debug, thiserror::Error)]
pub enum ProofError {
    #[error("the proof names the cell ({}, {}), which this board does not have", .0.0, .0.1)]
    NoSuchCell(Point),
    #[error("the proof names the symbol {0:?}, which this puzzle does not have")]
    NoSuchSymbol(String),
    #[error("the proof names the counter {0:?}, which this puzzle does not have")]
    NoSuchCounter(String),
    #[error("a weight or a modulus in the proof is out of range")]
    OutOfRange,
    #[error("the proof says that the sum is {claimed} at the start, but it is {actual}")]
    WrongStart { claimed: i64, actual: i128 },
    #[error("the move `{0}` can change a sum that the proof says never changes")]
    Changes(String),
    #[error("the move `{0}` can raise the sum that the proof says never rises")]
    Raises(String),
    #[error("{0} may come to hold something that the proof does not list")]
    Unlisted(String),
    #[error("the proof needs different symbols in all its cells, with the marker among them")]
    NotDistinct,
    #[error("the move `{0}` does more than rearrange the symbols in the proof's cells")]
    NotARearrangement(String),
    #[error("the move `{0}` can change the parity")]
    ChangesParity(String),
    #[error("the proof lists a cell twice, or too many cells")]
    NotABase,
    #[error("the move `{0}` is not one fixed permutation of the proof's cells")]
    NotAPermutation(String),
    #[error("the proof does not rule out every goal")]
    GoalRemains,
}

/// What the checker found out about the goals, which the proof's description quotes.
#[derive(Default)]
pub struct GoalFacts {
    /// The totals that a lone invariant can have in a goal, or the least total of a pagoda.
    pub totals: BTreeSet<i128>,
    /// For a parity proof, each rearrangement of the start that is a goal.
    pub permutations: Vec<GoalPermutation>,
    /// For a proof by the group, numbers whose product is its order.
    #[cfg_attr(not(feature = "fronts"), expect(dead_code, reason = "only the fronts describe a proof"))]
    pub orbit_sizes: Vec<usize>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct GoalPermutation {
    /// The fewest swaps that make it from the start.
    pub swaps: usize,
    /// Whether the marker ends on the other colour.
    pub crosses: bool,
}
