//! Threads that take jobs in the order in which they come, and the limits on a job.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc::{self, Sender};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;
use std::time::Duration;

use crate::app::view::report::words::{Medium, stop_reason};
use crate::engine::budget::{Budget, Control, Limit, Limits};
use crate::language::STACK_BYTES;

/// The memory for one search, and for the whole server.
const SEARCH_BYTES: usize = 256 << 20;
const PROCESS_BYTES: usize = 1 << 30;

type Job = Box<dyn FnOnce() + Send>;

#[derive(Clone)]
pub struct Pool(Sender<Job>);

impl Pool {
    pub fn new(threads: usize) -> Self {
        let (sender, receiver) = mpsc::channel::<Job>();
        let receiver = Arc::new(Mutex::new(receiver));
        for _ in 0..threads {
            let receiver = receiver.clone();
            let next = move || receiver.lock().unwrap_or_else(PoisonError::into_inner).recv();
            let work = move || {
                while let Ok(job) = next() {
                    // The panic has been printed for the editor's log, and the thread must live on.
                    let _ = catch_unwind(AssertUnwindSafe(job));
                }
            };
            thread::Builder::new().stack_size(STACK_BYTES).spawn(work).expect("a few threads can be started");
        }
        Self(sender)
    }

    pub fn run(&self, job: impl FnOnce() + Send + 'static) {
        self.0.send(Box::new(job)).expect("the threads last as long as the pool");
    }
}

/// Why some work has no result.
#[derive(Debug, thiserror::Error)]
pub enum Failure {
    #[error("{}", stop_reason(*.0, Medium::Page))]
    Stopped(Limit),
    #[error("rulesolve failed, which is a bug")]
    Panicked,
}

pub fn limits(time: Duration) -> Limits {
    Limits {
        time: Some(time),
        memory: Some(SEARCH_BYTES),
        process_memory: Some(PROCESS_BYTES),
        ..Limits::default()
    }
}

/// Runs `work` until it ends, panics, meets a limit or is stopped through `control`.
pub fn guarded<T>(time: Duration, control: &Control, work: impl FnOnce() -> T) -> Result<T, Failure> {
    let budget = Budget::new(&limits(time), control);
    budget.check_time().map_err(Failure::Stopped)?;
    let ended = catch_unwind(AssertUnwindSafe(|| budget.enforce(work)));
    ended.map_err(|_| Failure::Panicked)?.map_err(Failure::Stopped)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_is_a_failure_and_the_thread_goes_on() {
        let (pool, (sender, results)) = (Pool::new(1), mpsc::channel());
        pool.run(|| panic!("a bug outside the guard"));
        pool.run(move || {
            sender.send(guarded(Duration::MAX, &Control::default(), || panic!("a bug"))).unwrap()
        });
        assert!(matches!(results.recv(), Ok(Err::<(), _>(Failure::Panicked))));
    }
}
