//! Finds starts that the rules accept, but that are probably mistyped or in the wrong shape.

use itertools::Itertools;

use super::available::Available;
use super::errors::BoardError;
use crate::language::error::{ErrorKind, Message, Problem, ProblemKind};
use crate::language::model::{Model, Test};

/// A start that could be solved as it is typed, but then as another puzzle than the one that was meant.
enum Slip<'a> {
    OneColumn { idle_rule: &'a str },
    MissingTile { tile: i64 },
}

impl ErrorKind for Slip<'_> {
    const KIND: ProblemKind = ProblemKind::Compile;

    fn message(self) -> Message {
        match self {
            Self::OneColumn { idle_rule } => {
                Message::new(format!("the start is one column, where the rule `{idle_rule}` has no move"))
                    .hint("write the cells of each row side by side; a final `/` keeps it one column")
            }
            Self::MissingTile { tile } => {
                Message::new(format!("the tiles count up, but {tile} is not among them"))
                    .hint("correct the tile; to play with just these tiles, draw their goal with `--goal`")
            }
        }
    }
}

/// Rules that carry any symbol take every mistake for a tile, and a board of any shape. `is_closed` says that the
/// picture ends with `/`.
pub fn check_can_move(model: &Model, is_closed: bool) -> Result<(), Problem> {
    check_needed_symbol(model, is_closed)?;
    if let Some(idle_rule) = idle_rule(model).filter(|_| model.board.width == 1 && !is_closed) {
        return Err(Slip::OneColumn { idle_rule }.without_span());
    }
    // Without a blank, the numbers are a list to sort and not a set of tiles.
    let has_blank =
        model.start.values[..model.cell_count()].iter().any(|&it| Some(it) == model.symbols.blank());
    match missing_tile(model) {
        Some(tile) if has_blank => Err(Slip::MissingTile { tile }.without_span()),
        _ => Ok(()),
    }
}

/// A mistaken tile may stand in the place of what every move needs.
fn check_needed_symbol(model: &Model, is_closed: bool) -> Result<(), Problem> {
    // Most starts have what the first move needs, and then no other need be looked at.
    let is_started = |test: &Test| {
        !model.is_cell(test.var)
            || model.start.values[model.cells()].iter().any(|&held| test.values.contains(held))
    };
    if model.moves.prototypes().next().is_none_or(|(first, _)| first.tests.iter().all(is_started)) {
        return Ok(());
    }
    let available = Available::new(model);
    let mut lacks = model
        .moves
        .prototypes()
        .map(|(each, _)| each.tests.iter().find(|test| !available.could_pass(test.var, &test.values)));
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

/// A rule that has no moves, if the board is one row or column.
fn idle_rule(model: &Model) -> Option<&str> {
    let board = &model.board;
    let is_flat = board.width.min(board.height) == 1 && board.cell_count() > 3;
    if !is_flat || !board.shape.has_columns() {
        return None;
    }
    let active = model.moves.prototypes().map(|(each, _)| each.label.rule).dedup().collect_vec();
    let idle = (0..model.rules.len()).find(|rule| active.binary_search(rule).is_err())?;
    Some(&model.rules[idle].name)
}

pub fn flat_board_note(model: &Model) -> Option<String> {
    Some(format!(
        "The start is taken as one {}, where the rule `{}` has no move. For another shape, draw its rows.",
        if model.board.height == 1 { "row" } else { "column" },
        idle_rule(model)?
    ))
}

pub fn missing_tile_note(model: &Model) -> Option<String> {
    missing_tile(model).map(|tile| format!("The tiles count up, but {tile} is not among them."))
}

/// The first that is missing, if tiles that are to be sorted would count up but for one or two.
fn missing_tile(model: &Model) -> Option<i64> {
    let cells = &model.start.values[..model.cell_count()];
    let tiles = cells.iter().filter(|&&symbol| Some(symbol) != model.symbols.blank());
    let numbers: Vec<i64> =
        tiles.map(|&symbol| model.symbols.term(symbol).number().ok()).collect::<Option<_>>()?;
    let first = i64::from(!numbers.contains(&0));
    let counts = numbers.iter().counts();
    let missing = (first..).take(numbers.len()).filter(|number| !counts.contains_key(number)).collect_vec();
    missing.first().copied().filter(|_| model.has_sorted_goal && missing.len() * 4 < numbers.len())
}
