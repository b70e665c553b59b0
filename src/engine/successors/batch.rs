//! Successors on their way from an expander to the set of visited states.

use super::Words;

/// The room in a new batch. A power of two, so that an index can be masked instead of checked.
pub const ROOM: usize = 1024;

/// The first `len` states, each with a tag that tells its expander how it was reached.
pub struct Batch<W> {
    pub(super) states: Vec<W>,
    pub(super) tags: Vec<u8>,
    pub(super) len: usize,
    /// The district of the visited set that each state lies in, or nothing if the set has no districts.
    pub(super) districts: Vec<u8>,
}

impl<W: Words> Batch<W> {
    /// The tag of a state that no move, or an unrecorded one, led to.
    pub const UNTAGGED: u8 = u8::MAX;

    pub fn new() -> Self {
        Self { states: vec![W::zeroed(0); ROOM], tags: vec![0; ROOM], len: 0, districts: Vec::new() }
    }

    pub fn clear(&mut self) {
        self.len = 0;
        self.districts.clear();
    }

    pub fn push(&mut self, state: W) {
        if self.len == self.states.len() {
            self.states.push(W::zeroed(0));
            self.tags.push(0);
        }
        (self.states[self.len], self.tags[self.len]) = (state, Self::UNTAGGED);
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
