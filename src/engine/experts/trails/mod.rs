//! Trails: heads that advance over fresh cells and leave them used, as in a knight's tour or Numberlink.
//!
//! The search is A* on the puzzle's own states. `recognise` finds the part that each symbol plays, and `position` reads a
//! state in those terms. `dead_ends` drops a state that has cut some cells off, and `bound` counts the moves that are still
//! needed. `space` adds Warnsdorff's rule, and `restarts` looks for some solution beside it.
//!
//! Several heads can move in very many orders, so those puzzles go to the SAT solver. The general A* runs beside it, with
//! this bound and these tests.

mod bound;
mod dead_ends;
mod position;
mod recognise;
mod restarts;
mod space;

use std::sync::Arc;

use crate::engine::experts::sat::Sat;
use crate::engine::methods::beams::{By, FixedLengthBeams, FixedLengthDfs};
use crate::engine::methods::expert_search::{ExpertSearch, SharedSpace};
use crate::engine::methods::refute::{ByInvariant, ByPagoda};
use crate::engine::solver::Request;
use crate::engine::solver::expert::{Expert, Parts};
use crate::engine::solver::method::{Decline, When, require, require_expert, require_expert_parts};
use crate::language::model::State;
use position::Position;
use recognise::Trails;
use restarts::RandomRestarts;
use space::TrailSpace;

pub const EXPERT: Expert = Expert {
    method: &SEARCH,
    // Its moves cannot be undone, so it gains from the general methods for such moves.
    companions: &[
        (When::AtOnce, &RandomRestarts(&SEARCH)),
        (When::Soon, &Sat::BesideOthers),
        (When::Soon, &ByInvariant),
        (When::Soon, &ByPagoda),
        (When::Soon, &FixedLengthDfs::CrampedFirst),
        (When::IfSlow, &FixedLengthBeams(By::Mobility)),
    ],
    parts,
};

const SEARCH: ExpertSearch = ExpertSearch {
    name: "Trails",
    bound: "forced ends",
    reason: "a head uses cells up as it goes, so a state is dropped once it has cut a cell off or left one that could not be passed through",
    space,
};

fn space<'a>(request: &'a Request<'a>) -> Result<SharedSpace<'a>, Decline> {
    require_expert(request, request.prune.trails)?;
    let facts = &request.facts;
    let trails = Trails::of(facts)?;
    let heads = Position::new(trails, |cell| facts.compiled.start.values[cell]).heads.len();
    require(heads <= 1, "there are several heads, which suits the SAT solver better")?;
    Ok(Arc::new(TrailSpace::new(facts, trails)))
}

fn parts<'a>(request: &'a Request<'a>) -> Option<Parts<'a>> {
    require_expert_parts(request, request.prune.trails).ok()?;
    let trails = Trails::of(&request.facts).ok()?;
    let position = move |state: &State| Position::new(trails, |cell| state.values[cell]);
    Some(Parts {
        bound: Some((SEARCH.bound, Arc::new(move |state| bound::least_cost(&position(state))))),
        dead_ends: vec![Arc::new(move |state| dead_ends::is_dead_end(&position(state)))],
        canonical_form: None,
    })
}
