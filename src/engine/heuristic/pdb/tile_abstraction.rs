//! The abstraction for sliding tiles, as in additive pattern databases (Korf and Felner, 2002).
//!
//! Tiles outside the pattern move for free. So an abstract state is the slots of the pattern's tiles, and the region
//! that the hole can reach without moving any of them. An entry has the least cost over all regions. If there are
//! several holes, they are taken to reach every free slot.

use super::backward_search::{Abstraction, Charge, Entries, fill};
use super::cost_partitioning::CostPartitioning;
use super::numbering::TokenNumbering;
use super::placements::Placements;
use crate::engine::budget::{Budget, Limit};
use crate::engine::successors::{Pages, prefetch};
use crate::engine::task::tokens::orbits::{Pose, Tokens};
use crate::engine::task::tokens::sliding_tiles::{SlidingTiles, Slot};
use crate::language::model::Goal;

/// A set of slots, with a bit for each.
type Region = u32;

pub const MAX_SLOTS: usize = Region::BITS as usize;
pub const MAX_TILES: usize = 8;

#[derive(Clone, Copy)]
struct State {
    entry: u32,
    /// Where the hole can be. Until the state is settled, this is only a part of its region.
    region: Region,
    slots: [Slot; MAX_TILES],
}

struct TileAbstraction<'a> {
    placements: &'a Placements,
    /// For each tile of the pattern and each slot, where the tile can have come from.
    tiles: Vec<[Origins; MAX_SLOTS]>,
    /// The slots from which a hole can step into a region. It is indexed by each byte of the region in turn.
    entrances: [[Region; 256]; 4],
    has_several_holes: bool,
    has_unit_costs: bool,
    /// For each entry, the regions that are settled.
    settled: Pages,
}

/// Where a tile can have come from, and what each of those moves is charged.
#[derive(Clone, Copy, Default)]
struct Origins {
    slots: Region,
    charges: [Charge; MAX_SLOTS],
}

/// Fills the table of one pattern.
pub fn table(
    (sliding, tokens, goals): (&SlidingTiles, &Tokens, &[Goal]),
    numbering: &TokenNumbering,
    partitioning: CostPartitioning,
    budget: &Budget,
) -> Result<Entries, Limit> {
    let placements = &numbering.placements;
    let mut has_unit_costs = true;
    let origins = |kind: usize| {
        let symbol = tokens.poses(kind).next().map(|(.., symbols)| symbols[0]);
        let tile = sliding.tiles.iter().position(|&tile| Some(tile) == symbol).expect("it is no hole");
        let mut origins = [Origins::default(); MAX_SLOTS];
        for edge in &sliding.edges {
            let Some(cost) = edge.costs[tile] else { continue };
            let charge = partitioning.charge(cost, 1, 1);
            origins[edge.from as usize].slots |= 1 << edge.to;
            origins[edge.from as usize].charges[edge.to as usize] = charge;
            has_unit_costs &= charge == 1;
        }
        origins
    };
    let tiles = numbering.kinds_by_token(tokens).map(origins).collect();
    let settled = Pages::new(placements.size() * size_of::<Region>(), budget)?;
    let abstraction = TileAbstraction {
        placements,
        tiles,
        entrances: entrances(sliding),
        has_several_holes: sliding.holes > 1,
        has_unit_costs,
        settled,
    };

    let is_hole = |kind: &usize| tokens.poses(*kind).any(|(.., symbols)| symbols[0] == sliding.hole);
    let hole = (0..tokens.kinds.len()).find(is_hole).expect("the holes are a kind of token");
    let mut goal_states = Vec::new();
    for goal in goals {
        let region: Region = tokens.homes(hole, goal).into_iter().map(|slot| 1 << slot).sum();
        numbering.for_each_goal_placement(tokens, goal, &mut |poses| {
            let slots = std::array::from_fn(|tile| poses.get(tile).map_or(0, |&slot| slot as Slot));
            goal_states.push(abstraction.state(slots, region & !abstraction.taken(&slots)));
        });
    }
    fill(abstraction, placements.size(), goal_states, budget)
}

fn entrances(sliding: &SlidingTiles) -> [[Region; 256]; 4] {
    let mut entrances = [[0; 256]; 4];
    for edge in sliding.edges.iter().filter(|edge| edge.costs.iter().any(Option::is_some)) {
        for (slots, entrance) in entrances[edge.to as usize / 8].iter_mut().enumerate() {
            *entrance |= (slots as Region >> (edge.to % 8) & 1) << edge.from;
        }
    }
    entrances
}

impl TileAbstraction<'_> {
    #[inline(always)]
    fn state(&self, slots: [Slot; MAX_TILES], region: Region) -> State {
        State {
            entry: self.placements.rank(slots[..self.tiles.len()].iter().map(|&slot| Pose::from(slot)))
                as u32,
            region,
            slots,
        }
    }

    #[inline(always)]
    fn taken(&self, slots: &[Slot; MAX_TILES]) -> Region {
        let mut taken = 0;
        for slot in &slots[..self.tiles.len()] {
            taken |= 1 << slot;
        }
        taken
    }

    #[inline(always)]
    fn regions(&self) -> &[Region] {
        bytemuck::cast_slice(self.settled.bytes())
    }

    /// Grows the region to every slot from which the hole can reach it without crossing a `taken` slot.
    #[inline(always)]
    fn flood(&self, mut region: Region, taken: Region) -> Region {
        loop {
            let [first, second, third, fourth] = region.to_le_bytes();
            let into = &self.entrances;
            let around = into[0][first as usize]
                | into[1][second as usize]
                | into[2][third as usize]
                | into[3][fourth as usize];
            if around & !taken & !region == 0 {
                return region;
            }
            region |= around & !taken;
        }
    }
}

impl Abstraction for TileAbstraction<'_> {
    type State = State;

    #[inline(always)]
    fn entry(state: State) -> usize {
        state.entry as usize
    }

    fn has_unit_costs(&self) -> bool {
        self.has_unit_costs
    }

    #[inline(always)]
    fn predecessors(&self, state: State, mut emit: impl FnMut(State, Charge)) {
        let slots = u64::from_le_bytes(state.slots);
        for (tile, (origins, slot)) in self.tiles.iter().zip(state.slots).enumerate() {
            let origins = &origins[slot as usize % MAX_SLOTS];
            let mut left = origins.slots & state.region;
            while left != 0 {
                let origin = left.trailing_zeros();
                let before = slots ^ u64::from(u32::from(slot) ^ origin) << (8 * tile);
                emit(self.state(before.to_le_bytes(), 1 << slot), origins.charges[origin as usize]);
                left &= left - 1;
            }
        }
    }

    #[inline(always)]
    fn prefetch(&self, state: State) {
        prefetch(self.regions(), state.entry as usize);
    }

    #[inline(always)]
    fn is_settled(&self, state: State, _: &[u8]) -> bool {
        state.region & !self.regions()[state.entry as usize] == 0
    }

    #[inline(always)]
    fn settle(&mut self, state: State) -> State {
        let taken = self.taken(&state.slots);
        let region = if self.has_several_holes { !taken } else { self.flood(state.region, taken) };
        bytemuck::cast_slice_mut::<u8, Region>(self.settled.bytes_mut())[state.entry as usize] |= region;
        State { region, ..state }
    }
}
