//! Heuristics: what can be said of a packed state without searching from it. There are three kinds, kept apart by
//! type, because a search may rely on each for something else.
//!
//! | Kind | Promise | A search may |
//! |---|---|---|
//! | [`LowerBound`] | No goal is reached for less | Call its solution the cheapest |
//! | [`DeadEndTest`] | No goal is reached at all | Drop the state, and still call the puzzle unsolvable |
//! | [`InadmissibleHeuristic`] | None | Choose what to try first |

pub mod bounds;
pub mod dead_ends;
pub mod hungarian;
pub mod inadmissible;
pub mod lifted_distance;
mod lower_bound;
pub mod pairing;
pub mod pdb;
pub mod sorting;

pub use dead_ends::DeadEndTest;
pub use inadmissible::InadmissibleHeuristic;
pub use lower_bound::LowerBound;

use crate::engine::successors::{Faulted, PackedState};
use crate::language::model::Cost;

/// Where a search gets its `h`.
#[derive(Clone)]
pub enum Heuristic<'a, W> {
    Bound(LowerBound<'a, W>),
    Inadmissible(InadmissibleHeuristic<'a, W>),
}

impl<W: PackedState> Heuristic<'_, W> {
    pub fn name(&self) -> &str {
        match self {
            Self::Bound(bound) => bound.name,
            Self::Inadmissible(heuristic) => heuristic.name,
        }
    }

    pub fn is_zero(&self) -> bool {
        matches!(self, Self::Bound(bound) if bound.is_zero())
    }

    /// `None` if no goal can be reached.
    #[inline]
    pub fn estimate(&self, state: &W) -> Result<Option<Cost>, Faulted> {
        match self {
            Self::Bound(bound) => Ok(bound.of(state)),
            Self::Inadmissible(heuristic) => heuristic.of(state),
        }
    }
}
