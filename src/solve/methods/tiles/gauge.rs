//! Lower bounds that are updated by the move, and not worked out afresh. They count in the tray's units.

use std::marker::PhantomData;
use std::sync::Arc;

use super::board::{Board, ROOM, Tile};
use super::rails::Step;
use super::spread::Spread;
use super::tray::{EDGES, Mirror, Tray};
use crate::analysis::distances::{Metric, distances};
use crate::analysis::trades::Slot;
use crate::facts::Facts;
use crate::model::Cost;

/// So that the weights of all tiles add up within 16 bits.
const HEAVIEST: Cost = 1000;

pub trait Gauge: Sync {
    /// What is carried from a board to its successors.
    type Reading: Copy + Send + Sync;

    fn read(&self, tiles: &[Tile]) -> Self::Reading;

    /// What `shift` looks up, so that a loop can fetch it once.
    fn tables(&self) -> &[u8];

    /// The reading once a hole has taken the step, and `tile` has come the other way.
    fn shift(&self, tables: &[u8], reading: Self::Reading, tile: Tile, step: Step) -> Self::Reading;

    fn needed(&self, reading: &Self::Reading) -> i16;
}

/// The sum of a weight for each slot and the tile on it.
#[derive(Clone)]
pub struct Weights {
    by_slot: [[i16; ROOM]; ROOM],
    /// By edge and tile.
    changes: Box<[[i16; ROOM]; EDGES]>,
}

impl Weights {
    /// They are all 0 if there are several goals.
    pub fn new(facts: &Facts, tray: &Tray, metric: Metric) -> Self {
        let to_goals =
            distances(&facts.simple, facts.counts(), metric).filter(|to_goals| to_goals.len() == 1);
        let unit = if metric == Metric::Manhattan { tray.unit } else { 1 };
        let heaviest = if facts.step_cost().is_some() { ROOM as Cost } else { HEAVIEST };
        let weight = |slot: usize, tile: usize| {
            let cell = *tray.trades.cells.get(slot)?;
            let code = facts.layout.domains[cell].code(*tray.symbols.get(tile)?)?;
            Some((to_goals.as_ref()?[0].weights[cell][code as usize] as Cost / unit).min(heaviest) as i16)
        };
        let by_slot: [[i16; ROOM]; ROOM] =
            std::array::from_fn(|slot| std::array::from_fn(|tile| weight(slot, tile).unwrap_or(0)));
        let mut changes = Box::new([[0; ROOM]; EDGES]);
        for (edge, changes) in tray.trades.edges.iter().zip(changes.iter_mut()) {
            *changes = std::array::from_fn(|tile| {
                by_slot[edge.from as usize][tile] - by_slot[edge.to as usize][tile]
            });
        }
        Self { by_slot, changes }
    }

    pub fn matter_for(&self, tile: Tile) -> bool {
        self.by_slot.iter().any(|weights| weights[tile as usize] > 0)
    }
}

impl Gauge for Weights {
    type Reading = i16;

    fn read(&self, tiles: &[Tile]) -> i16 {
        tiles.iter().zip(&self.by_slot).map(|(&tile, weights)| weights[tile as usize]).sum()
    }

    fn tables(&self) -> &[u8] {
        &[]
    }

    #[inline(always)]
    fn shift(&self, _: &[u8], reading: i16, tile: Tile, step: Step) -> i16 {
        reading + self.changes[step.edge as usize][tile as usize % ROOM]
    }

    #[inline(always)]
    fn needed(&self, reading: &i16) -> i16 {
        *reading
    }
}

/// The larger of two lookups in the same tables: of the board, and of its mirror image.
pub struct Lookups<B> {
    spread: Arc<Spread>,
    shift: u32,
    views: [View; 2],
    board: PhantomData<B>,
}

struct View {
    slots: [Slot; ROOM],
    tiles: [Entry; ROOM],
}

/// Where a tile's slot is kept among those of all tiles, where its group's begin, and where its table is.
#[derive(Clone, Copy)]
struct Entry {
    offset: usize,
    mask: u32,
    position: Slot,
    group_position: Slot,
}

impl Entry {
    #[inline(always)]
    fn cost<B: Board>(&self, tables: &[u8], slots: B) -> i16 {
        let index = (slots >> (u32::from(self.group_position) * B::BITS_PER_SLOT)).low_bits();
        // No way home is stored as 0, and read as the largest cost.
        tables[self.offset + (index & self.mask as usize)].wrapping_sub(1).into()
    }
}

impl<B: Board> Lookups<B> {
    pub fn new(spread: Arc<Spread>, tray: &Tray, mirror: Option<Mirror>) -> Self {
        // There is a hole, so the last position is free for the tiles that are in no table.
        let unfollowed =
            Entry { offset: 0, mask: 0, position: tray.start.len() as Slot - 1, group_position: 0 };
        let mut entries = [unfollowed; ROOM];
        let mut group_position = 0;
        for group in &spread.groups {
            let mask = (1 << (group.tiles.len() as u32 * B::BITS_PER_SLOT)) - 1;
            for (position, &tile) in (group_position..).zip(&group.tiles) {
                entries[tile as usize] = Entry { offset: group.offset, mask, position, group_position };
            }
            group_position += group.tiles.len() as Slot;
        }
        let view = |slots: &[Slot], tiles: &[Tile]| View {
            slots: std::array::from_fn(|slot| slots.get(slot).copied().unwrap_or(slot as Slot)),
            tiles: std::array::from_fn(|tile| entries[tiles.get(tile).map_or(tile, |&image| image.into())]),
        };
        let mirrored = mirror.map_or_else(|| view(&[], &[]), |mirror| view(&mirror.slots, &mirror.tiles));
        Self { shift: spread.shift, spread, views: [view(&[], &[]), mirrored], board: PhantomData }
    }
}

impl<B: Board> Gauge for Lookups<B> {
    /// For each view, the slot of each tile, and the sum of the tables.
    type Reading = ([B; 2], [i16; 2]);

    fn read(&self, tiles: &[Tile]) -> Self::Reading {
        let read = |view: &View| {
            let entries = tiles
                .iter()
                .map(|&tile| view.tiles[tile as usize])
                .zip(view.slots)
                .filter(|(entry, _)| entry.mask > 0);
            let slots =
                entries.clone().fold(B::from(0), |slots, (entry, slot)| slots.flip(entry.position, slot));
            let firsts = entries.filter(|(entry, _)| entry.position == entry.group_position);
            (slots, firsts.map(|(entry, _)| entry.cost(self.tables(), slots)).sum())
        };
        let [plain, mirrored] = self.views.each_ref().map(read);
        ([plain.0, mirrored.0], [plain.1, mirrored.1])
    }

    #[inline(always)]
    fn tables(&self) -> &[u8] {
        self.spread.bytes()
    }

    #[inline(always)]
    fn shift(
        &self,
        tables: &[u8],
        (mut slots, mut costs): Self::Reading,
        tile: Tile,
        step: Step,
    ) -> Self::Reading {
        for (index, view) in self.views.iter().enumerate() {
            let entry = &view.tiles[tile as usize % ROOM];
            costs[index] -= entry.cost(tables, slots[index]);
            slots[index] = slots[index].flip(
                entry.position,
                view.slots[step.from as usize % ROOM] ^ view.slots[step.to as usize % ROOM],
            );
            costs[index] += entry.cost(tables, slots[index]);
        }
        (slots, costs)
    }

    #[inline(always)]
    fn needed(&self, (_, costs): &Self::Reading) -> i16 {
        costs[0].max(costs[1]) << self.shift
    }
}
