//! The pieces of a level of a PuzzleScript game: each object that its author drew, but for the players and the background.

use super::pieces::Piece;
use crate::language::model::turn::{NOTHING, Object};
use crate::language::model::{GameLevel, State, Value};

/// In reading order. The outline of each has its object in the place of a symbol.
pub fn pieces(level: &GameLevel) -> Vec<Piece> {
    let (program, extent) = (&level.program, level.drawn.extent);
    let is_piece = |&object: &Object| {
        !program.is_player(object) && program.layer(object) != program.layer(level.legend.ground)
    };
    let in_cell = |cell| {
        let objects = level.drawn.objects_in(extent.cell_read_at(cell)).filter(is_piece);
        objects.map(move |object| Piece { cells: vec![cell], outline: vec![((0, 0), Value::from(object))] })
    };
    (0..extent.cell_count()).flat_map(in_cell).collect()
}

/// The start of the level if it is drawn without a piece. `None` if the game would then never wait for a key.
pub fn start_without(level: &GameLevel, piece: &Piece) -> Option<State> {
    let mut drawn = level.drawn.clone();
    let layer = level.program.layer(piece.outline[0].1 as Object);
    let slot = drawn.slot(drawn.extent.cell_read_at(piece.cells[0]), layer);
    drawn.objects[slot] = NOTHING;
    level.start(drawn)
}
