//! Checkpoints, at which long work can be stopped from outside.
//!
//! A loop that may run for long says how much work it does, through [`spend`]. Every so often that calls the thread's
//! hook, which may end the work by unwinding. The engine sets a hook that enforces its limits on time and memory.
//!
//! A lock that is held across a `spend` may be poisoned. Assign only whole values under it, and ignore
//! the poison. Where panics abort, as in WebAssembly, `spend` does nothing and the host ends the thread.

use std::cell::{Cell, RefCell};
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::Arc;

/// The steps between two calls of the hook.
const INTERVAL: usize = 1 << 13;

pub type Hook = Arc<dyn Fn() + Send + Sync>;

thread_local! {
    static HOOK: RefCell<Option<Hook>> = const { RefCell::new(None) };
    static STEPS_LEFT: Cell<usize> = const { Cell::new(INTERVAL) };
}

/// Counts work that is about to be done. A step is about one cell, term or word looked at.
#[inline]
pub fn spend(steps: usize) {
    if cfg!(panic = "unwind") {
        match STEPS_LEFT.get().checked_sub(steps) {
            Some(left) => STEPS_LEFT.set(left),
            None => call_hook(),
        }
    }
}

#[cold]
fn call_hook() {
    STEPS_LEFT.set(INTERVAL);
    if let Some(hook) = HOOK.with_borrow(Clone::clone)
        && !std::thread::panicking()
    {
        hook();
    }
}

/// Runs `work` with this hook, and catches whatever unwinds out of it.
pub fn with_hook(hook: Option<Hook>, work: &mut dyn FnMut()) -> std::thread::Result<()> {
    let outer = HOOK.replace(hook);
    let result = catch_unwind(AssertUnwindSafe(work));
    HOOK.set(outer);
    result
}

/// The same work under this thread's hook, on whichever thread it is called.
pub fn inherited<T>(work: impl Fn() -> T + Sync) -> impl Fn() -> T + Sync {
    let hook = HOOK.with_borrow(Clone::clone);
    move || {
        let mut result = None;
        with_hook(hook.clone(), &mut || result = Some(work()))
            .unwrap_or_else(|payload| resume_unwind(payload));
        result.expect("the work has ended")
    }
}
