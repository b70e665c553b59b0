//! Limits on the work and the memory that grounding a file may take. docs/limits.md states them.
//!
//! Work is charged before it is done, so a file that is too large is refused quickly.

use std::cell::Cell;

use crate::language::checkpoint;
use crate::language::error::{ErrorKind, Message, Problem, ProblemKind, grouped};
use crate::language::model::MAX_MOVES;
use crate::language::syntax::{MAX_NESTING, MAX_TERMS};

pub const MAX_SYMBOLS: usize = 250_000;

const MAX_BYTES: usize = 512 << 20;

/// A step is about one cell or one term looked at.
const MAX_STEPS: usize = 60_000_000;

/// Each cell of the board allows so many more steps, which pay for a few passes over it.
const STEPS_PER_CELL: usize = 32;

const EXPANSION_HINT: &str = "everything is written out for each loop value, direction and place: \
    use shorter loops, fewer `&` parts or a smaller board";

/// What has been spent so far. Its problems have no span, so `Compiler::report` points them at the current statement.
#[derive(Default)]
pub struct Quota {
    steps: Cell<usize>,
    extra_steps: Cell<usize>,
    moves: Cell<usize>,
    kept_bytes: Cell<usize>,
    /// The bytes of the move that is being built, which may yet be dropped.
    draft_bytes: Cell<usize>,
    is_spent: Cell<bool>,
}

impl Quota {
    pub fn is_spent(&self) -> bool {
        self.is_spent.get()
    }

    pub fn allow_for_cells(&self, count: usize) {
        self.extra_steps.set(STEPS_PER_CELL * count);
    }

    /// Refuses ahead of time a job that is known to need this many steps.
    pub fn check_steps(&self, steps: usize) -> Result<(), Problem> {
        self.check(
            self.steps.get().saturating_add(steps) <= MAX_STEPS + self.extra_steps.get(),
            ExpansionLimit::Steps,
        )
    }

    pub fn work(&self, steps: usize) -> Result<(), Problem> {
        self.check_steps(steps)?;
        checkpoint::spend(steps);
        self.steps.update(|spent| spent + steps);
        Ok(())
    }

    /// Accounts for making `count` values, before they are made.
    pub fn make<T>(&self, count: usize) -> Result<(), Problem> {
        self.work(count)?;
        self.draft_bytes.update(|bytes| bytes.saturating_add(count.saturating_mul(size_of::<T>())));
        self.check(
            self.kept_bytes.get().saturating_add(self.draft_bytes.get()) <= MAX_BYTES,
            ExpansionLimit::Size,
        )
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
        self.check(self.moves.get() <= MAX_MOVES, ExpansionLimit::Moves)
    }

    fn check(&self, is_within: bool, limit: ExpansionLimit) -> Result<(), Problem> {
        if is_within {
            return Ok(());
        }
        self.is_spent.set(true);
        Err(limit.without_span())
    }
}

/// A limit that a file passes as it is expanded.
pub enum ExpansionLimit {
    Steps,
    Size,
    Moves,
    Symbols,
    LetNesting,
    LetTerms,
}

impl ErrorKind for ExpansionLimit {
    const KIND: ProblemKind = ProblemKind::Limit;

    fn message(self) -> Message {
        match self {
            Self::Steps => {
                Message::new(format!("expanding this passes the limit of {} steps", grouped(MAX_STEPS)))
                    .hint(EXPANSION_HINT)
            }
            Self::Size => {
                Message::new(format!("the expanded puzzle passes the size limit of {} MiB", MAX_BYTES >> 20))
                    .hint(EXPANSION_HINT)
            }
            Self::Moves => Message::new(format!("the rules pass the limit of {} moves", grouped(MAX_MOVES)))
                .hint(EXPANSION_HINT),
            Self::Symbols => {
                Message::new(format!("this passes the limit of {} symbols", grouped(MAX_SYMBOLS)))
                    .label("one symbol too many")
                    .hint("keep large numbers in a counter")
            }
            Self::LetNesting => Message::new(format!("these names pass the nesting limit of {MAX_NESTING}"))
                .label("one `let` too deep")
                .hint("write some of them out"),
            Self::LetTerms => {
                Message::new(format!("written out, this passes the limit of {} terms", grouped(MAX_TERMS)))
                    .label("each name in it stands for its text")
                    .hint("`sum`, `count` and tables say the same in fewer words")
            }
        }
    }
}
