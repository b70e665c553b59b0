//! Greedy search: best-first by `h`. It is often quick, and promises nothing about the cost.

use super::best_first::{Priority, best_first};
use super::{Ending, Halt, Observer, Run, Space};

pub fn greedy<S: Space>(run: &mut Run<S, impl Observer<S::State>>) -> Result<Ending, Halt> {
    best_first(run, Priority::GREEDY)
}
