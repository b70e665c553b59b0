//! The features of a state, and the advisors, each of which picks the child that best improves one of them.
//!
//! The features only put states in order. They are not a lower bound, and nothing is pruned by them.

use std::cmp::Reverse;

use super::order::PackingOrder;
use super::survey::Survey;
use crate::engine::experts::box_pushing::floor::Floor;
use crate::engine::successors::Bits;

/// Features compare field by field, and less is better.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Features {
    /// The boxes that the packing would cut off where they stand.
    pub out_of_plan: u8,
    /// The boxes that are not yet on a goal square in the packing order.
    pub unpacked: u8,
    /// The number of regions into which the boxes cut the floor.
    pub regions: u8,
    /// The boxes that stand between rooms.
    pub in_passages: u8,
    /// The boxes that keep another from every goal square.
    hotspots: u8,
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
        survey: &Survey<N>,
        places: &[u16],
        boxes: Bits<N>,
        regions: u8,
    ) -> Self {
        let packed = order.packed(boxes);
        let is_hotspot =
            |&place: &usize| !packed.has(place) && survey.blocked_by[place].meets(boxes - packed);
        Self {
            unpacked: (places.len() - packed.len()) as u8,
            regions,
            out_of_plan: (boxes - packed - survey.basins[order.full_layers(boxes)]).len() as u8,
            in_passages: (boxes & survey.passages).len() as u8,
            hotspots: places.iter().map(|&place| usize::from(place)).filter(is_hotspot).count() as u8,
            early: ((boxes & floor.required) - packed).len() as u8,
            distance: places.iter().map(|&place| survey.nearest[usize::from(place)]).sum(),
        }
    }

    pub fn cell(self) -> Cell {
        [self.out_of_plan, self.unpacked, self.regions, self.in_passages]
    }
}

/// The features by which states are grouped.
pub type Cell = [u8; 4];

/// A new state that one move leads to.
pub struct Child<const N: usize> {
    pub id: usize,
    pub features: Features,
    /// Where the player can walk in it.
    pub reach: Bits<N>,
}

/// The children that the advisors pick: to pack a box, to join regions, to open the most floor, and to lower each other feature.
pub fn advice<const N: usize>(parent: Features, reach: Bits<N>, children: &[Child<N>]) -> Vec<usize> {
    // No advisor picks a move that unpacks a box.
    let candidates = || children.iter().filter(|child| child.features.unpacked <= parent.unpacked);
    let newly_reached = |child: &Child<N>| (child.reach - reach).len();
    let packs = candidates()
        .filter(|child| child.features.unpacked < parent.unpacked && child.features.regions <= parent.regions)
        .min_by_key(|child| child.features);
    let joins = candidates()
        .filter(|child| child.features.regions < parent.regions)
        .min_by_key(|child| (child.features.regions, child.features));
    let opens = candidates()
        .filter(|child| child.features.regions <= parent.regions && newly_reached(child) > 1)
        .min_by_key(|child| (Reverse(newly_reached(child)), child.features));
    let lowering = |feature: fn(&Features) -> u8| {
        candidates()
            .filter(|child| {
                child.features.regions <= parent.regions && feature(&child.features) < feature(&parent)
            })
            .min_by_key(|child| (feature(&child.features), child.features))
    };
    let others = [
        lowering(|it| it.out_of_plan),
        lowering(|it| it.in_passages),
        lowering(|it| it.hotspots),
        lowering(|it| it.early),
    ];
    [packs, joins, opens].into_iter().chain(others).flatten().map(|child| child.id).collect()
}
