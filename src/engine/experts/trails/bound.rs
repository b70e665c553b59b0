//! The lower bound for trails. Every cell that the goal wants used takes one advance, each colour needs at least a
//! shortest path to where it can end, and each head that may not stay takes part in one finishing move.

use smallvec::SmallVec;

use super::position::Position;
use super::recognise::{Cells, Head};
use crate::language::model::{Cost, Var};

/// `None` if some head can no longer end anywhere.
pub fn least_cost(position: &Position) -> Option<Cost> {
    // For each head: its colour, the advances that it needs, and whether it must finish.
    let mut heads = SmallVec::<[(usize, Cost, bool); 32]>::new();
    for &(cell, head) in &position.heads {
        heads.push((head.colour, advances_needed(position, cell, head)?, head.may_stay.is_empty()));
    }
    heads.sort_unstable();
    let mut advances = 0;
    let mut finishes = 0;
    for colour in heads.chunk_by(|first, second| first.0 == second.0) {
        // The heads of one colour may share a path, so only the longest counts. Two of them may also share a finish.
        advances += colour[colour.len() - 1].1;
        finishes += colour.iter().filter(|(.., must_finish)| *must_finish).count().div_ceil(2) as Cost;
    }
    let advances = advances.max(position.unfilled.len() as Cost);
    let trails = position.trails;
    Some(
        advances
            .saturating_mul(trails.least_advance)
            .saturating_add(finishes.saturating_mul(trails.least_finish)),
    )
}

/// The fresh cells between a head and the nearest place where it can end, by breadth-first search.
fn advances_needed(position: &Position, cell: Var, head: &Head) -> Option<Cost> {
    let near = &position.trails.near;
    let targets = head.may_end | position.partners(cell, head).spread(near);
    let mut left = position.fresh;
    let mut layer = Cells::one(cell);
    let mut advances = 0;
    while !layer.meets(targets) {
        layer = layer.spread(near) & left;
        if layer.is_empty() {
            return None;
        }
        left = left - layer;
        advances += 1;
    }
    Some(advances)
}
