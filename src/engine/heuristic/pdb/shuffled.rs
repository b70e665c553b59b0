//! The backward moves of pieces that every move sends to fixed poses.

use super::charging::CostPartitioning;
use super::numbering::TokenNumbering;
use super::placements::{MOST_TOKENS, Placements};
use super::sweep::{Abstraction, Charge, Entries, sweep};
use crate::engine::budget::{Budget, Limit};
use crate::engine::successors::{accelerated, prefetch};
use crate::engine::task::tokens::generators::Generators;
use crate::engine::task::tokens::orbits::{Pose, Tokens};
use crate::language::model::Goal;

struct Shuffled<'a> {
    placements: &'a Placements,
    moves: Vec<Move>,
    is_even: bool,
}

struct Move {
    /// For each token of the pattern, by its pose: the pose before the move, and the pose after it.
    before: Vec<Vec<Pose>>,
    after: Vec<Vec<Pose>>,
    /// By the number of the pattern's tokens that it disturbs.
    charges: Vec<Charge>,
}

/// `carried` is the number of tokens that each move disturbs in all.
pub fn table(
    (shuffles, tokens, goals): (&Generators, &Tokens, &[Goal]),
    numbering: &TokenNumbering,
    (charging, carried): (CostPartitioning, &[usize]),
    budget: &Budget,
) -> Result<Entries, Limit> {
    let placements = &numbering.placements;
    let mut moves = Vec::new();
    for (id, shuffle) in shuffles.moves.iter().enumerate() {
        let after: Vec<_> =
            numbering.kinds_by_token(tokens).map(|kind| tokens.kinds[kind].moved[id].clone()).collect();
        let invert = |(kind, after): (usize, &Vec<Pose>)| {
            let mut before = vec![0; after.len()];
            tokens.poses(kind).for_each(|(pose, ..)| before[after[pose as usize] as usize] = pose);
            before
        };
        let before = numbering.kinds_by_token(tokens).zip(&after).map(invert).collect();
        let charges = (0..=after.len()).map(|own| charging.charge(shuffle.cost, own, carried[id])).collect();
        moves.push(Move { before, after, charges });
    }
    let is_even = moves.iter().flat_map(|the_move| &the_move.charges[1..]).all(|&charge| charge == 1);
    let mut homes = Vec::new();
    for goal in goals {
        numbering.for_each_home(tokens, goal, &mut |poses| {
            homes.push(placements.rank(poses.iter().copied()) as u32)
        });
    }
    sweep(Shuffled { placements, moves, is_even }, placements.size(), homes, budget)
}

impl Shuffled<'_> {
    #[inline(always)]
    fn entry_under(&self, maps: &[Vec<Pose>], poses: &[Pose; MOST_TOKENS]) -> u32 {
        self.placements.rank(maps.iter().zip(poses).map(|(map, &pose)| map[pose as usize])) as u32
    }

    #[inline(always)]
    fn gather_block(&self, entries: &[u8], block: std::ops::Range<usize>, last: u8, gathered: &mut Vec<u32>) {
        let mut open = Vec::with_capacity(block.len());
        for entry in block.filter(|&entry| entries[entry] == 0) {
            let mut poses = [0; MOST_TOKENS];
            self.placements.unrank(entry as u32, &mut poses);
            open.push((entry as u32, 0, poses));
        }
        for the_move in &self.moves {
            for (_, neighbour, poses) in &mut open {
                *neighbour = self.entry_under(&the_move.after, poses);
                prefetch(entries, *neighbour as usize);
            }
            let mut kept = 0;
            let mut found = gathered.len();
            gathered.resize(found + open.len(), 0);
            for position in 0..open.len() {
                let is_near = entries[open[position].1 as usize] == last;
                gathered[found] = open[position].0;
                open[kept] = open[position];
                found += usize::from(is_near);
                kept += usize::from(!is_near);
            }
            gathered.truncate(found);
            open.truncate(kept);
        }
    }
}

impl Abstraction for Shuffled<'_> {
    type State = u32;

    #[inline(always)]
    fn entry(state: u32) -> usize {
        state as usize
    }

    fn is_even(&self) -> bool {
        self.is_even
    }

    #[inline(always)]
    fn predecessors(&self, state: u32, mut emit: impl FnMut(u32, Charge)) {
        let mut poses = [0; MOST_TOKENS];
        self.placements.unrank(state, &mut poses);
        for the_move in &self.moves {
            let disturbed =
                || the_move.before.iter().zip(poses).filter(|(before, pose)| before[*pose as usize] != *pose);
            let charge = if self.is_even { 1 } else { the_move.charges[disturbed().count()] };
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
