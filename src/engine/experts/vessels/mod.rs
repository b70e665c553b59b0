//! Vessels: rows or columns that can stand for each other, as the tubes of water sort do.
//!
//! `symmetry` shows that the moves treat all vessels alike. `recognise` then lists all that a vessel can come to hold,
//! with what each move makes of each pair of contents. The search is A* in `space`, where a state is a sorted list of
//! contents, so that the order of the vessels does not matter. `bound` counts the runs of one symbol that must be joined.

mod bound;
mod recognise;
mod space;
mod symmetry;

use std::sync::Arc;

use crate::engine::methods::expert_search::{ExpertSearch, SharedSpace, WeightedAStar};
use crate::engine::methods::refute::INVARIANT_IF_SLOW;
use crate::engine::solver::Request;
use crate::engine::solver::expert::{Expert, Parts};
use crate::engine::solver::method::{Decline, When, require, require_expert, require_expert_parts};
use crate::language::model::State;
use bound::RunBound;
use recognise::Vessels;
use space::VesselSpace;
#[cfg(feature = "fronts")]
pub use symmetry::VesselLayout;

pub const EXPERT: Expert = Expert {
    method: &SEARCH,
    companions: &[(When::ForAnySolution, &WeightedAStar(&SEARCH)), INVARIANT_IF_SLOW],
    parts,
};

const SEARCH: ExpertSearch = ExpertSearch {
    name: "Sorted vessels",
    bound: "runs",
    reason: "its rows or columns are interchangeable, so they are kept sorted, and a move can join only so many runs of one symbol",
    space,
};

fn recognise<'a>(request: &'a Request<'a>) -> Result<(&'a Vessels, &'a RunBound), Decline> {
    let facts = &request.facts;
    require(
        !request.options.fewest_moves || !facts.compiled.has_costs(),
        "it goes by the costs, and not by the number of moves",
    )?;
    let vessels = Vessels::of(facts)?;
    Ok((vessels, facts.once(|| RunBound::new(vessels))))
}

fn space<'a>(request: &'a Request<'a>) -> Result<SharedSpace<'a>, Decline> {
    require_expert(request, request.prune.vessels)?;
    let (vessels, bound) = recognise(request)?;
    Ok(Arc::new(VesselSpace::new(&request.facts, vessels, bound)))
}

fn parts<'a>(request: &'a Request<'a>) -> Option<Parts<'a>> {
    require_expert_parts(request, request.prune.vessels).ok()?;
    let (vessels, runs) = recognise(request).ok()?;
    let bound =
        move |state: &State| Some(vessels.contents_in(state).map_or(0, |contents| runs.of(&contents)));
    let mut parts = Parts { bound: Some((SEARCH.bound, Arc::new(bound))), ..Parts::default() };
    // A sorted state can be packed only if every vessel has room for the same symbols.
    if vessels.have_equal_domains(&request.facts.relaxed().domains) {
        parts.canonical_form = Some(Arc::new(|state| vessels.sorted(state)));
    }
    Some(parts)
}
