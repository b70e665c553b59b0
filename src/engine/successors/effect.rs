//! A move's writes, compiled to bit operations.
//!
//! Constants become one mask and one `xor` for each word. Symbols that are copied become a mask and a
//! rotation, shared by all that travel the same distance. Only a step through a cycle of symbols needs a
//! table.

use std::sync::Arc;

use foldhash::HashMap;
use smallvec::SmallVec;

use super::layout::Field;
use super::{Layout, PackedState};
use crate::engine::task::domains::Domain;
use crate::language::model::{Move, Source, Value, next_in_cycle};

/// Everything that a move writes, except counters that it computes.
#[derive(Debug, Default)]
pub struct Effect {
    pub patches: SmallVec<[Patch; 1]>,
    pub shifts: SmallVec<[Shift; 1]>,
    /// Cells that step through a cycle, each with the next code for each code.
    pub cycles: Vec<(Field, Arc<[u64]>)>,
}

/// Constants written to one word: it becomes `(word & keep) ^ flip`.
#[derive(Clone, Copy, Debug)]
pub struct Patch {
    pub word: usize,
    pub keep: u64,
    pub flip: u64,
}

/// Copies all the fields that travel the same distance at once.
#[derive(Clone, Copy, Debug, Default)]
pub struct Shift {
    pub from: usize,
    pub to: usize,
    pub mask: u64,
    pub rotation: u32,
}

/// The next code for each code, shared by the cells that have one domain and one cycle.
pub type CycleTables = HashMap<(Domain, Arc<[Value]>), Arc<[u64]>>;

impl Effect {
    pub fn new(layout: &Layout, the_move: &Move, cycle_tables: &mut CycleTables) -> Self {
        let (mut effect, mut shift_of) = (Self::default(), HashMap::default());
        for write in &the_move.writes {
            let (field, domain) = (layout.fields[write.var], &layout.domains[write.var]);
            match &write.source {
                Source::Compute(_) => {}
                _ if field.width == 0 => {}
                Source::Constant(value) => match the_move.needs(write.var) {
                    Some(old) => {
                        let difference = layout.code(write.var, old) ^ layout.code(write.var, *value);
                        effect.patch(field, false, difference);
                    }
                    None => effect.patch(field, true, layout.code(write.var, *value)),
                },
                // Cells that exchange symbols share a domain, so a code means the same in both.
                Source::Copy(cell) => {
                    effect.patch(field, true, 0);
                    let source = layout.fields[*cell];
                    let (from, to, rotation) =
                        (source.word, field.word, field.shift.wrapping_sub(source.shift) % 64);
                    let index = *shift_of.entry((from, to, rotation)).or_insert_with(|| {
                        effect.shifts.push(Shift { from, to, mask: 0, rotation });
                        effect.shifts.len() - 1
                    });
                    effect.shifts[index].mask |= source.bits();
                }
                Source::Cycle(cycle) => {
                    let next = cycle_tables.entry((domain.clone(), cycle.clone())).or_insert_with(|| {
                        domain
                            .values()
                            .map(|symbol| layout.code(write.var, next_in_cycle(cycle, symbol)))
                            .collect()
                    });
                    match **next {
                        [1, 0] => effect.patch(field, false, 1),
                        _ => effect.cycles.push((field, next.clone())),
                    }
                }
            }
        }
        effect
    }

    /// Whether it only writes constants, and copies symbols that all travel the same distance.
    pub fn is_one_shift(&self) -> bool {
        self.shifts.len() <= 1 && self.cycles.is_empty()
    }

    /// Flips some bits of a field, after clearing it if asked. Fields must come in ascending order.
    fn patch(&mut self, field: Field, clear: bool, flip: u64) {
        if self.patches.last().is_none_or(|patch| patch.word != field.word) {
            self.patches.push(Patch { word: field.word, keep: u64::MAX, flip: 0 });
        }
        let last = self.patches.len() - 1;
        if clear {
            self.patches[last].keep &= !field.bits();
        }
        self.patches[last].flip |= flip << field.shift;
    }

    #[inline(always)]
    pub fn apply<W: PackedState>(&self, state: &W) -> W {
        let mut next = state.clone();
        for patch in &self.patches {
            *next.word_mut(patch.word) = state.word(patch.word) & patch.keep ^ patch.flip;
        }
        for shift in &self.shifts {
            *next.word_mut(shift.to) |= (state.word(shift.from) & shift.mask).rotate_left(shift.rotation);
        }
        for (field, next_code) in &self.cycles {
            field.set(&mut next, next_code[field.get(state) as usize]);
        }
        next
    }
}
