//! The lower bound for permutation puzzles: the largest of several sums of pattern databases.
//!
//! It is admissible because each table holds exact costs in an abstraction, and the tables of one sum share out the
//! cost of each move. Lookups miss the cache, so they are made for a whole batch of children at once, and a child
//! that one sum puts over the bound is not looked up in the next.

use super::puzzle::{Node, PiecePuzzle};
use crate::engine::heuristic::pdb::{Databases, Numbering, Sum};
use crate::engine::successors::prefetch;
use crate::engine::task::tokens::orbits::Pose;
use crate::language::model::Cost;

/// A child that no table has ruled out yet.
#[derive(Clone, Copy)]
pub struct Candidate {
    pub parent: u8,
    pub by: u8,
    pub may_be_goal: bool,
    pub is_within: bool,
    pub automaton_state: u32,
    /// Its entry in the table that is being asked, and the total of that table's sum so far.
    pub entry: u32,
    pub total: u32,
}

/// What a table adds to the total if it shows that no goal can be reached.
const DEAD_END: u32 = 1 << 26;

pub struct PatternBound<'a> {
    pub puzzle: &'a PiecePuzzle<'a>,
    pub tables: &'a Databases,
}

impl PatternBound<'_> {
    /// Adds the entries of one sum to each candidate's total. All entries of a table are prefetched before any is
    /// read.
    #[inline(always)]
    fn add_up(&self, sum: &Sum, batch: &[Node], candidates: &mut [Candidate]) {
        let puzzle = self.puzzle;
        for table in &sum.tables {
            let Numbering::Tokens(numbering) = &table.numbering else { continue };
            for candidate in candidates.iter_mut() {
                let poses = &batch[candidate.parent as usize].poses;
                let moved = &puzzle.moved[candidate.by as usize];
                let after = numbering
                    .tokens
                    .iter()
                    .map(|&piece| Pose::from(moved[piece * puzzle.poses + poses[piece] as usize]));
                candidate.entry = numbering.placements.rank(after) as u32;
                prefetch(table.entries.bytes(), candidate.entry as usize);
            }
            for candidate in candidates.iter_mut() {
                candidate.total += table
                    .entries
                    .get(candidate.entry as usize)
                    .map_or(DEAD_END, |cost| cost.min(1 << 20) as u32);
            }
        }
    }

    /// Moves the candidates whose `f` is within `bound` to the front, and returns their number. `least_over` is
    /// lowered to the least `f` that was over the bound.
    #[inline(always)]
    pub fn keep_within_bound(
        &self,
        batch: &[Node],
        bound: Cost,
        candidates: &mut [Candidate],
        least_over: &mut Cost,
    ) -> usize {
        let mut left = candidates.len();
        let mut least = *least_over;
        for sum in &self.tables.sums {
            self.add_up(sum, batch, &mut candidates[..left]);
            for candidate in &mut candidates[..left] {
                let g = batch[candidate.parent as usize]
                    .g
                    .saturating_add(self.puzzle.costs[candidate.by as usize]);
                let total = std::mem::take(&mut candidate.total);
                let f = if total < DEAD_END { g.saturating_add(sum.cost(total.into())) } else { Cost::MAX };
                least = least.min(if f > bound { f } else { Cost::MAX });
                candidate.may_be_goal &= total == 0;
                candidate.is_within = f <= bound;
            }
            // Every candidate is copied, whether it is kept or not, so that the loop has no branch to mispredict.
            let mut kept = 0;
            for position in 0..left {
                let candidate = candidates[position];
                candidates[kept] = candidate;
                kept += usize::from(candidate.is_within);
            }
            left = kept;
        }
        *least_over = least;
        left
    }
}
