//! Holding a heuristic against the true cost from every reachable state.

use super::graph::Graph;
use super::heuristic::Wanted;
use super::named::FIRST_TABLE_SIZE;
use super::task::{Setback, Task};
use super::{Audit, Inconsistency, Overestimate};
use crate::packed::{Faulted, Words};
use crate::search::{Halt, Space};

impl Task<'_> {
    /// Each failure that it reports is the one nearest the start.
    pub fn audit<W: Words>(&self) -> Result<Audit, Setback> {
        let (wanted, mut space) = (self.wanted_heuristic()?, self.space::<W>());
        space.guide = self.guide_with_tables(wanted, FIRST_TABLE_SIZE)?;
        let successors = |state: &W, edges: &mut _| space.successors(state, edges);
        let graph = Graph::new(space.start(), successors, (u64::MAX, space.state_bytes()), &self.budget)?;
        let estimate = |state: &W| match wanted {
            // As the author wrote it, even below zero.
            Wanted::Authors(index) => {
                space.machine.estimate(index, state).map_err(|Faulted| space.fault(state))
            }
            _ => Ok(space.estimate(state)?.and_then(|cost| cost.try_into().ok()).unwrap_or(i64::MAX)),
        };
        let (mut estimates, mut goals) = (Vec::new(), Vec::new());
        for (id, state) in graph.states.iter().enumerate() {
            estimates.push(estimate(state)?);
            goals.extend(space.is_goal(state)?.then_some(id));
            if id % 1024 == 0 {
                self.budget.check().map_err(Halt::from)?;
            }
        }
        let plain = |id: usize| self.layout.unpack(&graph.states[id]);

        let costs = graph.costs_to(&goals, &self.budget)?;
        let overestimate = costs.iter().zip(&estimates).enumerate().find_map(|(id, (&cost, &estimate))| {
            let true_cost = cost.filter(|&cost| i128::from(estimate) > cost.into())?;
            Some(Overestimate { state: plain(id), estimate, true_cost })
        });
        let mut arrows =
            (0..graph.states.len()).flat_map(|id| graph.arrows(id).iter().map(move |arrow| (id, arrow)));
        let inconsistency = arrows.find_map(|(id, arrow)| {
            let (estimate, next_estimate) = (estimates[id], estimates[arrow.to as usize]);
            (i128::from(estimate) - i128::from(next_estimate) > arrow.cost.into()).then(|| Inconsistency {
                state: plain(id),
                estimate,
                by: self.simple.origins[arrow.by as usize],
                cost: arrow.cost,
                next: plain(arrow.to as usize),
                next_estimate,
            })
        });
        Ok(Audit { heuristic: space.guide.name.clone(), overestimate, inconsistency })
    }
}
