//! One state to stand for all its mirror images.

use super::{Layout, Relabelling, Words};
use crate::engine::analysis::symmetry::Symmetry;
use crate::language::model::Var;

/// A group of symmetries. Image 0 is the state itself.
#[derive(Debug)]
pub struct Mirror {
    pub(super) images: Relabelling,
    /// For each symmetry but the identity, where each cell goes.
    pub(super) cells: Vec<Vec<Var>>,
}

impl Mirror {
    /// `others` and the identity must form a group that renames no symbol.
    /// `None` if there are none, or their table would be too large.
    pub fn new<'a>(layout: &Layout, others: impl Iterator<Item = &'a Symmetry>) -> Option<Self> {
        let cells: Vec<Vec<Var>> = others.map(|symmetry| symmetry.cells.clone()).collect();
        cells.first()?;
        let vars: Vec<Var> = layout.live_vars().collect();
        let image = |index, var, value| Some((Self::moved(&cells, index, var), value));
        Some(Self { images: Relabelling::new(layout, &vars, cells.len() + 1, image)?, cells })
    }

    /// How many symmetries it has besides the identity.
    pub fn others(&self) -> usize {
        self.cells.len()
    }

    pub(super) fn moved(cells: &[Vec<Var>], index: usize, var: Var) -> Var {
        index.checked_sub(1).and_then(|index| cells.get(index)?.get(var).copied()).unwrap_or(var)
    }

    pub fn images<'a, W: Words>(&'a self, state: &'a W) -> impl Iterator<Item = W> + 'a {
        (0..self.images.len()).map(move |index| self.images.image(state, index))
    }

    /// The least of the state's images.
    pub fn representative<W: Words>(&self, state: W) -> W {
        (1..self.images.len()).map(|index| self.images.image(&state, index)).fold(state.clone(), W::min)
    }

    /// How many different images the state has.
    pub fn orbit_size(&self, state: &impl Words) -> u64 {
        (self.images.len() / self.images(state).filter(|image| image == state).count()) as u64
    }
}
