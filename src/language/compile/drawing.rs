//! A picture with its repeats written out, and how it fits a board.

use itertools::Itertools;

use crate::language::error::{Problem, plural};
use crate::language::model::{Board, Point, Shape, Span, Var};
use crate::language::syntax::tree::{Cell, Glyph, Picture};
use crate::language::syntax::{MAX_CELLS, too_many_cells};

/// The hint for a picture of the wrong size.
pub const SAME_SHAPE: &str =
    "draw it in the start's shape; if any row has a space between cells, each word is one cell";

pub struct Drawing<'p> {
    pub rows: Vec<(Vec<&'p Cell<'p>>, Span)>,
    pub span: Span,
}

/// A shape's width and height.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Size {
    pub width: usize,
    pub height: usize,
}

impl Size {
    pub fn of(board: &Board) -> Self {
        Self { width: board.width, height: board.height }
    }

    pub fn describe(self, shape: Shape) -> String {
        match shape {
            Shape::Line | Shape::Ring => plural(self.width, "cell"),
            Shape::Triangle => plural(self.height, "row"),
            Shape::Grid | Shape::Torus => {
                format!("{} of {}", plural(self.height, "row"), plural(self.width, "cell"))
            }
        }
    }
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
        let length = |y| if shape == Shape::Triangle { y + 1 } else { size.width };
        Self {
            rows: (0..size.height).map(|y| (vec![cell; length(y)], span.clone())).collect(),
            span: span.clone(),
        }
    }

    /// Its size, if its rows make the shape.
    pub fn size(&self, shape: Shape) -> Result<Size, Problem> {
        let first = self.rows[0].0.len();
        for (y, (cells, span)) in self.rows.iter().enumerate() {
            let has = format!("this row has {}", plural(cells.len(), "cell"));
            let (message, label, hint) = match shape {
                Shape::Line | Shape::Ring if y > 0 => (
                    format!("a {} has only one row", shape.name()),
                    "a second row".to_owned(),
                    "write all the cells in one row",
                ),
                Shape::Triangle if cells.len() != y + 1 => (
                    format!("row {} of a triangle has {}", y + 1, plural(y + 1, "cell")),
                    has,
                    "draw one cell in the first row, two in the second, and so on",
                ),
                Shape::Grid | Shape::Torus if cells.len() != first => (
                    format!("the rows of a {} must all be of one length", shape.name()),
                    format!("{has}, but the first has {first}"),
                    "write `-` where there is no cell; if any row has spaces between its cells, all rows need them",
                ),
                _ => continue,
            };
            return Err(Problem::new(message).at(span.clone(), label).hint(hint));
        }
        Ok(Size {
            width: if shape == Shape::Triangle { self.rows.len() } else { first },
            height: self.rows.len(),
        })
    }

    /// The board that it draws, given its size.
    pub fn board(&self, shape: Shape, size: Size) -> Board {
        let is_gap = |(x, y): Point| matches!(self.rows[y as usize].0[x as usize].glyph, Glyph::Gap);
        Board::new(shape, size.width, size.height, is_gap)
    }

    /// Each drawn cell with the board's cell under it, or `None` over a gap. `what` names the picture.
    pub fn over(
        &self,
        board: &Board,
        what: &str,
        hint: &str,
    ) -> Result<Vec<(Option<Var>, &'p Cell<'p>)>, Problem> {
        let is_flat = matches!(board.shape, Shape::Line | Shape::Ring);
        let shape = if is_flat && self.rows.len() > 1 { Shape::Grid } else { board.shape };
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
