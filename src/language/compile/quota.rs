//! How much a file may expand to. docs/limits.md states these limits.

use std::cell::Cell;

use crate::language::checkpoint;
use crate::language::error::{Problem, grouped};

pub const MAX_SYMBOLS: usize = 250_000;

const MAX_MOVES: usize = 1_000_000;

const MAX_BYTES: usize = 512 << 20;

/// A step is about one cell or one term looked at.
const MAX_STEPS: usize = 60_000_000;

/// What has been spent so far. Its problems have no label: the statement at hand lends them its own.
#[derive(Default)]
pub struct Quota {
    steps: Cell<usize>,
    moves: Cell<usize>,
    kept_bytes: Cell<usize>,
    /// Of a move that may yet be dropped.
    draft_bytes: Cell<usize>,
    is_spent: Cell<bool>,
}

impl Quota {
    pub fn is_spent(&self) -> bool {
        self.is_spent.get()
    }

    /// Refuses ahead of time a job that is known to need this many steps.
    pub fn afford(&self, steps: usize) -> Result<(), Problem> {
        self.check(self.steps.get().saturating_add(steps) <= MAX_STEPS, || {
            format!("expanding this passes the limit of {} steps", grouped(MAX_STEPS))
        })
    }

    pub fn work(&self, steps: usize) -> Result<(), Problem> {
        self.afford(steps)?;
        checkpoint::spend(steps);
        self.steps.update(|spent| spent + steps);
        Ok(())
    }

    /// Accounts for making `count` values, before they are made.
    pub fn make<T>(&self, count: usize) -> Result<(), Problem> {
        self.work(count)?;
        self.draft_bytes.update(|bytes| bytes + count * size_of::<T>());
        self.check(self.kept_bytes.get() + self.draft_bytes.get() <= MAX_BYTES, || {
            format!("the expanded puzzle passes the size limit of {} MiB", MAX_BYTES >> 20)
        })
    }

    /// What has been made so far stays in the model.
    pub fn keep(&self) {
        self.kept_bytes.update(|bytes| bytes + self.draft_bytes.take());
    }

    /// What has been made since the last `keep` is gone again.
    pub fn discard(&self) {
        self.draft_bytes.take();
    }

    pub fn keep_move(&self) -> Result<(), Problem> {
        self.keep();
        self.moves.update(|moves| moves + 1);
        self.check(self.moves.get() <= MAX_MOVES, || {
            format!("the rules pass the limit of {} moves", grouped(MAX_MOVES))
        })
    }

    fn check(&self, is_within: bool, message: impl Fn() -> String) -> Result<(), Problem> {
        if is_within {
            return Ok(());
        }
        self.is_spent.set(true);
        Err(Problem::new(message()).hint(
            "everything is written out for each loop value, direction and place: \
             use shorter loops, fewer `&` parts or a smaller board",
        ))
    }
}
