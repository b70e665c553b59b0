//! Builds the board and the start from a picture or from `all ... except`.

use std::sync::Arc;

use itertools::Itertools;

use super::compiler::Compiler;
use super::drawing::{Drawing, needs_symbol};
use super::errors::BoardError;
use super::formula::{self, Area};
use super::given::GivenStart;
use super::marks::laid_marks;
use super::vocabulary::SymbolRole;
use crate::language::checkpoint;
use crate::language::error::{Error, ErrorKind, Problem};
use crate::language::model::{Board, Point, Shape, Size, Span, Test};
use crate::language::syntax::tree::{Filling, Glyph, Picture, Place, Position};
use crate::language::syntax::{MAX_CELLS, too_many_cells};

impl Compiler<'_> {
    /// Lays the board. What is wrong with the file's own start is noted, and kept in `start_problem`.
    pub fn start(&mut self, given: Option<&mut GivenStart>) -> Result<(), Error> {
        let Some(shape) = self.shape else { return Ok(()) };
        let own = self.file.start.as_ref();
        let is_drawn = given.as_ref().is_some_and(|given| matches!(given.position, Position::Drawn(_)));
        let stated =
            self.note_own_starts().and_then(|()| if is_drawn { Ok(None) } else { self.stated_size() });
        let laid = match (stated, given, own) {
            (Ok(stated), Some(given), _) => Ok(self.lay_given(given, shape, stated)?),
            (Ok(stated), None, Some(start)) => self.lay_start(start, shape, stated),
            (stated, ..) => stated.map(drop),
        };
        if let Err(problem) = laid {
            self.start_problem = Some(self.report(problem, &own.map_or(0..0, Position::span)));
        }
        self.is_laid = true;
        Ok(())
    }

    /// Notes what the file's own start, levels and board mention, even if another start replaces them.
    pub fn note_own_starts(&mut self) -> Result<(), Problem> {
        if let Some(start) = &self.file.start {
            self.note_position(start, SymbolRole::Start)?;
        }
        for symbol in &self.book.level_symbols {
            self.scope().check_not_a_set(symbol)?;
            self.vocabulary.note(symbol, SymbolRole::Start);
        }
        let mut sides = self.file.board.iter().flat_map(|board| &board.size);
        sides.try_for_each(|side| self.scope().fixed(side, "the board's size").map(drop))
    }

    /// Notes the symbols and names in one of the file's own pictures.
    pub fn note_position(&mut self, position: &Position, role: SymbolRole) -> Result<(), Problem> {
        for symbol in position.symbols() {
            self.scope().check_unquoted(symbol)?;
            self.vocabulary.note(symbol, role);
        }
        let mut scope = self.scope();
        for repeat in position.cells().into_iter().filter_map(|cell| cell.repeat.as_deref()) {
            scope.fixed(repeat, "a repeat")?;
        }
        let Position::Filled(filling) = position else { return Ok(()) };
        filling
            .exceptions
            .iter()
            .try_for_each(|(_, places)| scope.fixed_places(places, "the place of `except`").map(drop))
    }

    /// The size that the `board` statement gives, if it gives one.
    pub fn stated_size(&mut self) -> Result<Option<Size>, Problem> {
        let Some(board) = &self.file.board else { return Ok(None) };
        let mut sides = Vec::new();
        for side in &board.size {
            let length = self.constant(side, "the board's size")?;
            sides.push(
                (length > 0)
                    .then(|| length.min(MAX_CELLS as i64 + 1) as usize)
                    .ok_or_else(|| BoardError::EmptySide { length }.at(side.span.clone()))?,
            );
        }
        let Some(size) = board.shape.size_from(&sides) else { return Ok(None) };
        if board.shape.area(size) > MAX_CELLS {
            return Err(too_many_cells(board.span.clone()));
        }
        Ok(Some(size))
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
        for (cell, places) in &filling.exceptions {
            for place in places {
                for point in self.points(place, board)? {
                    let (row, position) = board.shape.position_in_picture(Size::of(board), point);
                    drawing.rows[row].0[position] = cell;
                }
            }
        }
        Ok(drawing)
    }

    fn points(&mut self, place: &Place, board: &Board) -> Result<Vec<Point>, Problem> {
        let mut points = Vec::new();
        for resolved in self.scope().fixed_places(std::slice::from_ref(place), "the place of `except`")? {
            match resolved {
                formula::Place::Area(area) => {
                    points.extend(self.points_of_area(&area, &place.span(), board)?)
                }
                mark => points.extend(self.site().cells(&[mark])?.into_iter().map(|cell| board.point(cell))),
            }
        }
        Ok(points)
    }

    fn points_of_area(&mut self, area: &Area, span: &Span, board: &Board) -> Result<Vec<Point>, Problem> {
        let [across, down] = self.site().extents(area)?;
        let length = |range: &std::ops::RangeInclusive<i64>| range.size_hint().0;
        if length(&across).saturating_mul(length(&down)) > MAX_CELLS {
            return Err(too_many_cells(span.clone()));
        }
        self.quota.work(length(&across) * length(&down))?;
        let point = |(y, x)| {
            board.cell_at((x, y)).map(|cell| board.point(cell)).ok_or_else(|| {
                let size = Size::of(board).describe(board.shape);
                BoardError::NoCellAt { x, y, size }.at(span.clone())
            })
        };
        if across.is_empty() { Ok(Vec::new()) } else { down.cartesian_product(across).map(point).collect() }
    }

    /// The board that the file gives by itself, if it gives a sound one.
    pub fn own_board(&mut self, shape: Shape) -> Option<Board> {
        let stated = self.stated_size().ok().flatten();
        let of_level =
            self.book.default_level().map(|level| level.text.start(&level.source.text)).transpose().ok()?;
        let Some(start) = self.file.start.as_ref().or(of_level.as_ref()) else {
            return stated.map(|size| Board::new(shape, size.width, size.height, |_| false));
        };
        let drawing = self.draw_start(start, shape, stated).ok()?;
        Some(drawing.board(shape, drawing.size(shape).ok()?))
    }

    pub fn draw_start<'p>(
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
            (Position::Filled(filling), None) => Err(BoardError::FillWithoutSize.at(filling.span.clone())),
        }
    }

    pub fn lay_start(&mut self, start: &Position, shape: Shape, stated: Option<Size>) -> Result<(), Problem> {
        let drawing = self.draw_start(start, shape, stated)?;
        self.lay(&drawing, shape, stated)
    }

    /// Makes the board and the start's cells. The drawing must have the stated size, if there is one.
    pub fn lay(&mut self, drawing: &Drawing, shape: Shape, stated: Option<Size>) -> Result<(), Problem> {
        let size = drawing.size(shape)?;
        if let Some(stated) = stated.filter(|&stated| stated != size) {
            return Err(BoardError::StartSize { shape, size, stated }.at(drawing.span.clone()));
        }
        for cell in drawing.rows.iter().flat_map(|(cells, _)| cells) {
            checkpoint::spend(1);
            match &cell.glyph {
                Glyph::Symbol(symbol) => {
                    self.start.push(self.vocabulary.laid(symbol)?.0);
                    let marks = laid_marks(&self.vocabulary.marks, cell)?;
                    if !self.vocabulary.marks.names.is_empty() {
                        self.vocabulary.marks.under.push(marks);
                    }
                }
                Glyph::Gap => {}
                _ => return Err(needs_symbol(cell, "start")),
            }
        }
        if self.start.is_empty() {
            return Err(BoardError::EmptyStart.at(drawing.span.clone()));
        }
        self.board = Arc::new(drawing.board(shape, size));
        self.quota.allow_for_cells(self.board.cell_count());

        Ok(())
    }

    pub fn charge_for_picture(&mut self, span: &Span) -> Result<(), Problem> {
        self.scope().need_board(span)?;
        self.quota.make::<Test>(self.board.width * self.board.height)?;
        self.quota.work(4 * self.board.width * self.board.height)
    }
}
