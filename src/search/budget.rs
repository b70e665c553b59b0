//! Limits on time, states, depth and memory, and the handle that watches and stops a run.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};

use super::Stats;

/// Why a search stopped without proving anything.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Limit {
    /// Deeper states were left unvisited.
    Depth,
    /// The allowed number of states was visited.
    States,
    /// The time ran out.
    Time,
    /// Going on would take more memory than is allowed.
    Memory,
    /// The method is incomplete, and gave up: a beam dropped states, for one.
    Incomplete,
    /// [`Control::stop`] was called.
    Interrupted,
}

/// How far a search may go. By default only memory is limited.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Limits {
    /// The most moves from the start.
    pub max_depth: Option<usize>,
    /// The most states visited.
    pub max_states: Option<u64>,
    /// The longest time, analyses and tables included.
    pub time: Option<Duration>,
    /// The most bytes. The default is three quarters of what the machine or container has free.
    pub memory: Option<usize>,
}

/// Lets another thread see a search's progress and stop it. Clones share one search.
#[derive(Clone, Debug, Default)]
pub struct Control(Arc<Signals>);

#[derive(Debug, Default)]
struct Signals {
    stopped: AtomicBool,
    generated: AtomicU64,
    visited: AtomicU64,
    expanded: AtomicU64,
    max_depth: AtomicUsize,
}

impl Control {
    /// Ends the search soon, with [`Limit::Interrupted`].
    pub fn stop(&self) {
        self.0.stopped.store(true, Relaxed);
    }

    pub(crate) fn is_stopped(&self) -> bool {
        self.0.stopped.load(Relaxed)
    }

    /// The counters as last published, without the time.
    pub fn progress(&self) -> Stats {
        Stats {
            generated: self.0.generated.load(Relaxed),
            visited: self.0.visited.load(Relaxed),
            expanded: self.0.expanded.load(Relaxed),
            max_depth: self.0.max_depth.load(Relaxed),
            seconds: 0.0,
        }
    }

    pub(crate) fn publish(&self, stats: &Stats) {
        self.0.generated.store(stats.generated, Relaxed);
        self.0.visited.store(stats.visited, Relaxed);
        self.0.expanded.store(stats.expanded, Relaxed);
        self.0.max_depth.store(stats.max_depth, Relaxed);
    }
}

/// One run's limits, shared by all its threads, analyses and tables.
#[derive(Clone, Debug)]
pub struct Budget {
    pub limits: Limits,
    pub control: Control,
    started: Instant,
    used: Arc<AtomicUsize>,
}

/// Bytes counted against a budget until it is dropped.
#[derive(Debug)]
pub struct Lease {
    budget: Budget,
    bytes: usize,
}

impl Budget {
    pub fn new(limits: &Limits, control: &Control) -> Self {
        Self {
            limits: limits.clone(),
            control: control.clone(),
            started: Instant::now(),
            used: Arc::default(),
        }
    }

    pub fn elapsed(&self) -> Duration {
        self.started.elapsed()
    }

    /// Fails once the time is up or the run is interrupted. Call it every millisecond or so.
    pub fn check(&self) -> Result<(), Limit> {
        if self.control.is_stopped() {
            Err(Limit::Interrupted)
        } else if self.limits.time.is_some_and(|time| self.elapsed() >= time) {
            Err(Limit::Time)
        } else {
            Ok(())
        }
    }

    /// Asks for memory before it is allocated.
    pub fn lease(&self, bytes: usize) -> Result<Lease, Limit> {
        let mut lease = self.empty_lease();
        lease.resize(bytes)?;
        Ok(lease)
    }

    pub fn empty_lease(&self) -> Lease {
        Lease { budget: self.clone(), bytes: 0 }
    }

    fn allows(&self, bytes: usize) -> bool {
        // Asking the system takes longer than a small search does.
        const ALWAYS_THERE: usize = 16 << 20;
        match self.limits.memory {
            Some(limit) => bytes <= limit,
            None => bytes <= ALWAYS_THERE || bytes <= default_memory_limit(),
        }
    }
}

impl Lease {
    /// Grows to at least `bytes`, a little ahead, so that it can be called for every state.
    #[inline]
    pub fn cover(&mut self, bytes: usize) -> Result<(), Limit> {
        if bytes <= self.bytes { Ok(()) } else { self.resize(bytes.saturating_add(bytes / 32)) }
    }

    pub fn resize(&mut self, bytes: usize) -> Result<(), Limit> {
        let fits = |used: usize| {
            let used = (used - self.bytes).checked_add(bytes)?;
            (bytes <= self.bytes || self.budget.allows(used)).then_some(used)
        };
        self.budget.used.fetch_update(Relaxed, Relaxed, fits).map_err(|_| Limit::Memory)?;
        self.bytes = bytes;
        Ok(())
    }
}

impl Drop for Lease {
    fn drop(&mut self) {
        self.budget.used.fetch_sub(self.bytes, Relaxed);
    }
}

/// Three quarters of the memory that was free, in the machine or its container, when first asked.
pub fn default_memory_limit() -> usize {
    static LIMIT: std::sync::LazyLock<usize> = std::sync::LazyLock::new(|| {
        let Ok(mut system) = sysinfo::System::new() else { return usize::MAX };
        system.refresh_memory();
        let container =
            system.cgroup_limits().map_or(u64::MAX, |limits| limits.total_memory.saturating_sub(limits.rss));
        usize::try_from(system.available_memory().min(container) / 4 * 3).unwrap_or(usize::MAX)
    });
    *LIMIT
}
