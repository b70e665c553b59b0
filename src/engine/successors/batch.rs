//! A batch of successors, on its way from an expander to the set of visited states.
//!
//! The buffers are reused from batch to batch, and are longer than the part in use. That lets an expander
//! write a successor without a branch, and decide afterwards whether to count it.

use super::PackedState;

/// The length of a new batch's buffers. It is a power of two, so that an index can be masked instead of
/// checked.
pub const CAPACITY: usize = 1024;

/// Some states, each with a tag: the number of the move that reached it, if its expander records that.
pub struct Batch<W> {
    pub(super) states: Vec<W>,
    pub(super) tags: Vec<u8>,
    pub(super) len: usize,
    /// The region of the visited set that each state lies in, or nothing if the set has no regions.
    pub(super) regions: Vec<u8>,
}

impl<W: PackedState> Batch<W> {
    /// The tag of a state that no move, or an unrecorded one, led to.
    pub const UNTAGGED: u8 = u8::MAX;

    pub fn new() -> Self {
        Self { states: vec![W::zeroed(0); CAPACITY], tags: vec![0; CAPACITY], len: 0, regions: Vec::new() }
    }

    pub fn clear(&mut self) {
        self.len = 0;
        self.regions.clear();
    }

    pub fn push(&mut self, state: W) {
        if self.len == self.states.len() {
            self.states.push(W::zeroed(0));
            self.tags.push(0);
        }
        self.states[self.len] = state;
        self.tags[self.len] = Self::UNTAGGED;
        self.len += 1;
    }

    /// Keeps the states that `is_kept` accepts, in their order.
    pub fn try_retain<E>(&mut self, mut is_kept: impl FnMut(&W) -> Result<bool, E>) -> Result<(), E> {
        let mut kept = 0;
        for index in 0..self.len {
            if is_kept(&self.states[index])? {
                self.states.swap(kept, index);
                self.tags.swap(kept, index);
                kept += 1;
            }
        }
        self.len = kept;
        Ok(())
    }

    pub fn states(&self) -> &[W] {
        &self.states[..self.len]
    }
}
