//! Finds the boxes of a sudoku from the sets of cells that its rules count.
//!
//! Whole rows and columns are taken out of each set, and what remains of overlapping sets is merged.

use std::sync::Arc;

use foldhash::HashSet;
use itertools::Itertools;

use crate::language::checkpoint;
use crate::language::model::{Board, Expr, Model, Point, Var};

/// Each cell's box, as its first cell. `None` unless the counts cut the board into several parts of one size.
pub fn find(model: &Model) -> Option<Vec<usize>> {
    let mut counted = HashSet::default();
    let guards = model.moves.iter().map(|the_move| &the_move.guard);
    let nevers = model.nevers.iter().map(|never| &never.condition);
    for condition in guards.chain(nevers).chain(model.goals.iter().map(|goal| &goal.condition)) {
        condition.map_exprs(&mut |expr| note_counts(expr, &mut counted));
    }
    let mut boxes = (0..model.cell_count()).collect_vec();
    for cells in counted.iter().filter(|cells| cells.len() < model.cell_count()) {
        checkpoint::spend(model.cell_count());
        let joined: HashSet<_> =
            beside_lines(&model.board, cells).into_iter().map(|cell| boxes[cell]).collect();
        let Some(&first) = joined.iter().min() else { continue };
        for own in &mut boxes {
            if joined.contains(own) {
                *own = first;
            }
        }
    }
    let size = boxes.iter().counts().into_values().all_equal_value().ok()?;
    if 1 < size && size < boxes.len() { Some(boxes) } else { None }
}

fn note_counts(expr: &Expr, counted: &mut HashSet<Arc<[Var]>>) -> Expr {
    if let Expr::Count(count) = expr {
        checkpoint::spend(count.cells.len());
        counted.insert(count.cells.clone());
    }
    expr.map_parts(&mut |part| note_counts(part, counted))
}

/// What is left without a row and a column that are there whole, or but for one cell.
fn beside_lines(board: &Board, cells: &[Var]) -> Vec<Var> {
    let points = || cells.iter().map(|&cell| board.point(cell));
    let (columns, rows) = (points().counts_by(|(x, _)| x), points().counts_by(|(_, y)| y));
    // The cell where the two lines cross is in the box, and so is what lies between it and those off both.
    let is_sure = |(x, y): &Point| (columns[x] + 1 >= board.height) == (rows[y] + 1 >= board.width);
    let (across, down): (HashSet<_>, HashSet<_>) = points().filter(is_sure).unzip();
    let is_inside = |(x, y): Point| across.contains(&x) && down.contains(&y);
    cells.iter().copied().filter(|&cell| is_inside(board.point(cell))).collect()
}
