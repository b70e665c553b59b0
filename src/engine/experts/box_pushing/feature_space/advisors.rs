//! What a feature-space search looks for in a state, and which moves it favours.

use std::cmp::Reverse;

use itertools::Itertools;

use super::order::PackingOrder;
use crate::engine::experts::box_pushing::floor::Floor;
use crate::engine::experts::box_pushing::push_distances::UNREACHABLE;
use crate::engine::successors::Bits;
use crate::engine::task::tokens::token_model::Place;

/// How good a state looks, the best being least.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Features {
    pub unpacked: u8,
    pub regions: u8,
    /// Boxes that stand on a home before its turn.
    early: u8,
    /// What the boxes' nearest homes cost.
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
        let mut left = floor.all - boxes - reach;
        while let Some(first) = left.first() {
            left = left - floor.reach(first, boxes);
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

/// The child that each advisor picks: to pack a box, to join regions, and to open the most floor.
pub fn advice<const N: usize>(
    own: Features,
    reach: Bits<N>,
    children: &[(Features, Bits<N>, usize)],
) -> Vec<usize> {
    let harmless = || children.iter().filter(|(features, ..)| features.unpacked <= own.unpacked);
    let packs = harmless()
        .filter(|(features, ..)| features.unpacked < own.unpacked)
        .min_by_key(|(features, ..)| *features);
    let joins = harmless()
        .filter(|(features, ..)| features.regions < own.regions)
        .min_by_key(|(features, ..)| (features.regions, *features));
    let opens = harmless()
        .filter(|(features, opened, _)| features.regions <= own.regions && (*opened - reach).len() > 1);
    let opens = opens.min_by_key(|(features, opened, _)| (Reverse((*opened - reach).len()), *features));
    [packs, joins, opens].into_iter().flatten().map(|&(.., id)| id).collect_vec()
}
