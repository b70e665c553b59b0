//! Deadlocks: symbols that block each other for good, somewhere that no goal accepts them.
//!
//! Suppose that nothing can change. A move that this allows loosens what it writes, and a loose
//! variable is taken to pass every test, which allows more moves. What never comes loose is frozen.

use crate::checkpoint;
use crate::model::{Model, MoveId, Test, Value, Var};

pub struct Deadlocks<'a> {
    model: &'a Model,
    /// For each variable, the tests on it and their moves.
    tests_on: Vec<Vec<(MoveId, &'a Test)>>,
}

impl<'a> Deadlocks<'a> {
    pub fn new(model: &'a Model) -> Self {
        let mut tests_on = vec![Vec::new(); model.var_count()];
        for (id, the_move) in model.moves.iter().enumerate() {
            the_move.tests.iter().for_each(|test| tests_on[test.var].push((id, test)));
        }
        Self { model, tests_on }
    }

    /// Whether every goal needs a frozen variable to change.
    pub fn is_dead(&self, values: &[Value]) -> bool {
        checkpoint::spend(self.model.moves.len());
        let fails = |test: &Test| !test.values.contains(values[test.var]);
        let failing =
            self.model.moves.iter().map(|the_move| the_move.tests.iter().filter(|test| fails(test)).count());
        let mut obstacles: Vec<usize> = failing.collect();
        let mut allowed: Vec<MoveId> = (0..obstacles.len()).filter(|&id| obstacles[id] == 0).collect();
        let mut is_loose = vec![false; values.len()];
        while let Some(id) = allowed.pop() {
            let written = self.model.moves[id].writes.iter().map(|write| write.var);
            for var in written.filter(|&var: &Var| !std::mem::replace(&mut is_loose[var], true)) {
                for &(other, _) in self.tests_on[var].iter().filter(|(_, test)| fails(test)) {
                    obstacles[other] -= 1;
                    if obstacles[other] == 0 {
                        allowed.push(other);
                    }
                }
            }
        }
        self.model.goals.iter().all(|goal| goal.tests.iter().any(|test| !is_loose[test.var] && fails(test)))
    }
}
