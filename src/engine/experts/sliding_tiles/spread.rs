//! Pattern databases laid out for the register: the slots of a table's tiles, side by side, are the index.
//!
//! That takes a few times the room of the dense table, and saves ranking at every node.

use super::board::Tile;
use super::tray::Tray;
use crate::engine::budget::Limit;
use crate::engine::heuristic::pdb::{Databases, Numbering, Table, TokenNumbering};
use crate::engine::solver::Request;
use crate::engine::successors::Pages;
use crate::engine::task::tokens::orbits::Pose;

/// A spread table may have this many entries for each dense one, or `ALWAYS_ALLOWED` in all.
const MOST_SPARSE: usize = 32;
const ALWAYS_ALLOWED: usize = 1 << 20;
const MOST_INDEX_BITS: u32 = 30;

/// Sums of entries that have lost more low bits would not fit a gauge.
const MOST_SHIFT: u32 = 2;

pub struct Spread {
    /// A 0 for the tiles that are in no table, and then the tables. No way home counts as the largest cost.
    bytes: Pages,
    pub groups: Vec<Group>,
    /// The low bits that every entry has lost.
    pub shift: u32,
    tiles: usize,
}

pub struct Group {
    /// The one whose slot is lowest in the index comes first.
    pub tiles: Vec<Tile>,
    pub offset: usize,
}

impl Spread {
    /// `None` if it would take too much room.
    pub fn new(databases: &Databases, tray: &Tray, request: &Request) -> Result<Option<Self>, Limit> {
        let [sum] = &databases.sums[..] else { return Ok(None) };
        let bits = tray.bits();
        let shift = sum.tables.iter().map(|table| table.entries.shift).max().unwrap_or(0);
        let mut tables = Vec::new();
        let mut groups = Vec::new();
        let mut len = 1;
        for table in &sum.tables {
            let Numbering::Tokens(numbering) = &table.numbering else { return Ok(None) };
            let index_bits = bits * numbering.tokens.len() as u32;
            if index_bits > MOST_INDEX_BITS
                || 1 << index_bits > ALWAYS_ALLOWED.max(MOST_SPARSE * numbering.placements.size())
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
        if u32::try_from(len).is_err() || shift > MOST_SHIFT || sum.cost(1) != tray.unit {
            return Ok(None);
        }
        let mut bytes = match Pages::new(len, &request.facts.budget) {
            Err(Limit::Memory) => return Ok(None),
            bytes => bytes?,
        };

        let mut rest = &mut bytes.bytes_mut()[1..];
        let mut copiers = Vec::new();
        for (table, numbering, size) in tables {
            let spread = rest.split_off_mut(..size).expect("the room was counted");
            copiers.push(Copier::new(table, numbering, tray, shift, spread));
        }
        let sharing = if len > ALWAYS_ALLOWED { usize::MAX } else { 1 };
        request.threads.for_each(sharing, &mut copiers, |_, copier| copier.place(0, 0));
        Ok(Some(Self { bytes, groups, shift, tiles: tray.start.len() }))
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

/// Goes through the placements of one table's tiles, in the order of their slots.
struct Copier<'a> {
    dense: &'a [u8],
    numbering: &'a TokenNumbering,
    spread: &'a mut [u8],
    slots: usize,
    bits: u32,
    /// The further low bits that its entries lose.
    coarsening: u32,
    poses: Vec<Pose>,
    /// Where all tiles differ, that is the order of their ranks, and this is the next.
    next_rank: Option<usize>,
}

impl<'a> Copier<'a> {
    fn new(
        table: &'a Table,
        numbering: &'a TokenNumbering,
        tray: &Tray,
        shift: u32,
        spread: &'a mut [u8],
    ) -> Self {
        Self {
            dense: table.entries.bytes(),
            numbering,
            spread,
            slots: tray.start.len(),
            bits: tray.bits(),
            coarsening: shift - table.entries.shift,
            poses: Vec::new(),
            next_rank: (table.pattern.own_kinds().len() == numbering.tokens.len()).then_some(0),
        }
    }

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
                self.spread[index] =
                    self.dense[rank].checked_sub(1).map_or(u8::MAX, |cost| cost >> self.coarsening);
            } else {
                self.poses.push(slot as Pose);
                self.place(index, taken | 1 << slot);
                self.poses.pop();
            }
        }
    }
}
