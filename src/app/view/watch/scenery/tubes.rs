//! Finds the rows or columns that are drawn as tubes.
//!
//! They are interchangeable vessels, as the expert for water sort knows them, in which everything lies against one end.

use itertools::Itertools;
use serde::Serialize;

use crate::engine::experts::vessels::VesselLayout;
use crate::engine::facts::Facts;
use crate::language::model::{Move, State, Var};

/// The start's tubes may all be full or empty, so this many of its successors help to show which end is the bottom.
const SUCCESSORS_TRIED: usize = 200;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Tubes {
    /// The cells of each, from the bottom up.
    cells: Vec<Vec<Var>>,
    /// Whether a move can take several things at once, as if they were a liquid.
    pours: bool,
}

impl Tubes {
    pub fn find(facts: &Facts) -> Option<Self> {
        let model = facts.compiled;
        let blank = model.symbols.blank()?;
        let VesselLayout { vessels: mut cells, vessel_of, .. } = VesselLayout::find(model, facts.staged())?;
        // Vessels have no variables but cells.
        let joins_two = |the_move: &Move| !the_move.changes().map(|write| vessel_of[write.var]).all_equal();
        if vessel_of.contains(&None) || cells[0].len() < 2 || !model.moves.iter().any(joins_two) {
            return None;
        }

        let successors = model.legal_moves(&model.start).take(SUCCESSORS_TRIED).flatten();
        let states = successors.map(|(_, state, _)| state).chain([model.start.clone()]).collect_vec();
        let has_settled = |tubes: &[Vec<Var>]| {
            let is_packed = |(state, tube): (&State, &Vec<Var>)| {
                tube.is_sorted_by_key(|&cell| state.values[cell] == blank)
            };
            states.iter().cartesian_product(tubes).all(is_packed)
        };
        let turned = cells.iter().map(|tube| tube.iter().rev().copied().collect_vec()).collect_vec();
        let are_columns = model.board.point(cells[0][0]).0 == model.board.point(cells[0][1]).0;
        match (has_settled(&cells), has_settled(&turned)) {
            (false, false) => return None,
            (false, true) => cells = turned,
            (true, true) if are_columns => cells = turned,
            (true, _) => {}
        }
        let pours =
            model.moves.iter().any(|the_move| !the_move.stages.is_empty() || the_move.changes().count() > 2);
        Some(Self { cells, pours })
    }
}
