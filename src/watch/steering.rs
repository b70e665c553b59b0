//! Whether a puzzle is played by direction, as with arrow keys.

use itertools::Itertools;

use crate::model::{Direction, Model, Move};

/// `None` for a move that only happens to point right, such as one on a single cell.
pub fn heading(the_move: &Move) -> Option<Direction> {
    let label = &the_move.label;
    label.direction.filter(|_| label.places.is_empty() || label.matched.len() > label.places.len())
}

/// The ways that moves point, if those moves have no place or are all made by one piece. Otherwise none.
pub fn directions(model: &Model) -> Vec<Direction> {
    let directed = model.moves.iter().filter(|the_move| heading(the_move).is_some());
    let mover = |the_move: &Move| the_move.label.matched.first().map(|&cell| the_move.needs(cell));
    let is_single = |symbol| {
        Some(symbol) != model.symbols.blank()
            && model.start.values[..model.cell_count()].iter().filter(|&&held| held == symbol).count() == 1
    };
    let is_steered = match directed.clone().filter_map(mover).unique().at_most_one() {
        Ok(mover) => mover.is_none_or(|symbol| symbol.is_some_and(is_single)),
        Err(_several) => false,
    };
    if !is_steered || directed.clone().any(|the_move| the_move.label.mirrored) {
        return Vec::new();
    }
    directed.filter_map(heading).unique().collect()
}
