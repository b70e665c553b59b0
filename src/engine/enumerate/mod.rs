//! Visiting every reachable state: to count states and solutions, and to hold a heuristic against the truth.

#[cfg(any(feature = "fronts", test))]
mod audit;
mod count;
mod explore;
mod goals;
mod sharded_set;
#[cfg(test)]
mod tests;

#[cfg(any(feature = "fronts", test))]
pub use audit::{Audit, audit};
pub use count::Endings;
#[cfg(any(feature = "fronts", test))]
pub use count::Orders;
pub use goals::count_goal_states;

use crate::engine::budget::{Limit, Stats};
use crate::engine::solver::spaces::Reduction;
use crate::engine::solver::{EarlyExit, Request, SolveError};
use crate::engine::successors::Wide;
use crate::language::model::State;

pub fn take_census(request: &Request) -> Result<Census, SolveError> {
    let mut census = Census::default();
    let finished = request.within_budget(|| fill_in(request, &mut census));
    census.stopped = finished.err().map(|exit| request.account_for(exit)).transpose()?;
    census.stats.seconds = request.facts.budget.elapsed().as_secs_f64();
    Ok(census)
}

fn fill_in(request: &Request, census: &mut Census) -> Result<(), EarlyExit> {
    // A mirror is the same for every size of state.
    explore::explore(request, Reduction::<Wide>::for_census(request).mirror(), census)?;
    if request.options.count_solutions {
        count::count_solutions(request, census)?;
    }
    Ok(())
}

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
