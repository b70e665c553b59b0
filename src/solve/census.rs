//! What a visit to every reachable state found.

use crate::model::{MoveId, State};
use crate::search::{Limit, Stats};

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

/// A heuristic, held against the true cost from every reachable state.
#[derive(Clone, Debug)]
pub struct Audit {
    pub heuristic: String,
    /// `None` if it is admissible.
    pub overestimate: Option<Overestimate>,
    /// `None` if it is consistent.
    pub inconsistency: Option<Inconsistency>,
}

#[derive(Clone, Debug)]
pub struct Overestimate {
    pub state: State,
    pub estimate: i64,
    pub true_cost: u64,
}

/// A move across which the estimate falls by more than the move costs.
#[derive(Clone, Debug)]
pub struct Inconsistency {
    pub state: State,
    pub estimate: i64,
    pub by: MoveId,
    pub cost: u64,
    pub next: State,
    pub next_estimate: i64,
}
