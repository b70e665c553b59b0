//! Holding a heuristic against the true cost from every reachable state.

use crate::engine::search::{Graph, Space, Walk};
use crate::engine::solver::guidance::Guidance;
use crate::engine::solver::heuristic_choice::HeuristicChoice;
use crate::engine::solver::spaces::{PackedSpace, Reduction};
use crate::engine::solver::{EarlyExit, Request};
use crate::engine::successors::{Faulted, Words};
use crate::language::checkpoint;
use crate::language::model::{MoveId, State};

/// A heuristic, held against the true cost from every reachable state.
#[derive(Clone, Debug)]
pub struct Audit {
    pub heuristic: String,
    /// `None` if it is admissible.
    pub overestimate: Option<Overestimate>,
    /// `None` if it is consistent.
    pub inconsistency: Option<Inconsistency>,
}

#[derive(Clone, Debug)]
pub struct Overestimate {
    pub state: State,
    pub estimate: i64,
    pub true_cost: u64,
}

/// A move across which the estimate falls by more than the move costs.
#[derive(Clone, Debug)]
pub struct Inconsistency {
    pub state: State,
    pub estimate: i64,
    pub by: MoveId,
    pub cost: u64,
    pub next: State,
    pub next_estimate: i64,
}

/// Each failure that it reports is the one nearest the start.
pub fn audit<W: Words>(request: &Request) -> Result<Audit, EarlyExit> {
    let facts = &request.facts;
    let wanted = request.heuristic_choice()?;
    let space = PackedSpace::<W>::new(facts, Guidance::as_asked(request)?.heuristic(), Reduction::none());
    let successors = |state: &W, edges: &mut _| space.successors(state, edges);
    let graph =
        Graph::new(Walk::new([space.start()], &successors, &facts.budget)?, usize::MAX, &facts.budget)?;
    let estimate = |state: &W| match wanted {
        // As the author wrote it, even below zero.
        HeuristicChoice::Authors(index) => {
            space.generator.estimate(index, state).map_err(|Faulted| space.fault(state))
        }
        _ => Ok(space.estimate(state)?.and_then(|cost| cost.try_into().ok()).unwrap_or(i64::MAX)),
    };
    let mut estimates = Vec::new();
    let mut goals = Vec::new();
    for (id, state) in graph.states.iter().enumerate() {
        checkpoint::spend(8);
        estimates.push(estimate(&state)?);
        if space.is_goal(&state)? {
            goals.push(id);
        }
    }
    let plain = |id: usize| facts.layout.unpack(&graph.states.get(id));

    let ways = graph.arrows.ways_to(&goals);
    let overestimate = ways.iter().zip(&estimates).enumerate().find_map(|(id, (&way, &estimate))| {
        let true_cost = Some(way?.cost).filter(|&cost| i128::from(estimate) > cost.into())?;
        Some(Overestimate { state: plain(id), estimate, true_cost })
    });
    let mut arrows =
        (0..graph.states.len()).flat_map(|id| graph.arrows.from(id).iter().map(move |arrow| (id, arrow)));
    let inconsistency = arrows.find_map(|(id, arrow)| {
        let estimate = estimates[id];
        let next_estimate = estimates[arrow.to as usize];
        (i128::from(estimate) - i128::from(next_estimate) > arrow.cost.into()).then(|| Inconsistency {
            state: plain(id),
            estimate,
            by: facts.origin(arrow.by as usize),
            cost: arrow.cost,
            next: plain(arrow.to as usize),
            next_estimate,
        })
    });
    Ok(Audit { heuristic: space.heuristic.name().to_owned(), overestimate, inconsistency })
}
