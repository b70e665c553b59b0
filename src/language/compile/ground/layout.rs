//! A pattern, laid out for one choice of loop values and then placed on the board.

use itertools::Itertools;

use super::Site;
use crate::language::compile::errors::RuleError;
use crate::language::compile::formula::Fixed;
use crate::language::compile::template::{Content, Orientation, Part, Run, Side};
use crate::language::error::{ErrorKind, Mend, Problem, plural};
use crate::language::model::{Board, Direction, Point, Span, Var};
use crate::language::syntax::{MAX_CELLS, too_many_cells};

/// A part with its repeats written out, pointing right. Offsets count from its first cell.
pub struct Layout<'r> {
    pub cells: Vec<(Point, &'r Run, Option<&'r Run>)>,
    edges: Vec<Point>,
    /// It is drawn as it lies on the board, whichever way its move goes.
    is_upright: bool,
}

impl Site<'_> {
    pub fn repeats(&mut self, repeat: Option<&Fixed>) -> Result<usize, Problem> {
        let Some(repeat) = repeat else { return Ok(1) };
        let count = self.number(repeat)?;
        match usize::try_from(count) {
            Ok(count @ ..=MAX_CELLS) => Ok(count),
            _ if count > 0 => Err(too_many_cells(repeat.span.clone())),
            _ => Err(RuleError::NegativeRepeat { count }.at(repeat.span.clone())),
        }
    }
}

/// Each row's runs with their counts.
type Counted<'r> = Vec<Vec<(&'r Run, usize)>>;

fn length<'r>(row: impl IntoIterator<Item = &'r (&'r Run, usize)>) -> usize {
    row.into_iter().map(|(_, count)| count).sum()
}

impl Run {
    fn is_cell(&self) -> bool {
        !matches!(self.content, Content::Gap | Content::Edge)
    }
}

impl Side {
    fn count(&self, site: &mut Site) -> Result<Counted<'_>, Problem> {
        let mut rows: Counted = Vec::new();
        for row in &self.rows {
            site.quota.work(row.len() + 1)?;
            rows.push(
                row.iter()
                    .map(|run| site.repeats(run.repeat.as_ref()).map(|count| (run, count)))
                    .try_collect()?,
            );
        }
        if !rows.iter().map(length).all_equal() {
            return Err(RuleError::UnevenPattern { lengths: rows.iter().map(length).join(", ") }
                .at(self.span.clone()));
        }
        Ok(rows)
    }
}

impl Part {
    /// `None` if it is too long to fit anywhere on the board.
    pub fn lay_out(&self, site: &mut Site, lacks_direction: bool) -> Result<Option<Layout<'_>>, Problem> {
        let left = self.left.count(site)?;
        let right = self.right.as_ref().map(|right| right.count(site)).transpose()?;
        if let Some((right, side)) = right.as_ref().zip(self.right.as_ref()) {
            check_same_size(&left, right, &side.span)?;
        }
        let longest =
            left.iter().map(|row| length(row.iter().filter(|(run, _)| run.is_cell()))).max().unwrap_or(0);
        if lacks_direction && left.len() == 1 && longest > 1 {
            let problem =
                RuleError::AmbiguousDirection { shape: site.board.shape }.at(self.left.span.clone());
            return Err(problem.mend(Mend::Direct("any")).mend(Mend::Direct("right")));
        }
        if longest > site.board.cell_count()
            || longest > site.board.width.max(site.board.height) && !site.board.shape.wraps_y()
        {
            return Ok(None);
        }
        let (width, height) = (length(&left[0]), left.len());
        if width * height > 2 * MAX_CELLS {
            return Err(too_many_cells(self.left.span.clone()));
        }
        site.quota.work(width * height)?;
        let mut written =
            right.into_iter().flatten().flatten().flat_map(|(run, count)| std::iter::repeat_n(run, count));
        let read = left.into_iter().flatten().flat_map(|(run, count)| std::iter::repeat_n(run, count));
        let mut layout = Layout { cells: Vec::new(), edges: Vec::new(), is_upright: false };
        for (index, run) in read.enumerate() {
            let offset = ((index % width) as i64, (index / width) as i64);
            let partner = written.next();
            partner.map_or(Ok(()), |partner| check_partners(run, partner))?;
            match run.content {
                Content::Gap => {}
                Content::Edge => layout.edges.push(offset),
                _ => layout.cells.push((offset, run, partner)),
            }
        }
        let (left, top) = layout.cells.first().map_or((0, 0), |(offset, ..)| *offset);
        for offset in layout.cells.iter_mut().map(|(offset, ..)| offset).chain(&mut layout.edges) {
            *offset = (offset.0 - left, offset.1 - top);
        }
        Ok(Some(layout))
    }
}

