//! Bidirectional uniform-cost search on all cores.
//!
//! Each half is a hash-distributed search. The one with the smaller frontier advances, by a whole layer of
//! equal cost at a time, and looks up each state that it stores in the other.

use super::hash_distributed::{HashDistributedSearch, Meeting};
use super::{Resumable, Threads};
use crate::engine::search::{
    Edge, Ending, Guarantee, Halt, Meter, Priority, Pruner, Reversible, Space, Ties,
};
use crate::language::model::Cost;

pub struct Bidirectional<S: Reversible> {
    space: S,
    forward: HashDistributedSearch<S::State>,
    backward: HashDistributedSearch<S::State>,
    least_step: Cost,
    /// Whether the backward half is the one that advances, and the layer that it is in.
    turn: Option<(bool, Cost)>,
}

/// The space as one half sees it: with its moves in one direction, no heuristic, and no goal to stop at.
struct Half<'a, S> {
    space: &'a S,
    is_backward: bool,
}

impl<S: Reversible> Space for Half<'_, S> {
    type State = S::State;

    /// The backward half does not begin here, but at the goals, which it is given as roots.
    fn start(&self) -> S::State {
        self.space.start()
    }

    fn is_goal(&self, _: &S::State) -> Result<bool, Halt> {
        Ok(false)
    }

    fn successors(&self, state: &S::State, edges: &mut Vec<Edge<S::State>>) -> Result<(), Halt> {
        if self.is_backward {
            self.space.predecessors(state, edges);
        } else {
            self.space.successors(state, edges)?;
        }
        Ok(())
    }

    fn rules_out(&self, state: &S::State) -> Option<Pruner> {
        self.space.rules_out(state)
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
        backward.add_roots(goals, &Half { space: &space, is_backward: true }, None, meter)?;
        forward.add_roots(
            vec![space.start()],
            &Half { space: &space, is_backward: false },
            Some(&backward),
            meter,
        )?;
        Ok(Self { space, forward, backward, least_step, turn: None })
    }

    /// The cheapest meeting, as the forward half sees it.
    fn meeting(&self) -> Option<Meeting> {
        let from_behind = self.backward.meeting.map(|Meeting { cost, own, opposite }| Meeting {
            cost,
            own: opposite,
            opposite: own,
        });
        self.forward.meeting.into_iter().chain(from_behind).min()
    }
}

impl<S: Reversible<State: Send + Sync> + Sync> Resumable for Bidirectional<S> {
    fn resume(&mut self, threads: &Threads, meter: &mut Meter) -> Result<Ending, Halt> {
        while let Some((ahead, behind)) = self.forward.least_priority().zip(self.backward.least_priority()) {
            // Any route not yet found leaves one frontier and enters the other.
            let bound = ahead.saturating_add(behind).saturating_add(self.least_step);
            if self.meeting().is_some_and(|meeting| meeting.cost <= bound) {
                break;
            }
            meter.raise_bound(bound)?;
            meter.check_now_and_then()?;

            // A half keeps its turn until it has finished its layer, since only that raises the bound.
            let layer = |is_backward| if is_backward { behind } else { ahead };
            let is_backward = match self.turn {
                Some((is_backward, cost)) if cost == layer(is_backward) => is_backward,
                _ => self.backward.frontier_size() < self.forward.frontier_size(),
            };
            self.turn = Some((is_backward, layer(is_backward)));
            let (half, other) = if is_backward {
                (&mut self.backward, &self.forward)
            } else {
                (&mut self.forward, &self.backward)
            };
            half.advance(&Half { space: &self.space, is_backward }, Some(other), threads, meter)?;
        }
        let Some(Meeting { cost, own: ahead, opposite: behind }) = self.meeting() else {
            return Ok(Ending::Exhausted);
        };
        meter.raise_bound(cost)?;
        let mut moves = self.forward.path_to(ahead);
        moves.extend(self.backward.path_to(behind).into_iter().rev());
        Ok(Ending::Found(moves, Guarantee::LeastCost))
    }
}
