//! The moves of a feature-space search: one box, pushed any distance while the others stay.
//!
//! They are found by breadth-first search over the box's square and the player's region. A box seldom cuts much of the
//! floor off. So the floor is flooded from two of its sides at once, only until the floods meet or one runs dry.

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
    /// The fewest pushes that bring it there.
    pub pushes: u16,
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

#[inline(always)]
pub fn set_of<const N: usize>(places: &[u16]) -> Bits<N> {
    places.iter().map(|&place| usize::from(place)).collect()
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

/// Lists everywhere that one box can be pushed to while the others stay, by the pushes whose labels are `allowed`.
/// The first stop is where it stands. A box that cannot move has no stops at all.
#[inline(always)]
pub fn list_stops<const N: usize>(
    floor: &Floor<N>,
    (nth, place): (usize, Place),
    boxes: Bits<N>,
    reach: Bits<N>,
    allowed: impl Fn(usize) -> bool,
    stops: &mut Vec<Stop<N>>,
) {
    stops.clear();
    if !floor.pushes_of(nth, place).iter().any(|push| push.is_possible(reach, boxes) && allowed(push.label)) {
        return;
    }
    let others = boxes.without(place);
    // Where the player could walk without this box. Only single steps are sure to keep both inside that area.
    let area = if floor.only_steps { reach | floor.reach(place, others | reach) } else { floor.all - others };
    let regions_here = regions(floor, area.without(place) - reach).saturating_add(1);
    stops.push(Stop { place, reach, regions: regions_here, pushes: 0, by: None });
    // The squares that the box has come to, and those where it has cut nothing off, so that there is only one way to be there.
    let (mut visited, mut settled) = (Bits::<N>::one(place), Bits::<N>::NONE);
    let mut next = 0;
    while let Some(&Stop { place, reach, pushes, .. }) = stops.get(next) {
        for push in floor.pushes_of(nth, place) {
            if settled.has(push.to) || !push.is_possible(reach, others.with(place)) || !allowed(push.label) {
                continue;
            }
            let is_same = |stop: &Stop<N>| stop.place == push.to && stop.reach.has(push.player_to);
            if visited.has(push.to) && stops.iter().rev().any(is_same) {
                continue;
            }
            let open = area.without(push.to);
            let (reach, regions) = if floor.only_steps {
                split(floor, open, push.to, push.player_to)
            } else {
                let reach = Bits::one(push.player_to).flood(&floor.neighbours, open);
                (reach, regions(floor, open - reach).saturating_add(1))
            };
            visited = visited.with(push.to);
            if regions == 1 {
                settled = settled.with(push.to);
            }
            let by = Some(Arrival { from_stop: next, push: push.label });
            stops.push(Stop { place: push.to, reach, regions, pushes: pushes + 1, by });
        }
        next += 1;
    }
}

/// The player's region among the `open` squares, and the number of regions. With the box's square they would be one.
#[inline(always)]
fn split<const N: usize>(floor: &Floor<N>, mut open: Bits<N>, place: Place, player: Place) -> (Bits<N>, u8) {
    let neighbours = &floor.neighbours;
    let mut count = 1_u8;
    let (mut near, mut near_edge) = (Bits::one(player), Bits::one(player));
    while let Some(other) = ((neighbours[place] & open) - near).first() {
        let (mut far, mut far_edge) = (Bits::one(other), Bits::one(other));
        loop {
            far_edge = (far_edge.spread(neighbours) & open) - far;
            far = far | far_edge;
            if far_edge.is_empty() {
                open = open - far;
                count = count.saturating_add(1);
                break;
            }
            if !far.meets(near) {
                near_edge = (near_edge.spread(neighbours) & open) - near;
                near = near | near_edge;
            }
            if far.meets(near) {
                (near, near_edge) = (near | far, near_edge | far_edge);
                break;
            }
            if near_edge.is_empty() {
                let is_last = ((neighbours[place] & open) - near - far).is_empty();
                return (near, count.saturating_add(if is_last { 1 } else { regions(floor, open - near) }));
            }
        }
    }
    (open, count)
}
