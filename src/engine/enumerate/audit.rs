//! Checking whether a heuristic is admissible and consistent.
//!
//! The whole state graph is built, and Dijkstra's algorithm gives the true cost from each state to a goal.
//! The heuristic is admissible if it never exceeds that cost, and consistent if no move lowers it by more
//! than the move costs.

use crate::engine::search::{Graph, Space, Walk};
use crate::engine::solver::guidance::Guidance;
use crate::engine::solver::heuristic_choice::HeuristicChoice;
use crate::engine::solver::spaces::{PackedSpace, Reduction};
use crate::engine::solver::{EarlyExit, Request};
use crate::engine::successors::{Faulted, PackedState};
use crate::language::checkpoint;
use crate::language::model::{MoveId, State};

/// What a heuristic turned out to be, over every reachable state.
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
pub fn audit<W: PackedState>(request: &Request) -> Result<Audit, EarlyExit> {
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
    let plain = |id: usize| facts.layout().unpack(&graph.states.get(id));

    let ways = graph.arrows.ways_to(&goals);
    let overestimate = (0..graph.states.len()).find_map(|id| {
        let (estimate, true_cost) = (estimates[id], ways[id]?.cost);
        if i128::from(estimate) <= true_cost.into() {
            return None;
        }
        Some(Overestimate { state: plain(id), estimate, true_cost })
    });
    let inconsistency = (0..graph.states.len()).find_map(|id| {
        let estimate = estimates[id];
        let fall_to = |next: u32| i128::from(estimate) - i128::from(estimates[next as usize]);
        let arrow = graph.arrows.from(id).iter().find(|arrow| fall_to(arrow.to) > arrow.cost.into())?;
        Some(Inconsistency {
            state: plain(id),
            estimate,
            by: facts.origin(arrow.by as usize),
            cost: arrow.cost,
            next: plain(arrow.to as usize),
            next_estimate: estimates[arrow.to as usize],
        })
    });
    Ok(Audit { heuristic: space.heuristic.name().to_owned(), overestimate, inconsistency })
}
