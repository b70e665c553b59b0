//! The moves of a feature-space search: one box, pushed any distance.

use crate::engine::experts::box_pushing::floor::Floor;
use crate::engine::successors::Bits;
use crate::engine::task::tokens::token_model::Place;

/// A place that a box has been pushed to, by this push from an earlier stop.
#[derive(Clone, Copy)]
pub struct Stop<const N: usize> {
    pub place: Place,
    pub reach: Bits<N>,
    pub by: Option<(usize, usize)>,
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
                stops.push(Stop { place: push.to, reach, by: Some((next, push.label)) });
            }
        }
        next += 1;
    }
    stops
}
