//! Finds the boxes of a sudoku from the sets of cells that its rules count.
//!
//! Whole rows and columns are taken out of each set, and what remains of overlapping sets is merged. Where the sets
//! also hold cages, that would merge everything, so the boxes are then the largest equal rectangles that lie within them.

use std::sync::Arc;

use foldhash::HashSet;
use itertools::Itertools;

use crate::app::view::watch::clue_view::regions_of;
use crate::language::checkpoint;
use crate::language::model::{Adjacency, Board, Expr, Model, Point, Var};

/// Each cell's box, as its first cell. `None` unless the counts cut the board into several connected parts of one size,
/// which no map of regions shows already.
pub fn find(model: &Model) -> Option<Vec<usize>> {
    let mut counted = HashSet::default();
    let guards = model.moves.iter().map(|the_move| &the_move.guard);
    let nevers = model.nevers.iter().map(|never| &never.condition);
    for condition in guards.chain(nevers).chain(model.goals.iter().map(|goal| &goal.condition)) {
        condition.map_exprs(&mut |expr| note_counts(expr, &mut counted));
    }
    counted.retain(|cells| cells.len() < model.cell_count());
    let regions = &model.looks.clues.regions;
    let boxes = match merged(model, &counted) {
        None if !regions.is_empty() => rectangles(&model.board, &counted)?,
        merged => merged?,
    };
    if regions.iter().any(|map| regions_of(map) == boxes) { None } else { Some(boxes) }
}

fn merged(model: &Model, counted: &HashSet<Arc<[Var]>>) -> Option<Vec<usize>> {
    let mut boxes = (0..model.cell_count()).collect_vec();
    for cells in counted {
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
    if size == 1 || size == boxes.len() {
        return None;
    }
    // Counts of each cell's neighbours merge into the two colours of a chessboard, which are no boxes.
    let adjacency = Adjacency::of(&model.board);
    let parts = model.cells().into_group_map_by(|&cell| boxes[cell]);
    if parts.values().all(|cells| adjacency.components(cells).len() == 1) { Some(boxes) } else { None }
}

fn rectangles(board: &Board, counted: &HashSet<Arc<[Var]>>) -> Option<Vec<usize>> {
    let divisors =
        |length: usize| (2..length).filter(move |&side| length.is_multiple_of(side)).map(|side| side as i64);
    let sizes = divisors(board.width).cartesian_product(divisors(board.height));
    sizes.sorted_by_cached_key(|(wide, tall)| -wide * tall).find_map(|(wide, tall)| {
        let corner = |(x, y): Point| board.cell_at((x - x % wide, y - y % tall));
        let boxes: Vec<_> =
            (0..board.cell_count()).map(|cell| corner(board.point(cell))).collect::<Option<_>>()?;
        let is_counted = |part: &Vec<Var>| {
            checkpoint::spend(counted.len());
            counted.iter().any(|cells| part.iter().all(|cell| cells.binary_search(cell).is_ok()))
        };
        let parts = (0..boxes.len()).into_group_map_by(|&cell| boxes[cell]);
        if parts.values().all(is_counted) { Some(boxes) } else { None }
    })
}

fn note_counts(expr: &Expr, counted: &mut HashSet<Arc<[Var]>>) -> Expr {
    let cells = match expr {
        Expr::Count(count) => Some(&count.cells),
        Expr::Measure(measure) => Some(&measure.places.fixed),
        _ => None,
    };
    if let Some(cells) = cells {
        checkpoint::spend(cells.len());
        counted.insert(cells.clone());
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
