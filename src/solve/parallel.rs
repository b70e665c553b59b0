//! Sharing work out between threads.

use std::sync::Mutex;

use crate::checkpoint;

/// Runs `work` once on each of `threads` threads, this one included, and collects the results.
pub fn on_threads<R: Send>(threads: usize, work: impl Fn() -> R + Sync) -> Vec<R> {
    let work = checkpoint::inherited(work);
    std::thread::scope(|scope| {
        // If the system has no more threads to give, the others do the work.
        let others: Vec<_> =
            (1..threads).map_while(|_| std::thread::Builder::new().spawn_scoped(scope, &work).ok()).collect();
        let own = work();
        let others = others
            .into_iter()
            .map(|other| other.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
        others.chain([own]).collect()
    })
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

/// `work` for each item, in the items' order.
pub fn map_on_threads<T: Sync, R: Send>(
    threads: usize,
    items: &[T],
    work: impl Fn(&T) -> R + Sync,
) -> Vec<R> {
    let queue = Queue::new(items.iter().enumerate());
    let share =
        || std::iter::from_fn(|| queue.next()).map(|(index, item)| (index, work(item))).collect::<Vec<_>>();
    let mut results: Vec<_> = on_threads(threads.min(items.len()), share).into_iter().flatten().collect();
    results.sort_by_key(|(index, _)| *index);
    results.into_iter().map(|(_, result)| result).collect()
}
