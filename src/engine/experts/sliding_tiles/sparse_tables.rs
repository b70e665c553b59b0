//! Pattern databases with a sparse mapping: the index of an entry is the slots of the table's tiles, side by side.
//!
//! That takes several times the memory of the dense table from which it is copied. In return a move changes the index
//! by one exclusive or, and no node needs ranking.

use super::board::Tile;
use super::puzzle::TilePuzzle;
use crate::engine::budget::Limit;
use crate::engine::heuristic::pdb::{Databases, Numbering, Table, TokenNumbering};
use crate::engine::solver::Request;
use crate::engine::successors::Pages;
use crate::engine::task::tokens::orbits::Pose;

/// A sparse table may have this many entries for each dense one, or `ALWAYS_ALLOWED` in all.
const MAX_EXPANSION: usize = 32;
const ALWAYS_ALLOWED: usize = 1 << 20;
const MAX_INDEX_BITS: u32 = 30;

/// If entries have lost more low bits than this, their sum may not fit the heuristic's 16 bits.
const MAX_SHIFT: u32 = 2;

pub struct SparseTables {
    /// A 0 for the tiles that are in no table, and then the tables. A dead end has the largest cost.
    bytes: Pages,
    pub groups: Vec<Group>,
    /// The low bits that every entry has lost.
    pub shift: u32,
    tiles: usize,
}

/// The tiles of one table, and where that table begins.
pub struct Group {
    /// The one whose slot is lowest in the index comes first.
    pub tiles: Vec<Tile>,
    pub offset: usize,
}

impl SparseTables {
    /// `None` if it would take too much room.
    pub fn new(databases: &Databases, puzzle: &TilePuzzle, request: &Request) -> Result<Option<Self>, Limit> {
        let [sum] = &databases.sums[..] else { return Ok(None) };
        let bits = puzzle.bits();
        let shift = sum.tables.iter().map(|table| table.entries.shift).max().unwrap_or(0);
        let mut tables = Vec::new();
        let mut groups = Vec::new();
        let mut len = 1;
        for table in &sum.tables {
            let Numbering::Tokens(numbering) = &table.numbering else { return Ok(None) };
            let index_bits = bits * numbering.tokens.len() as u32;
            if index_bits > MAX_INDEX_BITS
                || 1 << index_bits > ALWAYS_ALLOWED.max(MAX_EXPANSION * numbering.placements.size())
            {
                return Ok(None);
            }
            groups.push(Group {
                tiles: numbering.tokens.iter().rev().map(|&token| token as Tile).collect(),
                offset: len,
            });
            tables.push((&**table, numbering, 1 << index_bits));
            len += 1 << index_bits;
        }
        if u32::try_from(len).is_err() || shift > MAX_SHIFT || sum.cost(1) != puzzle.unit {
            return Ok(None);
        }
        let mut bytes = match Pages::new(len, &request.facts.budget) {
            Err(Limit::Memory) => return Ok(None),
            bytes => bytes?,
        };

        let mut rest = &mut bytes.bytes_mut()[1..];
        let mut copiers = Vec::new();
        for (table, numbering, size) in tables {
            let sparse = rest.split_off_mut(..size).expect("the room was counted");
            copiers.push(Copier::new(table, numbering, puzzle, shift, sparse));
        }
        let max_threads = if len > ALWAYS_ALLOWED { usize::MAX } else { 1 };
        request.threads.for_each(max_threads, &mut copiers, |_, copier| copier.place(0, 0));
        Ok(Some(Self { bytes, groups, shift, tiles: puzzle.start.len() }))
    }

    #[inline(always)]
    pub fn bytes(&self) -> &[u8] {
        self.bytes.bytes()
    }

    /// Whether every tile that `matters` is in a table.
    pub fn covers(&self, matters: impl Fn(Tile) -> bool) -> bool {
        (0..self.tiles as Tile)
            .all(|tile| !matters(tile) || self.groups.iter().any(|group| group.tiles.contains(&tile)))
    }
}

/// Copies one dense table into its sparse form, going through the placements of its tiles in order of their slots.
struct Copier<'a> {
    dense: &'a [u8],
    numbering: &'a TokenNumbering,
    sparse: &'a mut [u8],
    slots: usize,
    bits: u32,
    /// The further low bits that its entries lose.
    coarsening: u32,
    poses: Vec<Pose>,
    /// The rank of the next placement, if all tiles differ. Placements then come in order of rank, so none needs
    /// ranking.
    next_rank: Option<usize>,
}

impl<'a> Copier<'a> {
    fn new(
        table: &'a Table,
        numbering: &'a TokenNumbering,
        puzzle: &TilePuzzle,
        shift: u32,
        sparse: &'a mut [u8],
    ) -> Self {
        Self {
            dense: table.entries.bytes(),
            numbering,
            sparse,
            slots: puzzle.start.len(),
            bits: puzzle.bits(),
            coarsening: shift - table.entries.shift,
            poses: Vec::new(),
            next_rank: (table.pattern.own_kinds().len() == numbering.tokens.len()).then_some(0),
        }
    }

    /// Puts the next tile on each slot that is not `taken`. `index` has the slots of the tiles before it.
    fn place(&mut self, index: usize, taken: u32) {
        crate::language::checkpoint::spend(self.slots);
        let is_last = self.poses.len() + 1 == self.numbering.tokens.len();
        let mut free = !taken & ((1 << self.slots) - 1);
        while free != 0 {
            let slot = free.trailing_zeros();
            free &= free - 1;
            let index = index << self.bits | slot as usize;
            if is_last {
                let rank = match &mut self.next_rank {
                    Some(next) => std::mem::replace(next, *next + 1),
                    None => self.numbering.placements.rank(self.poses.iter().copied().chain([slot as Pose])),
                };
                self.sparse[index] =
                    self.dense[rank].checked_sub(1).map_or(u8::MAX, |cost| cost >> self.coarsening);
            } else {
                self.poses.push(slot as Pose);
                self.place(index, taken | 1 << slot);
                self.poses.pop();
            }
        }
    }
}
