//! Finds out whether a puzzle can be played by direction alone, with no piece to choose first.
//!
//! That is so if every move with a direction is made by the same mover, and the board has only one of it.

use itertools::Itertools;

use crate::language::model::{Direction, Model, Move, Source, Term, Value};

/// The direction of a move. It is `None` for one that only happens to point right, such as one on a single cell.
pub fn heading(the_move: &Move) -> Option<Direction> {
    let label = &the_move.label;
    label.direction.filter(|_| label.places.is_empty() || label.matched.len() > label.places.len())
}

/// The first symbol that a move's loops name.
pub fn named_symbol(the_move: &Move) -> Option<Term> {
    the_move.label.loops.iter().find(|(name, _)| name.starts_with('?')).map(|&(_, term)| term)
}

/// What a move with a direction is made by.
#[derive(Clone, Copy, PartialEq)]
enum Mover {
    /// The whole board, or the symbol that a move with no place names.
    Placeless(Option<Term>),
    /// The piece that its pattern begins with, or the blank that a neighbour slides into.
    Symbol(Value),
}

/// A move's mover, and the way that a piece goes in it.
fn mover(model: &Model, the_move: &Move) -> Option<(Mover, Direction)> {
    if the_move.label.mirrored {
        return None;
    }
    let direction = heading(the_move)?;
    let Some(&first) = the_move.label.matched.first() else {
        return Some((Mover::Placeless(named_symbol(the_move)), direction));
    };
    let blank = model.symbols.blank();
    if let Some(symbol) = the_move.needs(first).filter(|&symbol| Some(symbol) != blank) {
        return Some((Mover::Symbol(symbol), direction));
    }
    let (blank, &[_, second]) = (blank?, &the_move.label.matched[..]) else { return None };
    let slides = |from, to| {
        the_move.needs(to) == Some(blank) && the_move.write_to(from) == Some(&Source::Constant(blank))
    };
    if slides(second, first) {
        return Some((Mover::Symbol(blank), direction.opposite()));
    }
    if slides(first, second) { Some((Mover::Symbol(blank), direction)) } else { None }
}

/// The directions that pieces go in, if all the moves that have one share a single mover. Otherwise it is empty.
pub fn directions(model: &Model) -> Vec<Direction> {
    let directed = model.moves.iter().filter(|the_move| heading(the_move).is_some());
    let movers: Option<Vec<_>> = directed.map(|the_move| mover(model, the_move)).collect();
    let movers = movers.unwrap_or_default();
    let start = &model.start.values[..model.cell_count()];
    let is_steered = match movers.iter().map(|&(mover, _)| mover).all_equal_value() {
        Ok(Mover::Placeless(_)) => true,
        Ok(Mover::Symbol(symbol)) => start.iter().filter(|&&held| held == symbol).count() == 1,
        Err(_) => false,
    };
    if !is_steered {
        return Vec::new();
    }
    movers.into_iter().map(|(_, direction)| direction).unique().collect()
}
