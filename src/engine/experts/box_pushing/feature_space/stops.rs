//! The moves of a feature-space search: one box, pushed any distance while the others stay.
//!
//! They are found by breadth-first search over the box's square and the player's region.

use crate::engine::experts::box_pushing::floor::Floor;
use crate::engine::successors::Bits;
use crate::engine::task::tokens::token_model::Place;

/// A square to which the box can be pushed.
#[derive(Clone, Copy)]
pub struct Stop<const N: usize> {
    pub place: Place,
    /// Where the player can then walk.
    pub reach: Bits<N>,
    /// `None` for the square on which the box starts.
    pub by: Option<Arrival>,
}

/// The push that brings the box to a stop.
#[derive(Clone, Copy)]
pub struct Arrival {
    /// The index of the stop before it.
    pub from_stop: usize,
    /// The push's label.
    pub push: usize,
}

/// Everywhere that one box can be pushed to while the others stay. The first is where it stands.
#[inline(always)]
pub fn stops<const N: usize>(
    floor: &Floor<N>,
    nth: usize,
    place: Place,
    boxes: Bits<N>,
    reach: Bits<N>,
) -> Vec<Stop<N>> {
    let others = boxes.without(place);
    let mut stops = vec![Stop { place, reach, by: None }];
    // For each square of the box, where the player has been. It is allocated only if the box can move at all.
    let mut seen = Vec::new();
    let mut next = 0;
    while let Some(&Stop { place, reach, .. }) = stops.get(next) {
        for push in
            floor.pushes_of(nth, place).iter().filter(|push| push.is_possible(reach, others.with(place)))
        {
            seen.resize(floor.warehouse.places(), Bits::<N>::NONE);
            seen[place] = seen[place] | reach;
            if !seen[push.to].has(push.player_to) {
                let reach = floor.reach(push.player_to, others.with(push.to));
                seen[push.to] = seen[push.to] | reach;
                stops.push(Stop {
                    place: push.to,
                    reach,
                    by: Some(Arrival { from_stop: next, push: push.label }),
                });
            }
        }
        next += 1;
    }
    stops
}
