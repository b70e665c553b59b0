//! Counting the goal states that can be reached.
//!
//! If the puzzle is an exact cover problem, its covers are listed and no other state is visited. Any other puzzle that
//! fills cells in has its fillings listed by the SAT solver, unless it has so few states that a whole census is surely quick.

use super::take_census::take_census;
use crate::engine::budget::Limit;
use crate::engine::experts::exact_cover::{Cover, CoverSearch, break_symmetry};
use crate::engine::experts::sat::count_fillings;
use crate::engine::search::{Arena, Halt, Meter};
use crate::engine::solver::{EarlyExit, Request, SolveError};
use crate::engine::successors::WideState;

/// The SAT solver takes far longer for a filling than a census does for a state, and many states may be goals.
const MAX_CENSUS_STATES: f64 = 200_000.0;

/// The inner error is the limit that stopped the count.
pub fn count_goal_states(request: &Request) -> Result<Result<u64, Limit>, SolveError> {
    let by_expert = request.within_budget(|| {
        let Request { facts, prune, options, .. } = request;
        if options.limits.max_depth.is_some() || facts.compiled.moves.is_lifted() {
            return Ok(None);
        }
        if prune.cover
            && let Ok(cover) = Cover::of(facts)?
            && !cover.has_extras
        {
            return count_covers(request, cover).map(Some);
        }
        let is_large = facts.most_states() > MAX_CENSUS_STATES;
        if prune.sat && is_large { count_fillings(facts) } else { Ok(None) }
    });
    match by_expert {
        Ok(Some(count)) => Ok(Ok(count)),
        Ok(None) => take_census(request).map(|census| census.stopped.map_or(Ok(census.goal_states), Err)),
        Err(exit) => request.account_for(exit).map(Err),
    }
}

/// Pieces of one symbol can make one state in several ways, so the states are kept.
fn count_covers(request: &Request, cover: &Cover) -> Result<u64, EarlyExit> {
    let facts = &request.facts;
    let mut meter = Meter::new(facts.budget.clone());
    let start = &facts.compiled.start;
    let mut root = cover.problem.nothing_chosen();
    let mut group = Vec::new();
    if request.prune.symmetry {
        group.extend(facts.symmetries().board.iter().filter(|symmetry| symmetry.image(start) == *start));
    }
    if !break_symmetry(cover, &group, &mut root) {
        group.clear();
    }
    let mut search = CoverSearch::new(&cover.problem, root);
    let mut goals = Arena::<WideState>::new(&facts.budget)?;
    while let Some((chosen, _)) = search.next(&mut meter)? {
        let state = cover.state(facts.compiled, chosen);
        match facts.compiled.is_goal(&state) {
            Ok(true) => {
                for image in group.iter().map(|symmetry| symmetry.image(&state)).chain([state.clone()]) {
                    goals.insert(&facts.layout().pack(&image))?;
                }
            }
            Ok(false) => {}
            Err(_) => return Err(Halt::Fault(Box::new(state)).into()),
        }
    }
    Ok(goals.len() as u64)
}
