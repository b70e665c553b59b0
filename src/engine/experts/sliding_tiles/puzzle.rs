//! The sliding-tile puzzle in small numbers, as the inner loop of the search needs it.
//!
//! Tiles, slots and edges are numbered from 0, and a move's cost is a byte, counted in units of the greatest common
//! divisor of all costs. A board is turned back into a general state only to test a goal or a `never`.

use itertools::Itertools;
use num_integer::Integer;

use super::board::{Board, CAPACITY, Tile};
use crate::engine::facts::Facts;
use crate::engine::search::Halt;
use crate::engine::successors::{PackedState, WideState};
use crate::engine::task::tokens::sliding_tiles::{SlidingTiles, Slot};
use crate::language::model::{Cost, Value};

/// A position in [`SlidingTiles::edges`].
pub type Edge = u8;

/// Arrays by edge have this length, so that indexing them by an [`Edge`] needs no bounds check.
pub const MAX_EDGES: usize = 256;

pub struct TilePuzzle<'a> {
    pub facts: &'a Facts<'a>,
    pub sliding: &'a SlidingTiles,
    /// The tile on each slot.
    pub start: Vec<Tile>,
    pub hole: Tile,
    /// The symbol of each tile.
    pub symbols: Vec<Value>,
    /// The real cost of one unit.
    pub unit: Cost,
    /// The cost of a move in units, by edge and then by tile. It is 0 where the tile cannot make the move.
    pub costs_in_units: Box<[[u8; CAPACITY]; MAX_EDGES]>,
    /// By slot and tile: the word of a packed state, and the tile's bits in it.
    bits: Vec<[(usize, u64); CAPACITY]>,
}

/// Where a symmetry sends each slot, and each tile.
pub struct Mirror {
    pub slots: Vec<Slot>,
    pub tiles: Vec<Tile>,
}

impl<'a> TilePuzzle<'a> {
    /// Returns `None` if a move is free, if a cost in units would not fit a byte, or if there are too many edges.
    pub fn new(facts: &'a Facts<'a>, sliding: &'a SlidingTiles) -> Option<Self> {
        let values = &facts.compiled.start.values;
        // Tiles are numbered as tokens are: by their symbol.
        let slots =
            (0..sliding.cells.len()).sorted_by_cached_key(|&slot| values[sliding.cells[slot]]).collect_vec();
        let symbols = slots.iter().map(|&slot| values[sliding.cells[slot]]).collect_vec();
        let hole = symbols.iter().position(|&symbol| symbol == sliding.hole)? as Tile;
        let mut start = vec![hole; slots.len()];
        for (tile, &slot) in slots.iter().enumerate().filter(|(tile, _)| symbols[*tile] != sliding.hole) {
            start[slot] = tile as Tile;
        }

        let costs = facts.relaxed().model.moves.iter().map(|the_move| facts.relaxed().least_cost(the_move));
        let unit = costs.fold(0, |unit: Cost, cost| unit.gcd(&cost)).max(1);
        let mut costs_in_units = Box::new([[0; CAPACITY]; MAX_EDGES]);
        if sliding.edges.len() > MAX_EDGES {
            return None;
        }
        for (edge, costs_in_units) in sliding.edges.iter().zip(costs_in_units.iter_mut()) {
            for (symbol, in_units) in symbols.iter().zip(costs_in_units) {
                if let Some(cost) = sliding.tiles.binary_search(symbol).ok().and_then(|tile| edge.costs[tile])
                {
                    *in_units = u8::try_from(cost / unit).ok()?;
                    if *in_units == 0 {
                        return None;
                    }
                }
            }
        }

        let layout = facts.layout();
        let bits_in = |&cell: &usize| {
            let code = |tile: usize| layout.domains[cell].code(*symbols.get(tile)?);
            std::array::from_fn(|tile| {
                (layout.fields[cell].word, code(tile).unwrap_or(0) << layout.fields[cell].shift)
            })
        };
        let bits = sliding.cells.iter().map(bits_in).collect();
        Some(Self { facts, sliding, start, hole, symbols, unit, costs_in_units, bits })
    }

    /// The bits that a slot takes in a register.
    pub fn bits(&self) -> u32 {
        if self.start.len() <= 16 { u64::BITS_PER_SLOT } else { u128::BITS_PER_SLOT }
    }

    /// A symmetry that renames the tiles so as to keep the goal, and leaves holes as they are.
    pub fn mirror(&self) -> Option<Mirror> {
        let cells = &self.sliding.cells;
        self.facts.symmetries().relabelled.iter().find_map(|symmetry| {
            let slots =
                cells.iter().map(|&cell| Some(cells.binary_search(&symmetry.cells[cell]).ok()? as Slot));
            let image = |(tile, &symbol): (usize, &Value)| {
                let nth = tile - self.symbols.partition_point(|&other| other < symbol);
                let renamed = symmetry.symbols[symbol as usize];
                Some(self.symbols.iter().positions(|&other| other == renamed).nth(nth)? as Tile)
            };
            let tiles: Vec<Tile> = self.symbols.iter().enumerate().map(image).collect::<Option<_>>()?;
            if tiles[self.hole as usize] != self.hole {
                return None;
            }
            Some(Mirror { slots: slots.collect::<Option<_>>()?, tiles })
        })
    }

    fn pack(&self, board: impl Board) -> WideState {
        let mut state = WideState::zeroed(self.facts.layout().words);
        for (bits, slot) in self.bits.iter().zip(0..) {
            let (word, bits) = bits[board.get(slot) as usize % CAPACITY];
            *state.word_mut(word) |= bits;
        }
        state
    }

    fn fault(&self, state: &WideState) -> Halt {
        Halt::Fault(Box::new(self.facts.layout().unpack(state)))
    }

    /// Whether the board breaks a `never`. Those that only keep a tile off a slot are already in the costs.
    pub fn is_forbidden(&self, board: impl Board) -> Result<bool, Halt> {
        let state = self.pack(board);
        self.facts.generator().is_forbidden(&state).map_err(|_| self.fault(&state))
    }

    #[cold]
    pub fn is_goal(&self, board: impl Board) -> Result<bool, Halt> {
        let state = self.pack(board);
        Ok(!self.is_forbidden(board)?
            && self.facts.generator().is_goal(&state).map_err(|_| self.fault(&state))?)
    }
}
