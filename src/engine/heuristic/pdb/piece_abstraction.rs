//! The abstraction for permutation puzzles: the poses of some pieces, with all others forgotten.
//!
//! Every move sends each pose to a fixed pose, so an abstract state is just its rank. To expand it, unrank it, map
//! each pose through the inverse of a move, and rank the result.

use super::backward_search::{Abstraction, Charge, Entries, fill};
use super::cost_partitioning::CostPartitioning;
use super::numbering::TokenNumbering;
use super::placements::{MAX_TOKENS, Placements};
use crate::engine::budget::{Budget, Limit};
use crate::engine::successors::{accelerated, prefetch};
use crate::engine::task::tokens::generators::Generators;
use crate::engine::task::tokens::orbits::{Pose, Tokens};
use crate::language::model::Goal;

struct PieceAbstraction<'a> {
    placements: &'a Placements,
    moves: Vec<PoseMaps>,
    has_unit_costs: bool,
}

struct PoseMaps {
    /// For each token of the pattern, by its pose: the pose before the move, and the pose after it.
    before: Vec<Vec<Pose>>,
    after: Vec<Vec<Pose>>,
    /// By the number of the pattern's tokens that it disturbs.
    charges: Vec<Charge>,
}

/// Fills the table of one pattern. `disturbed_per_move` has the number of tokens that each move disturbs in all.
pub fn table(
    (generators, tokens, goals): (&Generators, &Tokens, &[Goal]),
    numbering: &TokenNumbering,
    (partitioning, disturbed_per_move): (CostPartitioning, &[usize]),
    budget: &Budget,
) -> Result<Entries, Limit> {
    let placements = &numbering.placements;
    let mut moves = Vec::new();
    for (id, generator) in generators.moves.iter().enumerate() {
        let after: Vec<_> =
            numbering.kinds_by_token(tokens).map(|kind| tokens.kinds[kind].moved[id].clone()).collect();
        let invert = |(kind, after): (usize, &Vec<Pose>)| {
            let mut before = vec![0; after.len()];
            for (pose, ..) in tokens.poses(kind) {
                before[after[pose as usize] as usize] = pose;
            }
            before
        };
        let before = numbering.kinds_by_token(tokens).zip(&after).map(invert).collect();
        let charges = (0..=after.len())
            .map(|own| partitioning.charge(generator.cost, own, disturbed_per_move[id]))
            .collect();
        moves.push(PoseMaps { before, after, charges });
    }
    let has_unit_costs = moves.iter().flat_map(|the_move| &the_move.charges[1..]).all(|&charge| charge == 1);
    let mut goal_states = Vec::new();
    for goal in goals {
        numbering.for_each_goal_placement(tokens, goal, &mut |poses| {
            goal_states.push(placements.rank(poses.iter().copied()) as u32)
        });
    }
    fill(PieceAbstraction { placements, moves, has_unit_costs }, placements.size(), goal_states, budget)
}

impl PieceAbstraction<'_> {
    /// The entry of the poses after each has gone through its token's map.
    #[inline(always)]
    fn entry_under(&self, maps: &[Vec<Pose>], poses: &[Pose; MAX_TOKENS]) -> u32 {
        self.placements.rank(maps.iter().zip(poses).map(|(map, &pose)| map[pose as usize])) as u32
    }

    /// Adds to `gathered` the unfilled entries of the block that have a move to an entry whose byte is `last`.
    #[inline(always)]
    fn gather_block(&self, entries: &[u8], block: std::ops::Range<usize>, last: u8, gathered: &mut Vec<u32>) {
        let mut open = Vec::with_capacity(block.len());
        for entry in block.filter(|&entry| entries[entry] == 0) {
            let mut poses = [0; MAX_TOKENS];
            self.placements.unrank(entry as u32, &mut poses);
            open.push((entry as u32, 0, poses));
        }
        for the_move in &self.moves {
            for (_, neighbour, poses) in &mut open {
                *neighbour = self.entry_under(&the_move.after, poses);
                prefetch(entries, *neighbour as usize);
            }
            // Each entry is written to both lists, and only one of them advances. That avoids a branch.
            let mut kept = 0;
            let mut found = gathered.len();
            gathered.resize(found + open.len(), 0);
            for position in 0..open.len() {
                let reaches_last_layer = entries[open[position].1 as usize] == last;
                gathered[found] = open[position].0;
                open[kept] = open[position];
                found += usize::from(reaches_last_layer);
                kept += usize::from(!reaches_last_layer);
            }
            gathered.truncate(found);
            open.truncate(kept);
        }
    }
}

impl Abstraction for PieceAbstraction<'_> {
    type State = u32;

    #[inline(always)]
    fn entry(state: u32) -> usize {
        state as usize
    }

    fn has_unit_costs(&self) -> bool {
        self.has_unit_costs
    }

    #[inline(always)]
    fn predecessors(&self, state: u32, mut emit: impl FnMut(u32, Charge)) {
        let mut poses = [0; MAX_TOKENS];
        self.placements.unrank(state, &mut poses);
        for the_move in &self.moves {
            let disturbed =
                || the_move.before.iter().zip(poses).filter(|(before, pose)| before[*pose as usize] != *pose);
            let charge = if self.has_unit_costs { 1 } else { the_move.charges[disturbed().count()] };
            emit(self.entry_under(&the_move.before, &poses), charge);
        }
    }

    fn gather(&self, entries: &[u8], last: u8, budget: &Budget) -> Result<Option<Vec<u32>>, Limit> {
        const BLOCK: usize = 512;
        let mut gathered = Vec::new();
        let mut memory = budget.empty_lease();
        for first in (0..entries.len()).step_by(BLOCK) {
            accelerated(
                #[inline(always)]
                || self.gather_block(entries, first..entries.len().min(first + BLOCK), last, &mut gathered),
            );
            if first % (16 * BLOCK) == 0 {
                memory.cover(2 * size_of_val(&gathered[..]))?;
                budget.check()?;
            }
        }
        Ok(Some(gathered))
    }
}
