//! The features of a state, and the advisors, each of which picks the child that best improves one of them.
//!
//! The features only put states in order. They are not a lower bound, and nothing is pruned by them.

use std::cmp::Reverse;

use super::order::PackingOrder;
use crate::engine::experts::box_pushing::floor::Floor;
use crate::engine::experts::box_pushing::push_distances::UNREACHABLE;
use crate::engine::successors::Bits;
use crate::engine::task::tokens::token_model::Place;

/// Features compare field by field, and less is better.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Features {
    /// The boxes that are not yet on a goal square in the packing order.
    pub unpacked: u8,
    /// The number of regions into which the boxes cut the floor.
    pub regions: u8,
    /// The boxes that stand on a goal square before its turn.
    early: u8,
    /// The total push distance from each box to its nearest goal square.
    distance: u32,
}

impl Features {
    #[inline(always)]
    pub fn of<const N: usize>(
        floor: &Floor<N>,
        order: &PackingOrder<N>,
        places: &[u16],
        boxes: Bits<N>,
        reach: Bits<N>,
        player: Place,
    ) -> Self {
        let packed = order.packed(boxes);
        let mut regions = 1_u8;
        let mut unseen = floor.all - boxes - reach;
        while let Some(first) = unseen.first() {
            unseen = unseen - floor.reach(first, boxes);
            regions = regions.saturating_add(1);
        }
        let nearest = |(nth, &place): (usize, &u16)| {
            floor
                .warehouse
                .distances(nth, place.into(), player)
                .iter()
                .fold(UNREACHABLE, |least, &cost| least.min(cost)) as u32
        };
        Self {
            unpacked: (places.len() - packed.len()) as u8,
            regions,
            early: ((boxes & floor.required) - packed).len() as u8,
            distance: places.iter().enumerate().map(nearest).sum(),
        }
    }
}

/// A new state that one move leads to.
pub struct Child<const N: usize> {
    pub id: usize,
    pub features: Features,
    /// Where the player can walk in it.
    pub reach: Bits<N>,
}

/// The children that the three advisors pick: to pack a box, to join regions, and to open the most floor.
pub fn advice<const N: usize>(parent: Features, reach: Bits<N>, children: &[Child<N>]) -> Vec<usize> {
    // No advisor picks a move that unpacks a box.
    let candidates = || children.iter().filter(|child| child.features.unpacked <= parent.unpacked);
    let newly_reached = |child: &Child<N>| (child.reach - reach).len();
    let packs = candidates()
        .filter(|child| child.features.unpacked < parent.unpacked)
        .min_by_key(|child| child.features);
    let joins = candidates()
        .filter(|child| child.features.regions < parent.regions)
        .min_by_key(|child| (child.features.regions, child.features));
    let opens = candidates()
        .filter(|child| child.features.regions <= parent.regions && newly_reached(child) > 1)
        .min_by_key(|child| (Reverse(newly_reached(child)), child.features));
    [packs, joins, opens].into_iter().flatten().map(|child| child.id).collect()
}
