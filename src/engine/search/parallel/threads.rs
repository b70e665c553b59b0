//! Sharing work out between threads.
//!
//! Each run has a pool of its own, and the calling thread works too. Work is passed on as a trait object, so
//! that the pool's code is compiled once and not once for each caller.

use std::sync::{Mutex, OnceLock, PoisonError};

use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::language::checkpoint;

/// One run's threads. They start when they are first needed, and no other run can keep them busy.
#[derive(Debug)]
pub struct Threads {
    count: usize,
    /// All but the caller's. If the system has none to give, the caller does the work.
    others: OnceLock<Option<ThreadPool>>,
}

impl Threads {
    pub fn new(count: usize) -> Self {
        Self { count: count.max(1), others: OnceLock::new() }
    }

    pub fn count(&self) -> usize {
        self.count
    }

    /// As [`Self::run`], and collects the results.
    pub fn each<R: Send>(&self, wanted: usize, work: &(dyn Fn() -> R + Sync)) -> Vec<R> {
        let results = Mutex::new(Vec::new());
        self.run(wanted, &|| {
            let result = work();
            results.lock().unwrap_or_else(PoisonError::into_inner).push(result);
        });
        results.into_inner().unwrap_or_else(PoisonError::into_inner)
    }

    /// Runs `work` on each item, on at most `wanted` threads.
    pub fn for_each<T: Send>(&self, wanted: usize, items: &mut [T], work: impl Fn(usize, &mut T) + Sync) {
        self.for_each_dyn(wanted, items, &work);
    }

    fn for_each_dyn<T: Send>(&self, wanted: usize, items: &mut [T], work: &(dyn Fn(usize, &mut T) + Sync)) {
        let wanted = wanted.min(items.len());
        let queue = Queue::new(items.iter_mut().enumerate());
        self.run(wanted, &|| {
            while let Some((index, item)) = queue.next() {
                work(index, item);
            }
        });
    }

    /// Runs `work` once on each of at most `wanted` threads, this one included.
    pub fn run(&self, wanted: usize, work: &(dyn Fn() + Sync)) {
        let wanted = wanted.min(self.count);
        if wanted <= 1 {
            return work();
        }
        let start_pool = || ThreadPoolBuilder::new().num_threads(self.count - 1).build().ok();
        let Some(others) = self.others.get_or_init(start_pool) else { return work() };
        let work = &checkpoint::inherited(work);
        others.in_place_scope(|scope| {
            for _ in 1..wanted {
                scope.spawn(|_| work());
            }
            work();
        });
    }
}
/// Jobs that threads take one at a time.
pub struct Queue<I>(Mutex<Option<I>>);

impl<I: Iterator> Queue<I> {
    pub fn new(jobs: I) -> Self {
        Self(Mutex::new(Some(jobs)))
    }

    pub fn next(&self) -> Option<I::Item> {
        self.0.lock().ok()?.as_mut()?.next()
    }

    /// No more jobs are handed out.
    pub fn close(&self) {
        if let Ok(mut jobs) = self.0.lock() {
            *jobs = None;
        }
    }
}
