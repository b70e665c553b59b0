//! Freeze deadlocks: boxes that block each other for good, while one of them is not on a goal square.
//!
//! The test first takes every box to be frozen. It then strikes off each box that has a push which no frozen box blocks,
//! until nothing changes. A push onto a dead square does not count, since those are not listed.

use super::floor::Floor;
use crate::engine::successors::Bits;
use crate::engine::task::tokens::token_model::Place;

/// Whether the boxes in these places are in a freeze deadlock.
pub fn is_deadlock<const N: usize>(floor: &Floor<N>, places: &[u16]) -> bool {
    let boxes = places.iter().map(|&place| usize::from(place)).collect();
    (0..places.len()).any(|nth| is_deadlock_after_push(floor, places, nth, places[nth].into(), boxes))
}

/// Whether the box that was pushed to `to` is now part of one. `places` is the list before the push, and `boxes` the set
/// after it.
#[inline(always)]
pub fn is_deadlock_after_push<const N: usize>(
    floor: &Floor<N>,
    places: &[u16],
    moved: usize,
    to: Place,
    boxes: Bits<N>,
) -> bool {
    let place_of = |nth: usize| if nth == moved { to } else { places[nth].into() };
    let is_blocked =
        |nth: usize, by: Bits<N>| floor.pushes_of(nth, place_of(nth)).iter().all(|push| push.clear.meets(by));
    let mut frozen = boxes;
    while is_blocked(moved, frozen) {
        let before = frozen;
        for nth in 0..places.len() {
            if frozen.has(place_of(nth)) && !is_blocked(nth, frozen) {
                frozen = frozen.without(place_of(nth));
            }
        }
        if frozen == before {
            return (0..places.len())
                .any(|nth| frozen.has(place_of(nth)) && !floor.is_home(nth, place_of(nth)));
        }
    }
    false
}
