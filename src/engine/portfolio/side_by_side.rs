//! Many independent searches at once, such as the levels of a pack. They divide the threads and the memory evenly.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::thread;

use crate::engine::budget::default_memory_limit;
use crate::engine::solver::Options;
use crate::language::STACK_BYTES;

pub struct SideBySide {
    workers: usize,
    threads: usize,
    memory: usize,
}

impl SideBySide {
    /// `shared` has the threads and the memory for all the jobs together.
    pub fn new(job_count: usize, shared: &Options) -> Self {
        let threads = shared.thread_count();
        let memory = shared.limits.memory.unwrap_or_else(default_memory_limit);
        Self { workers: threads.min(job_count).max(1), threads, memory }
    }

    /// How many jobs run at once.
    pub fn count(&self) -> usize {
        self.workers
    }

    /// The options with one job's part of the threads and the memory.
    pub fn share(&self, mut options: Options) -> Options {
        options.threads = None;
        options.thread_share = Some(self.threads / self.workers);
        options.limits.memory = Some(self.memory / self.workers);
        options.limits.process_memory.get_or_insert(self.memory);
        options
    }

    /// The results come in the order of the jobs.
    pub fn map<J: Sync, R: Send + Sync>(&self, jobs: &[J], work: impl Fn(usize, &J) -> R + Sync) -> Vec<R> {
        let results: Vec<_> = jobs.iter().map(|_| OnceLock::new()).collect();
        self.run(jobs, |position, job| drop(results[position].set(work(position, job))));
        results.into_iter().filter_map(OnceLock::into_inner).collect()
    }

    /// Begins the jobs in order, and gives each its position.
    pub fn run<J: Sync>(&self, jobs: &[J], work: impl Fn(usize, &J) + Sync) {
        let next = AtomicUsize::new(0);
        let take_jobs = || {
            let positions = std::iter::repeat_with(|| next.fetch_add(1, Relaxed));
            positions
                .take_while(|&position| position < jobs.len())
                .for_each(|position| work(position, &jobs[position]));
        };
        thread::scope(|scope| {
            for _ in 1..self.workers {
                // If the system refuses a thread, the others take its jobs.
                let _ = thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, take_jobs);
            }
            take_jobs();
        });
    }
}
