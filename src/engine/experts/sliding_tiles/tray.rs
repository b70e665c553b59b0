//! The puzzle in small numbers: tiles, slots, and a price for each tile on each edge.

use itertools::Itertools;
use num_integer::Integer;

use super::board::{Board, ROOM, Tile};
use crate::engine::facts::Facts;
use crate::engine::search::Halt;
use crate::engine::successors::{Wide, Words};
use crate::engine::task::tokens::sliding_tiles::{SlidingTiles, Slot};
use crate::language::model::{Cost, Value};

/// An edge's position among the trades.
pub type Edge = u8;

/// Room for any edge. Indexing by one needs no check.
pub const EDGES: usize = 256;

pub struct Tray<'a> {
    pub facts: &'a Facts<'a>,
    pub trades: &'a SlidingTiles,
    /// The tile on each slot.
    pub start: Vec<Tile>,
    pub hole: Tile,
    /// By tile.
    pub symbols: Vec<Value>,
    /// What a price of 1 costs.
    pub unit: Cost,
    /// By edge and tile. It is 0 where the tile cannot make the move.
    pub prices: Box<[[u8; ROOM]; EDGES]>,
    /// By slot and tile: the word of a packed state, and the tile's bits in it.
    bits: Vec<[(usize, u64); ROOM]>,
}

/// Where a symmetry sends each slot, and each tile.
pub struct Mirror {
    pub slots: Vec<Slot>,
    pub tiles: Vec<Tile>,
}

impl<'a> Tray<'a> {
    /// `None` if a move is free, or a price would not fit a byte.
    pub fn new(facts: &'a Facts<'a>, trades: &'a SlidingTiles) -> Option<Self> {
        let values = &facts.compiled.start.values;
        // Tiles are numbered as tokens are: by their symbol.
        let slots = (0..trades.cells.len()).sorted_by_key(|&slot| values[trades.cells[slot]]).collect_vec();
        let symbols = slots.iter().map(|&slot| values[trades.cells[slot]]).collect_vec();
        let hole = symbols.iter().position(|&symbol| symbol == trades.hole)? as Tile;
        let mut start = vec![hole; slots.len()];
        for (tile, &slot) in slots.iter().enumerate().filter(|(tile, _)| symbols[*tile] != trades.hole) {
            start[slot] = tile as Tile;
        }

        let costs = facts.relaxed.model.moves.iter().map(|the_move| facts.relaxed.least_cost(the_move));
        let unit = costs.fold(0, |unit: Cost, cost| unit.gcd(&cost)).max(1);
        let mut prices = Box::new([[0; ROOM]; EDGES]);
        if trades.edges.len() > EDGES {
            return None;
        }
        for (edge, prices) in trades.edges.iter().zip(prices.iter_mut()) {
            for (symbol, price) in symbols.iter().zip(prices) {
                if let Some(cost) = trades.tiles.binary_search(symbol).ok().and_then(|tile| edge.costs[tile])
                {
                    *price = u8::try_from(cost / unit).ok().filter(|&price| price > 0)?;
                }
            }
        }

        let layout = &facts.layout;
        let bits_in = |&cell: &usize| {
            let code = |tile: usize| layout.domains[cell].code(*symbols.get(tile)?);
            std::array::from_fn(|tile| {
                (layout.fields[cell].word, code(tile).unwrap_or(0) << layout.fields[cell].shift)
            })
        };
        let bits = trades.cells.iter().map(bits_in).collect();
        Some(Self { facts, trades, start, hole, symbols, unit, prices, bits })
    }

    /// The bits that a slot takes in a register.
    pub fn bits(&self) -> u32 {
        if self.start.len() <= 16 { u64::BITS_PER_SLOT } else { u128::BITS_PER_SLOT }
    }

    /// A symmetry that renames the tiles so as to keep the goal, and leaves holes as they are.
    pub fn mirror(&self) -> Option<Mirror> {
        let cells = &self.trades.cells;
        self.facts.symmetries().relabelled.iter().find_map(|symmetry| {
            let slots =
                cells.iter().map(|&cell| Some(cells.binary_search(&symmetry.cells[cell]).ok()? as Slot));
            let image = |(tile, &symbol): (usize, &Value)| {
                let nth = tile - self.symbols.partition_point(|&other| other < symbol);
                let renamed = symmetry.symbols[symbol as usize];
                Some(self.symbols.iter().positions(|&other| other == renamed).nth(nth)? as Tile)
            };
            let tiles: Vec<Tile> = self.symbols.iter().enumerate().map(image).collect::<Option<_>>()?;
            (tiles[self.hole as usize] == self.hole)
                .then_some(Mirror { slots: slots.collect::<Option<_>>()?, tiles })
        })
    }

    fn pack(&self, board: impl Board) -> Wide {
        let mut state = Wide::zeroed(self.facts.layout.words);
        for (bits, slot) in self.bits.iter().zip(0..) {
            let (word, bits) = bits[board.get(slot) as usize % ROOM];
            *state.word_mut(word) |= bits;
        }
        state
    }

    fn fault(&self, state: &Wide) -> Halt {
        Halt::Fault(Box::new(self.facts.layout.unpack(state)))
    }

    /// Whether it meets a `never` that the prices do not allow for.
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
