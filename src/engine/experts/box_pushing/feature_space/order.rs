//! The packing order: an order in which the goal squares can be filled without blocking each other.
//!
//! It is found backward. With all goal squares filled, those that a box could have reached last make the last layer.
//! They are emptied, and the same question gives the layer before it.

use crate::engine::experts::box_pushing::floor::Floor;
use crate::engine::successors::Bits;
use crate::engine::task::tokens::token_model::Place;
use crate::language::checkpoint;

/// Layers of goal squares, in the order in which they are filled. Within a layer, any order will do.
pub struct PackingOrder<const N: usize> {
    pub layers: Vec<Bits<N>>,
}

impl<const N: usize> PackingOrder<N> {
    pub fn new(floor: &Floor<N>) -> Self {
        let start = floor.start();
        let sources = start[..start.len() - 1].iter().map(|&place| usize::from(place)).collect::<Bits<N>>()
            - floor.required;
        let mut filled = floor.required;
        let mut layers = Vec::new();
        while !filled.is_empty() {
            let reached = fillable_last(floor, sources, filled);
            // If none can be reached without parking a box on the way, all that are left make one layer.
            let layer = if reached.is_empty() { filled } else { reached };
            layers.push(layer);
            filled = filled - layer;
        }
        layers.reverse();
        Self { layers }
    }

    pub fn full_layers(&self, boxes: Bits<N>) -> usize {
        self.layers.iter().take_while(|&&layer| (layer - boxes).is_empty()).count()
    }

    /// The boxes that are on a goal square of a layer whose earlier layers are all full.
    #[inline]
    pub fn packed(&self, boxes: Bits<N>) -> Bits<N> {
        let mut packed = Bits::NONE;
        for &layer in &self.layers {
            packed = packed | (layer & boxes);
            if !(layer - boxes).is_empty() {
                break;
            }
        }
        packed
    }
}

/// The `filled` squares to which a box could have been pushed last, from one of the `sources`.
fn fillable_last<const N: usize>(floor: &Floor<N>, sources: Bits<N>, filled: Bits<N>) -> Bits<N> {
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
