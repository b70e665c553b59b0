//! Deadlock detection: symbols that block each other for good, in places that no goal accepts.
//!
//! It is a relaxed reachability analysis from one state. At first every variable is taken to be frozen. A move whose
//! tests pass *unfreezes* the variables that it writes, and an unfrozen variable passes every test, which enables
//! more moves. Whatever is still frozen at the fixed point can never change. Sokoban's freeze deadlocks are a special
//! case.

use std::collections::BTreeMap;

use crate::language::checkpoint;
use crate::language::model::{Model, MoveId, Test, Value, ValueSet};

pub struct Deadlocks<'a> {
    model: &'a Model,
    /// For each variable, the different tests on it, each with the moves that make it.
    tests_on: Vec<Vec<(&'a ValueSet, MoveSet)>>,
}

/// A sparse set of moves: the words of a bit set that are not zero, each with its position.
type MoveSet = Vec<(usize, u64)>;

/// The moves in one word of a set.
fn members(position: usize, word: u64) -> impl Iterator<Item = MoveId> {
    let rests = std::iter::successors(Some(word), |&rest| Some(rest & rest.wrapping_sub(1)));
    rests.take_while(|&rest| rest != 0).map(move |rest| 64 * position + rest.trailing_zeros() as usize)
}

impl<'a> Deadlocks<'a> {
    pub fn new(model: &'a Model) -> Self {
        let mut tests_on = vec![BTreeMap::<&ValueSet, MoveSet>::new(); model.var_count()];
        for (id, the_move) in model.moves.iter().enumerate() {
            checkpoint::spend(the_move.tests.len());
            for test in &the_move.tests {
                let moves = tests_on[test.var].entry(&test.values).or_default();
                match moves.last_mut() {
                    Some((position, word)) if *position == id / 64 => *word |= 1 << (id % 64),
                    _ => moves.push((id / 64, 1 << (id % 64))),
                }
            }
        }
        Self { model, tests_on: tests_on.into_iter().map(Vec::from_iter).collect() }
    }

    /// Whether every goal needs a frozen variable to change.
    pub fn is_dead(&self, values: &[Value]) -> bool {
        let Model { moves, goals, .. } = self.model;
        checkpoint::spend(moves.len());
        let passes = |tests: &[Test], is_unfrozen: &[bool]| {
            tests.iter().all(|test| is_unfrozen[test.var] || test.values.contains(values[test.var]))
        };
        let mut is_unfrozen = vec![false; values.len()];
        if goals.iter().any(|goal| passes(&goal.tests, &is_unfrozen)) {
            return false;
        }
        let blocked_by = |var: usize| {
            let failed = self.tests_on[var].iter().filter(move |(test, _)| !test.contains(values[var]));
            failed.flat_map(|(_, moves)| moves)
        };
        // At first a move is enabled if none of its tests fails.
        let mut blocked = vec![0_u64; moves.len().div_ceil(64)];
        for var in 0..values.len() {
            for &(position, word) in blocked_by(var) {
                blocked[position] |= word;
            }
        }
        let mut enabled = Vec::new();
        for (position, word) in blocked.iter().enumerate() {
            enabled.extend(members(position, !word).filter(|&id| id < moves.len()));
        }
        while let Some(id) = enabled.pop() {
            for write in &moves[id].writes {
                if is_unfrozen[write.var] {
                    continue;
                }
                is_unfrozen[write.var] = true;
                let waiting = blocked_by(write.var).flat_map(|&(position, word)| members(position, word));
                enabled.extend(waiting.filter(|&other| passes(&moves[other].tests, &is_unfrozen)));
            }
        }
        !goals.iter().any(|goal| passes(&goal.tests, &is_unfrozen))
    }
}
