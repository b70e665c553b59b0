//! The board and the start, and the drawing of any picture.

use std::sync::Arc;

use itertools::Itertools;

use super::compiler::{Compiler, OneRow};
use super::drawing::{Drawing, Size, needs_symbol};
use super::folding::{board_word, folding_note};
use super::outside::Outside;
use super::vocabulary::Role;
use crate::error::{Error, Problem};
use crate::model::{Board, Point, Shape, Span, Test};
use crate::syntax::tree::{self, Area, File, Filling, Mark, Picture, Position};
use crate::syntax::{MAX_CELLS, too_many_cells};

/// `None` for a puzzle of counters alone.
pub fn shape(file: &File, outside: Option<&Position>) -> Option<Shape> {
    let is_tall = |start: &Position| matches!(start, Position::Drawn(picture) if picture.rows.len() > 1);
    let starts = || file.start.iter().chain(outside);
    let implied = if starts().any(is_tall) { Shape::Grid } else { Shape::Line };
    file.board.as_ref().map(|board| board.shape).or_else(|| starts().next().map(|_| implied))
}

impl Compiler<'_> {
    /// Lays the board. What is wrong with the file's own start is noted, and kept in `start_problem`.
    pub fn start(&mut self, file: &File, outside: Option<&mut (Outside, Position)>) -> Result<(), Error> {
        let Some(shape) = self.shape else { return Ok(()) };
        let is_drawn_outside = matches!(outside, Some((_, Position::Drawn(_))));
        let laid = match (self.own_size(file, is_drawn_outside), outside, &file.start) {
            (Ok(stated), Some((outside, start)), own) => {
                let laid = match start {
                    Position::Drawn(picture) => self.lay_outside(file, picture, shape),
                    Position::Filled(_) => self.lay_start(start, shape, stated),
                };
                laid.map_err(|problem| outside.blame(problem))?;
                if own.is_none() {
                    start.symbols().for_each(|symbol| self.vocabulary.note(symbol, Role::Start));
                }
                Ok(())
            }
            (Ok(stated), None, Some(start)) => self.lay_start(start, shape, stated),
            (stated, ..) => stated.map(drop),
        };
        if let Err(problem) = laid {
            self.start_problem =
                Some(self.report(problem, &file.start.as_ref().map_or(0..0, Position::span)));
        }
        Ok(())
    }

    /// Notes what the file's own start and board mention, even if a start from outside replaces them.
    fn own_size(&mut self, file: &File, is_replaced: bool) -> Result<Option<Size>, Problem> {
        if let Some(start) = &file.start {
            self.note_position(start, Role::Start)?;
        }
        let Some(board) = &file.board else { return Ok(None) };
        for side in &board.size {
            self.scope().fixed(side, "the board's size")?;
        }
        if is_replaced { Ok(None) } else { self.stated_size(board) }
    }

    /// Notes the symbols and names in one of the file's own pictures.
    pub fn note_position(&mut self, position: &Position, role: Role) -> Result<(), Problem> {
        for symbol in position.symbols() {
            self.scope().check_unquoted(symbol)?;
            self.vocabulary.note(symbol, role);
        }
        let mut scope = self.scope();
        for repeat in position.cells().into_iter().filter_map(|cell| cell.repeat.as_deref()) {
            scope.fixed(repeat, "a repeat")?;
        }
        let Position::Filled(filling) = position else { return Ok(()) };
        filling.exceptions.iter().flat_map(|(_, areas)| areas).try_for_each(|area| scope.area(area).map(drop))
    }

    /// The size that the `board` statement gives, if it gives one.
    fn stated_size(&mut self, board: &tree::Board) -> Result<Option<Size>, Problem> {
        let mut sides = Vec::new();
        for side in &board.size {
            let length = self.constant(side, "the board's size")?;
            sides.push(usize::try_from(length).ok().filter(|&length| length > 0).ok_or_else(|| {
                Problem::new("a board needs at least one cell each way")
                    .at(side.span.clone(), format!("this comes to {length}"))
                    .hint("give a size of 1 or more")
            })?);
        }
        let (size, cells) = match (board.shape, &sides[..]) {
            (Shape::Triangle, &[side]) => {
                (Size { width: side, height: side }, side.saturating_mul(side + 1) / 2)
            }
            (_, &[width]) => (Size { width, height: 1 }, width),
            (_, &[width, height]) => (Size { width, height }, width.saturating_mul(height)),
            _ => return Ok(None),
        };
        if cells > MAX_CELLS { Err(too_many_cells(board.span.clone())) } else { Ok(Some(size)) }
    }

    pub fn draw<'p>(&mut self, picture: &'p Picture<'p>) -> Result<Drawing<'p>, Problem> {
        Drawing::new(picture, |cell| {
            let repeat =
                cell.repeat.as_ref().map(|repeat| self.scope().fixed(repeat, "a repeat")).transpose()?;
            repeat.map_or(Ok(1), |repeat| self.site().repeats(Some(&repeat)))
        })
    }

    /// `board` says which cells exist.
    pub fn fill<'p>(&mut self, filling: &'p Filling<'p>, board: &Board) -> Result<Drawing<'p>, Problem> {
        let mut drawing = Drawing::filled(&filling.everywhere, board.shape, Size::of(board), &filling.span);
        for (cell, areas) in &filling.exceptions {
            for area in areas {
                for (x, y) in self.points(area, board)? {
                    drawing.rows[y as usize].0[x as usize] = cell;
                }
            }
        }
        Ok(drawing)
    }

    fn points(&mut self, area: &Area, board: &Board) -> Result<Vec<Point>, Problem> {
        let resolved = self.scope().area(area)?;
        let [across, down] = self.site().extents(&resolved)?;
        let length = |range: &std::ops::RangeInclusive<i64>| range.size_hint().0;
        if length(&across).saturating_mul(length(&down)) > MAX_CELLS {
            return Err(too_many_cells(area.span.clone()));
        }
        self.quota.work(length(&across) * length(&down))?;
        let point = |(y, x)| {
            board.cell_at((x, y)).map(|cell| board.point(cell)).ok_or_else(|| {
                let size = Size::of(board).describe(board.shape);
                Problem::new(format!("there is no cell at ({x}, {y})"))
                    .at(area.span.clone(), format!("the board has {size}"))
                    .hint("coordinates are (x, y), and count from (0, 0) at the top left")
            })
        };
        if across.is_empty() { Ok(Vec::new()) } else { down.cartesian_product(across).map(point).collect() }
    }

    /// Lays a picture from outside. If it is one row and the puzzle has several, it may be folded.
    fn lay_outside(&mut self, file: &File, picture: &mut Picture, shape: Shape) -> Result<(), Problem> {
        let wants_square = std::mem::replace(&mut self.one_row, OneRow::Settled) == OneRow::WantsSquare;
        let own = (picture.rows.len() == 1).then(|| self.own_board(file, shape)).flatten();
        if let Some(cells) = own.as_ref().and_then(|own| board_word(picture, own)) {
            picture.rows[0].cells = cells;
            self.notes.push("One word of the start is a whole board, so the others are left out.".to_owned());
        }
        let drawing = self.draw(picture)?;
        let in_own_shape = own.as_ref().and_then(|own| drawing.folded_onto(own));
        let square = drawing.square(shape).filter(|_| own.is_none_or(|own| own.height > 1));
        let folded = match (in_own_shape, square, picture.is_closed) {
            (None, None, _) => None,
            (Some(_), _, true) => {
                self.one_row = OneRow::KeptFromOwnShape;
                None
            }
            (None, Some(_), true) => {
                self.one_row = OneRow::KeptFromSquare;
                None
            }
            (Some(folded), _, false) => Some(folded),
            (None, Some(square), false) if wants_square => drawing.folded_onto(&square),
            (None, Some(_), false) => {
                let note = "The start is taken as one row. For a square, put `/` between its rows.";
                self.notes.push(note.to_owned());
                None
            }
        };
        self.lay(folded.as_ref().unwrap_or(&drawing), shape, None)?;
        if folded.is_some() {
            self.notes.push(folding_note("start", &self.board));
        }
        Ok(())
    }

    /// The board that the file gives by itself, if it gives a sound one.
    fn own_board(&mut self, file: &File, shape: Shape) -> Option<Board> {
        let stated = file.board.as_ref().and_then(|board| self.stated_size(board).ok()?);
        let Some(start) = &file.start else {
            return stated.map(|size| Board::new(shape, size.width, size.height, |_| false));
        };
        let drawing = self.draw_start(start, shape, stated).ok()?;
        Some(drawing.board(shape, drawing.size(shape).ok()?))
    }

    fn draw_start<'p>(
        &mut self,
        start: &'p Position<'p>,
        shape: Shape,
        stated: Option<Size>,
    ) -> Result<Drawing<'p>, Problem> {
        match (start, stated) {
            (Position::Drawn(picture), _) => self.draw(picture),
            (Position::Filled(filling), Some(Size { width, height })) => {
                self.fill(filling, &Board::new(shape, width, height, |_| false))
            }
            (Position::Filled(filling), None) => Err(Problem::new("`all` needs to know the board's size")
                .at(filling.span.clone(), "how many cells?")
                .hint("give it in the `board` statement, as in `board grid(4, 3)`, or draw the start")),
        }
    }

    fn lay_start(&mut self, start: &Position, shape: Shape, stated: Option<Size>) -> Result<(), Problem> {
        let drawing = self.draw_start(start, shape, stated)?;
        self.lay(&drawing, shape, stated)
    }

    /// Makes the board and the start's cells. The drawing must have the stated size, if there is one.
    fn lay(&mut self, drawing: &Drawing, shape: Shape, stated: Option<Size>) -> Result<(), Problem> {
        let size = drawing.size(shape)?;
        if let Some(stated) = stated.filter(|&stated| stated != size) {
            let drawn = size.describe(shape);
            let wanted = stated.describe(shape);
            return Err(Problem::new(format!("the start has {drawn}, but the board has {wanted}"))
                .at(drawing.span.clone(), "this does not fit")
                .hint(format!(
                    "a size gives the width first; `board {}` alone takes the start's",
                    shape.name()
                )));
        }
        for cell in drawing.rows.iter().flat_map(|(cells, _)| cells) {
            match &cell.mark {
                Mark::Symbol(symbol) => self.start.push(self.vocabulary.value(symbol)?),
                Mark::Gap => {}
                _ => return Err(needs_symbol(cell, "start")),
            }
        }
        if self.start.is_empty() {
            let problem = Problem::new("the start has no cells").at(drawing.span.clone(), "nothing is drawn");
            return Err(problem.hint("draw at least one; `-` is a gap, and an empty cell is `_`"));
        }
        self.board = Arc::new(drawing.board(shape, size));
        self.every_cell = (0..self.start.len()).collect();
        Ok(())
    }

    pub fn afford_picture(&mut self, span: &Span) -> Result<(), Problem> {
        self.scope().need_board(span)?;
        self.quota.make::<Test>(self.board.width * self.board.height)?;
        self.quota.work(4 * self.board.width * self.board.height)
    }
}
