//! A cap on the work of one analysis.
//!
//! It counts steps and not time, so that what an analysis finds never depends on the speed of the machine. It also
//! checks the run's budget now and then.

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

    #[inline(always)]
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
        unless_too_large(result).map_err(Unfinished::Limit)
    }
}

/// Turns an analysis that was too large into `None`, since the run can go on without it. A limit stays an error.
pub fn unless_too_large<T>(result: Result<T, Unfinished>) -> Result<Option<T>, Limit> {
    match result {
        Ok(found) => Ok(Some(found)),
        Err(Unfinished::TooLarge) => Ok(None),
        Err(Unfinished::Limit(limit)) => Err(limit),
    }
}
