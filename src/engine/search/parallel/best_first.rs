//! A*, uniform-cost and greedy search on all cores, by rounds of hash-distributed A*.
//!
//! Only states of the least priority are ever taken, as in the textbook. The heuristic can be replaced
//! between rounds, when better tables have been built.

use std::hash::Hash;

use super::hash_distributed::{DynSpace, HashDistributedSearch};
use super::{Resumable, Threads};
use crate::engine::search::{Ending, Guarantee, Halt, Meter, Priority, Storable, Ties};

pub struct BestFirst<'a, State> {
    space: Box<DynSpace<'a, State>>,
    search: HashDistributedSearch<State>,
    priority: Priority,
}

impl<'a, State: Storable + Eq + Hash + Send + Sync> BestFirst<'a, State> {
    pub fn new(
        space: Box<DynSpace<'a, State>>,

        priority: Priority,
        ties: Ties,
        threads: &Threads,
        meter: &mut Meter,
    ) -> Result<Self, Halt> {
        meter.bound = 0;
        let mut search = HashDistributedSearch::new(threads, priority, ties, &meter.budget)?;
        search.add_roots(vec![space.start()], &*space, None, meter)?;
        Ok(Self { space, search, priority })
    }

    /// Goes on in a space that differs only in its heuristic.
    pub fn replace_space(
        &mut self,
        space: Box<DynSpace<'a, State>>,
        threads: &Threads,
        meter: &mut Meter,
    ) -> Result<(), Halt> {
        self.space = space;
        self.search.reestimate(&*self.space, threads, meter)
    }

    /// The share of the stored states that are still in the frontier. It is small when a space is nearly
    /// exhausted.
    pub fn waiting_share(&self) -> f64 {
        self.search.frontier_size() as f64 / self.search.size().max(1) as f64
    }
}

impl<State: Storable + Eq + Hash + Send + Sync> Resumable for BestFirst<'_, State> {
    fn resume(&mut self, threads: &Threads, meter: &mut Meter) -> Result<Ending, Halt> {
        while let Some(least) = self.search.least_priority() {
            if self.priority.g {
                meter.raise_bound(least)?;
            }
            meter.check_now_and_then()?;
            if let Some(goal) = self.search.advance(&*self.space, None, threads, meter)? {
                let guarantee = if self.priority.g { Guarantee::LeastCost } else { Guarantee::None };
                return Ok(Ending::Found(self.search.path_to(goal), guarantee));
            }
        }
        Ok(Ending::Exhausted)
    }
}
