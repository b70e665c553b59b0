//! Recognises a pencil puzzle: each move writes one symbol in one cell, and no move writes over what another wrote.
//!
//! A player of such a puzzle is meant to work out which moves are legal, so Play takes a cell and a symbol and offers no list.

use foldhash::HashMap;
use itertools::Itertools;
use serde::Serialize;

use crate::language::model::{Model, Source, Value, Var, test_on};

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Pencil {
    /// The symbols that rules write.
    symbols: Vec<Value>,
    /// The cells of the start that can be written in.
    cells: Vec<Var>,
}

impl Pencil {
    pub fn of(model: &Model) -> Option<Self> {
        if model.moves.is_lifted() {
            return None;
        }
        let mut writers = HashMap::default();
        let mut is_open = vec![false; model.cell_count()];
        for the_move in model.moves.iter() {
            let [cell] = the_move.label.matched[..] else { return None };
            let &Source::Constant(symbol) = the_move.write_to(cell)? else { return None };
            if !the_move.stages.is_empty() {
                return None;
            }
            // A cell and a symbol must say all that the move does.
            let first = *writers.entry((cell, symbol)).or_insert(the_move);
            if first.writes != the_move.writes || first.cost != the_move.cost {
                return None;
            }
            is_open[cell] |= test_on(&the_move.tests, cell)?.contains(model.start.values[cell]);
        }
        let symbols = writers.keys().map(|&(_, symbol)| symbol).sorted_unstable().dedup().collect_vec();
        let can_overwrite = model.moves.iter().any(|the_move| {
            let accepted = test_on(&the_move.tests, the_move.label.matched[0]);
            accepted.is_some_and(|accepted| symbols.iter().any(|&symbol| accepted.contains(symbol)))
        });
        if can_overwrite || symbols.is_empty() || model.cell_count() < 2 {
            return None;
        }
        Some(Self { symbols, cells: is_open.into_iter().positions(|is_open| is_open).collect() })
    }
}
