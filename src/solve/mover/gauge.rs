//! Heuristics that are updated by the move, and not worked out afresh.

use super::board::{Board, Tile};
use super::tables::Tables;
use crate::analysis::mover::Slot;

/// Room for any slot or tile. Indexing modulo this needs no check.
pub const ROOM: usize = 32;

pub trait Gauge: Sync {
    /// What is carried from a board to its successors.
    type Reading: Copy + Send + Sync;

    fn read(&self, tiles: &[Tile]) -> Self::Reading;

    /// The reading once `tile` has gone from one slot to another.
    fn shift(&self, reading: Self::Reading, tile: Tile, from: Slot, to: Slot) -> Self::Reading;

    fn moves_needed(reading: &Self::Reading) -> i16;
}

/// The sum of a weight for each slot and the tile on it.
pub struct Weights(pub [[i16; ROOM]; ROOM]);

impl Gauge for Weights {
    type Reading = i16;

    fn read(&self, tiles: &[Tile]) -> i16 {
        tiles.iter().zip(&self.0).map(|(&tile, weights)| weights[tile as usize]).sum()
    }

    #[inline(always)]
    fn shift(&self, reading: i16, tile: Tile, from: Slot, to: Slot) -> i16 {
        reading + self.0[to as usize % ROOM][tile as usize % ROOM]
            - self.0[from as usize % ROOM][tile as usize % ROOM]
    }

    #[inline(always)]
    fn moves_needed(reading: &i16) -> i16 {
        *reading
    }
}

/// The larger of two lookups in the same tables: of the board, and of its mirror image.
pub struct Lookups<'a, B> {
    views: [View<'a>; 2],
    board: std::marker::PhantomData<B>,
}

struct View<'a> {
    slots: [Slot; ROOM],
    tiles: [Entry<'a>; ROOM],
}

/// Where a tile's slot is kept among those of all tiles, and where its group's begin.
#[derive(Clone, Copy)]
struct Entry<'a> {
    costs: &'a [u8],
    position: Slot,
    group_position: Slot,
}

impl Entry<'_> {
    #[inline(always)]
    fn cost<B: Board>(&self, slots: B) -> i16 {
        let index = (slots >> (u32::from(self.group_position) * B::BITS)).low_bits();
        // No way home is stored as 0, and read as the largest cost.
        self.costs[index & (self.costs.len() - 1)].wrapping_sub(1).into()
    }
}

impl<'a, B: Board> Lookups<'a, B> {
    /// `goal` has no tile twice. `mirror` says where each slot goes, and keeps the mover's home in place.
    pub fn new(tables: &'a Tables, goal: &[Tile], mirror: &[Slot]) -> Self {
        let mut by_home = [Entry { costs: &[1], position: 0, group_position: 0 }; ROOM];
        let mut group_position = 0;
        for (group, costs) in tables.groups.iter().zip(&tables.costs) {
            for (position, &home) in (group_position..).zip(group) {
                by_home[home as usize] = Entry { costs: costs.bytes(), position, group_position };
            }
            group_position += group.len() as Slot;
        }
        let view = |slots: [Slot; ROOM]| {
            let home =
                |tile: usize| goal.iter().position(|&known| known as usize == tile).unwrap_or(ROOM - 1);
            View { tiles: std::array::from_fn(|tile| by_home[slots[home(tile)] as usize]), slots }
        };
        let mirrored = std::array::from_fn(|slot| mirror.get(slot).copied().unwrap_or(slot as Slot));
        Self {
            views: [view(std::array::from_fn(|slot| slot as Slot)), view(mirrored)],
            board: std::marker::PhantomData,
        }
    }
}

impl<B: Board> Gauge for Lookups<'_, B> {
    /// For each view, the slot of each tile, and the sum of the tables.
    type Reading = ([B; 2], [i16; 2]);

    fn read(&self, tiles: &[Tile]) -> Self::Reading {
        let read = |view: &View| {
            let entries = tiles
                .iter()
                .map(|&tile| view.tiles[tile as usize])
                .zip(view.slots)
                .filter(|(entry, _)| entry.costs.len() > 1);
            let slots =
                entries.clone().fold(B::from(0), |slots, (entry, slot)| slots.flip(entry.position, slot));
            let firsts = entries.filter(|(entry, _)| entry.position == entry.group_position);
            (slots, firsts.map(|(entry, _)| entry.cost(slots)).sum())
        };
        let [plain, mirrored] = self.views.each_ref().map(read);
        ([plain.0, mirrored.0], [plain.1, mirrored.1])
    }

    #[inline(always)]
    fn shift(
        &self,
        (mut slots, mut costs): Self::Reading,
        tile: Tile,
        from: Slot,
        to: Slot,
    ) -> Self::Reading {
        for (index, view) in self.views.iter().enumerate() {
            let entry = &view.tiles[tile as usize % ROOM];
            costs[index] -= entry.cost(slots[index]);
            slots[index] = slots[index]
                .flip(entry.position, view.slots[from as usize % ROOM] ^ view.slots[to as usize % ROOM]);
            costs[index] += entry.cost(slots[index]);
        }
        (slots, costs)
    }

    #[inline(always)]
    fn moves_needed((_, costs): &Self::Reading) -> i16 {
        costs[0].max(costs[1])
    }
}
