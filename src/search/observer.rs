//! Watching a search step by step.

/// What became of a generated state.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fate {
    /// It joined the frontier.
    Kept,
    /// It was seen before, but this way is cheaper or shallower, so it joined the frontier again.
    Reopened,
    Seen,
    OnPath,
    OverBound,
    Pruned(Pruner),
}

/// The analysis that ruled a state out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pruner {
    Pagoda,
    /// A mirror image of it was seen.
    Symmetry,
    /// A shorter or earlier sequence of moves does the same.
    Moves,
    /// The heuristic shows that no goal can be reached from it.
    Heuristic,
}
