//! Uniform-cost search, or Dijkstra's algorithm: best-first by `g`. It finds the least cost.

use super::best_first::{Priority, best_first};
use super::{Ending, Halt, Observer, Run, Space};

pub fn ucs<S: Space>(run: &mut Run<S, impl Observer<S::State>>) -> Result<Ending, Halt> {
    best_first(run, Priority::UNIFORM_COST)
}
