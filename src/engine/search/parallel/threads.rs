//! Sharing work out between threads.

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

    /// Runs `work` once on each of at most `wanted` threads, this one included, and collects the results.
    pub fn each<R: Send>(&self, wanted: usize, work: impl Fn() -> R + Sync) -> Vec<R> {
        let results = Mutex::new(Vec::new());
        self.run(wanted, &|| {
            let result = work();
            results.lock().unwrap_or_else(PoisonError::into_inner).push(result);
        });
        results.into_inner().unwrap_or_else(PoisonError::into_inner)
    }

    /// Runs `work` on each item, on at most `wanted` threads.
    pub fn for_each<T: Send>(&self, wanted: usize, items: &mut [T], work: impl Fn(usize, &mut T) + Sync) {
        let wanted = wanted.min(items.len());
        let queue = Queue::new(items.iter_mut().enumerate());
        self.run(wanted, &|| std::iter::from_fn(|| queue.next()).for_each(|(index, item)| work(index, item)));
    }

    fn run(&self, wanted: usize, work: &(dyn Fn() + Sync)) {
        let wanted = wanted.min(self.count);
        let start = || ThreadPoolBuilder::new().num_threads(self.count - 1).build().ok();
        let Some(others) = (wanted > 1).then(|| self.others.get_or_init(start).as_ref()).flatten() else {
            return work();
        };
        let work = &checkpoint::inherited(work);
        others.in_place_scope(|scope| {
            (1..wanted).for_each(|_| scope.spawn(|_| work()));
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
