//! The frontier of a feature-space search: a priority queue for each cell.
//!
//! The best cell has every other turn, so that progress is followed up at once. In between, all the cells take turns, so
//! that the search goes on if that progress was a trap.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};
use std::ops::Bound;

/// The features by which states are grouped. Cells compare field by field, and less is better.
pub type Cell = [u8; 4];

pub const WORST: Cell = [u8::MAX; 4];

pub struct Cells<T> {
    queues: BTreeMap<Cell, BinaryHeap<Reverse<T>>>,
    /// The cell that last had a turn in cyclic order.
    last: Cell,
    turns: u64,
    len: usize,
}

impl<T: Ord> Cells<T> {
    /// The first entries are queued in the worst cell.
    pub fn new(entries: impl IntoIterator<Item = T>) -> Self {
        let mut cells = Self { queues: BTreeMap::new(), last: WORST, turns: 0, len: 0 };
        cells.extend(WORST, entries);
        cells
    }

    pub fn extend(&mut self, cell: Cell, entries: impl IntoIterator<Item = T>) {
        let mut entries = entries.into_iter().peekable();
        if entries.peek().is_some() {
            let queue = self.queues.entry(cell).or_default();
            for entry in entries {
                queue.push(Reverse(entry));
                self.len += 1;
            }
        }
    }

    /// Takes the least entry of the cell whose turn it is.
    pub fn pop(&mut self) -> Option<(Cell, T)> {
        self.turns += 1;
        let cell = if self.turns.is_multiple_of(2) {
            *self.queues.keys().next()?
        } else {
            let later = self.queues.range((Bound::Excluded(self.last), Bound::Unbounded));
            self.last = *later.chain(&self.queues).next()?.0;
            self.last
        };
        let queue = self.queues.get_mut(&cell)?;
        let Reverse(entry) = queue.pop()?;
        if queue.is_empty() {
            self.queues.remove(&cell);
        }
        self.len -= 1;
        Some((cell, entry))
    }

    /// The most memory that the queues take, as each may be half empty.
    pub fn bytes(&self) -> usize {
        2 * self.len * size_of::<T>()
    }
}
