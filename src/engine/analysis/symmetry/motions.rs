//! The rigid motions of a board: the rotations, reflections and translations that map its cells onto themselves.
//!
//! Only a board that wraps round has translations. On any other, a rotated board is shifted back to where it began.

use itertools::Itertools;

use crate::language::checkpoint;
use crate::language::model::{Board, Point, Shape, Var};

type Turn = fn(Point) -> Point;

/// A step of rotation, how many make a full turn, and a reflection.
fn dihedral(shape: Shape) -> (Turn, usize, Turn) {
    match shape {
        Shape::Line | Shape::Ring => (|point| point, 1, |(x, y)| (-x, y)),
        Shape::Grid | Shape::Torus => (|(x, y)| (-y, x), 4, |(x, y)| (-x, y)),
        // Sixths of a turn, so that a hexagon cut from a triangle has all its twelve.
        Shape::Triangle | Shape::Hex => (|(x, y)| (x - y, x), 6, |(x, y)| (y - x, y)),
    }
}

/// A reflection or none, followed by some quarter turns, or sixths of a turn on a triangle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Motion {
    pub turns: usize,
    pub is_reflected: bool,
}

impl Motion {
    /// The dihedral group of the shape, with the identity first.
    pub fn all(shape: Shape) -> impl Iterator<Item = Self> + Clone {
        let (_, steps, _) = dihedral(shape);
        (0..steps).cartesian_product([false, true]).map(|(turns, is_reflected)| Self { turns, is_reflected })
    }

    /// Where it takes each cell, about the origin.
    pub fn points(self, board: &Board) -> Vec<Point> {
        checkpoint::spend(board.cell_count());
        let (rotate, _, reflect) = dihedral(board.shape);
        let turn = |cell| {
            let point = board.point(cell);
            (0..self.turns)
                .fold(if self.is_reflected { reflect(point) } else { point }, |point, _| rotate(point))
        };
        (0..board.cell_count()).map(turn).collect()
    }
}

/// For each motion that was tried, where it takes each cell, or `None` if it does not fit the board.
/// Turns and reflections come before their shifts.
pub fn rigid_motions(board: &Board) -> impl Iterator<Item = Option<Vec<Var>>> {
    let wraps = matches!(board.shape, Shape::Ring | Shape::Torus);
    let anchors = 0..if wraps { board.cell_count() } else { board.cell_count().min(1) };
    anchors.cartesian_product(Motion::all(board.shape)).map(move |(anchor, motion)| {
        // Without wrapping, the image fits only with its first cell in reading order on the board's first.
        let points = motion.points(board);
        let (from_x, from_y) = if wraps { points[0] } else { *points.iter().min_by_key(|(x, y)| (y, x))? };
        let (to_x, to_y) = board.point(anchor);
        let cells = points.iter().map(|(x, y)| board.cell_at((x - from_x + to_x, y - from_y + to_y)));
        cells.collect::<Option<Vec<Var>>>().filter(|cells| !wraps || cells.iter().all_unique())
    })
}
