//! The board: which cells exist, and which lie next to which.

use serde::{Deserialize, Serialize};
use strum::IntoStaticStr;

use super::Var;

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

impl Shape {
    pub fn name(self) -> &'static str {
        self.into()
    }

    /// The directions that `any` stands for, and in which neighbours lie.
    pub fn directions(self) -> &'static [Direction] {
        use Direction::*;
        match self {
            Self::Line | Self::Ring => &[Right, Left],
            Self::Grid | Self::Torus => &[Right, Down, Left, Up],
            Self::Triangle => &[Right, DownRight, DownLeft, Left, UpLeft, UpRight],
        }
    }

    /// One step that way, if this shape has the direction.
    pub fn step(self, direction: Direction) -> Option<Point> {
        use Direction::*;
        match (self, direction) {
            (_, Right) => Some((1, 0)),
            (_, Left) => Some((-1, 0)),
            (Self::Line | Self::Ring, _) | (Self::Triangle, Down | Up) => None,
            (_, DownRight) => Some((1, 1)),
            (_, UpLeft) => Some((-1, -1)),
            (Self::Triangle, DownLeft) | (_, Down) => Some((0, 1)),
            (Self::Triangle, UpRight) | (_, Up) => Some((0, -1)),
            (_, DownLeft) => Some((-1, 1)),
            (_, UpRight) => Some((1, -1)),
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
            for x in 0..board.row_length(y) {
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

    /// Gaps included.
    pub fn row_length(&self, y: usize) -> usize {
        if self.shape == Shape::Triangle { y + 1 } else { self.width }
    }

    pub fn point(&self, cell: Var) -> Point {
        self.points[cell]
    }

    /// The point brought back onto a ring or a torus; unchanged on other shapes.
    pub fn wrap(&self, (x, y): Point) -> Point {
        let width = self.width.max(1) as i64;
        let height = self.height.max(1) as i64;
        match self.shape {
            Shape::Ring => (x.rem_euclid(width), y),
            Shape::Torus => (x.rem_euclid(width), y.rem_euclid(height)),
            _ => (x, y),
        }
    }

    /// The cell at a point, after wrapping. There is none in a gap or off the board.
    pub fn cell_at(&self, point: Point) -> Option<Var> {
        let (x, y) = self.wrap(point);
        let x = usize::try_from(x).ok()?;
        let y = usize::try_from(y).ok()?;
        (x < self.width && y < self.height).then(|| self.cells[y * self.width + x])?
    }

    pub fn neighbours(&self, cell: Var) -> impl Iterator<Item = Var> + '_ {
        let (x, y) = self.point(cell);
        let steps = self.shape.directions().iter().filter_map(|&way| self.shape.step(way));
        steps.filter_map(move |(dx, dy)| self.cell_at((x + dx, y + dy))).filter(move |&other| other != cell)
    }

    /// Each row's cells from left to right, with `None` for a gap.
    pub fn rows(&self) -> impl Iterator<Item = &[Option<Var>]> {
        (0..self.height).map(|y| &self.cells[y * self.width..][..self.row_length(y)])
    }
}
