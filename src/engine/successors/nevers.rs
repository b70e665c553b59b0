//! The `never`s, split into clauses so that they can be checked incrementally.
//!
//! A state is forbidden if any clause holds. After a move from an allowed state, only the clauses that read
//! what the move wrote need be evaluated. Clauses are put in at most 64 groups, so that a set of groups is
//! one word.

use super::Layout;
use super::counts::CompiledCounts;
use crate::language::model::{Condition, Fault, Model, Move, Reader};

/// A bit for each group of neighbouring clauses.
pub type Groups = u64;

#[derive(Debug)]
pub struct Nevers {
    /// The parts that `or` joins, in order.
    clauses: Vec<Condition>,
    group_size: usize,
    pub all: Groups,
    /// For each variable, the groups that read it.
    readers: Vec<Groups>,
}

impl Nevers {
    pub fn new(layout: &Layout, model: &Model, counts: &mut CompiledCounts) -> Self {
        let mut clauses = Vec::new();
        for never in model.nevers.iter() {
            add_clauses(&never.condition, &mut clauses);
        }
        let group_size = clauses.len().div_ceil(Groups::BITS as usize);
        let mut readers = vec![0; layout.fields.len()];
        let mut all = 0;
        for (position, clause) in clauses.iter().enumerate() {
            let group = 1 << (position / group_size);
            all |= group;
            clause.reads(&mut |var| readers[var] |= group);
        }
        let clauses = clauses.into_iter().map(|clause| counts.condition(layout, clause)).collect();
        Self { clauses, group_size, all, readers }
    }

    pub fn is_empty(&self) -> bool {
        self.all == 0
    }

    /// The groups whose truth the move can change.
    pub fn touched_by(&self, the_move: &Move) -> Groups {
        if !the_move.stages.is_empty() {
            // Its follow-ups may write anywhere.
            return self.all;
        }
        the_move.writes.iter().fold(0, |groups, write| groups | self.readers[write.var])
    }

    pub fn any_holds(&self, mut groups: Groups, state: &impl Reader) -> Result<bool, Fault> {
        while groups != 0 {
            let first = groups.trailing_zeros() as usize * self.group_size;
            for clause in self.clauses[first..].iter().take(self.group_size) {
                if clause.holds(state)? {
                    return Ok(true);
                }
            }
            groups &= groups - 1;
        }
        Ok(false)
    }
}

fn add_clauses<'a>(condition: &'a Condition, clauses: &mut Vec<&'a Condition>) {
    match condition {
        Condition::Any(parts) => {
            for part in parts {
                add_clauses(part, clauses);
            }
        }
        clause => clauses.push(clause),
    }
}
