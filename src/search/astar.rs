//! A*: best-first by `f = g + h`.
//!
//! It finds the least cost if the heuristic never overestimates. A state is reopened when a cheaper way
//! to it turns up, so the heuristic need not be consistent.

use super::best_first::{Priority, best_first};
use super::{Ending, Halt, Observer, Run, Space, Ties};

pub fn astar<S: Space>(run: &mut Run<S, impl Observer<S::State>>, ties: Ties) -> Result<Ending, Halt> {
    best_first(run, Priority::A_STAR, ties)
}
