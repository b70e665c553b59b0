//! The record of a SAT solver's run, and the check that it refutes its clauses.
//!
//! The record lists the given clauses, the learnt ones and the deletions, as a DRUP proof does. Each learnt clause must
//! follow by reverse unit propagation (Goldberg and Novikov, 2003): with all its literals false, propagation must reach a
//! conflict. The check shares no code with the solver.

use foldhash::HashMap;

use crate::language::checkpoint;

/// Twice the number of a variable, plus 1 if it is negated.
type Literal = u32;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Step {
    Given,
    Learnt,
    Deleted,
}

#[derive(Default)]
pub struct Refutation {
    literals: Vec<Literal>,
    /// Each step, with the position at which its literals end.
    steps: Vec<(Step, usize)>,
}

impl Refutation {
    pub fn record(&mut self, step: Step, clause: impl IntoIterator<Item = Literal>) {
        self.literals.extend(clause);
        self.steps.push((step, self.literals.len()));
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.literals[..]) + size_of_val(&self.steps[..])
    }

    /// Whether it shows that no assignment satisfies the given clauses.
    pub fn holds(&self) -> bool {
        let size = self.literals.iter().max().map_or(0, |&last| (last | 1) as usize + 1);
        let mut checker =
            Checker { is_true: vec![false; size], watches: vec![Vec::new(); size], ..Checker::default() };
        let mut learnt: HashMap<Vec<Literal>, usize> = HashMap::default();
        let mut begin = 0;
        for &(step, end) in &self.steps {
            let mut clause = self.literals[begin..end].to_vec();
            begin = end;
            checkpoint::spend(clause.len());
            clause.sort_unstable();
            clause.dedup();
            if step == Step::Deleted {
                if let Some(index) = learnt.remove(&clause) {
                    checker.clauses[index] = Vec::new();
                }
                continue;
            }
            if step == Step::Learnt {
                if !checker.implies(&clause) {
                    return false;
                }
                learnt.insert(clause.clone(), checker.clauses.len());
            }
            if !checker.add(clause) {
                return true;
            }
        }
        false
    }
}

/// Unit propagation with two watched literals, which are the first two of each clause.
#[derive(Default)]
struct Checker {
    /// A deleted clause is left empty.
    clauses: Vec<Vec<Literal>>,
    watches: Vec<Vec<usize>>,
    is_true: Vec<bool>,
    trail: Vec<Literal>,
}

impl Checker {
    /// Adds a clause for good. It returns `false` if that leads to a conflict.
    fn add(&mut self, mut clause: Vec<Literal>) -> bool {
        clause.retain(|&literal| !self.is_true[literal as usize ^ 1]);
        let is_consistent = match clause[..] {
            [] => false,
            [unit] => self.propagate(unit),
            [first, second, ..] => {
                self.watches[first as usize].push(self.clauses.len());
                self.watches[second as usize].push(self.clauses.len());
                true
            }
        };
        self.clauses.push(clause);
        is_consistent
    }

    fn implies(&mut self, clause: &[Literal]) -> bool {
        let settled = self.trail.len();
        let has_conflict = clause.iter().any(|&literal| !self.propagate(literal ^ 1));
        for literal in self.trail.drain(settled..) {
            self.is_true[literal as usize] = false;
        }
        has_conflict
    }

    /// Makes a literal true, with all that follows. It returns `false` on a conflict.
    fn propagate(&mut self, literal: Literal) -> bool {
        let mut next = self.trail.len();
        if !self.assign(literal) {
            return false;
        }
        while let Some(&assigned) = self.trail.get(next) {
            next += 1;
            let falsified = assigned ^ 1;
            let mut watchers = std::mem::take(&mut self.watches[falsified as usize]);
            checkpoint::spend(watchers.len());
            let mut is_consistent = true;
            watchers.retain(|&index| {
                let clause = &mut self.clauses[index];
                if clause.is_empty() {
                    return false;
                }
                if clause[0] == falsified {
                    clause.swap(0, 1);
                }
                let other = clause[0];
                if !is_consistent || self.is_true[other as usize] {
                    return true;
                }
                if let Some(open) = (2..clause.len()).find(|&at| !self.is_true[clause[at] as usize ^ 1]) {
                    clause.swap(1, open);
                    self.watches[clause[1] as usize].push(index);
                    return false;
                }
                is_consistent = self.assign(other);
                true
            });
            self.watches[falsified as usize] = watchers;
            if !is_consistent {
                return false;
            }
        }
        true
    }

    fn assign(&mut self, literal: Literal) -> bool {
        if self.is_true[literal as usize ^ 1] {
            return false;
        }
        if !std::mem::replace(&mut self.is_true[literal as usize], true) {
            self.trail.push(literal);
        }
        true
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn holds(given: &[&[Literal]], rest: &[(Step, &[Literal])]) -> bool {
        let mut refutation = Refutation::default();
        for (step, clause) in given.iter().map(|&clause| (Step::Given, clause)).chain(rest.iter().copied()) {
            refutation.record(step, clause.iter().copied());
        }
        refutation.holds()
    }

    /// Every clause over two variables.
    const ALL_FOUR: [&[Literal]; 4] = [&[0, 2], &[0, 3], &[1, 2], &[1, 3]];

    #[test]
    fn a_refutation_needs_its_lemmas() {
        assert!(holds(&ALL_FOUR, &[(Step::Learnt, &[0])]));
        assert!(!holds(&ALL_FOUR, &[]));
    }

    #[test]
    fn clauses_that_can_be_satisfied_have_no_refutation() {
        assert!(!holds(&ALL_FOUR[..3], &[(Step::Learnt, &[0])]));
        assert!(!holds(&ALL_FOUR[..3], &[(Step::Learnt, &[1])]));
        assert!(!holds(&ALL_FOUR[..3], &[(Step::Learnt, &[])]));
    }
}
