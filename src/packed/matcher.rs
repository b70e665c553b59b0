//! Finding the moves whose tests a state passes, without trying them all.

use std::collections::BTreeMap;
use std::ops::BitAnd;

use itertools::Itertools;
use smallvec::SmallVec;

use super::chunks::ChunkTable;
use super::layout::Field;
use super::tally::Pattern;
use super::{Layout, Words};
use crate::checkpoint;
use crate::model::{Model, MoveId, Test, Var};

/// A sieve that takes more lookups than this for each state is slower than triggers.
const MOST_LOOKUPS: usize = 160;

#[derive(Debug)]
pub enum Matcher {
    Sieve(Sieve),
    Triggers(Triggers),
}

/// For each chunk's value, the set of moves that it allows. Their intersection is the answer, so one
/// pattern is matched at every place at once, without a branch.
#[derive(Debug)]
pub struct Sieve {
    pub table: ChunkTable,
    /// A bit for every move that exists.
    pub moves: Vec<u64>,
}

/// Each move is filed under the rarest symbol that it needs, such as the blank, and where it needs it.
#[derive(Debug)]
pub struct Triggers {
    filed: Vec<(Field, u64, Vec<MoveId>)>,
    unfiled: Vec<MoveId>,
    patterns: Vec<Pattern>,
}

impl Matcher {
    pub fn new(layout: &Layout, model: &Model) -> Self {
        let tested = model.moves.iter().flat_map(|the_move| &the_move.tests).map(|test| test.var);
        let tested: Vec<Var> = tested.sorted_unstable().dedup().collect();
        let lanes = model.moves.len().div_ceil(64).max(1);
        match ChunkTable::measure(layout, &tested, lanes) {
            Some((chunks, bytes)) if chunks * lanes <= MOST_LOOKUPS && bytes <= 1 << 20 => {
                Self::Sieve(Sieve::new(layout, model, &tested, lanes))
            }
            _ => Self::Triggers(Triggers::new(layout, model)),
        }
    }

    /// Calls `visit` for each move that matches, in order.
    #[inline(always)]
    pub fn for_each<E>(
        &self,
        layout: &Layout,
        state: &impl Words,
        mut visit: impl FnMut(MoveId) -> Result<(), E>,
    ) -> Result<(), E> {
        match self {
            Self::Sieve(sieve) => {
                for (lane, &moves) in sieve.moves.iter().enumerate() {
                    let mut allowed = sieve.table.lane(state, lane, moves, u64::bitand);
                    while allowed != 0 {
                        visit(64 * lane + allowed.trailing_zeros() as usize)?;
                        allowed &= allowed - 1;
                    }
                }
                Ok(())
            }
            Self::Triggers(triggers) => triggers.matching(layout, state).into_iter().try_for_each(visit),
        }
    }
}

impl Sieve {
    fn new(layout: &Layout, model: &Model, tested: &[Var], lanes: usize) -> Self {
        let tests = model.moves.iter().enumerate();
        let tests_on = tests
            .flat_map(|(id, the_move)| the_move.tests.iter().map(move |test| (test.var, (id, test))))
            .into_group_map();
        let table = ChunkTable::new(layout, tested, lanes, (u64::MAX, u64::bitand), |var, value, allowed| {
            for (id, test) in &tests_on[&var] {
                allowed[id / 64] ^= u64::from(!test.values.contains(value)) << (id % 64);
            }
        });
        let mut moves = vec![0; lanes];
        (0..model.moves.len()).for_each(|id| moves[id / 64] |= 1 << (id % 64));
        Self { table, moves }
    }
}

impl Triggers {
    fn new(layout: &Layout, model: &Model) -> Self {
        let frequency = model.start.values[..model.cell_count()].iter().copied().counts();
        let (mut filed, mut unfiled) = (BTreeMap::<(Var, u64), Vec<MoveId>>::new(), Vec::new());
        for (id, the_move) in model.moves.iter().enumerate() {
            let needed = |test: &Test| test.values.single().map(|value| (test.var, value));
            let how_common = |&(var, value): &(Var, _)| match var < model.cell_count() {
                true => frequency.get(&value).copied().unwrap_or(0),
                false => usize::MAX,
            };
            match the_move.tests.iter().filter_map(needed).min_by_key(how_common) {
                Some((var, value)) => filed.entry((var, layout.code(var, value))).or_default().push(id),
                None => unfiled.push(id),
            }
        }
        Self {
            filed: filed.into_iter().map(|((var, code), moves)| (layout.fields[var], code, moves)).collect(),
            unfiled,
            patterns: model.moves.iter().map(|the_move| Pattern::new(layout, &the_move.tests)).collect(),
        }
    }

    fn matching(&self, layout: &Layout, state: &impl Words) -> SmallVec<[MoveId; 32]> {
        checkpoint::spend(self.patterns.len());
        let triggered =
            self.filed.iter().filter(|(field, code, _)| field.get(state) == *code).map(|(.., moves)| moves);
        let mut matching = SmallVec::new();
        for moves in triggered.chain([&self.unfiled]) {
            matching.extend(moves.iter().copied().filter(|&id| self.patterns[id].matches(layout, state)));
        }
        matching.sort_unstable();
        matching
    }
}
