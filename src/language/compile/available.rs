//! An over-approximation of the symbols that can ever be on the board.
//!
//! One pass over the moves collects the start's symbols and those that some move creates. A symbol outside this set
//! never appears.

use fixedbitset::FixedBitSet;
use smallvec::SmallVec;

use crate::language::model::{Model, Source, Value, ValueSet, Var};

type Few = SmallVec<[Value; 8]>;

/// The symbols that the start holds, or that a move writes without needing them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Available {
    symbols: FixedBitSet,
    cell_count: usize,
}

impl Available {
    pub fn new(model: &Model) -> Self {
        Self::created(model).with_start(model)
    }

    /// The same symbols, and those of the model's start.
    pub fn with_start(mut self, model: &Model) -> Self {
        self.symbols.extend(model.start.values[model.cells()].iter().map(|&symbol| symbol as usize));
        self
    }

    /// Only the symbols that some move creates.
    pub fn created(model: &Model) -> Self {
        let mut symbols = FixedBitSet::with_capacity(model.symbols.count());
        for the_move in model.typical_rewrites() {
            let of_cells = the_move.writes.iter().filter(|write| model.is_cell(write.var));
            let written = of_cells.flat_map(|write| match &write.source {
                Source::Constant(symbol) => std::slice::from_ref(symbol),
                Source::Cycle(cycle) => cycle,
                Source::Copy(_) | Source::Compute(_) => &[],
            });
            let new: Few = written.copied().filter(|&symbol| !symbols[symbol as usize]).collect();
            if !new.is_empty() {
                let of_cells = the_move.tests.iter().filter(|test| model.is_cell(test.var));
                let mut needed: Few = of_cells.filter_map(|test| test.values.single()).collect();
                needed.sort_unstable();
                let created = new.into_iter().filter(|symbol| needed.binary_search(symbol).is_err());
                symbols.extend(created.map(|symbol| symbol as usize));
            }
        }
        Self { symbols, cell_count: model.cell_count() }
    }

    pub fn symbols(&self) -> impl Iterator<Item = Value> {
        self.symbols.ones().map(|symbol| symbol as Value)
    }

    pub fn meets(&self, wanted: &ValueSet) -> bool {
        wanted.members().is_none_or(|members| members.iter().any(|&symbol| self.symbols[symbol as usize]))
    }

    /// Whether a test of this variable could pass. One that is no cell is not looked into.
    pub fn could_pass(&self, var: Var, wanted: &ValueSet) -> bool {
        var >= self.cell_count || self.meets(wanted)
    }
}
