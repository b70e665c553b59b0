//! Deadlocks: symbols that block each other for good, somewhere that no goal accepts them.
//!
//! Suppose that nothing can change. A move that this allows loosens what it writes, and a loose
//! variable is taken to pass every test, which allows more moves. What never comes loose is frozen.

use std::collections::BTreeMap;

use crate::language::checkpoint;
use crate::language::model::{Model, MoveId, Test, Value, ValueSet};

pub struct Deadlocks<'a> {
    model: &'a Model,
    /// For each variable, the different tests on it, each with the moves that make it.
    tests_on: Vec<Vec<(&'a ValueSet, Moves)>>,
}

/// A bit for each move, in words that are listed with their positions unless they are zero.
type Moves = Vec<(usize, u64)>;

fn members(position: usize, word: u64) -> impl Iterator<Item = MoveId> {
    let rests = std::iter::successors(Some(word), |&rest| Some(rest & rest.wrapping_sub(1)));
    rests.take_while(|&rest| rest != 0).map(move |rest| 64 * position + rest.trailing_zeros() as usize)
}

impl<'a> Deadlocks<'a> {
    pub fn new(model: &'a Model) -> Self {
        let mut tests_on = vec![BTreeMap::<&ValueSet, Moves>::new(); model.var_count()];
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
        let passes = |tests: &[Test], is_loose: &[bool]| {
            tests.iter().all(|test| is_loose[test.var] || test.values.contains(values[test.var]))
        };
        let mut is_loose = vec![false; values.len()];
        if goals.iter().any(|goal| passes(&goal.tests, &is_loose)) {
            return false;
        }
        let held_back_by = |var: usize| {
            let failed = self.tests_on[var].iter().filter(move |(test, _)| !test.contains(values[var]));
            failed.flat_map(|(_, moves)| moves)
        };
        let mut blocked = vec![0_u64; moves.len().div_ceil(64)];
        for var in 0..values.len() {
            for &(position, word) in held_back_by(var) {
                blocked[position] |= word;
            }
        }
        let mut allowed = Vec::new();
        for (position, word) in blocked.iter().enumerate() {
            allowed.extend(members(position, !word).filter(|&id| id < moves.len()));
        }
        while let Some(id) = allowed.pop() {
            for write in &moves[id].writes {
                if std::mem::replace(&mut is_loose[write.var], true) {
                    continue;
                }
                let waiting = held_back_by(write.var).flat_map(|&(position, word)| members(position, word));
                allowed.extend(waiting.filter(|&other| passes(&moves[other].tests, &is_loose)));
            }
        }
        !goals.iter().any(|goal| passes(&goal.tests, &is_loose))
    }
}
