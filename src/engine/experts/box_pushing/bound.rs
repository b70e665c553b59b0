//! The lower bound for box pushing: the minimum-cost matching of boxes to goal squares (Junghanns and Schaeffer, 2001).
//!
//! Every box must end on a goal square of its own, and needs at least its [push distance](super::push_distances) to get
//! there. So no solution costs less than the cheapest way to pair boxes with squares, which makes the bound admissible. If
//! no pairing exists, the state is a dead end. The player's walks between pushes are not counted.
//!
//! For example, let two boxes be 1 and 2 pushes from one goal square, and 4 and 9 from the other. Their nearest squares add
//! up to only 3, but they cannot share one, and the matching gives 4 + 2 = 6.

use smallvec::SmallVec;

use super::push_distances::UNREACHABLE;
use super::recognise::Warehouse;
use crate::engine::heuristic::hungarian::Matching;
use crate::engine::task::tokens::token_model::{MAX_TOKENS, Place};
use crate::language::model::Cost;

/// The cheapest matching, whose `cost` is the bound. `None` if the boxes cannot all reach goal squares.
#[inline(always)]
pub fn matching(warehouse: &Warehouse, boxes: &[u16], player: Place) -> Option<Matching> {
    let rows: SmallVec<[&[i32]; MAX_TOKENS]> = boxes
        .iter()
        .enumerate()
        .map(|(nth, &place)| warehouse.distances(nth, place.into(), player))
        .collect();
    Matching::new(&rows, UNREACHABLE)
}

/// A quicker and weaker bound for the state after one box is pushed, from the dual prices of its parent's matching.
#[inline(always)]
pub fn after_push(
    warehouse: &Warehouse,
    parent: &Matching,
    nth_box: usize,
    to: Place,
    player: Place,
) -> Option<Cost> {
    let bound = parent.at_least_with(nth_box, warehouse.distances(nth_box, to, player));
    (bound < i64::from(UNREACHABLE)).then_some(bound as Cost)
}
