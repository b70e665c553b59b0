//! Counting the work done for one answer, which may take several searches.
//!
//! A search reports to the meter, and checks it now and then. The check fails when a limit is met, or when
//! the search has used up its turn in a portfolio. Turns are measured in generated states and not in time, so
//! they are the same on every run.

use super::Halt;
use crate::engine::budget::{Budget, Iteration, Limit, Stats};
use crate::language::model::Cost;

/// Time, counted in steps so that it is the same on every run. A unit is roughly a nanosecond.
pub type Work = u64;

#[derive(Debug)]
pub struct Meter {
    pub budget: Budget,
    pub stats: Stats,
    /// The iterations of the current search.
    pub iterations: Vec<Iteration>,
    /// The least `f` that the current search has not yet ruled out, or the least depth if it ignores costs.
    pub bound: Cost,
    /// No solution that costs more lies within the depth limit.
    pub ceiling: Cost,
    /// The current search yields once this many states have been generated in all.
    pub yield_at: u64,
    next_check: u64,
    /// How often [`Self::check_now_and_then`] has been called.
    calls: u64,
}

impl Meter {
    pub fn new(budget: Budget) -> Self {
        Self {
            budget,
            stats: Stats::default(),
            iterations: Vec::new(),
            bound: 0,
            ceiling: Cost::MAX,
            yield_at: u64::MAX,
            next_check: 0,
            calls: 0,
        }
    }

    /// Lets the current search generate so many more states.
    pub fn allow(&mut self, states: u64) {
        self.yield_at = self.stats.generated.saturating_add(states);
        self.next_check = self.next_check.min(self.yield_at);
    }

    /// Prepares for a new search that may generate so many states.
    pub fn restart(&mut self, states: u64) {
        self.allow(states);
        self.iterations.clear();
        self.bound = 0;
    }

    /// Forgets all the work that was done.
    pub fn forget(&mut self) {
        *self = Self { ceiling: self.ceiling, ..Self::new(self.budget.clone()) };
    }

    /// Publishes the counters, and fails if the search must stop.
    pub fn check(&mut self) -> Result<(), Halt> {
        self.budget.control.publish(&self.stats);
        self.budget.check()?;
        if self.stats.generated >= self.yield_at { Err(Halt::Yielded) } else { Ok(()) }
    }

    /// Checks once for so many generated states.
    #[inline]
    pub fn check_every(&mut self, states: u64) -> Result<(), Halt> {
        if self.stats.generated < self.next_check {
            return Ok(());
        }
        self.next_check = (self.stats.generated + states).min(self.yield_at);
        self.check()
    }

    /// For a search whose steps may be tiny or large, and may generate nothing.
    pub fn check_now_and_then(&mut self) -> Result<(), Halt> {
        self.calls += 1;
        if self.calls.is_multiple_of(256) { self.check() } else { self.check_every(256) }
    }

    /// Notes that no solution costs less, and fails if none is left within the depth limit.
    pub fn raise_bound(&mut self, bound: Cost) -> Result<(), Limit> {
        self.bound = self.bound.max(bound);
        if self.bound > self.ceiling { Err(Limit::Depth) } else { Ok(()) }
    }

    /// Adds the work of one thread.
    pub fn add(&mut self, work: Stats) -> Result<(), Limit> {
        let max_states = self.budget.limits.max_states.unwrap_or(u64::MAX);
        let visited = self.stats.visited + work.visited;
        self.stats.generated += work.generated;
        self.stats.visited = visited.min(max_states);
        self.stats.expanded += work.expanded;
        self.stats.max_depth = self.stats.max_depth.max(work.max_depth);
        if visited > max_states { Err(Limit::States) } else { Ok(()) }
    }

    pub fn open_iteration(&mut self, bound: Cost) {
        self.iterations.push(Iteration { bound, generated: 0, visited: 0, expanded: 0 });
    }

    /// Adds the work of one thread, to the last iteration too.
    pub fn add_to_iteration(&mut self, work: Stats) -> Result<(), Limit> {
        let before = self.stats;
        let added = self.add(work);
        self.credit_iteration(before);
        added
    }

    /// Counts the work done since `before` toward the last iteration.
    pub fn credit_iteration(&mut self, before: Stats) {
        if let Some(iteration) = self.iterations.last_mut() {
            iteration.generated += self.stats.generated - before.generated;
            iteration.visited += self.stats.visited - before.visited;
            iteration.expanded += self.stats.expanded - before.expanded;
        }
    }
}
