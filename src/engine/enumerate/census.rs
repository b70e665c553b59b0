//! The result of visiting every reachable state: how many there are, and how many solutions.

use crate::engine::budget::{Limit, Stats};
use crate::language::model::State;

/// How many states of the last layer are kept.
pub const MAX_FARTHEST: usize = 4;

/// The reachable states, counted. Counts are of real states, whatever symmetry was used.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Census {
    /// How many states lie at each distance from the start. Only whole layers are given.
    pub layers: Vec<u64>,
    /// How many of those states are goals.
    pub goal_states: u64,
    /// How many of them are no goal and have no move.
    pub dead_ends: u64,
    /// The number of solutions in decimal, if it was asked for and no state can recur.
    pub solutions: Option<String>,
    /// The number of solutions with the fewest moves in decimal, if it was asked for.
    pub shortest_solutions: Option<String>,
    /// Set if there may be more layers.
    pub stopped: Option<Limit>,
    /// The work done.
    pub stats: Stats,
    /// The distance of the nearest goal.
    pub(crate) fewest_moves: Option<usize>,
    /// Where the solutions end, if their number is known.
    pub(crate) endings: Option<Endings>,
    /// A few states of the last layer.
    pub(crate) farthest: Vec<State>,
}

impl Census {
    pub(crate) fn stopped(limit: Limit, stats: Stats) -> Self {
        Self { stopped: Some(limit), stats, ..Self::default() }
    }

    /// How many states are reachable, going on past goals.
    pub fn states(&self) -> u64 {
        self.layers.iter().sum()
    }

    /// The largest distance from the start, in moves.
    pub fn depth(&self) -> usize {
        self.layers.len().saturating_sub(1)
    }
}

/// The goal states in which some solution ends.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(not(feature = "fronts"), expect(dead_code, reason = "only the fronts read its fields"))]
pub struct Endings {
    pub positions: u64,
    /// The symmetries that were used, the identity among them.
    pub symmetries: usize,
    /// The positions, with all the images of one counted once.
    pub up_to_symmetry: u64,
    pub orders: Orders,
}

/// How the solutions that end in one position differ.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Orders {
    /// There is only one.
    One,
    /// They are orders of the same moves.
    Some,
    /// They are all the orders of the same moves.
    Every { moves: usize },
    /// They may make different moves.
    Unknown,
}
