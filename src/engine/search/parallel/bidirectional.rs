//! Bidirectional search on all cores: two wavefronts, of which the smaller advances by a whole layer.

use super::wavefront::{HashDistributedSearch, Spread, Successors};
use super::{Resumable, Threads};
use crate::engine::search::{Ending, Guarantee, Halt, Meter, Priority, Reversible, Ties};
use crate::language::model::Cost;

pub struct Bidirectional<S: Reversible> {
    space: S,
    forward: HashDistributedSearch<S::State>,
    backward: HashDistributedSearch<S::State>,
    least_step: Cost,
    /// Whether the backward half is the one that advances, and the layer that it is in.
    turn: Option<(bool, Cost)>,
}

struct Half<'a, S> {
    space: &'a S,
    is_backward: bool,
}

impl<S: Reversible + Sync> Spread<S::State> for Half<'_, S> {
    fn is_goal(&self, _: &S::State, _: Cost) -> Result<bool, Halt> {
        Ok(false)
    }

    fn children(
        &self,
        state: &S::State,
        Successors { edges, .. }: &mut Successors<S::State>,
    ) -> Result<(), Halt> {
        if self.is_backward {
            self.space.predecessors(state, edges);
        } else {
            self.space.successors(state, edges)?;
        }
        Ok(())
    }

    fn estimate(&self, state: &S::State) -> Result<Option<Cost>, Halt> {
        Ok(self.space.rules_out(state).is_none().then_some(0))
    }
}

impl<S: Reversible<State: Send + Sync> + Sync> Bidirectional<S> {
    /// `least_step` is a cost that no move is below.
    pub fn new(
        space: S,
        goals: Vec<S::State>,
        least_step: Cost,
        threads: &Threads,
        meter: &mut Meter,
    ) -> Result<Self, Halt> {
        meter.bound = 0;
        let half = || HashDistributedSearch::new(threads, Priority::UNIFORM_COST, Ties::Fifo, &meter.budget);
        let mut forward = half()?;
        let mut backward = half()?;
        backward.plant(goals, &Half { space: &space, is_backward: true }, None, meter)?;
        forward.plant(
            vec![space.start()],
            &Half { space: &space, is_backward: false },
            Some(&backward),
            meter,
        )?;
        Ok(Self { space, forward, backward, least_step, turn: None })
    }

    /// The cheapest meeting: its cost, and its address in the forward and in the backward half.
    fn meeting(&self) -> Option<(Cost, usize, usize)> {
        let from_behind = self.backward.meeting.map(|(cost, own, twin)| (cost, twin, own));
        self.forward.meeting.into_iter().chain(from_behind).min()
    }
}

impl<S: Reversible<State: Send + Sync> + Sync> Resumable for Bidirectional<S> {
    fn resume(&mut self, threads: &Threads, meter: &mut Meter) -> Result<Ending, Halt> {
        while let Some((ahead, behind)) = self.forward.least_priority().zip(self.backward.least_priority()) {
            // Any route not yet found leaves one frontier and enters the other.
            let bound = ahead.saturating_add(behind).saturating_add(self.least_step);
            if self.meeting().is_some_and(|(cost, ..)| cost <= bound) {
                break;
            }
            meter.raise_bound(bound)?;
            meter.check_now_and_then()?;

            // Only a finished layer raises the bound.
            let layer = |is_backward| if is_backward { behind } else { ahead };
            let is_backward = match self.turn {
                Some((is_backward, cost)) if cost == layer(is_backward) => is_backward,
                _ => self.backward.frontier_size() < self.forward.frontier_size(),
            };
            self.turn = Some((is_backward, layer(is_backward)));
            let (half, other) = match is_backward {
                true => (&mut self.backward, &self.forward),
                false => (&mut self.forward, &self.backward),
            };
            half.advance(&Half { space: &self.space, is_backward }, Some(other), threads, meter)?;
        }
        let Some((cost, ahead, behind)) = self.meeting() else { return Ok(Ending::Exhausted) };
        meter.raise_bound(cost)?;
        let mut moves = self.forward.path_to(ahead);
        moves.extend(self.backward.path_to(behind).into_iter().rev());
        Ok(Ending::Found(moves, Guarantee::LeastCost))
    }
}
