//! A*: best-first by `f = g + h`.
//!
//! It finds the least cost if the heuristic never overestimates. A state is reopened when a cheaper way
//! to it turns up, so the heuristic need not be consistent. With a closed set that is never reopened, it must be.

use super::best_first::{Priority, best_first};
use super::{Ending, Halt, Observer, Run, Space};

pub fn astar<S: Space>(run: &mut Run<S, impl Observer<S::State>>) -> Result<Ending, Halt> {
    best_first(run, Priority::A_STAR)
}
