//! The turns of a PuzzleScript game, on packed states.
//!
//! A simulator holds one state on `bit_planes`. To play a key in another state, it changes just the objects whose bits
//! differ, and each change that the turn makes flips a bit of the result. So the work follows what happens in the turn, and
//! not the size of the board.

mod bit_planes;
#[cfg(test)]
pub mod random_games;
#[cfg(test)]
mod tests;

use std::cell::RefCell;
use std::sync::Arc;

use super::Layout;
use super::moves::Faulted;
use crate::engine::task::object_reach::ObjectReach;
use crate::language::model::turn::{Change, Ending, Movement, NOTHING, Object, Program, Simulator};
use crate::language::model::{GameLevel, State};
use bit_planes::BitPlanes;

/// What a bit of a packed state says is there.
#[derive(Clone, Copy, Debug, Default)]
struct Fact {
    cell: u32,
    layer: u32,
    object: Object,
}

/// What is the same in every state.
#[derive(Debug)]
struct Tables {
    program: Arc<Program>,
    cell_count: usize,
    /// By bit.
    facts: Vec<Fact>,
    /// By object and then by cell. It is 0 for [`NOTHING`], and wherever nothing can change.
    bits: Vec<u32>,
}

/// Plays keys on one thread.
#[derive(Clone, Debug)]
pub struct KeyPlayer {
    tables: Arc<Tables>,
    simulator: Simulator<BitPlanes>,
    /// The state that the simulator holds, as one that is not won.
    held: Vec<u64>,
}

/// The bit of the first word that says that the level is won. Its variable is the first that can change.
const WON: u64 = 1;

thread_local! {
    /// The player that this thread used last.
    static LAST_PLAYER: RefCell<Option<KeyPlayer>> = const { RefCell::new(None) };
}

impl KeyPlayer {
    /// The layout must be of the domains that this start gives.
    pub fn new(level: &GameLevel, start: &State, layout: &Layout) -> Self {
        let program = &level.program;
        let reach = ObjectReach::new(program, level.grid(start));
        let cell_count = reach.start.extent.cell_count();
        let mut facts = vec![Fact::default(); 64 * layout.words];
        let mut bits = vec![0; program.layer_of.len() * cell_count];
        let mut held = vec![0; layout.words];
        assert_eq!(layout.fields[level.won_variable()].bits(), WON);
        for object in program.objects() {
            for cell in reach.cells[usize::from(object)].ones() {
                let var = level.variable(object, cell);
                let field = layout.fields[var];
                if field.width > 0 {
                    let bit = 64 * field.word + field.shift as usize;
                    facts[bit] = Fact { cell: cell as u32, layer: program.layer(object) as u32, object };
                    bits[usize::from(object) * cell_count + cell] = bit as u32;
                    held[field.word] |= (start.values[var] as u64) << field.shift;
                }
            }
        }
        let planes = BitPlanes::new(program, &reach.start, &reach.may_exist);
        let tables = Tables { program: program.clone(), cell_count, facts, bits };
        Self { tables: Arc::new(tables), simulator: Simulator::new(reach.start, planes), held }
    }

    pub fn is_won(state: &[u64]) -> bool {
        state[0] & WON != 0
    }

    /// The bit of a packed state that says whether an object is in a cell, unless that never changes.
    pub fn bit(&self, object: Object, cell: usize) -> Option<usize> {
        Some(self.tables.bits[usize::from(object) * self.tables.cell_count + cell] as usize)
            .filter(|&bit| bit > 0)
    }

    /// For each bit of a packed state, the cell that it speaks of.
    pub fn cells_of_bits(&self) -> Vec<u32> {
        self.tables.facts.iter().map(|fact| fact.cell).collect()
    }

    /// Makes the simulator hold a state that is not won.
    #[inline]
    fn load(&mut self, state: &[u64]) {
        for (index, (held, &word)) in self.held.iter_mut().zip(state).enumerate() {
            let mut differing = std::mem::replace(held, word) ^ word;
            while differing != 0 {
                let shift = differing.trailing_zeros();
                differing &= differing - 1;
                let Fact { cell, layer, object } = self.tables.facts[64 * index + shift as usize];
                let (cell, layer, grid) = (cell as usize, layer as usize, self.simulator.grid());
                if word >> shift & 1 == 1 {
                    self.simulator.place(cell, layer, object);
                } else if grid.objects[grid.slot(cell, layer)] == object {
                    self.simulator.place(cell, layer, NOTHING);
                }
            }
        }
    }

    /// Plays a key in a state that is not won, and says whether that changed it.
    pub fn press(&mut self, key: Movement, state: &mut [u64]) -> Result<bool, Faulted> {
        self.load(state);
        let (tables, held) = (&*self.tables, &mut self.held);
        let mut was_touched = false;
        let ending = self.simulator.press(&tables.program, key, &mut |changes| {
            was_touched = true;
            for &Change { cell, old, new } in changes {
                for object in [old, new] {
                    let bit = tables.bits[usize::from(object) * tables.cell_count + cell] as usize;
                    debug_assert!(bit > 0 || object == NOTHING, "the domains hold all that a turn does");
                    held[bit / 64] ^= 1 << (bit % 64);
                }
            }
            // Each `NOTHING` has flipped this bit.
            held[0] &= !WON;
        });
        match ending {
            Ending::Endless => return Err(Faulted),
            Ending::Restarted => return Ok(false),
            Ending::Settled if !was_touched => return Ok(false),
            Ending::Settled | Ending::Won => {}
        }
        let mut changes = 0;
        for (word, &new) in state.iter_mut().zip(&self.held) {
            changes |= std::mem::replace(word, new) ^ new;
        }
        state[0] |= u64::from(ending == Ending::Won);
        Ok(changes != 0 || ending == Ending::Won)
    }

    /// The same for a player that threads share, since each then plays on a copy of its own.
    pub fn press_shared(&self, key: Movement, state: &mut [u64]) -> Result<bool, Faulted> {
        LAST_PLAYER.with_borrow_mut(|last| {
            // A limit that unwinds out of a turn leaves the copy in the middle of it.
            let is_usable = |last: &KeyPlayer| {
                Arc::ptr_eq(&last.tables, &self.tables) && last.simulator.is_between_keys()
            };
            match last {
                Some(last) if is_usable(last) => last.press(key, state),
                _ => last.insert(self.clone()).press(key, state),
            }
        })
    }
}
