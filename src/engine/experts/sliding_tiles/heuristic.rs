//! Incremental heuristics for sliding tiles: a child's value is worked out from its parent's and the tile that moved.
//!
//! Both are admissible. A move carries just one tile, so the costs of moving different tiles, or disjoint groups of
//! tiles, add up to no more than the cost of a solution. Values are in the puzzle's cost units.

use std::marker::PhantomData;
use std::sync::Arc;

use super::board::{Board, CAPACITY, Tile};
use super::move_pruning::Step;
use super::puzzle::{MAX_EDGES, Mirror, TilePuzzle};
use super::sparse_tables::SparseTables;
use crate::engine::analysis::distances::{Metric, distances};
use crate::engine::facts::Facts;
use crate::engine::task::tokens::sliding_tiles::{Slot, TileMove};
use crate::language::model::Cost;

/// Distances are capped here, so that those of all tiles add up within 16 bits.
const MAX_DISTANCE: Cost = 1000;

pub trait IncrementalHeuristic: Sync {
    /// What a node keeps, so that the values of its children can be derived from it.
    type Evaluation: Copy + Send + Sync;

    /// Evaluates a board from scratch, given the tile on each slot.
    fn evaluate(&self, tiles: &[Tile]) -> Self::Evaluation;

    /// The bytes that [`Self::update`] looks up. They are passed back to it, so that a loop fetches the address once.
    fn tables(&self) -> &[u8];

    /// The evaluation after a hole has taken `step`, and `tile` has moved the other way.
    fn update(&self, tables: &[u8], evaluation: Self::Evaluation, tile: Tile, step: Step)
    -> Self::Evaluation;

    /// The lower bound on the cost to a goal.
    fn value(&self, evaluation: &Self::Evaluation) -> i16;
}

/// The sum of each tile's distance from its goal slot. On a plain grid that is the Manhattan distance.
#[derive(Clone)]
pub struct TileDistances {
    by_slot: [[i16; CAPACITY]; CAPACITY],
    /// How a move changes the sum, by edge and then by tile.
    changes: Box<[[i16; CAPACITY]; MAX_EDGES]>,
}

impl TileDistances {
    /// They are all 0 if there are several goals.
    pub fn new(facts: &Facts, puzzle: &TilePuzzle, metric: Metric) -> Self {
        let to_goals =
            distances(facts.relaxed(), facts.counts(), metric).filter(|to_goals| to_goals.len() == 1);
        let unit = if metric == Metric::Hamming { 1 } else { puzzle.unit };
        let max_distance = if facts.step_cost().is_some() { CAPACITY as Cost } else { MAX_DISTANCE };
        let weight = |slot: usize, tile: usize| {
            let cell = *puzzle.sliding.cells.get(slot)?;
            let code = facts.layout().domains[cell].code(*puzzle.symbols.get(tile)?)?;
            Some((to_goals.as_ref()?[0].weights[cell][code as usize] as Cost / unit).min(max_distance) as i16)
        };
        let by_slot: [[i16; CAPACITY]; CAPACITY] =
            std::array::from_fn(|slot| std::array::from_fn(|tile| weight(slot, tile).unwrap_or(0)));
        let mut changes = Box::new([[0; CAPACITY]; MAX_EDGES]);
        for (edge, changes) in puzzle.sliding.edges.iter().zip(changes.iter_mut()) {
            *changes = std::array::from_fn(|tile| {
                by_slot[edge.from as usize][tile] - by_slot[edge.to as usize][tile]
            });
        }
        Self { by_slot, changes }
    }

    /// Whether there is a slot on which the tile is out of place.
    pub fn matter_for(&self, tile: Tile) -> bool {
        self.by_slot.iter().any(|weights| weights[tile as usize] > 0)
    }
}

impl IncrementalHeuristic for TileDistances {
    type Evaluation = i16;

    fn evaluate(&self, tiles: &[Tile]) -> i16 {
        tiles.iter().zip(&self.by_slot).map(|(&tile, weights)| weights[tile as usize]).sum()
    }

    fn tables(&self) -> &[u8] {
        &[]
    }

    #[inline(always)]
    fn update(&self, _: &[u8], evaluation: i16, tile: Tile, step: Step) -> i16 {
        evaluation + self.changes[step.edge as usize][tile as usize % CAPACITY]
    }

    #[inline(always)]
    fn value(&self, evaluation: &i16) -> i16 {
        *evaluation
    }
}

/// Additive pattern databases, looked up for the board and for its mirror image. The larger value counts, which is
/// admissible because a board and its image are equally far from the goal.
pub struct PatternLookups<B> {
    sparse: Arc<SparseTables>,
    /// The low bits that the tables' entries have lost.
    shift: u32,
    views: [View; 2],
    /// By edge and tile, for each view.
    changes: Vec<[[Change; 2]; CAPACITY]>,
    board: PhantomData<B>,
}

/// The board as it is, or as its mirror image: the image of each slot, and the index field of each tile's image.
struct View {
    slots: [Slot; CAPACITY],
    index_fields: [IndexField; CAPACITY],
}

