//! Best-first search on all cores. Only states of the least priority are ever taken, as in the textbook.

use super::wavefront::{Spread, Wavefront};
use super::{Resumable, Threads};
use crate::model::Cost;
use crate::search::{Edge, Ending, Guarantee, Halt, Meter, Priority, Space, Ties};

pub struct BestFirst<S: Space> {
    forward: Forward<S>,
    wavefront: Wavefront<S::State>,
    priority: Priority,
}

struct Forward<S>(S);

impl<S: Space + Sync> Spread<S::State> for Forward<S> {
    fn is_goal(&self, state: &S::State) -> Result<bool, Halt> {
        self.0.is_goal(state)
    }

    fn children(&self, state: &S::State, edges: &mut Vec<Edge<S::State>>) -> Result<(), Halt> {
        self.0.successors(state, edges)
    }

    fn estimate(&self, state: &S::State) -> Result<Option<Cost>, Halt> {
        if self.0.rules_out(state).is_some() { Ok(None) } else { self.0.estimate(state) }
    }
}

impl<S: Space<State: Send + Sync> + Sync> BestFirst<S> {
    pub fn new(
        space: S,
        priority: Priority,
        ties: Ties,
        threads: &Threads,
        meter: &mut Meter,
    ) -> Result<Self, Halt> {
        let forward = Forward(space);
        meter.bound = 0;
        let mut wavefront = Wavefront::new(threads, priority, ties, &meter.budget)?;
        wavefront.plant(vec![forward.0.start()], &forward, None, meter)?;
        Ok(Self { forward, wavefront, priority })
    }

    /// Goes on in a space that differs only in its heuristic.
    pub fn replace_space(&mut self, space: S, threads: &Threads, meter: &mut Meter) -> Result<(), Halt> {
        self.forward = Forward(space);
        self.wavefront.reestimate(&self.forward, threads, meter)
    }

    /// The share of the stored states that still wait. In a space that is nearly used up it is small.
    pub fn waiting_share(&self) -> f64 {
        self.wavefront.frontier_size() as f64 / self.wavefront.size().max(1) as f64
    }
}

impl<S: Space<State: Send + Sync> + Sync> Resumable for BestFirst<S> {
    fn resume(&mut self, threads: &Threads, meter: &mut Meter) -> Result<Ending, Halt> {
        while let Some(least) = self.wavefront.least_priority() {
            if self.priority.g {
                meter.raise_bound(least)?;
            }
            meter.check_now_and_then()?;
            if let Some(goal) = self.wavefront.advance(&self.forward, None, threads, meter)? {
                let guarantee = if self.priority.g { Guarantee::LeastCost } else { Guarantee::None };
                return Ok(Ending::Found(self.wavefront.path_to(goal), guarantee));
            }
        }
        Ok(Ending::Exhausted)
    }
}
