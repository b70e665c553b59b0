//! Counts and guards that have been worked out in one state, for its other moves to use.

use std::cell::{Cell, OnceCell};

const SLOTS: usize = 128;

/// A cache of fixed size, so that it costs little to start afresh, and nothing if it is not used.
/// A slot holds a key and its value. Key 0 marks an empty one.
#[derive(Default)]
pub struct Memo(OnceCell<[Cell<(u32, u32)>; SLOTS]>);

#[derive(Clone, Copy)]
pub enum Question {
    Count(usize),
    Guard(usize),
}

impl Memo {
    #[inline(always)]
    pub fn recall<E>(&self, question: Question, work_out: impl FnOnce() -> Result<u32, E>) -> Result<u32, E> {
        let key = match question {
            Question::Count(index) => 2 * index + 1,
            Question::Guard(index) => 2 * index + 2,
        };
        let slot = &self.0.get_or_init(|| [const { Cell::new((0, 0)) }; SLOTS])[key % SLOTS];
        if slot.get().0 != key as u32 {
            slot.set((key as u32, work_out()?));
        }
        Ok(slot.get().1)
    }
}