fn check_same_size(left: &Counted, right: &Counted, span: &Span) -> Result<(), Problem> {
    let (reads, writes) = match (length(&left[0]), length(&right[0])) {
        _ if left.len() != right.len() => (plural(left.len(), "row"), right.len()),
        (reads, writes) if reads == writes => return Ok(()),
        (reads, writes) => (plural(reads, "cell") + if left.len() > 1 { " a row" } else { "" }, writes),
    };
    Err(RuleError::SideSizes { reads, writes }.at(span.clone()))
}

fn check_partners(read: &Run, written: &Run) -> Result<(), Problem> {
    let describe = |run: &Run| match run.content {
        Content::Gap => "`-`",
        Content::Edge => "`|`",
        _ => "a cell",
    };
    if describe(read) == describe(written) {
        return Ok(());
    }
    Err(RuleError::SideShapes { left: describe(read) }.at(written.span.clone()))
}

impl Orientation {
    /// Whether its places are taken from the last to the first.
    pub fn is_backward(self) -> bool {
        matches!(self.direction, Direction::Left | Direction::Up | Direction::UpLeft | Direction::UpRight)
    }
    /// Where an offset of a pattern lies, if its first cell is at `place`.
    pub fn apply(self, board: &Board, (x, y): Point, (along, down): Point) -> Point {
        let (dx, dy) = board.shape.step(self.direction).unwrap_or_default();
        let down = if self.mirrored { -down } else { down };
        (x + along * dx - down * dy, y + along * dy + down * dx)
    }
}

impl<'r> Layout<'r> {
    pub fn upright(cells: Vec<(Point, &'r Run, Option<&'r Run>)>) -> Self {
        Self { cells, edges: Vec::new(), is_upright: true }
    }

    pub fn has_edges(&self) -> bool {
        !self.edges.is_empty()
    }

    fn lie(&self, orientation: Orientation) -> Orientation {
        if self.is_upright { Orientation::UPRIGHT } else { orientation }
    }

    /// Where the first cell can lie, in the language's order.
    pub fn places(&self, site: &Site, orientation: Orientation) -> Result<Vec<Point>, Problem> {
        let board = site.board;
        let lie = self.lie(orientation);
        site.quota.work(self.cells.len())?;
        if !self.cells.iter().map(|(offset, ..)| board.wrap(lie.apply(board, (0, 0), *offset))).all_unique() {
            return Ok(Vec::new());
        }
        let mut places = Vec::new();
        for place in (0..board.cell_count()).map(|cell| board.point(cell)) {
            let mut looks = 0;
            let mut is_cell = |offset: &Point| {
                looks += 1;
                board.cell_at(lie.apply(board, place, *offset)).is_some()
            };
            // The far end is the likeliest to be off the board.
            if !self.edges.iter().any(&mut is_cell)
                && self.cells.iter().rev().all(|(offset, ..)| is_cell(offset))
            {
                places.push(place);
            }
            site.quota.work(looks)?;
        }
        if orientation.is_backward() {
            places.reverse();
        }
        Ok(places)
    }

    /// The board's cells under the pattern, as written.
    pub fn cells_at(
        &self,
        board: &Board,
        orientation: Orientation,
        place: Point,
    ) -> impl Iterator<Item = Var> {
        let lie = self.lie(orientation);
        self.cells.iter().filter_map(move |(offset, ..)| board.cell_at(lie.apply(board, place, *offset)))
    }
}
