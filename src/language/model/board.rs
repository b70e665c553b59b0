//! The board: which cells exist, and which lie next to which.
//!
//! All that depends on a shape is in one table, [`Shape::geometry`]. Other code asks a shape what it allows, and does
//! not name shapes. A new shape is one more entry, with one more [`RowLayout`] if its rows have new lengths.

use std::ops::Range;

use serde::{Deserialize, Serialize};
use strum::IntoStaticStr;

use super::Var;
use crate::language::error::plural;

/// `(x, y)`, from `(0, 0)` at the top left.
pub type Point = (i64, i64);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, IntoStaticStr)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Shape {
    Line,
    Ring,
    Grid,
    Torus,
    Triangle,
    Hex,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize, IntoStaticStr)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Direction {
    Right,
    DownRight,
    Down,
    DownLeft,
    Left,
    UpLeft,
    Up,
    UpRight,
}

impl Direction {
    /// Clockwise from `right`.
    pub const ALL: [Self; 8] = {
        use Direction::*;
        [Right, DownRight, Down, DownLeft, Left, UpLeft, Up, UpRight]
    };

    pub fn name(self) -> &'static str {
        self.into()
    }

    pub fn opposite(self) -> Self {
        Self::ALL[(self as usize + 4) % 8]
    }
}

/// The width and the height of the rectangle round a board, in cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Size {
    pub width: usize,
    pub height: usize,
}

/// How long the rows of a shape are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RowLayout {
    /// There is one row, and its length is the size.
    Single,
    /// All rows have one length. The size is a width and a height.
    Equal,
    /// The first row has one cell, and each other has one more than the row above. The size is the number of rows.
    Growing,
    /// The rows grow from `n` cells to `2n - 1`, and shrink to `n` again. The size is `n`.
    Hexagonal,
}

struct Geometry {
    rows: RowLayout,
    /// Whether a step off the left or the right side comes back on the other.
    wraps_x: bool,
    /// The same for the top and the bottom.
    wraps_y: bool,
    /// The change in `(x, y)` for each of [`Direction::ALL`], if the shape has that direction.
    steps: [Option<Point>; 8],
    /// The directions that `any` stands for, and in which neighbours lie.
    directions: &'static [Direction],
    /// The directions that `diagonals` stands for in a rule.
    diagonals: &'static [Direction],
    /// Whether a pattern of several rows can be turned and mirrored.
    turns_tall_patterns: bool,
}

const LINE: Geometry = Geometry {
    rows: RowLayout::Single,
    wraps_x: false,
    wraps_y: false,
    steps: [Some((1, 0)), None, None, None, Some((-1, 0)), None, None, None],
    directions: &[Direction::Right, Direction::Left],
    diagonals: &[],
    turns_tall_patterns: true,
};

const GRID: Geometry = Geometry {
    rows: RowLayout::Equal,
    wraps_x: false,
    wraps_y: false,
    steps: [
        Some((1, 0)),
        Some((1, 1)),
        Some((0, 1)),
        Some((-1, 1)),
        Some((-1, 0)),
        Some((-1, -1)),
        Some((0, -1)),
        Some((1, -1)),
    ],
    directions: &[Direction::Right, Direction::Down, Direction::Left, Direction::Up],
    diagonals: &[Direction::DownRight, Direction::DownLeft, Direction::UpLeft, Direction::UpRight],
    turns_tall_patterns: true,
};

/// Every row begins at `x = 0`, so a step down and to the left keeps `x`.
const TRIANGLE: Geometry = Geometry {
    rows: RowLayout::Growing,
    wraps_x: false,
    wraps_y: false,
    steps: [
        Some((1, 0)),
        Some((1, 1)),
        None,
        Some((0, 1)),
        Some((-1, 0)),
        Some((-1, -1)),
        None,
        Some((0, -1)),
    ],
    directions: &[
        Direction::Right,
        Direction::DownRight,
        Direction::DownLeft,
        Direction::Left,
        Direction::UpLeft,
        Direction::UpRight,
    ],
    diagonals: &[],
    turns_tall_patterns: false,
};

impl Shape {
    pub const ALL: [Self; 6] = [Self::Line, Self::Ring, Self::Grid, Self::Torus, Self::Triangle, Self::Hex];

