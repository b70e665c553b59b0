//! Best-first search on all cores. Only states of the least priority are ever taken, as in the textbook.

use super::wavefront::{HashDistributedSearch, Spread, Successors};
use super::{Resumable, Threads};
use crate::engine::search::{Ending, Guarantee, Halt, Meter, Priority, Space, Storable, Ties};
use crate::language::model::Cost;

pub struct BestFirst<'a, State> {
    spread: Box<dyn Spread<State> + 'a>,
    wavefront: HashDistributedSearch<State>,
    priority: Priority,
}

/// A space, searched from its start.
pub struct Forward<S>(pub S);

impl<S: Space + Sync> Spread<S::State> for Forward<S> {
    fn is_goal(&self, state: &S::State, _: Cost) -> Result<bool, Halt> {
        self.0.is_goal(state)
    }

    fn children(&self, state: &S::State, successors: &mut Successors<S::State>) -> Result<(), Halt> {
        self.0.successors(state, &mut successors.edges)
    }

    fn estimate(&self, state: &S::State) -> Result<Option<Cost>, Halt> {
        if self.0.rules_out(state).is_some() { Ok(None) } else { self.0.estimate(state) }
    }
}

impl<'a, State: Storable + Send + Sync> BestFirst<'a, State> {
    pub fn new(
        spread: Box<dyn Spread<State> + 'a>,
        start: State,
        priority: Priority,
        ties: Ties,
        threads: &Threads,
        meter: &mut Meter,
    ) -> Result<Self, Halt> {
        meter.bound = 0;
        let mut wavefront = HashDistributedSearch::new(threads, priority, ties, &meter.budget)?;
        wavefront.plant(vec![start], &*spread, None, meter)?;
        Ok(Self { spread, wavefront, priority })
    }

    /// Goes on in a space that differs only in its heuristic.
    pub fn replace_spread(
        &mut self,
        spread: Box<dyn Spread<State> + 'a>,
        threads: &Threads,
        meter: &mut Meter,
    ) -> Result<(), Halt> {
        self.spread = spread;
        self.wavefront.reestimate(&*self.spread, threads, meter)
    }

    /// The share of the stored states that still wait. In a space that is nearly used up it is small.
    pub fn waiting_share(&self) -> f64 {
        self.wavefront.frontier_size() as f64 / self.wavefront.size().max(1) as f64
    }
}

impl<State: Storable + Send + Sync> Resumable for BestFirst<'_, State> {
    fn resume(&mut self, threads: &Threads, meter: &mut Meter) -> Result<Ending, Halt> {
        while let Some(least) = self.wavefront.least_priority() {
            if self.priority.g {
                meter.raise_bound(least)?;
            }
            meter.check_now_and_then()?;
            if let Some(goal) = self.wavefront.advance(&*self.spread, None, threads, meter)? {
                let guarantee = if self.priority.g { Guarantee::LeastCost } else { Guarantee::None };
                return Ok(Ending::Found(self.wavefront.path_to(goal), guarantee));
            }
        }
        Ok(Ending::Exhausted)
    }
}
