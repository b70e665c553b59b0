//! Stopping work that does not look at its budget.
//!
//! A search asks its [`Budget`] whether to go on, and ends with all that it knows. Everything else only
//! says how much work it does, through [`spend`]. Past a limit, that unwinds to the nearest [`within`].
//! Work that is cut short thus has no result at all, so none can be claimed or cached.
//!
//! A lock that is held across a `spend` may be poisoned. Assign only whole values under it, and ignore
//! the poison. Where panics abort, as in WebAssembly, `spend` does nothing and the host ends the thread.

use std::cell::{Cell, RefCell};
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};

use crate::engine::budget::{Budget, Limit};

/// The steps between two looks at the budget.
const INTERVAL: usize = 1 << 13;

thread_local! {
    static BUDGET: RefCell<Option<Budget>> = const { RefCell::new(None) };
    static STEPS_LEFT: Cell<usize> = const { Cell::new(INTERVAL) };
}

struct Overrun(Limit);

/// Runs `work`, unless it overruns the budget. Whatever it changed by then stays changed.
pub fn within<T>(budget: &Budget, work: impl FnOnce() -> T) -> Result<T, Limit> {
    under(Some(budget.clone()), work).map_err(|payload| match payload.downcast::<Overrun>() {
        Ok(overrun) => overrun.0,
        Err(panic) => resume_unwind(panic),
    })
}

/// The same work under this thread's budget, on whichever thread it is called.
pub fn inherited<T>(work: impl Fn() -> T + Sync) -> impl Fn() -> T + Sync {
    let budget = BUDGET.with_borrow(Clone::clone);
    move || under(budget.clone(), &work).unwrap_or_else(|payload| resume_unwind(payload))
}

/// Counts work that is about to be done. A step is about one cell, term or word looked at.
#[inline]
pub fn spend(steps: usize) {
    if cfg!(panic = "unwind") {
        match STEPS_LEFT.get().checked_sub(steps) {
            Some(left) => STEPS_LEFT.set(left),
            None => enforce_budget(),
        }
    }
}

#[cold]
fn enforce_budget() {
    STEPS_LEFT.set(INTERVAL);
    if let Some(limit) = BUDGET.with_borrow(|budget| budget.as_ref()?.overrun())
        && !std::thread::panicking()
    {
        // Unlike `panic!`, this prints nothing.
        resume_unwind(Box::new(Overrun(limit)));
    }
}

fn under<T>(budget: Option<Budget>, work: impl FnOnce() -> T) -> std::thread::Result<T> {
    let outer = BUDGET.replace(budget);
    let result = catch_unwind(AssertUnwindSafe(work));
    BUDGET.set(outer);
    result
}

#[cfg(test)]
mod tests {
    use std::sync::OnceLock;
    use std::time::Duration;

    use super::*;
    use crate::engine::budget::{Control, Limits};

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
        assert_eq!(within(&spent_budget(), || *cache.get_or_init(work_for_ever)), Err(Limit::Time));
        assert_eq!(cache.get(), None);
    }

    #[test]
    fn another_thread_inherits_the_budget() {
        let on_another_thread = || {
            let work = inherited(work_for_ever);
            std::thread::scope(|scope| scope.spawn(&work).join()).unwrap_or_else(|stop| resume_unwind(stop))
        };
        assert_eq!(within(&spent_budget(), on_another_thread), Err(Limit::Time));
    }

    #[test]
    #[should_panic(expected = "a bug")]
    fn a_panic_does_not_pass_for_a_limit() {
        let _ = within(&spent_budget(), || panic!("a bug"));
    }
}
