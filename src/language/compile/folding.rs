//! Reads a board of several rows that is written on one line, as data sets often have it.
//!
//! The cells are laid over the file's own board if they fit it. Otherwise they must fill exactly one size of the shape.

use itertools::Itertools;

use super::drawing::Drawing;
use super::errors::BoardError;
use crate::language::error::{ErrorKind, Problem};
use crate::language::model::{Board, Shape, Size};
use crate::language::syntax::tree::{Cell, Glyph, Picture, Symbol};

static GAP: Cell = Cell::plain(Glyph::Gap, 0..0);

impl<'p> Drawing<'p> {
    /// One row laid over a board of several, if it has a cell for each place, with or without the gaps.
    pub fn folded_onto(&self, board: &Board) -> Option<Self> {
        let [(cells, span)] = &self.rows[..] else { return None };
        let draws_gaps = cells.len() == board.rows().map(<[_]>::len).sum::<usize>();
        if board.height == 1 || !draws_gaps && cells.len() != board.cell_count() {
            return None;
        }
        let mut cells = cells.iter().copied();
        let mut next = |is_cell: bool| if is_cell || draws_gaps { cells.next() } else { Some(&GAP) };
        let row = |row: &[Option<_>]| {
            let cells: Option<Vec<_>> = row.iter().map(|place| next(place.is_some())).collect();
            Some((cells?, span.clone()))
        };
        Some(Self { rows: board.rows().map(row).collect::<Option<_>>()?, span: self.span.clone() })
    }

    /// One row in the only shape of several rows that it fills. The file's `own` board comes first, and then a square if
    /// that board is one.
    pub fn folded(self, shape: Shape, own: Option<&Board>) -> Result<Self, Problem> {
        let length = self.rows[0].0.len();
        if let Some(folded) = own.and_then(|own| self.folded_onto(own)) {
            return Ok(folded);
        }
        if length <= 1 {
            return Ok(self);
        }
        let mut sizes = shape.sizes_with_area(length);
        let is_square = |size: &Size| size.width == size.height;
        if own.map(Size::of).as_ref().is_some_and(is_square) && sizes.iter().any(is_square) {
            sizes.retain(is_square);
        }
        if let [Size { width, height }] = sizes[..]
            && let Some(folded) = self.folded_onto(&Board::new(shape, width, height, |_| false))
        {
            return Ok(folded);
        }
        Err(BoardError::CannotFold { shape, length, sizes }.at(self.span))
    }
}

/// `what` names the picture.
pub fn folding_note(what: &str, board: &Board) -> String {
    let size = Size::of(board).describe(board.shape);
    format!("The {what} is on one line, and is taken as {size}. A final `/` keeps a picture one row.")
}

/// In a row of a database, such as `60 IBBxoo... 2332`, the one word that has a character for each cell.
pub fn board_word<'s>(picture: &Picture<'s>, board: &Board) -> Result<Option<Vec<Cell<'s>>>, Problem> {
    let [row] = &picture.rows[..] else { return Ok(None) };
    let count = board.cell_count();
    if board.height == 1 || picture.is_closed || row.cells.len() >= count {
        return Ok(None);
    }
    let words = row.cells.iter().filter_map(|cell| match &cell.glyph {
        Glyph::Symbol(word) if !word.quoted && word.text.chars().count() == count => Some(word),
        _ => None,
    });
    let Ok(word) = words.exactly_one() else { return Ok(None) };
    // A word of nearly that length may be the board that has lost a cell, and the whole one is then its solution.
    for other in row.cells.iter().flat_map(|cell| cell.glyph.symbols()) {
        let length = other.text.chars().count();
        if length != count && 8 * length.abs_diff(count) < count {
            return Err(BoardError::WordOfNearLength { length, count }.at(other.span.clone()));
        }
    }
    let cell = |(index, letter): (usize, char)| {
        let text = &word.text[index..][..letter.len_utf8()];
        let span = word.span.start + index..word.span.start + index + text.len();
        Cell::plain(Glyph::Symbol(Symbol { text, quoted: false, span: span.clone() }), span)
    };
    Ok(Some(word.text.char_indices().map(cell).collect()))
}
