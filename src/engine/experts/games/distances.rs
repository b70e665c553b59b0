//! How many steps some objects need from cell to cell, if only permanent objects stood in their way.
//!
//! An object that is only ever pushed can take a step only where some rule that moves it fits among the permanent objects.
//! That gives the push distances and the dead squares of Sokoban, in whatever game has them.

use std::collections::VecDeque;

use super::relevance::written_over;
use crate::engine::task::object_reach::ObjectReach;
use crate::language::checkpoint;
use crate::language::model::turn::{CellPattern, Extent, Movement, NOTHING, Object, ObjectSet, Segment};

pub const UNREACHABLE: u16 = u16::MAX;

/// With more cells than this, the tables would take too much memory, and the Manhattan distance serves.
const MAX_CELLS: usize = 2048;

pub struct Distances {
    extent: Extent,
    /// For each cell, a bit for each direction in which the objects can leave it.
    exits: Vec<u8>,
    /// By the cell to go to. Each is made on first use.
    tables: Vec<Vec<u16>>,
    /// The objects get about by their steps alone, since no rule creates one.
    pub only_steps: bool,
}

impl Distances {
    pub fn new(reach: &ObjectReach, objects: &ObjectSet) -> Self {
        let extent = reach.start.extent;
        let mut exits = vec![0; extent.cell_count()];
        let only_steps = objects.is_disjoint(&reach.created);
        for object in objects.intersection(&reach.may_exist).map(|object| object as Object) {
            let is_free = !only_steps || reach.program.is_player(object);
            let wanted = if is_free { vec![u8::MAX; exits.len()] } else { pushes(reach, object) };
            let cells = &reach.cells[usize::from(object)];
            for cell in cells.ones() {
                let is_open =
                    |&way: &Movement| extent.neighbour(cell, way).is_some_and(|next| cells.contains(next));
                exits[cell] |= Movement::KEYS
                    .into_iter()
                    .filter(is_open)
                    .map(|way| wanted[cell] & 1 << way as u8)
                    .sum::<u8>();
            }
        }
        Self { extent, tables: vec![Vec::new(); exits.len()], exits, only_steps }
    }

    #[inline]
    pub fn between(&mut self, from: u32, to: u32) -> u16 {
        if self.exits.len() > MAX_CELLS {
            return self.manhattan(from, to);
        }
        if self.tables[to as usize].is_empty() {
            self.tables[to as usize] = self.search_back_from(to as usize);
        }
        self.tables[to as usize][from as usize]
    }

    /// The same, but where there is no way it is somewhat more than the Manhattan distance.
    #[inline]
    pub fn guess(&mut self, from: u32, to: u32) -> u32 {
        match self.between(from, to) {
            UNREACHABLE => 4 + 2 * u32::from(self.manhattan(from, to)),
            steps => steps.into(),
        }
    }

    fn manhattan(&self, from: u32, to: u32) -> u16 {
        let height = self.extent.height as u32;
        ((from / height).abs_diff(to / height) + (from % height).abs_diff(to % height)).min(1 << 14) as u16
    }

    #[cold]
    fn search_back_from(&self, goal: usize) -> Vec<u16> {
        checkpoint::spend(4 * self.exits.len());
        let mut steps = vec![UNREACHABLE; self.exits.len()];
        steps[goal] = 0;
        let mut waiting = VecDeque::from([goal]);
        while let Some(cell) = waiting.pop_front() {
            for way in Movement::KEYS {
                let from = cell.wrapping_add_signed(-self.extent.stride(way));
                if self.exits.get(from).is_some_and(|exits| exits >> way as u8 & 1 == 1)
                    && steps[from] == UNREACHABLE
                {
                    steps[from] = steps[cell] + 1;
                    waiting.push_back(from);
                }
            }
        }
        steps
    }
}

/// For each cell, a bit for each movement that a rule can give the object there.
fn pushes(reach: &ObjectReach, object: Object) -> Vec<u8> {
    let (program, extent) = (reach.program, reach.start.extent);
    let mut pushes = vec![0; extent.cell_count()];
    for segment in reach.rules.iter().flat_map(|rule| &program.segments[program.segments_of(rule)]) {
        for (step, pattern) in (0..).zip(&segment.cells) {
            let writes = pattern.writes.iter().filter(|write| write.movement != Movement::Still);
            for write in writes.filter(|write| written_over(reach, pattern, write).any(|old| old == object)) {
                checkpoint::spend(extent.cell_count());
                for first in (0..extent.cell_count()).filter(|&first| fits(reach, segment, first)) {
                    pushes[first.wrapping_add_signed(step * extent.stride(segment.direction))] |=
                        1 << write.movement as u8;
                }
            }
        }
    }
    pushes
}

/// Whether a segment can ever match from this cell on.
fn fits(reach: &ObjectReach, segment: &Segment, first: usize) -> bool {
    let grid = &reach.start;
    let can_pass = |cell: usize, pattern: &CellPattern| {
        pattern.tests.iter().all(|test| {
            if reach.is_fixed(cell, test.layer) {
                return test.objects.contains(grid.objects[grid.slot(cell, test.layer)].into());
            }
            test.objects
                .ones()
                .any(|object| object == usize::from(NOTHING) || reach.cells[object].contains(cell))
        })
    };
    let stride = grid.extent.stride(segment.direction);
    grid.extent.room(first, segment.direction) + 1 >= segment.cells.len()
        && (0..).zip(&segment.cells).all(|(step, it)| can_pass(first.wrapping_add_signed(step * stride), it))
}