/// Where a tile's slot is written in the index of its table. A tile that is in no table has an index of no bits.
#[derive(Clone, Copy, Default)]
struct IndexField {
    /// Where the table begins in the bytes of all tables.
    offset: usize,
    /// The bits of the table's index.
    mask: u32,
    /// Where that index begins in the word that holds the indexes of all tables.
    index_shift: u8,
    /// Where the tile's slot begins in the index.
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
    fn new(index_fields: &[IndexField; CAPACITY], slots: &[Slot], tiles: &[Tile]) -> Self {
        Self {
            slots: std::array::from_fn(|slot| slots.get(slot).copied().unwrap_or(slot as Slot)),
            index_fields: std::array::from_fn(|tile| {
                index_fields[tiles.get(tile).map_or(tile, |&image| image.into())]
            }),
        }
    }

    /// The bits of its table's index that say that the tile is on this slot.
    fn bits(&self, tile: usize, slot: Slot) -> u32 {
        let field = self.index_fields[tile];
        (u32::from(self.slots[slot as usize]) << field.tile_shift) & field.mask
    }

    fn change(&self, tile: usize, edge: &TileMove) -> Change {
        let IndexField { offset, mask, index_shift, .. } = self.index_fields[tile];
        let flipped = self.bits(tile, edge.from) ^ self.bits(tile, edge.to);
        Change { offset: offset as u32, mask, index_shift: index_shift.into(), flipped }
    }
}

impl<B: Board> PatternLookups<B> {
    pub fn new(sparse: Arc<SparseTables>, puzzle: &TilePuzzle, mirror: Option<Mirror>) -> Self {
        let bits = B::BITS_PER_SLOT as u8;
        let mut index_fields = [IndexField::default(); CAPACITY];
        let mut index_shift = 0;
        for group in &sparse.groups {
            let index_bits = group.tiles.len() as u8 * bits;
            for (&tile, nth) in group.tiles.iter().zip(0..) {
                index_fields[tile as usize] = IndexField {
                    offset: group.offset,
                    mask: (1 << index_bits) - 1,
                    index_shift,
                    tile_shift: nth * bits,
                };
            }
            index_shift += index_bits;
        }
        let plain = || View::new(&index_fields, &[], &[]);
        let views = [
            plain(),
            mirror.map_or_else(plain, |mirror| View::new(&index_fields, &mirror.slots, &mirror.tiles)),
        ];
        let changes_along =
            |edge| std::array::from_fn(|tile| views.each_ref().map(|view| view.change(tile, edge)));
        let changes = puzzle.sliding.edges.iter().map(changes_along).collect();
        Self { shift: sparse.shift, sparse, views, changes, board: PhantomData }
    }
}

impl<B: Board> IncrementalHeuristic for PatternLookups<B> {
    /// For each view, the indexes of all tables side by side, and the sum of their entries.
    type Evaluation = ([B; 2], [i16; 2]);

    fn evaluate(&self, tiles: &[Tile]) -> Self::Evaluation {
        let evaluate = |view: &View| {
            let mut indexes = B::from(0);
            for (&tile, slot) in tiles.iter().zip(0..) {
                indexes = indexes
                    ^ (B::from(view.bits(tile.into(), slot))
                        << view.index_fields[tile as usize].index_shift.into());
            }
            let first_of_each_table = view.index_fields[..tiles.len()]
                .iter()
                .filter(|field| field.mask > 0 && field.tile_shift == 0);
            let entry = |field: &IndexField| {
                field.offset + ((indexes >> field.index_shift.into()).low_bits() & field.mask as usize)
            };
            (indexes, first_of_each_table.map(|field| i16::from(self.tables()[entry(field)])).sum())
        };
        let [(plain_indexes, plain_sum), (mirrored_indexes, mirrored_sum)] =
            self.views.each_ref().map(evaluate);
        ([plain_indexes, mirrored_indexes], [plain_sum, mirrored_sum])
    }

    #[inline(always)]
    fn tables(&self) -> &[u8] {
        self.sparse.bytes()
    }

    #[inline(always)]
    fn update(
        &self,
        tables: &[u8],
        (mut indexes, mut costs): Self::Evaluation,
        tile: Tile,
        step: Step,
    ) -> Self::Evaluation {
        for (view, change) in self.changes[step.edge as usize][tile as usize % CAPACITY].iter().enumerate() {
            let index = (indexes[view] >> change.index_shift).low_bits() as u32 & change.mask;
            let cost = |index: u32| i16::from(tables[(change.offset + index) as usize]);
            costs[view] += cost(index ^ change.flipped) - cost(index);
            indexes[view] = indexes[view] ^ (B::from(change.flipped) << change.index_shift);
        }
        (indexes, costs)
    }

    #[inline(always)]
    fn value(&self, (_, costs): &Self::Evaluation) -> i16 {
        costs[0].max(costs[1]) << self.shift
    }
}
