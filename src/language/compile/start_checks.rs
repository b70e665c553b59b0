//! Finds starts that the rules accept, but that are probably mistyped or in the wrong shape.

use itertools::Itertools;

use super::available::Available;
use super::errors::BoardError;
use crate::language::error::{ErrorKind, Problem};
use crate::language::model::Model;

/// Rules that carry any symbol take every mistake for a tile, even one in the place of what they all need.
pub fn check_can_move(model: &Model, is_closed: bool) -> Result<(), Problem> {
    let available = Available::new(model);
    let mut lacks =
        model.moves.iter().map(|each| each.tests.iter().find(|test| !available.meets(&test.values)));
    let Some(Some(first)) = lacks.next() else { return Ok(()) };
    let Some(symbol) = first.values.single() else { return Ok(()) };
    let has_clear_shape = is_closed || model.board.height > 1;
    if !lacks.all(|test| test.is_some_and(|test| test.values == first.values))
        || has_clear_shape && model.is_goal(&model.start) == Ok(true)
    {
        return Ok(());
    }
    let name = model.symbols.name(symbol);
    Err(BoardError::NeededSymbolMissing { name, has_clear_shape }.without_span())
}

/// A note if the board is one row or column, and that leaves a rule without moves.
pub fn flat_board_note(model: &Model) -> Option<String> {
    let board = &model.board;
    let is_flat = board.width.min(board.height) == 1 && board.cell_count() > 3;
    if !is_flat || !board.shape.has_columns() {
        return None;
    }
    let active = model.moves.iter().map(|each| each.label.rule).dedup().collect_vec();
    let idle = (0..model.rules.len()).find(|rule| active.binary_search(rule).is_err())?;
    Some(format!(
        "The start is taken as one {}, where the rule `{}` has no move. For another shape, draw its rows.",
        if board.height == 1 { "row" } else { "column" },
        model.rules[idle].name
    ))
}

/// A note if tiles that are to be sorted would count up but for one or two.
pub fn missing_tile_note(model: &Model) -> Option<String> {
    let cells = &model.start.values[..model.cell_count()];
    let tiles = cells.iter().filter(|&&symbol| Some(symbol) != model.symbols.blank());
    let numbers: Vec<i64> =
        tiles.map(|&symbol| model.symbols.term(symbol).number().ok()).collect::<Option<_>>()?;
    let first = i64::from(!numbers.contains(&0));
    let counts = numbers.iter().counts();
    let missing = (first..).take(numbers.len()).filter(|number| !counts.contains_key(number)).collect_vec();
    let tile = missing.first().filter(|_| model.has_sorted_goal && missing.len() * 4 < numbers.len())?;
    Some(format!("The tiles count up, but {tile} is not among them."))
}
