//! The moves of a feature-space search: one box, hauled any distance.

use crate::engine::experts::box_pushing::floor::Floor;
use crate::engine::successors::Bits;
use crate::engine::task::tokens::token_model::Place;

/// A place that a box has been hauled to, by this haul from an earlier stop.
#[derive(Clone, Copy)]
pub struct Stop<const N: usize> {
    pub place: Place,
    pub reach: Bits<N>,
    pub by: Option<(usize, usize)>,
}

/// Everywhere that one box can be hauled to while the others stay. The first is where it stands.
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
        for haul in
            floor.hauls_of(nth, place).iter().filter(|haul| haul.is_possible(reach, others.with(place)))
        {
            seen.resize(floor.warehouse.places(), Bits::<N>::NONE);
            seen[place] = seen[place] | reach;
            if !seen[haul.to].has(haul.walker_to) {
                let reach = floor.reach(haul.walker_to, others.with(haul.to));
                seen[haul.to] = seen[haul.to] | reach;
                stops.push(Stop { place: haul.to, reach, by: Some((next, haul.label)) });
            }
        }
        next += 1;
    }
    stops
}