    fn geometry(self) -> &'static Geometry {
        match self {
            Self::Line => &LINE,
            Self::Ring => &Geometry { wraps_x: true, ..LINE },
            Self::Grid => &GRID,
            Self::Torus => &Geometry { wraps_x: true, wraps_y: true, ..GRID },
            Self::Triangle => &TRIANGLE,
            Self::Hex => &Geometry { rows: RowLayout::Hexagonal, ..TRIANGLE },
        }
    }

    pub fn name(self) -> &'static str {
        self.into()
    }

    /// What messages call a board of this shape.
    pub fn noun(self) -> &'static str {
        if self == Self::Hex { "hexagon" } else { self.name() }
    }

    pub fn row_layout(self) -> RowLayout {
        self.geometry().rows
    }

    pub fn is_one_row(self) -> bool {
        self.row_layout() == RowLayout::Single
    }

    /// Whether it is a rectangle, which a single row is too.
    pub fn is_rectangular(self) -> bool {
        matches!(self.row_layout(), RowLayout::Single | RowLayout::Equal)
    }

    /// Whether each row lies half a cell to the side of the row above, so that a cell has six neighbours.
    pub fn is_staggered(self) -> bool {
        !self.is_rectangular()
    }

    pub fn has_columns(self) -> bool {
        self.step(Direction::Down).is_some()
    }

    pub fn wraps_x(self) -> bool {
        self.geometry().wraps_x
    }

    pub fn wraps_y(self) -> bool {
        self.geometry().wraps_y
    }

    /// Whether a pattern of several rows can be turned and mirrored.
    pub fn turns_tall_patterns(self) -> bool {
        self.geometry().turns_tall_patterns
    }

    /// The directions that `any` stands for, and in which neighbours lie.
    pub fn directions(self) -> &'static [Direction] {
        self.geometry().directions
    }

    /// The directions that `diagonals` stands for in a rule. There may be none.
    pub fn diagonals(self) -> &'static [Direction] {
        self.geometry().diagonals
    }

    /// One step that way, if this shape has the direction.
    pub fn step(self, direction: Direction) -> Option<Point> {
        self.geometry().steps[direction as usize]
    }

    /// The values of `x` in one row, gaps included.
    pub fn row_range(self, size: Size, y: usize) -> Range<usize> {
        match self.row_layout() {
            RowLayout::Single | RowLayout::Equal => 0..size.width,
            RowLayout::Growing => 0..y + 1,
            RowLayout::Hexagonal => {
                (y + 1).saturating_sub(size.hexagon_side())..size.width.min(size.hexagon_side() + y)
            }
        }
    }

    /// Where a picture of the board draws a point: the row, and the position in that row.
    pub fn position_in_picture(self, size: Size, (x, y): Point) -> (usize, usize) {
        let row = y as usize;
        (row, x as usize - self.row_range(size, row).start)
    }

    /// The number of cells in a board that has no gaps.
    pub fn area(self, size: Size) -> usize {
        match self.row_layout() {
            RowLayout::Single | RowLayout::Equal => size.width.saturating_mul(size.height),
            RowLayout::Growing => size.height.saturating_mul(size.height + 1) / 2,
            RowLayout::Hexagonal => {
                let side = size.hexagon_side();
                side.saturating_mul(3 * side.saturating_sub(1)).saturating_add(1)
            }
        }
    }

    /// How many numbers a `board` statement gives as the size.
    pub fn size_arity(self) -> usize {
        match self.row_layout() {
            RowLayout::Single | RowLayout::Growing | RowLayout::Hexagonal => 1,
            RowLayout::Equal => 2,
        }
    }

    /// The size that these numbers of a `board` statement give, if there are as many as the shape takes.
    pub fn size_from(self, numbers: &[usize]) -> Option<Size> {
        match (self.row_layout(), numbers) {
            (RowLayout::Single, &[width]) => Some(Size { width, height: 1 }),
            (RowLayout::Equal, &[width, height]) => Some(Size { width, height }),
            (RowLayout::Growing, &[side]) => Some(Size { width: side, height: side }),
            (RowLayout::Hexagonal, &[side]) => Some(Size::of_hexagon(side)),
            _ => None,
        }
    }

    /// The numbers of the `board` statement that gives this size.
    pub fn numbers_of(self, size: Size) -> Vec<usize> {
        match self.row_layout() {
            RowLayout::Single | RowLayout::Growing => vec![size.width],
            RowLayout::Equal => vec![size.width, size.height],
            RowLayout::Hexagonal => vec![size.hexagon_side()],
        }
    }

    /// The only size that a picture can have, given the length of its first row and the number of its rows.
    pub fn size_of_picture(self, first_row: usize, rows: usize) -> Size {
        match self.row_layout() {
            RowLayout::Single => Size { width: first_row, height: 1 },
            RowLayout::Equal => Size { width: first_row, height: rows },
            RowLayout::Growing => Size { width: rows, height: rows },
            RowLayout::Hexagonal => Size::of_hexagon(first_row),
        }
    }

    /// The sizes of several rows and columns that have this many cells, the narrowest first.
    pub fn sizes_with_area(self, area: usize) -> Vec<Size> {
        let size_for = |width| match self.row_layout() {
            RowLayout::Single | RowLayout::Equal => Size { width, height: area / width },
            RowLayout::Growing => Size { width, height: width },
            RowLayout::Hexagonal => Size::of_hexagon(width),
        };
        (2..area).map(size_for).filter(|&size| self.area(size) == area).collect()
    }
}

