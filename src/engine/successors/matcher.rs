//! Finding the moves whose tests a state passes, without trying them all.
//!
//! With up to some hundreds of moves, the matching is bit-parallel: each chunk of the state looks up a mask
//! of the moves that it allows, and the masks are intersected. With more, the tables would be too large, and
//! an inverted [`Index`] is used instead.

use std::ops::BitAnd;

use fixedbitset::FixedBitSet;
use itertools::Itertools;

use super::chunks::ChunkTable;
use super::index::Index;
use super::{Layout, PackedState};
use crate::language::checkpoint;
use crate::language::model::{MoveId, Test, Value, Var};

/// If the masks take more lookups than this for each state, an index is faster.
const MAX_LOOKUPS: usize = 160;

#[derive(Debug)]
pub enum Matcher {
    Masks(MoveMasks),
    Index(Index),
}

/// For each chunk's value, the set of moves that it allows. Their intersection is the answer, so one
/// pattern is matched at every place at once, without a branch.
#[derive(Debug)]
pub struct MoveMasks {
    pub table: ChunkTable,
    /// A bit for every move that exists.
    pub moves: Vec<u64>,
}

impl Matcher {
    /// `moves` are the tests of each, and `sample` is the cells of a typical state.
    pub fn new(layout: &Layout, sample: &[Value], moves: &[&[Test]]) -> Self {
        let mut tested = FixedBitSet::with_capacity(layout.fields.len());
        for tests in moves {
            checkpoint::spend(tests.len());
            tested.extend(tests.iter().map(|test| test.var));
        }
        let tested: Vec<Var> = tested.ones().collect();
        let lanes = moves.len().div_ceil(64).max(1);
        match ChunkTable::measure(layout, &tested, lanes) {
            Some((chunks, bytes)) if chunks * lanes <= MAX_LOOKUPS && bytes <= 1 << 20 => {
                Self::Masks(MoveMasks::new(layout, moves, &tested, lanes))
            }
            _ => Self::Index(Index::new(layout, sample, moves)),
        }
    }

    /// Calls `visit` for each move that matches, in order. `visit` returns the next move that it needs to
    /// see, and those before that one may be skipped.
    #[inline(always)]
    pub fn for_each<E>(
        &self,
        layout: &Layout,
        state: &impl PackedState,
        mut visit: impl FnMut(MoveId) -> Result<MoveId, E>,
    ) -> Result<(), E> {
        match self {
            Self::Masks(masks) => {
                for (lane, &moves) in masks.moves.iter().enumerate() {
                    let mut allowed = masks.table.lane(state, lane, moves, u64::bitand);
                    while allowed != 0 {
                        visit(64 * lane + allowed.trailing_zeros() as usize)?;
                        allowed &= allowed - 1;
                    }
                }
            }
            Self::Index(index) => {
                let mut matches = index.matches(layout, state);
                let mut from = 0;
                while let Some(id) = matches.first_from(from) {
                    from = visit(id)?;
                }
            }
        }
        Ok(())
    }
}

impl MoveMasks {
    fn new(layout: &Layout, moves: &[&[Test]], tested: &[Var], lanes: usize) -> Self {
        let tests_on = (moves.iter().enumerate())
            .flat_map(|(id, tests)| tests.iter().map(move |test| (test.var, (id, test))))
            .into_group_map();
        let table = ChunkTable::new(layout, tested, lanes, (u64::MAX, u64::bitand), |var, value, allowed| {
            for (id, test) in &tests_on[&var] {
                allowed[id / 64] ^= u64::from(!test.values.contains(value)) << (id % 64);
            }
        });
        let mut existing = vec![0; lanes];
        for id in 0..moves.len() {
            existing[id / 64] |= 1 << (id % 64);
        }
        Self { table, moves: existing }
    }
}
