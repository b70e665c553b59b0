//! Random changes to a layout.
//!
//! These are the mutations of the search. Most lift a few pieces or marks and put them down elsewhere in their zone.
//! Another plays a few moves.

use std::cmp::Reverse;

use itertools::Itertools;
use rand::RngExt;
use rand::seq::{IndexedRandom, IteratorRandom};
use rand_chacha::ChaCha8Rng;

use super::constraints::{Constraints, Layout};
use crate::app::design::Piece;
use crate::app::design::pieces::cells_under;
use crate::language::model::{Value, Var};

/// Where a piece that was lifted may be put down.
#[derive(Clone, Copy, PartialEq)]
enum Reach {
    Anywhere,
    Nearby,
    /// Only where it, or another, was lifted.
    Exchange,
}

/// A layout that is a little different, or wholly so if it is to be `scrambled`. It may be no start at all.
pub fn changed(
    constraints: &Constraints,
    layout: &Layout,
    scrambled: bool,
    random: &mut ChaCha8Rng,
) -> Option<Layout> {
    let mut layout = layout.clone();
    let pieces = constraints.pieces(&layout.state);
    let model = constraints.model;
    let is_marked = |cell: Var| {
        !layout.marks[cell].is_empty() || model.changing_marks_at(&layout.state, cell).next().is_some()
    };
    let marked = (0..layout.marks.len())
        .filter(|&cell| is_marked(cell) && constraints.zones[cell].is_some())
        .collect_vec();
    let things = pieces.len() + marked.len();
    let count = if scrambled {
        random.random_range(1..=things.max(1))
    } else {
        *[1, 1, 1, 2, 2, 3].choose(random)?
    };
    let reach = *[Reach::Anywhere, Reach::Anywhere, Reach::Nearby, Reach::Exchange].choose(random)?;
    let chosen = (0..things).sample(random, count + usize::from(reach == Reach::Exchange));
    // The pieces are numbered first, and the marks after them.
    for &thing in chosen.iter().filter(|&&thing| thing >= pieces.len()) {
        let from = marked[thing - pieces.len()];
        let to =
            (0..layout.marks.len()).filter(|&to| is_within(constraints, reach, from, to)).choose(random)?;
        layout.marks.swap(from, to);
        for &mark in &model.marks.changing {
            layout.state.values.swap(model.mark_variable(mark, from)?, model.mark_variable(mark, to)?);
        }
    }
    let lifted = chosen.iter().filter_map(|&thing| pieces.get(thing)).collect_vec();
    put_down(constraints, &mut layout.state.values, lifted, reach, random)?;
    constraints.settle(&mut layout.state);
    Some(layout)
}

/// The layout after a few moves. Where exchanging pieces mostly leaves no solution, as on a cube, this keeps one.
pub fn played_on(constraints: &Constraints, layout: &Layout, random: &mut ChaCha8Rng) -> Option<Layout> {
    let mut layout = layout.clone();
    for _ in 0..random.random_range(1..=3) {
        (_, layout.state, _) =
            constraints.model.successors(&layout.state).ok()?.into_iter().choose(random)?;
    }
    Some(layout)
}

fn is_within(constraints: &Constraints, reach: Reach, from: Var, to: Var) -> bool {
    let ((x, y), (to_x, to_y)) = (constraints.model.board.point(from), constraints.model.board.point(to));
    constraints.zones[from] == constraints.zones[to]
        && (reach != Reach::Nearby || (x - to_x).abs() + (y - to_y).abs() <= 2)
}

fn put_down(
    constraints: &Constraints,
    cells: &mut [Value],
    mut lifted: Vec<&Piece>,
    reach: Reach,
    random: &mut ChaCha8Rng,
) -> Option<()> {
    let blank = constraints.model.symbols.blank();
    let is_room = |cell: Var| {
        reach != Reach::Exchange && constraints.zones[cell].is_some() && Some(cells[cell]) == blank
    };
    let mut is_free = (0..constraints.zones.len()).map(is_room).collect_vec();
    for &cell in lifted.iter().flat_map(|piece| &piece.cells) {
        is_free[cell] = true;
        cells[cell] = blank.unwrap_or(cells[cell]);
    }
    lifted.sort_by_cached_key(|piece| Reverse(piece.cells.len()));
    for piece in lifted {
        let firsts = (0..is_free.len())
            .filter(|&first| is_free[first] && is_within(constraints, reach, piece.cells[0], first));
        let places = firsts.filter_map(|first| cells_under(&constraints.model.board, &piece.outline, first));
        let place = places.filter(|place| place.iter().all(|&cell| is_free[cell])).choose(random)?;
        for (cell, &(_, symbol)) in place.into_iter().zip(&piece.outline) {
            is_free[cell] = false;
            cells[cell] = symbol;
        }
    }
    Some(())
}
