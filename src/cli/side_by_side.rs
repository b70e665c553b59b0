//! Many searches at once, which share the threads and the memory.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::thread::{self, available_parallelism};

use crate::budget::default_memory_limit;
use crate::solve::Options;

/// As much as a main thread has, so that a search works on any.
const STACK_BYTES: usize = 8 << 20;

pub struct SideBySide {
    workers: usize,
    threads: usize,
    memory: usize,
}

impl SideBySide {
    /// `shared` has the threads and the memory for all the jobs together.
    pub fn new(job_count: usize, shared: &Options) -> Self {
        let threads = shared.threads.unwrap_or_else(|| available_parallelism().map_or(1, usize::from));
        let memory = shared.limits.memory.unwrap_or_else(default_memory_limit);
        Self { workers: threads.min(job_count).max(1), threads, memory }
    }

    /// The options with one job's part of the threads and the memory.
    pub fn share(&self, mut options: Options) -> Options {
        options.threads = None;
        options.thread_share = Some(self.threads / self.workers);
        options.limits.memory = Some(self.memory / self.workers);
        options.limits.process_memory = Some(self.memory);
        options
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
