//! A memo of the counts and guards that have been evaluated in one state, for its other moves to use.
//!
//! It is a small direct-mapped cache, which is cleared only when it is first used. So it costs nothing in a
//! puzzle that has no use for it.

use std::cell::{Cell, OnceCell};

const SLOTS: usize = 128;

/// Each slot holds a key and its value. Key 0 marks an empty slot.
#[derive(Default)]
pub struct Memo(OnceCell<[Cell<(u32, u32)>; SLOTS]>);

#[derive(Clone, Copy)]
pub enum MemoKey {
    Count(usize),
    Guard(usize),
}

impl Memo {
    #[inline(always)]
    pub fn get_or_compute<E>(
        &self,
        key: MemoKey,
        compute: impl FnOnce() -> Result<u32, E>,
    ) -> Result<u32, E> {
        let key = match key {
            MemoKey::Count(index) => 2 * index + 1,
            MemoKey::Guard(index) => 2 * index + 2,
        };
        let slot = &self.0.get_or_init(|| [const { Cell::new((0, 0)) }; SLOTS])[key % SLOTS];
        let (held_key, held_value) = slot.get();
        if held_key == key as u32 {
            return Ok(held_value);
        }
        let value = compute()?;
        slot.set((key as u32, value));
        Ok(value)
    }
}
