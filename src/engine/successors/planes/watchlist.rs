//! Finds which of many conditions can hold in a state, from that state's differences alone.
//!
//! A goal or a `never` that is a pattern has an alternative for every place. Each begins with tests on single variables,
//! and the start fails some number of those. Only a difference in a tested variable can change that number.

use foldhash::HashMap;
use smallvec::SmallVec;

use super::board::Differences;
use crate::language::checkpoint;
use crate::language::model::{Condition, Model, State, ValueSet, Var};

pub struct Watchlist<'a> {
    start: &'a State,
    /// For each alternative, how many of its tests the start fails, and what it asks besides.
    alternatives: Vec<(isize, &'a Condition)>,
    /// The alternatives whose tests the start passes.
    passed_at_start: Vec<usize>,
    tests_on: HashMap<Var, SmallVec<[(usize, &'a ValueSet); 1]>>,
}

impl<'a> Watchlist<'a> {
    pub fn of_goals(model: &'a Model) -> Self {
        let mut list = Self::new(model);
        for goal in model.goals.iter() {
            list.add(goal.tests.iter().map(|test| (test.var, &test.values)), &goal.condition);
        }
        list
    }

    pub fn of_nevers(model: &'a Model) -> Self {
        let mut list = Self::new(model);
        for alternative in model.nevers.iter().flat_map(|never| never.condition.disjuncts()) {
            let tests = alternative.conjuncts().into_iter().map_while(|part| match part {
                Condition::Holds(var, values) => Some((*var, values)),
                _ => None,
            });
            list.add(tests, alternative);
        }
        list
    }

    fn new(model: &'a Model) -> Self {
        Self {
            start: &model.start,
            alternatives: Vec::new(),
            passed_at_start: Vec::new(),
            tests_on: HashMap::default(),
        }
    }

    fn add(&mut self, tests: impl Iterator<Item = (Var, &'a ValueSet)>, rest: &'a Condition) {
        let index = self.alternatives.len();
        let mut failed = 0;
        for (var, values) in tests {
            checkpoint::spend(4);
            failed += isize::from(!values.contains(self.start.values[var]));
            self.tests_on.entry(var).or_default().push((index, values));
        }
        self.alternatives.push((failed, rest));
        if failed == 0 {
            self.passed_at_start.push(index);
        }
    }

    /// What is left to check of each alternative whose tests the state passes, in the language's order.
    pub fn candidates(&self, differences: &Differences) -> SmallVec<[&'a Condition; 2]> {
        if self.alternatives.is_empty() {
            return SmallVec::new();
        }
        let mut gains: SmallVec<[(usize, isize); 8]> =
            self.passed_at_start.iter().map(|&index| (index, 0)).collect();
        for &(var, value) in differences {
            for &(index, values) in self.tests_on.get(&var).into_iter().flatten() {
                gains.push((
                    index,
                    isize::from(values.contains(value))
                        - isize::from(values.contains(self.start.values[var])),
                ));
            }
        }
        checkpoint::spend(gains.len());
        gains.sort_unstable();
        let passing = gains.chunk_by(|one, next| one.0 == next.0).filter_map(|of_one| {
            let (failed, rest) = self.alternatives[of_one[0].0];
            (of_one.iter().map(|(_, gain)| gain).sum::<isize>() == failed).then_some(rest)
        });
        passing.collect()
    }
}
