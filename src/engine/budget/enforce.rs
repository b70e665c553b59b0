//! Stopping work that does not look at its budget.
//!
//! A search asks its [`Budget`] whether to go on, and ends with all that it knows. Everything else only passes
//! [checkpoints](checkpoint). Past a limit, the next of those unwinds to the nearest [`Budget::enforce`]. Work that is cut
//! short thus has no result at all, so none can be claimed or cached.

use std::panic::resume_unwind;
use std::sync::Arc;

use super::{Budget, Limit};
use crate::language::checkpoint;

struct Overrun(Limit);

impl Budget {
    /// Runs `work`, unless it overruns the budget. Whatever it changed by then stays changed.
    pub fn enforce<T>(&self, work: impl FnOnce() -> T) -> Result<T, Limit> {
        let mut work = Some(work);
        let mut result = None;
        self.run_until_overrun(&mut || result = work.take().map(|work| work()))?;
        Ok(result.expect("the work has ended"))
    }

    /// The part of [`enforce`](Self::enforce) that need not be compiled again for each caller.
    fn run_until_overrun(&self, work: &mut dyn FnMut()) -> Result<(), Limit> {
        let budget = self.clone();
        let hook = move || {
            if let Some(limit) = budget.overrun() {
                // Unlike `panic!`, this prints nothing.
                resume_unwind(Box::new(Overrun(limit)));
            }
        };
        checkpoint::with_hook(Some(Arc::new(hook)), work).map_err(|payload| {
            match payload.downcast::<Overrun>() {
                Ok(overrun) => overrun.0,
                Err(panic) => resume_unwind(panic),
            }
        })
    }
}

#[cfg(test)]
mod tests {
    use std::sync::OnceLock;
    use std::time::Duration;

    use super::*;
    use crate::engine::budget::{Control, Limits};
    use crate::language::checkpoint::{inherited, spend};

    fn spent_budget() -> Budget {
        Budget::new(&Limits { time: Some(Duration::ZERO), ..Limits::default() }, &Control::default())
    }

    fn work_for_ever() -> u8 {
        loop {
            spend(1);
        }
    }

    #[test]
    fn work_that_is_cut_short_leaves_nothing_in_a_cache() {
        let cache = OnceLock::new();
        assert_eq!(spent_budget().enforce(|| *cache.get_or_init(work_for_ever)), Err(Limit::Time));
        assert_eq!(cache.get(), None);
    }

    #[test]
    fn another_thread_inherits_the_budget() {
        let on_another_thread = || {
            let work = inherited(work_for_ever);
            std::thread::scope(|scope| scope.spawn(&work).join()).unwrap_or_else(|stop| resume_unwind(stop))
        };
        assert_eq!(spent_budget().enforce(on_another_thread), Err(Limit::Time));
    }

    #[test]
    #[should_panic(expected = "a bug")]
    fn a_panic_does_not_pass_for_a_limit() {
        let _ = spent_budget().enforce(|| panic!("a bug"));
    }
}
