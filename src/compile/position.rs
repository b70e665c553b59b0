//! The board, the start, goals and maps.

use std::sync::Arc;

use foldhash::HashMap;
use itertools::Itertools;

use super::compiler::Compiler;
use super::drawing::{Drawing, Size, needs_symbol, no_cell_under};
use super::vocabulary::Role;
use crate::error::Problem;
use crate::model::{Board, Condition, Goal, Map, Point, Shape, Span, Term, Test, Value, ValueSet};
use crate::syntax::tree::{self, Area, Cell, Filling, Mark, Picture, Position};
use crate::syntax::{MAX_CELLS, too_many_cells};

impl Compiler<'_> {
    /// The size that the `board` statement gives, if it gives one.
    pub fn stated_size(&mut self, board: &tree::Board) -> Result<Option<Size>, Problem> {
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

    fn draw<'p>(&mut self, picture: &'p Picture<'p>) -> Result<Drawing<'p>, Problem> {
        Drawing::new(picture, |cell| {
            let repeat =
                cell.repeat.as_ref().map(|repeat| self.scope().fixed(repeat, "a repeat")).transpose()?;
            repeat.map_or(Ok(1), |repeat| self.site().repeats(Some(&repeat)))
        })
    }

    /// `board` says which cells exist.
    fn fill<'p>(&mut self, filling: &'p Filling<'p>, board: &Board) -> Result<Drawing<'p>, Problem> {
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
        self.budget.work(length(&across) * length(&down))?;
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

    /// Makes the board and the start's cells. A picture must have the stated size, if there is one.
    pub fn lay_start(&mut self, start: &Position, shape: Shape, stated: Option<Size>) -> Result<(), Problem> {
        let drawing = match (start, stated) {
            (Position::Drawn(picture), _) => self.draw(picture)?,
            (Position::Filled(filling), Some(Size { width, height })) => {
                self.fill(filling, &Board::new(shape, width, height, |_| false))?
            }
            (Position::Filled(filling), None) => {
                return Err(Problem::new("`all` needs to know the board's size")
                    .at(filling.span.clone(), "how many cells?")
                    .hint("give it in the `board` statement, as in `board grid(4, 3)`, or draw the start"));
            }
        };
        let size = drawing.size(shape)?;
        if let Some(stated) = stated.filter(|&stated| stated != size) {
            let (drawn, wanted) = (size.describe(shape), stated.describe(shape));
            return Err(Problem::new(format!("the start has {drawn}, but the board has {wanted}"))
                .at(start.span(), "this does not fit")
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
            let problem = Problem::new("the start has no cells").at(start.span(), "nothing is drawn");
            return Err(problem.hint("draw at least one; `-` is a gap, and an empty cell is `_`"));
        }
        let is_gap = |(x, y): Point| matches!(drawing.rows[y as usize].0[x as usize].mark, Mark::Gap);
        self.board = Arc::new(Board::new(shape, size.width, size.height, is_gap));
        self.every_cell = (0..self.start.len()).collect();
        Ok(())
    }

    /// `hint` is for a picture of the wrong size.
    pub fn goal(&mut self, goal: &tree::Goal, hint: &str) -> Result<Goal, Problem> {
        let span = goal.span();
        let wanted = match goal {
            tree::Goal::When(condition) => {
                return Ok(Goal { tests: Vec::new(), condition: self.condition(condition)?, span });
            }
            tree::Goal::Sorted(_) => self.sorted(&span)?,
            tree::Goal::Position(position) => self.wanted(position, hint)?,
        };
        let mut sets = HashMap::default();
        let tests = wanted.into_iter().enumerate().filter_map(|(var, symbol)| {
            Some(Test {
                var,
                values: sets.entry(symbol?).or_insert_with_key(|&symbol| ValueSet::one(symbol)).clone(),
            })
        });
        Ok(Goal { tests: tests.collect(), condition: Condition::TRUE, span })
    }

    fn afford_picture(&mut self, span: &Span) -> Result<(), Problem> {
        self.scope().need_board(span)?;
        self.budget.make::<Test>(self.board.width * self.board.height)?;
        self.budget.work(4 * self.board.width * self.board.height)
    }

    fn sorted(&mut self, span: &Span) -> Result<Vec<Option<Value>>, Problem> {
        self.afford_picture(span)?;
        let symbols = &self.vocabulary.symbols;
        let rank = |&symbol: &Value| {
            let number = symbols.term(symbol).number().ok();
            (symbols.name(symbol) == "_", number.is_none(), number, symbols.name(symbol))
        };
        let counts =
            self.start.iter().copied().counts().into_iter().sorted_by_key(|(symbol, _)| rank(symbol));
        Ok(counts.flat_map(|(symbol, count)| std::iter::repeat_n(Some(symbol), count)).collect())
    }

    /// The symbol that a goal wants in each cell, unless any will do.
    fn wanted(&mut self, position: &Position, hint: &str) -> Result<Vec<Option<Value>>, Problem> {
        self.afford_picture(&position.span())?;
        let board = self.board.clone();
        let drawing = match position {
            Position::Drawn(picture) => self.draw(picture)?,
            Position::Filled(filling) => self.fill(filling, &board)?,
        };
        let mut wanted = Vec::new();
        for (under, cell) in drawing.over(&board, "goal", hint)? {
            match (under, &cell.mark, position) {
                (Some(_), Mark::Symbol(symbol), _) => wanted.push(Some(self.vocabulary.value(symbol)?)),
                (Some(_), ..) => wanted.push(None),
                (None, Mark::Symbol(_), Position::Drawn(_)) => return Err(no_cell_under(cell)),
                (None, ..) => {}
            }
        }
        Ok(wanted)
    }

    /// A map may have values under gaps, so that it suits a start with other gaps.
    pub fn map(&mut self, map: &tree::Map, hint: &str) -> Result<Arc<Map>, Problem> {
        self.afford_picture(&map.picture.span)?;
        self.budget.make::<(Term, Point)>(self.board.cell_count())?;
        let mut values = Vec::new();
        for (_, cell) in self
            .draw(&map.picture)?
            .over(&self.board, "map", hint)?
            .iter()
            .filter(|(under, _)| under.is_some())
        {
            let Mark::Symbol(symbol) = &cell.mark else { return Err(needs_symbol(cell, "map")) };
            self.scope().check_unquoted(symbol)?;
            values.push(self.vocabulary.literal(symbol.text, &symbol.span)?);
        }
        Ok(Arc::new(Map { name: map.name.text.to_owned(), board: Board::clone(&self.board), values }))
    }

    /// Notes the symbols and names in one of the file's own pictures, which one from outside may replace.
    pub fn note_position(&mut self, position: &Position, role: Role) -> Result<(), Problem> {
        let mut scope = self.scope();
        for symbol in position.symbols() {
            scope.check_unquoted(symbol)?;
            scope.vocabulary.note(symbol, role);
        }
        let repeats = position.cells().into_iter().filter_map(|cell: &Cell| cell.repeat.as_deref());
        for repeat in repeats {
            scope.fixed(repeat, "a repeat")?;
        }
        let Position::Filled(filling) = position else { return Ok(()) };
        filling.exceptions.iter().flat_map(|(_, areas)| areas).try_for_each(|area| scope.area(area).map(drop))
    }
}
