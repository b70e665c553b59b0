//! Finding out by trial which optimal search suits a puzzle.
//!
//! Each contender gets the same effort, and the one that rules out the highest cost goes on alone.
//! Every round multiplies the effort and the size of the pattern databases, so earlier rounds cost
//! little beside the last.

use super::named::LAST_TABLE_SIZE;
use super::space::PackedSpace;
use super::task::Task;
use super::textbook::{Algorithm, Attempt};
use crate::analysis::counts::most_states;
use crate::packed::Words;
use crate::search::{Halt, Limit, Meter};

const FIRST_EFFORT: u64 = 600_000;
const GROWTH: u64 = 8;

/// A round's effort for each entry of its tables, so that building them takes about as long as it does.
const EFFORT_PER_ENTRY: u64 = 32;

/// When IDA* leads, A* keeps this fraction of the effort.
const RESERVE_SHARE: u64 = 16;

/// Rounds in which all take part. The first has no tables.
const OPEN_ROUNDS: usize = 2;

impl Task<'_> {
    pub fn race<'s, W: Words>(
        &'s self,
        mut space: PackedSpace<'s, W>,
        meter: &mut Meter,
    ) -> Result<Attempt, Halt> {
        let quick_guide = space.guide.clone();
        let most_states = most_states(&self.simple, self.counts());
        // A tie goes to the first, which needs the least memory.
        let mut contenders = Vec::new();
        let tree_like = self.prune.moves
            && self.simple.uniform_cost().is_some_and(|cost| cost > 0)
            && self.sequences().reversible;
        contenders.extend(tree_like.then_some(Algorithm::IdaStar));
        contenders.extend(self.bidirectional(&mut space).ok().filter(|_| !self.cheapest_may_be_too_deep()));
        contenders.push(Algorithm::AStar);

        let (mut effort, mut tables_grow, mut a_star_fits) = (FIRST_EFFORT, true, true);
        for round in 0.. {
            if round > 0
                && tables_grow
                && contenders.iter().any(|algorithm| algorithm.strategy().uses_heuristic())
            {
                let size = effort / EFFORT_PER_ENTRY;
                let tables = self.databases(size)?.ok().filter(|tables| !tables.is_zero());
                tables_grow = tables.is_some() && size * GROWTH <= LAST_TABLE_SIZE;
                space.guide = tables.map_or(space.guide, |tables| quick_guide.clone().or_larger(tables));
            }
            // Only a search that remembers states can finish when there is no solution.
            if a_star_fits && contenders.iter().all(Algorithm::is_forgetful) {
                let share = if effort as f64 > 8.0 * most_states { u64::MAX } else { effort / RESERVE_SHARE };
                let attempt = self.attempt(
                    &Algorithm::AStar,
                    &self.pruned(&Algorithm::AStar, space.clone()),
                    meter,
                    share,
                );
                a_star_fits = attempt.ending != Err(Halt::Limit(Limit::Memory));
                if a_star_fits && !attempt.yielded() {
                    return Ok(attempt);
                }
            }
            let mut results = Vec::new();
            for algorithm in &contenders {
                let improves =
                    tables_grow && algorithm.strategy().uses_heuristic() || algorithm.is_forgetful();
                let is_final = contenders.len() == 1 && !improves;
                let attempt = self.attempt(
                    algorithm,
                    &self.pruned(algorithm, space.clone()),
                    meter,
                    if is_final { u64::MAX } else { effort },
                );
                let out_of_memory = attempt.ending == Err(Halt::Limit(Limit::Memory)) && contenders.len() > 1;
                if !attempt.yielded() && !out_of_memory {
                    return Ok(attempt);
                }
                results.push(attempt);
            }
            if round + 1 >= OPEN_ROUNDS || results.iter().any(|attempt| !attempt.yielded()) {
                let leader =
                    (0..results.len()).rev().max_by_key(|&index| results[index].lower_bound).unwrap_or(0);
                if !results[leader].yielded() {
                    return Ok(results.swap_remove(leader));
                }
                contenders = vec![contenders.swap_remove(leader)];
            }
            effort = effort.saturating_mul(GROWTH);
        }
        unreachable!("the rounds have no end")
    }
}
