//! Feature-space search (Shoham and Schaeffer, 2020), which finds some solution where the level is too large for A*.
//!
//! A move pushes one box any distance. Each state has *features*, such as how many boxes are not packed yet, and into how
//! many regions the boxes cut the floor. The states with the same main features make a *cell*, and the cells take turns to
//! expand a state. Within a cell, the states come first whose moves were most often picked by an *advisor*. No claim
//! of optimality is made.
//!
//! | File | Job |
//! |---|---|
//! | `order` | The packing order: in which order the goal squares can be filled |
//! | `survey` | What the features need to know of each square |
//! | `sealed` | Corral deadlocks, which a small search of their own finds |
//! | `advisors` | The features of a state, and the advisors that pick moves by them |
//! | `stops` | The moves: everywhere that one box can be pushed to |
//! | `search` | The loop over the cells |

mod advisors;
mod order;
mod sealed;
mod search;
mod stops;
mod survey;

use super::floor::Floor;
use super::recognise::Warehouse;
use crate::engine::solver::Request;
use crate::engine::solver::method::{Decline, Method, Offer, Role, require, require_expert};
use crate::engine::successors::with_bits;
use search::Search;

pub struct FeatureSearch;

impl Method for FeatureSearch {
    fn name(&self) -> &'static str {
        "Feature-space search"
    }

    fn offer<'a>(&self, request: &'a Request<'a>) -> Result<Offer<'a>, Decline> {
        require_expert(request, request.prune.tokens)?;
        let warehouse = Warehouse::of(&request.facts)?;
        require(warehouse.is_two_way, "some step cannot be taken back")?;
        let reason = "it packs boxes in an order that works, and keeps the floor in one piece";
        with_bits!(warehouse.places(), N => {
            Ok(Offer::new(Role::Satisficing, reason, Search::<N>::new(request, Floor::new(warehouse))?))
        })
    }
}
