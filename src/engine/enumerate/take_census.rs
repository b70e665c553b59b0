//! Taking a census: a pass that counts the states, and then, if it is asked for, one that counts the solutions.

use super::census::Census;
use super::{count, explore, on_planes};
use crate::engine::solver::spaces::Reduction;
use crate::engine::solver::{EarlyExit, Request, SolveError};
use crate::engine::successors::WideState;

/// A census that meets a limit keeps the layers that were finished, and says which limit it was.
pub fn take_census(request: &Request) -> Result<Census, SolveError> {
    let mut census = Census::default();
    let finished = request.within_budget(|| fill_in(request, &mut census));
    if let Err(exit) = finished {
        census.stopped = Some(request.account_for(exit)?);
    }
    census.stats.seconds = request.facts.budget.elapsed().as_secs_f64();
    Ok(census)
}

fn fill_in(request: &Request, census: &mut Census) -> Result<(), EarlyExit> {
    if request.facts.compiled.moves.is_lifted() {
        on_planes::explore(request, census)?;
    } else {
        // The symmetries do not depend on the size of a packed state, so any size will do here.
        explore::explore(request, Reduction::<WideState>::for_census(request).mirror(), census)?;
    }
    if request.options.count_solutions {
        count::count_solutions(request, census)?;
    }
    Ok(())
}
