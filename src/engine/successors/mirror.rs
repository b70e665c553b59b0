//! Symmetry reduction for rotations and reflections of the board.
//!
//! The images of a state under a group of symmetries form its orbit. The least of them is the representative,
//! which a search stores in place of all the others. Images are computed by table lookup.

use super::{ImageTable, Layout, PackedState};
use crate::engine::analysis::symmetry::Symmetry;
use crate::language::model::Var;

/// A group of symmetries. Image 0 is the state itself.
#[derive(Debug)]
pub struct Mirror {
    pub(super) images: ImageTable,
    /// For each symmetry but the identity, where each cell goes.
    pub(super) cells: Vec<Vec<Var>>,
}

impl Mirror {
    /// `others` and the identity must form a group that renames no symbol.
    /// `None` if there are none, or their table would be too large.
    pub fn new<'a>(layout: &Layout, others: impl Iterator<Item = &'a Symmetry>) -> Option<Self> {
        let cells: Vec<Vec<Var>> = others.map(|symmetry| symmetry.cells.clone()).collect();
        if cells.is_empty() {
            return None;
        }
        let vars: Vec<Var> = layout.live_vars().collect();
        let image = |index, var, value| Some((Self::moved(&cells, index, var), value));
        Some(Self { images: ImageTable::new(layout, &vars, cells.len() + 1, image)?, cells })
    }

    /// How many symmetries it has besides the identity.
    pub fn others(&self) -> usize {
        self.cells.len()
    }

    /// Where a variable goes in the image with this index. A counter stays, and so does everything in image 0
    /// or in an image past the last.
    pub(super) fn moved(cells: &[Vec<Var>], index: usize, var: Var) -> Var {
        if index == 0 {
            return var;
        }
        cells.get(index - 1).and_then(|targets| targets.get(var)).copied().unwrap_or(var)
    }

    pub fn images<'a, W: PackedState>(&'a self, state: &'a W) -> impl Iterator<Item = W> + 'a {
        (0..self.images.len()).map(move |index| self.images.image(state, index))
    }

    /// The least of the state's images.
    pub fn representative<W: PackedState>(&self, state: W) -> W {
        (1..self.images.len()).map(|index| self.images.image(&state, index)).fold(state.clone(), W::min)
    }

    /// How many different images the state has.
    pub fn orbit_size(&self, state: &impl PackedState) -> u64 {
        let stabiliser_size = self.images(state).filter(|image| image == state).count();
        (self.images.len() / stabiliser_size) as u64
    }
}
