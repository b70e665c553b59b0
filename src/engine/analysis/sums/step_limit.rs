//! A cap on the work of one analysis. It counts steps, so that results never depend on the clock.

use crate::engine::budget::{Budget, Limit};
use crate::language::checkpoint;

/// Why an analysis did not finish.
#[derive(Clone, Copy, Debug)]
pub enum Unfinished {
    /// It would take more work, or larger numbers, than it is worth.
    TooLarge,
    Limit(Limit),
}

pub struct StepLimit<'a> {
    budget: Option<&'a Budget>,
    left: usize,
}

impl<'a> StepLimit<'a> {
    /// A step is a few nanoseconds' work, and allocates a few bytes at most.
    pub fn new(steps: usize, budget: Option<&'a Budget>) -> Self {
        Self { budget, left: steps }
    }

    pub fn spend(&mut self, steps: usize) -> Result<(), Unfinished> {
        let before = self.left;
        self.left = before.checked_sub(steps).ok_or(Unfinished::TooLarge)?;
        checkpoint::spend(steps);
        match self.budget {
            Some(budget) if before >> 16 != self.left >> 16 => budget.check().map_err(Unfinished::Limit),
            _ => Ok(()),
        }
    }

    /// Runs a part of the work under a cap of its own. `None` if it met that cap.
    pub fn attempt<T>(
        &mut self,
        steps: usize,
        work: impl FnOnce(&mut Self) -> Result<T, Unfinished>,
    ) -> Result<Option<T>, Unfinished> {
        let kept = self.left.saturating_sub(steps);
        self.left -= kept;
        let result = work(self);
        self.left += kept;
        or_step_aside(result).map_err(Unfinished::Limit)
    }
}

/// An analysis that is too large has no answer, but only a limit ends the run.
pub fn or_step_aside<T>(result: Result<T, Unfinished>) -> Result<Option<T>, Limit> {
    match result {
        Ok(found) => Ok(Some(found)),
        Err(Unfinished::TooLarge) => Ok(None),
        Err(Unfinished::Limit(limit)) => Err(limit),
    }
}
