//! A few tokens that moves carry one at a time, as in Atomix and Ricochet Robots.
//!
//! The search is partial-expansion A* over the tokens' places (compare Hüffner, Edelkamp, Fernau and Niedermeier, 2001).
//! `bound` matches the tokens to their goal cells, `program` or `rays` lists a token's moves, and `space` puts the two together.

mod bound;
mod program;
mod rays;
mod space;

use std::sync::Arc;

use crate::engine::methods::expert_search::{ExpertSearch, SharedSpace, WeightedAStar};
use crate::engine::methods::refute::INVARIANT_IF_SLOW;
use crate::engine::solver::Request;
use crate::engine::solver::expert::{Expert, Parts};
use crate::engine::solver::method::{Decline, When, require_expert, require_expert_parts};
use crate::language::model::State;
use space::TokenSpace;

pub const EXPERT: Expert = Expert {
    method: &SEARCH,
    companions: &[(When::ForAnySolution, &WeightedAStar(&SEARCH)), INVARIANT_IF_SLOW],
    parts,
};

const SEARCH: ExpertSearch = ExpertSearch {
    name: "Matched tokens",
    bound: "matching",
    reason: "moves carry a few tokens one at a time, so each is matched to a goal cell, wherever the goal may be built",
    space,
};

fn space<'a>(request: &'a Request<'a>) -> Result<SharedSpace<'a>, Decline> {
    require_expert(request, request.prune.tokens)?;
    Ok(Arc::new(TokenSpace::new(request.facts.token_model()?)?))
}

fn parts<'a>(request: &'a Request<'a>) -> Option<Parts<'a>> {
    require_expert_parts(request, request.prune.tokens).ok()?;
    let model = request.facts.token_model().ok()?;
    let matching = bound::Bound::new(model).ok()?;
    let bound =
        move |state: &State| matching.prepare(&model.places_in(state), &mut bound::PartialSums::default());
    Some(Parts { bound: Some((SEARCH.bound, Arc::new(bound))), ..Parts::default() })
}
