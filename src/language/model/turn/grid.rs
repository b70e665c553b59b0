//! The board as a turn sees it: an object and a movement for each layer of each cell.
//!
//! Cells are numbered down each column in turn, since that is the order in which PuzzleScript resolves movements. A *slot*
//! is one layer of one cell, and the slots of a cell follow each other.

use super::program::{CellPattern, Filter, Movement, NOTHING, Object, Segment};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Extent {
    pub width: usize,
    pub height: usize,
}

impl Extent {
    pub fn cell_count(self) -> usize {
        self.width * self.height
    }

    /// The cell that comes at this position when the board is read row by row.
    pub fn cell_read_at(self, position: usize) -> usize {
        position % self.width * self.height + position / self.width
    }

    /// The inverse of [`cell_read_at`](Self::cell_read_at).
    pub fn reading_position(self, cell: usize) -> usize {
        cell % self.height * self.width + cell / self.height
    }

    /// What a step in a direction adds to the number of a cell.
    #[inline]
    pub fn stride(self, direction: Movement) -> isize {
        match direction {
            Movement::Up => -1,
            Movement::Down => 1,
            Movement::Left => -(self.height as isize),
            Movement::Right => self.height as isize,
            Movement::Action | Movement::Still => 0,
        }
    }

    /// How many cells lie beyond this one in a direction.
    #[inline]
    pub fn room(self, cell: usize, direction: Movement) -> usize {
        // A division of 32 bits is the quicker one.
        let (x, y) =
            ((cell as u32 / self.height as u32) as usize, (cell as u32 % self.height as u32) as usize);
        match direction {
            Movement::Up => y,
            Movement::Down => self.height - 1 - y,
            Movement::Left => x,
            Movement::Right => self.width - 1 - x,
            Movement::Action | Movement::Still => 0,
        }
    }

    #[inline]
    pub fn neighbour(self, cell: usize, direction: Movement) -> Option<usize> {
        (self.room(cell, direction) > 0).then(|| cell.wrapping_add_signed(self.stride(direction)))
    }
}

#[derive(Clone, Debug)]
pub struct Grid {
    pub extent: Extent,
    pub layer_count: usize,
    /// By slot.
    pub objects: Vec<Object>,
    /// By slot. Between turns, all are still.
    pub movements: Vec<Movement>,
}

/// What a turn did to one slot.
#[derive(Clone, Copy, Debug)]
pub struct Change {
    pub cell: usize,
    pub old: Object,
    pub new: Object,
}

impl Grid {
    pub fn empty(extent: Extent, layer_count: usize) -> Self {
        let slots = extent.cell_count() * layer_count;
        Self { extent, layer_count, objects: vec![NOTHING; slots], movements: vec![Movement::Still; slots] }
    }

    #[inline]
    pub fn slot(&self, cell: usize, layer: usize) -> usize {
        cell * self.layer_count + layer
    }

    /// The objects of a cell, from the lowest layer up.
    pub fn objects_in(&self, cell: usize) -> impl Iterator<Item = Object> + Clone {
        self.objects[self.slot(cell, 0)..][..self.layer_count].iter().copied().filter(|&it| it != NOTHING)
    }

    #[inline]
    pub fn passes(&self, cell: usize, pattern: &CellPattern) -> bool {
        pattern.tests.iter().all(|test| {
            let slot = self.slot(cell, test.layer);
            test.objects.contains(self.objects[slot].into()) && test.movements.contains(self.movements[slot])
        })
    }

    /// Whether a segment matches from this cell on. It must have room there.
    #[inline]
    pub fn matches(&self, first: usize, segment: &Segment) -> bool {
        let stride = self.extent.stride(segment.direction);
        (0..).zip(&segment.cells).all(|(step, it)| self.passes(first.wrapping_add_signed(step * stride), it))
    }

    pub fn passes_filter(&self, cell: usize, filter: &Filter) -> bool {
        filter.0.iter().all(|set| self.objects_in(cell).any(|object| set.contains(object.into())))
    }
}
