//! An over-approximation of the symbols that can ever be on the board.
//!
//! One pass over the moves collects the start's symbols and those that some move creates. A symbol outside this set
//! never appears.

use fixedbitset::FixedBitSet;
use itertools::Itertools;

use crate::language::model::{Model, Source, Value, ValueSet};

/// The symbols that the start holds, or that a move writes without needing them.
#[derive(Clone)]
pub struct Available(FixedBitSet);

impl Available {
    pub fn new(model: &Model) -> Self {
        let mut symbols = FixedBitSet::with_capacity(model.symbols.count());
        symbols.extend(model.start.values[..model.cell_count()].iter().map(|&symbol| symbol as usize));
        for the_move in model.rewrites() {
            let written = the_move.writes.iter().flat_map(|write| match &write.source {
                Source::Constant(symbol) => std::slice::from_ref(symbol),
                Source::Cycle(cycle) => cycle,
                Source::Copy(_) | Source::Compute(_) => &[],
            });
            let new = written.filter(|&&symbol| !symbols[symbol as usize]).collect_vec();
            if !new.is_empty() {
                let needed =
                    the_move.tests.iter().filter_map(|test| test.values.single()).sorted().collect_vec();
                let created = new.into_iter().filter(|symbol| needed.binary_search(symbol).is_err());
                symbols.extend(created.map(|&symbol| symbol as usize));
            }
        }
        Self(symbols)
    }

    pub fn symbols(&self) -> impl Iterator<Item = Value> {
        self.0.ones().map(|symbol| symbol as Value)
    }

    pub fn meets(&self, wanted: &ValueSet) -> bool {
        wanted.members().is_none_or(|members| members.iter().any(|&symbol| self.0[symbol as usize]))
    }
}