impl Size {
    pub fn of(board: &Board) -> Self {
        Self { width: board.width, height: board.height }
    }

    fn of_hexagon(side: usize) -> Self {
        let across = (2 * side).saturating_sub(1);
        Self { width: across, height: across }
    }

    fn hexagon_side(self) -> usize {
        self.width.div_ceil(2)
    }

    /// The size as messages give it, such as `3 rows of 4 cells`.
    pub fn describe(self, shape: Shape) -> String {
        match shape.row_layout() {
            RowLayout::Single => plural(self.width, "cell"),
            RowLayout::Equal => format!("{} of {}", plural(self.height, "row"), plural(self.width, "cell")),
            RowLayout::Growing | RowLayout::Hexagonal => plural(self.height, "row"),
        }
    }
}

/// Cells are numbered in reading order, skipping gaps. A puzzle of counters alone has none.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    pub shape: Shape,
    pub width: usize,
    pub height: usize,
    points: Vec<Point>,
    cells: Vec<Option<Var>>,
}

impl Board {
    pub fn new(shape: Shape, width: usize, height: usize, is_gap: impl Fn(Point) -> bool) -> Self {
        let cells = vec![None; width * height];
        let mut board = Self { shape, width, height, points: Vec::new(), cells };
        for y in 0..height {
            for x in board.row_range(y) {
                let point = (x as i64, y as i64);
                if !is_gap(point) {
                    board.cells[y * width + x] = Some(board.points.len());
                    board.points.push(point);
                }
            }
        }
        board
    }

    pub fn cell_count(&self) -> usize {
        self.points.len()
    }

    fn row_range(&self, y: usize) -> Range<usize> {
        self.shape.row_range(Size::of(self), y)
    }

    pub fn point(&self, cell: Var) -> Point {
        self.points[cell]
    }

    /// The point brought back onto a ring or a torus; unchanged on other shapes.
    pub fn wrap(&self, (x, y): Point) -> Point {
        let geometry = self.shape.geometry();
        let x = if geometry.wraps_x { x.rem_euclid(self.width.max(1) as i64) } else { x };
        let y = if geometry.wraps_y { y.rem_euclid(self.height.max(1) as i64) } else { y };
        (x, y)
    }

    /// The cell at a point, after wrapping. There is none in a gap or off the board.
    pub fn cell_at(&self, point: Point) -> Option<Var> {
        let (x, y) = self.wrap(point);
        let x = usize::try_from(x).ok()?;
        let y = usize::try_from(y).ok()?;
        if x >= self.width || y >= self.height {
            return None;
        }
        self.cells[y * self.width + x]
    }

    pub fn neighbours(&self, cell: Var) -> impl Iterator<Item = Var> + '_ {
        let (x, y) = self.point(cell);
        let steps = self.shape.directions().iter().filter_map(|&way| self.shape.step(way));
        steps.filter_map(move |(dx, dy)| self.cell_at((x + dx, y + dy))).filter(move |&other| other != cell)
    }

    /// Each row's cells from left to right, with `None` for a gap.
    pub fn rows(&self) -> impl Iterator<Item = &[Option<Var>]> {
        (0..self.height).map(|y| &self.cells[y * self.width..][self.row_range(y)])
    }
}
