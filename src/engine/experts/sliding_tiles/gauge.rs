//! Lower bounds that are updated by the move, and not worked out afresh. They count in the tray's units.

use std::marker::PhantomData;
use std::sync::Arc;

use super::board::{Board, ROOM, Tile};
use super::rails::Step;
use super::spread::Spread;
use super::tray::{EDGES, Mirror, Tray};
use crate::engine::analysis::distances::{Metric, distances};
use crate::engine::facts::Facts;
use crate::engine::task::tokens::sliding_tiles::{Slot, TileMove};
use crate::language::model::Cost;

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
            distances(&facts.relaxed, facts.counts(), metric).filter(|to_goals| to_goals.len() == 1);
        let unit = if metric == Metric::Hamming { 1 } else { tray.unit };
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
    /// By edge and tile, for each view.
    changes: Vec<[[Change; 2]; ROOM]>,
    board: PhantomData<B>,
}

/// Where a view sees each slot, and in which table it follows each tile.
struct View {
    slots: [Slot; ROOM],
    seats: [Seat; ROOM],
}

/// A tile's table, where that table's index begins among the slots of all tiles, and the tile's place in
/// the index. A tile that is in no table has an index of no bits.
#[derive(Clone, Copy, Default)]
struct Seat {
    offset: usize,
    mask: u32,
    index_shift: u8,
    tile_shift: u8,
}

/// What one move of one tile does to its table's index.
#[derive(Clone, Copy)]
struct Change {
    offset: u32,
    mask: u32,
    index_shift: u32,
    flipped: u32,
}

impl View {
    fn new(seats: &[Seat; ROOM], slots: &[Slot], tiles: &[Tile]) -> Self {
        Self {
            slots: std::array::from_fn(|slot| slots.get(slot).copied().unwrap_or(slot as Slot)),
            seats: std::array::from_fn(|tile| seats[tiles.get(tile).map_or(tile, |&image| image.into())]),
        }
    }

    /// The bits of its table's index that say that the tile is on this slot.
    fn bits(&self, tile: usize, slot: Slot) -> u32 {
        let seat = self.seats[tile];
        (u32::from(self.slots[slot as usize]) << seat.tile_shift) & seat.mask
    }

    fn change(&self, tile: usize, trade: &TileMove) -> Change {
        let Seat { offset, mask, index_shift, .. } = self.seats[tile];
        let flipped = self.bits(tile, trade.from) ^ self.bits(tile, trade.to);
        Change { offset: offset as u32, mask, index_shift: index_shift.into(), flipped }
    }
}

impl<B: Board> Lookups<B> {
    pub fn new(spread: Arc<Spread>, tray: &Tray, mirror: Option<Mirror>) -> Self {
        let bits = B::BITS_PER_SLOT as u8;
        let mut seats = [Seat::default(); ROOM];
        let mut index_shift = 0;
        for group in &spread.groups {
            let index_bits = group.tiles.len() as u8 * bits;
            for (&tile, nth) in group.tiles.iter().zip(0..) {
                seats[tile as usize] = Seat {
                    offset: group.offset,
                    mask: (1 << index_bits) - 1,
                    index_shift,
                    tile_shift: nth * bits,
                };
            }
            index_shift += index_bits;
        }
        let plain = || View::new(&seats, &[], &[]);
        let views =
            [plain(), mirror.map_or_else(plain, |mirror| View::new(&seats, &mirror.slots, &mirror.tiles))];
        let along = |trade| std::array::from_fn(|tile| views.each_ref().map(|view| view.change(tile, trade)));
        let changes = tray.trades.edges.iter().map(along).collect();
        Self { shift: spread.shift, spread, views, changes, board: PhantomData }
    }
}

impl<B: Board> Gauge for Lookups<B> {
    /// For each view, the indexes of all tables side by side, and the sum of their entries.
    type Reading = ([B; 2], [i16; 2]);

    fn read(&self, tiles: &[Tile]) -> Self::Reading {
        let read = |view: &View| {
            let mut indexes = B::from(0);
            for (&tile, slot) in tiles.iter().zip(0..) {
                indexes = indexes
                    ^ (B::from(view.bits(tile.into(), slot)) << view.seats[tile as usize].index_shift.into());
            }
            let firsts =
                view.seats[..tiles.len()].iter().filter(|seat| seat.mask > 0 && seat.tile_shift == 0);
            let entry = |seat: &Seat| {
                seat.offset + ((indexes >> seat.index_shift.into()).low_bits() & seat.mask as usize)
            };
            (indexes, firsts.map(|seat| i16::from(self.tables()[entry(seat)])).sum())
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
        (mut indexes, mut costs): Self::Reading,
        tile: Tile,
        step: Step,
    ) -> Self::Reading {
        for (view, change) in self.changes[step.edge as usize][tile as usize % ROOM].iter().enumerate() {
            let index = (indexes[view] >> change.index_shift).low_bits() as u32 & change.mask;
            let cost = |index: u32| i16::from(tables[(change.offset + index) as usize]);
            costs[view] += cost(index ^ change.flipped) - cost(index);
            indexes[view] = indexes[view] ^ (B::from(change.flipped) << change.index_shift);
        }
        (indexes, costs)
    }

    #[inline(always)]
    fn needed(&self, (_, costs): &Self::Reading) -> i16 {
        costs[0].max(costs[1]) << self.shift
    }
}
