//! Box pushing, as in Sokoban: one token, the player, is in every move, and either steps or pushes one box.
//!
//! The search is A* over pushes (Junghanns and Schaeffer, 2001). The shortest walk to a push and the push itself are one
//! macro move, so steps make no states of their own.
//!
//! | File | Job |
//! |---|---|
//! | `recognise` | Finds the player, the boxes and their pushes in the token model |
//! | `push_distances` | What it costs to push a lone box to each goal square. A square with no way to any is dead |
//! | `bound` | The lower bound: a minimum-cost matching of boxes to goal squares |
//! | `freeze` | The dead-end test: boxes that can never move again |
//! | `corrals` | The reduction: PI-corral pruning |
//! | `floor` | The board as sets of bits, and the real moves behind a list of pushes |
//! | `space` | The state space that puts those together |
//! | `feature_space` | Finds some solution where A* cannot |

mod bound;
mod corrals;
mod feature_space;
mod floor;
mod freeze;
mod push_distances;
mod recognise;
mod space;

use std::sync::Arc;

use crate::engine::methods::expert_search::{ExpertSearch, SharedSpace};
use crate::engine::methods::refute::INVARIANT_IF_SLOW;
use crate::engine::solver::Request;
use crate::engine::solver::expert::{Expert, Parts};
use crate::engine::solver::method::{Decline, When, require_expert, require_expert_parts};
use crate::engine::successors::with_bits;
use crate::engine::task::Task;
use crate::engine::task::tokens::counts::fixed_counts;
use crate::engine::task::tokens::token_model::TokenModel;
use crate::engine::task::views::{Staged, views};
use crate::language::model::State;
pub use feature_space::FeatureSearch;
use floor::Floor;
use recognise::Warehouse;

pub const EXPERT: Expert = Expert {
    method: &SEARCH,
    companions: &[(When::ForAnySolution, &FeatureSearch), INVARIANT_IF_SLOW],
    parts,
};

const SEARCH: ExpertSearch = ExpertSearch {
    name: "Box pushing",
    bound: "matching",
    reason: "one token walks about and pushes the others, so a walk and a push are one macro move, the boxes are matched to their goal cells, and boxes that block each other are dead ends",
    space,
};

fn space<'a>(request: &'a Request<'a>) -> Result<SharedSpace<'a>, Decline> {
    require_expert(request, request.prune.tokens)?;
    Ok(space::over_pushes(Warehouse::of(&request.facts)?))
}

/// The same space for the one relaxation of the request's task that leaves counters out, if that is box pushing.
pub fn space_of_relaxation<'a>(request: &'a Request<'a>, task: &Arc<Task>) -> Option<SharedSpace<'a>> {
    struct OfRelaxation(Option<Warehouse>);
    let find = || {
        let (relaxed, _) = views(task);
        Warehouse::find(&TokenModel::find(Staged(task), &relaxed, &fixed_counts(&relaxed)).ok()?).ok()
    };
    let warehouse =
        request.prune.tokens.then(|| request.facts.once(|| OfRelaxation(find())).0.as_ref())??;
    Some(space::over_pushes(warehouse))
}

fn parts<'a>(request: &'a Request<'a>) -> Option<Parts<'a>> {
    require_expert_parts(request, request.prune.tokens).ok()?;
    let warehouse = Warehouse::of(&request.facts).ok()?;
    let bound = move |state: &State| {
        let (boxes, player) = warehouse.boxes_and_player(state);
        Some(bound::matching(warehouse, &boxes, player)?.cost as u64)
    };
    with_bits!(warehouse.places(), N => {
        let floor = Floor::<N>::new(warehouse);
        let is_frozen = move |state: &State| freeze::is_deadlock(&floor, &warehouse.boxes_and_player(state).0);
        Some(Parts { bound: Some((SEARCH.bound, Arc::new(bound))), dead_ends: vec![Arc::new(is_frozen)], canonical_form: None })
    })
}
