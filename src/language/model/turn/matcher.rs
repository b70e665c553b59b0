//! Finding where patterns match, and the plain way of doing so.

use std::ops::Range;

use super::grid::Grid;
use super::program::{FilterId, Movement, Object, Program, SegmentId};
use crate::language::checkpoint;

/// It is told of every change to the grid, so that it can keep an index.
pub trait Matcher {
    fn object_changed(&mut self, _cell: usize, _old: Object, _new: Object) {}

    fn movement_changed(&mut self, _cell: usize, _layer: usize, _old: Movement, _new: Movement) {}

    /// One of these rules, such that none before it matches.
    fn next_candidate(&mut self, rules: Range<usize>) -> Option<usize>;

    /// Notes that a rule does not match now.
    fn rule_failed(&mut self, _rule: usize) {}

    /// Appends each cell from which the segment matches, in ascending order.
    fn find(&self, program: &Program, grid: &Grid, segment: SegmentId, cells: &mut Vec<u32>);

    /// A bit for each of the 64 cells from `64 * word` on, which says whether it passes the filter.
    fn select(&self, program: &Program, grid: &Grid, filter: FilterId, word: usize) -> u64;
}

/// It tries every rule at every cell. It is written to be obviously right, since every answer is replayed with it.
pub struct CellByCell;

impl Matcher for CellByCell {
    fn next_candidate(&mut self, mut rules: Range<usize>) -> Option<usize> {
        rules.next()
    }

    fn find(&self, program: &Program, grid: &Grid, segment: SegmentId, cells: &mut Vec<u32>) {
        let (segment, extent) = (&program.segments[segment], grid.extent);
        checkpoint::spend(extent.cell_count());
        for cell in 0..extent.cell_count() {
            if grid.passes(cell, &segment.cells[0])
                && extent.room(cell, segment.direction) + 1 >= segment.cells.len()
                && grid.matches(cell, segment)
            {
                cells.push(cell as u32);
            }
        }
    }

    fn select(&self, program: &Program, grid: &Grid, filter: FilterId, word: usize) -> u64 {
        let cells = (64 * word..grid.extent.cell_count()).take(64);
        cells
            .filter(|&cell| grid.passes_filter(cell, &program.filters[filter]))
            .map(|cell| 1 << (cell % 64))
            .sum()
    }
}
