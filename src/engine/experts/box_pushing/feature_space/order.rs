//! An order in which the homes can be filled, found by emptying them again.

use crate::engine::experts::box_pushing::floor::Floor;
use crate::engine::successors::Bits;
use crate::engine::task::tokens::token_model::Place;
use crate::language::checkpoint;

/// Sets of homes, the first to be filled first. Within a set, any order will do.
pub struct PackingOrder<const N: usize>(Vec<Bits<N>>);

impl<const N: usize> PackingOrder<N> {
    pub fn new(floor: &Floor<N>) -> Self {
        let start = floor.start();
        let sources = start[..start.len() - 1].iter().map(|&place| usize::from(place)).collect::<Bits<N>>()
            - floor.required;
        let mut filled = floor.required;
        let mut layers = Vec::new();
        while !filled.is_empty() {
            let reached = homes_reached(floor, sources, filled);
            // Homes that need a box to be parked first have no such order.
            let layer = if reached.is_empty() { filled } else { reached };
            layers.push(layer);
            filled = filled - layer;
        }
        layers.reverse();
        Self(layers)
    }

    /// The boxes that are at home in their turn.
    #[inline]
    pub fn packed(&self, boxes: Bits<N>) -> Bits<N> {
        let mut packed = Bits::NONE;
        for &layer in &self.0 {
            packed = packed | (layer & boxes);
            if !(layer - boxes).is_empty() {
                break;
            }
        }
        packed
    }
}

/// Those of the filled homes to which a box could have been pushed last, from one of the sources.
fn homes_reached<const N: usize>(floor: &Floor<N>, sources: Bits<N>, filled: Bits<N>) -> Bits<N> {
    let mut reached = Bits::NONE;
    let mut seen = vec![Bits::<N>::NONE; floor.warehouse.places()];
    let player = usize::from(floor.start()[floor.warehouse.box_count()]);
    let mut waiting: Vec<(Place, Place)> = sources.iter().map(|source| (source, player)).collect();
    while let Some((place, player)) = waiting.pop() {
        checkpoint::spend(floor.pushes.len());
        if seen[place].has(player) {
            continue;
        }
        let reach = floor.reach(player, filled.with(place));
        seen[place] = seen[place] | reach;
        for push in floor
            .pushes
            .iter()
            .filter(|push| push.from == place && push.is_possible(reach, filled.without(push.to)))
        {
            if filled.has(push.to) {
                reached = reached.with(push.to);
            } else {
                waiting.push((push.to, push.player_to));
            }
        }
    }
    reached
}
