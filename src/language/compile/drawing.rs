//! A picture with its repeats written out, and the checks that it fits a shape or a board.

use itertools::Itertools;

use super::errors::BoardError;
use crate::language::error::{ErrorKind, Problem};
use crate::language::model::{Board, Point, Shape, Size, Span, Var};
use crate::language::syntax::tree::{Cell, Glyph, Picture};
use crate::language::syntax::{MAX_CELLS, too_many_cells};

/// The hint for a picture of the wrong size.
pub const SAME_SHAPE: &str =
    "draw it in the start's shape; if any row has a space between cells, each word is one cell";

pub struct Drawing<'p> {
    pub rows: Vec<(Vec<&'p Cell<'p>>, Span)>,
    pub span: Span,
}

impl<'p> Drawing<'p> {
    pub fn new(
        picture: &'p Picture<'p>,
        mut repeats: impl FnMut(&Cell) -> Result<usize, Problem>,
    ) -> Result<Self, Problem> {
        let mut rows = Vec::new();
        let mut total = 0;
        for row in &picture.rows {
            let mut cells = Vec::new();
            for cell in &row.cells {
                let count = repeats(cell)?;
                total += count;
                if total > MAX_CELLS {
                    return Err(too_many_cells(picture.span.clone()));
                }
                cells.extend(std::iter::repeat_n(cell, count));
            }
            rows.push((cells, row.span.clone()));
        }
        Ok(Self { rows, span: picture.span.clone() })
    }

    pub fn filled(cell: &'p Cell<'p>, shape: Shape, size: Size, span: &Span) -> Self {
        let length = |y| shape.row_range(size, y).len();
        Self {
            rows: (0..size.height).map(|y| (vec![cell; length(y)], span.clone())).collect(),
            span: span.clone(),
        }
    }

    /// Its size, if its rows make the shape.
    pub fn size(&self, shape: Shape) -> Result<Size, Problem> {
        let size = shape.size_of_picture(self.rows[0].0.len(), self.rows.len());
        for (row, (cells, span)) in self.rows.iter().enumerate() {
            let wanted = shape.row_range(size, row).len();
            if row >= size.height || cells.len() != wanted {
                return Err(
                    BoardError::RowLength { shape, row, length: cells.len(), wanted }.at(span.clone())
                );
            }
        }
        if self.rows.len() < size.height {
            return Err(BoardError::MissingRows { shape, rows: self.rows.len(), wanted: size.height }
                .at(self.span.clone()));
        }
        Ok(size)
    }

    /// The cell that is drawn at a point of the board. The drawing must have this shape and size.
    pub fn cell_at(&self, shape: Shape, size: Size, point: Point) -> &'p Cell<'p> {
        let (row, position) = shape.position_in_picture(size, point);
        self.rows[row].0[position]
    }

    /// The board that it draws, given its size.
    pub fn board(&self, shape: Shape, size: Size) -> Board {
        let is_gap = |point| matches!(self.cell_at(shape, size, point).glyph, Glyph::Gap);
        Board::new(shape, size.width, size.height, is_gap)
    }

    /// Each drawn cell with the board's cell under it, or `None` over a gap. `what` names the picture.
    pub fn over(
        &self,
        board: &Board,
        what: &str,
        hint: &str,
    ) -> Result<Vec<(Option<Var>, &'p Cell<'p>)>, Problem> {
        let shape = if board.shape.is_one_row() && self.rows.len() > 1 { Shape::Grid } else { board.shape };
        let size = self.size(shape)?;
        if size != Size::of(board) {
            let drawn = size.describe(shape);
            let wanted = Size::of(board).describe(board.shape);
            return Err(BoardError::PictureSize { what, drawn, wanted, hint }.at(self.span.clone()));
        }
        let drawn = self.rows.iter().flat_map(|(cells, _)| cells);
        let pairs = board.rows().flatten().copied().zip(drawn.copied()).collect_vec();
        if let Some((Some(var), cell)) =
            pairs.iter().find(|(var, cell)| var.is_some() && matches!(cell.glyph, Glyph::Gap))
        {
            let (x, y) = board.point(*var);
            return Err(BoardError::GapOverCell { what, x, y }.at(cell.span.clone()));
        }
        Ok(pairs)
    }
}

pub fn no_cell_under(cell: &Cell) -> Problem {
    BoardError::SymbolOverGap.at(cell.span.clone())
}

pub fn needs_symbol(cell: &Cell, what: &str) -> Problem {
    BoardError::WildcardInState { what }.at(cell.span.clone())
}
