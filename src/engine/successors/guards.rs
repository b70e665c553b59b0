//! The guards of a list of moves, with common subexpressions evaluated once in each state.
//!
//! Each guard is split at its top-level `and`s. A part that several moves have is memoised. Neighbouring
//! moves often begin with the same parts, so when one of those fails, all such moves are skipped together.

use foldhash::fast::FixedState;
use indexmap::IndexMap;
use smallvec::SmallVec;

use super::PackedState;
use super::counts::PackedReader;
use super::memo::MemoKey;
use crate::language::model::{Condition, Fault, MoveId};

#[derive(Debug, Default)]
pub struct Guards {
    /// The parts that `and` joins, each with the number of its uses.
    conditions: IndexMap<Condition, usize, FixedState>,
    of_move: Vec<SmallVec<[Part; 2]>>,
}

#[derive(Clone, Copy, Debug)]
struct Part {
    condition: u32,
    /// The end of the run of moves, from this one on, whose guards are the same up to and including this
    /// part.
    shared_until: u32,
}

impl Guards {
    /// The guards must have been through [`CompiledCounts`](super::counts::CompiledCounts).
    pub fn new(of_moves: impl Iterator<Item = Condition>) -> Self {
        let mut guards = Self::default();
        for (id, guard) in of_moves.enumerate() {
            let conditions = match guard {
                Condition::Constant(true) => continue,
                Condition::All(conditions) => conditions,
                condition => vec![condition],
            };
            let mut parts = SmallVec::new();
            for condition in conditions {
                let uses = guards.conditions.entry(condition);
                parts.push(Part { condition: uses.index() as u32, shared_until: id as u32 + 1 });
                *uses.or_default() += 1;
            }
            guards.of_move.resize(id, SmallVec::new());
            guards.of_move.push(parts);
        }
        for id in (1..guards.of_move.len()).rev() {
            let (earlier, later) = guards.of_move.split_at_mut(id);
            let pairs = earlier[id - 1].iter_mut().zip(&later[0]);
            for (part, next) in pairs.take_while(|(part, next)| part.condition == next.condition) {
                part.shared_until = next.shared_until;
            }
        }
        guards
    }

    /// `None` if the move's guard holds, or else the first later move that does not fail in the same way.
    /// Parts are tried in the author's order, so that one faults just where it would alone.
    #[inline(always)]
    pub fn skip_to<W: PackedState>(
        &self,
        id: MoveId,
        state: &PackedReader<W>,
    ) -> Result<Option<MoveId>, Fault> {
        for part in self.of_move.get(id).map_or(&[][..], SmallVec::as_slice) {
            let index = part.condition as usize;
            let (condition, &uses) = self.conditions.get_index(index).expect("every part is listed");
            let holds = match state.memo.filter(|_| uses > 1) {
                Some(memo) => {
                    memo.get_or_compute(MemoKey::Guard(index), || condition.holds(state).map(u32::from))? == 1
                }
                None => condition.holds(state)?,
            };
            if !holds {
                return Ok(Some(part.shared_until as MoveId));
            }
        }
        Ok(None)
    }
}
