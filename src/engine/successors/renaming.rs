//! Symmetry reduction for interchangeable symbols, such as colours that the rules treat alike.
//!
//! The canonical form of a state renames the symbols of each set in the order in which they first appear.

use std::sync::Arc;

use smallvec::{SmallVec, smallvec};

use super::{Layout, PackedState};
use crate::language::model::{Value, Var};

/// Within each set, symbols are renamed so that they first appear in the set's order.
#[derive(Debug)]
pub struct Renaming {
    layout: Arc<Layout>,
    cells: Vec<Var>,
    /// All the sets, one after another.
    members: Vec<Value>,
    /// For each symbol that is in a set, its position in `members` and that of its set's first symbol.
    positions: Vec<Option<(usize, usize)>>,
}

impl Renaming {
    /// A cell that can hold one symbol of a set must be able to hold them all. `None` if there is no set.
    pub fn new<'a>(
        layout: &Arc<Layout>,
        cells: usize,
        sets: impl Iterator<Item = &'a Vec<Value>>,
    ) -> Option<Self> {
        let mut members = Vec::new();
        let mut positions = Vec::new();
        for set in sets {
            let first = members.len();
            for &symbol in set {
                positions.resize(positions.len().max(symbol as usize + 1), None);
                positions[symbol as usize] = Some((members.len(), first));
                members.push(symbol);
            }
        }
        if members.is_empty() {
            return None;
        }
        let cells = layout.live_vars().filter(|&var| var < cells).collect();
        Some(Self { layout: layout.clone(), cells, members, positions })
    }

    pub fn representative<W: PackedState>(&self, mut state: W) -> W {
        let mut new_names: SmallVec<[Option<Value>; 16]> = smallvec![None; self.members.len()];
        let mut used: SmallVec<[usize; 16]> = smallvec![0; self.members.len()];
        for &cell in &self.cells {
            let symbol = self.layout.value(&state, cell);
            let Some(&Some((position, first))) = self.positions.get(symbol as usize) else { continue };
            let name = *new_names[position].get_or_insert_with(|| {
                used[first] += 1;
                self.members[first + used[first] - 1]
            });
            if name != symbol {
                self.layout.fields[cell].set(&mut state, self.layout.code(cell, name));
            }
        }
        state
    }
}
