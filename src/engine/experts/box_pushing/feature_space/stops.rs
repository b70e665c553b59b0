//! The moves of a feature-space search: one box, pushed any distance while the others stay.
//!
//! They are found by breadth-first search over the box's square and the player's region. On most squares a box does not cut the
//! floor in two. The squares round it show that, and then no flood fill of the whole floor is needed.

use super::survey::Survey;
use crate::engine::experts::box_pushing::floor::Floor;
use crate::engine::successors::Bits;
use crate::engine::task::tokens::token_model::Place;

/// A square to which the box can be pushed.
#[derive(Clone, Copy)]
pub struct Stop<const N: usize> {
    pub place: Place,
    /// Where the player can then walk.
    pub reach: Bits<N>,
    /// Into how many regions the box there cuts the floor that it has to itself.
    pub regions: u8,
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

/// The number of regions that these squares make.
#[inline(always)]
pub fn regions<const N: usize>(floor: &Floor<N>, mut squares: Bits<N>) -> u8 {
    let mut count = 0_u8;
    while let Some(first) = squares.first() {
        squares = squares - Bits::one(first).flood(&floor.neighbours, squares);
        count = count.saturating_add(1);
    }
    count
}

/// Everywhere that one box can be pushed to while the others stay. The first is where it stands.
#[inline(always)]
pub fn stops<const N: usize>(
    floor: &Floor<N>,
    survey: &Survey<N>,
    nth: usize,
    place: Place,
    boxes: Bits<N>,
    reach: Bits<N>,
) -> Vec<Stop<N>> {
    if !floor.pushes_of(nth, place).iter().any(|push| push.is_possible(reach, boxes)) {
        return Vec::new();
    }
    let others = boxes.without(place);
    // Where the player could walk without this box. Only plain pushes are sure to keep both inside that area.
    let area =
        if floor.only_pushes { reach | floor.reach(place, others | reach) } else { floor.all - others };
    let mut stops =
        vec![Stop { place, reach, regions: regions(floor, area.without(place) - reach) + 1, by: None }];
    // The squares that the box has come to, and those where it has cut nothing off, so that there is only one way to be there.
    let (mut visited, mut settled) = (Bits::<N>::one(place), Bits::<N>::NONE);
    let mut next = 0;
    while let Some(&Stop { place, reach, .. }) = stops.get(next) {
        for push in
            floor.pushes_of(nth, place).iter().filter(|push| push.is_possible(reach, others.with(place)))
        {
            let is_same = |stop: &Stop<N>| stop.place == push.to && stop.reach.has(push.player_to);
            if settled.has(push.to) || (visited.has(push.to) && stops.iter().rev().any(is_same)) {
                continue;
            }
            let open = area.without(push.to);
            let nearby = Bits::one(push.player_to).flood(&floor.neighbours, open & survey.around[push.to]);
            let (reach, regions) =
                if floor.only_pushes && ((floor.neighbours[push.to] & open) - nearby).is_empty() {
                    (open, 1)
                } else {
                    let reach = nearby.flood(&floor.neighbours, open);
                    (reach, regions(floor, open - reach).saturating_add(1))
                };
            visited = visited.with(push.to);
            if regions == 1 {
                settled = settled.with(push.to);
            }
            stops.push(Stop {
                place: push.to,
                reach,
                regions,
                by: Some(Arrival { from_stop: next, push: push.label }),
            });
        }
        next += 1;
    }
    stops
}
