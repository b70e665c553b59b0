//! A state, as far as the trails care: which cells are still fresh, and where the heads and the ends stand.

use smallvec::SmallVec;

use super::recognise::{Cells, Head, Role, Trails};
use crate::language::model::{Value, Var};

pub struct Position<'a> {
    pub trails: &'a Trails,
    pub fresh: Cells,
    /// Those of the fresh cells that the goal wants used.
    pub unfilled: Cells,
    /// The cells of the heads and the ends, with their symbols.
    pub endpoints: SmallVec<[(Var, Value); 32]>,
    pub heads: SmallVec<[(Var, &'a Head); 32]>,
}

impl<'a> Position<'a> {
    pub fn new(trails: &'a Trails, symbol_in: impl Fn(Var) -> Value) -> Self {
        let mut position = Self {
            trails,
            fresh: Cells::NONE,
            unfilled: Cells::NONE,
            endpoints: SmallVec::new(),
            heads: SmallVec::new(),
        };
        for cell in 0..trails.near.len() {
            let symbol = symbol_in(cell);
            match &trails.roles[symbol as usize] {
                Role::Fresh(unwanted) => {
                    position.fresh = position.fresh.with(cell);
                    if unwanted.has(cell) {
                        position.unfilled = position.unfilled.with(cell);
                    }
                }
                Role::Head(head) => {
                    position.heads.push((cell, head));
                    position.endpoints.push((cell, symbol));
                }
                Role::End => position.endpoints.push((cell, symbol)),
                Role::Used => {}
            }
        }
        position
    }

    /// The cells of the heads and ends that the head in this cell can finish with.
    pub fn partners(&self, cell: Var, head: &Head) -> Cells {
        let partners =
            self.endpoints.iter().filter(|(other, symbol)| *other != cell && head.partners.contains(symbol));
        partners.map(|(other, _)| *other).collect()
    }
}
