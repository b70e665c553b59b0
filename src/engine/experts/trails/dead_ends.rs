//! The dead-end tests for trails. They are the usual colouring, degree and connectivity tests for Hamiltonian paths.

use super::position::Position;
use super::recognise::{Cells, Head};
use crate::language::model::Var;

/// Whether some cell that the goal wants used can no longer be.
pub fn is_dead_end(position: &Position) -> bool {
    has_too_many_of_one_shade(position)
        || has_too_many_blind_alleys(position)
        || has_stranded_region(position)
}

/// Where the shades alternate, each cell is entered from one of the other shade, and no cell is left twice.
fn has_too_many_of_one_shade(position: &Position) -> bool {
    let Some(dark) = position.trails.dark else { return false };
    let sources = position.fresh | position.heads.iter().map(|(cell, _)| *cell).collect();
    let unfilled = position.unfilled;
    (unfilled & dark).len() > (sources - dark).len() || (unfilled - dark).len() > (sources & dark).len()
}

/// A cell with one way in can only be where a trail ends, and each head ends only once.
fn has_too_many_blind_alleys(position: &Position) -> bool {
    let open = position.fresh | position.endpoints.iter().map(|(cell, _)| *cell).collect();
    let may_end = position.heads.iter().fold(Cells::NONE, |all, (_, head)| all | head.may_end);
    let mut blind_alleys = 0;
    position.unfilled.for_each(|cell| match (position.trails.near[cell] & open).len() {
        2.. => {}
        1 if may_end.has(cell) => blind_alleys += 1,
        _ => blind_alleys += position.heads.len() + 1,
    });
    blind_alleys > position.heads.len()
}

/// A head stays in the region that it enters, so each region needs a head of its own that can also end there.
fn has_stranded_region(position: &Position) -> bool {
    let near = &position.trails.near;
    let mut left = position.unfilled;
    for _ in &position.heads {
        let Some(first) = left.first() else { break };
        let region = Cells::one(first).flood(near, position.fresh);
        let border = region.spread(near);
        let can_fill = |&(cell, head): &(Var, &Head)| {
            border.has(cell) && (region.meets(head.may_end) || border.meets(position.partners(cell, head)))
        };
        if !position.heads.iter().any(can_fill) {
            return true;
        }
        left = left - region;
    }
    !left.is_empty()
}
