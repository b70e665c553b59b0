//! A picture with its repeats written out, and how it fits a board.

use itertools::Itertools;

use crate::language::error::{Problem, plural};
use crate::language::model::{Board, Point, RowLayout, Shape, Size, Span, Var};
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
                return Err(wrong_row(shape, row, cells.len(), wanted, span.clone()));
            }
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
            let problem = Problem::new(format!("the {what} has {drawn}, but the board has {wanted}"));
            return Err(problem.at(self.span.clone(), "this does not fit").hint(hint));
        }
        let drawn = self.rows.iter().flat_map(|(cells, _)| cells);
        let pairs = board.rows().flatten().copied().zip(drawn.copied()).collect_vec();
        if let Some((Some(var), cell)) =
            pairs.iter().find(|(var, cell)| var.is_some() && matches!(cell.glyph, Glyph::Gap))
        {
            let (x, y) = board.point(*var);
            return Err(Problem::new(format!(
                "the {what} has a gap at ({x}, {y}), but the board has a cell there"
            ))
            .at(cell.span.clone(), "`-` means that there is no cell")
            .hint("the gaps are those of the start; an empty cell is `_`"));
        }
        Ok(pairs)
    }
}

pub fn no_cell_under(cell: &Cell) -> Problem {
    Problem::new("this symbol is drawn over a gap")
        .at(cell.span.clone(), "the board has no cell here")
        .hint("write `-` wherever the start has one")
}

pub fn needs_symbol(cell: &Cell, what: &str) -> Problem {
    Problem::new(format!("a {what} must say what is in every cell"))
        .at(cell.span.clone(), "`?` belongs in goals and patterns")
        .hint("write a symbol; a question mark as a symbol needs quotes: `'?'`")
}

fn wrong_row(shape: Shape, row: usize, length: usize, wanted: usize, span: Span) -> Problem {
    match shape.row_layout() {
        RowLayout::Single => Problem::new(format!("a {} has only one row", shape.name())).at(span, "a second row").hint("write all the cells in one row"),
        RowLayout::Equal => Problem::new(format!("the rows of a {} must all be of one length", shape.name()))
            .at(span, format!("this row has {}, but the first has {wanted}", plural(length, "cell")))
            .hint("write `-` where there is no cell; if any row has spaces between its cells, all rows need them"),
        RowLayout::Growing => Problem::new(format!("row {} of a {} has {}", row + 1, shape.name(), plural(wanted, "cell")))
            .at(span, format!("this row has {}", plural(length, "cell")))
            .hint("draw one cell in the first row, two in the second, and so on"),
    }
}
