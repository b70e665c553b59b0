//! The backward moves of tiles that a hole carries.
//!
//! Other tiles move for free, so a state is where the pattern's tiles are, and the region that the hole can
//! roam without disturbing them. Its entry has the least cost of any region. Several holes roam everywhere.

use super::charging::CostPartitioning;
use super::numbering::TokenNumbering;
use super::placements::Placements;
use super::sweep::{Abstraction, Charge, Entries, sweep};
use crate::engine::budget::{Budget, Limit};
use crate::engine::successors::{Pages, prefetch};
use crate::engine::task::tokens::orbits::{Pose, Tokens};
use crate::engine::task::tokens::sliding_tiles::{SlidingTiles, Slot};
use crate::language::model::Goal;

/// Slots as bits.
type Region = u32;

pub const MOST_SLOTS: usize = Region::BITS as usize;
pub const MOST_TILES: usize = 8;

#[derive(Clone, Copy)]
struct State {
    entry: u32,
    /// Until the state is settled, only some slots of it.
    region: Region,
    slots: [Slot; MOST_TILES],
}

struct Carried<'a> {
    placements: &'a Placements,
    /// For each tile of the pattern, by its slot.
    tiles: Vec<[Origins; MOST_SLOTS]>,
    /// The slots from which a hole can step into a region, a byte of the region at a time.
    entrances: [[Region; 256]; 4],
    holes_roam: bool,
    is_even: bool,
    /// For each entry, the regions that are settled.
    settled: Pages,
}

/// Where a tile can have come from, and what each of those moves is charged.
#[derive(Clone, Copy, Default)]
struct Origins {
    slots: Region,
    charges: [Charge; MOST_SLOTS],
}

pub fn table(
    (trades, tokens, goals): (&SlidingTiles, &Tokens, &[Goal]),
    numbering: &TokenNumbering,
    charging: CostPartitioning,
    budget: &Budget,
) -> Result<Entries, Limit> {
    let placements = &numbering.placements;
    let mut is_even = true;
    let origins = |kind: usize| {
        let symbol = tokens.poses(kind).next().map(|(.., look)| look[0]);
        let tile = trades.tiles.iter().position(|&tile| Some(tile) == symbol).expect("it is no hole");
        let mut origins = [Origins::default(); MOST_SLOTS];
        for edge in &trades.edges {
            let Some(cost) = edge.costs[tile] else { continue };
            let charge = charging.charge(cost, 1, 1);
            origins[edge.from as usize].slots |= 1 << edge.to;
            origins[edge.from as usize].charges[edge.to as usize] = charge;
            is_even &= charge == 1;
        }
        origins
    };
    let tiles = numbering.kinds_by_token(tokens).map(origins).collect();
    let settled = Pages::new(placements.size() * size_of::<Region>(), budget)?;
    let carried = Carried {
        placements,
        tiles,
        entrances: entrances(trades),
        holes_roam: trades.holes > 1,
        is_even,
        settled,
    };

    let is_hole = |kind: &usize| tokens.poses(*kind).any(|(.., look)| look[0] == trades.hole);
    let hole = (0..tokens.kinds.len()).find(is_hole).expect("trades keep the number of holes");
    let mut homes = Vec::new();
    for goal in goals {
        let region: Region = tokens.homes(hole, goal).into_iter().map(|slot| 1 << slot).sum();
        numbering.for_each_home(tokens, goal, &mut |poses| {
            let slots = std::array::from_fn(|tile| poses.get(tile).map_or(0, |&slot| slot as Slot));
            homes.push(carried.state(slots, region & !carried.taken(&slots)));
        });
    }
    sweep(carried, placements.size(), homes, budget)
}

fn entrances(trades: &SlidingTiles) -> [[Region; 256]; 4] {
    let mut entrances = [[0; 256]; 4];
    for edge in trades.edges.iter().filter(|edge| edge.costs.iter().any(Option::is_some)) {
        for (slots, entrance) in entrances[edge.to as usize / 8].iter_mut().enumerate() {
            *entrance |= (slots as Region >> (edge.to % 8) & 1) << edge.from;
        }
    }
    entrances
}

impl Carried<'_> {
    #[inline(always)]
    fn state(&self, slots: [Slot; MOST_TILES], region: Region) -> State {
        State {
            entry: self.placements.rank(slots[..self.tiles.len()].iter().map(|&slot| Pose::from(slot)))
                as u32,
            region,
            slots,
        }
    }

    #[inline(always)]
    fn taken(&self, slots: &[Slot; MOST_TILES]) -> Region {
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

    /// From where the hole can reach the region without disturbing a tile on `taken`.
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

impl Abstraction for Carried<'_> {
    type State = State;

    #[inline(always)]
    fn entry(state: State) -> usize {
        state.entry as usize
    }

    fn is_even(&self) -> bool {
        self.is_even
    }

    #[inline(always)]
    fn predecessors(&self, state: State, mut emit: impl FnMut(State, Charge)) {
        let slots = u64::from_le_bytes(state.slots);
        for (tile, (origins, slot)) in self.tiles.iter().zip(state.slots).enumerate() {
            let origins = &origins[slot as usize % MOST_SLOTS];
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
        let region = if self.holes_roam { !taken } else { self.flood(state.region, taken) };
        bytemuck::cast_slice_mut::<u8, Region>(self.settled.bytes_mut())[state.entry as usize] |= region;
        State { region, ..state }
    }
}
