//! Limits on time, states, depth and memory, and the handle that watches and stops a run.

mod enforce;
#[cfg_attr(target_family = "wasm", path = "wasm_memory.rs")]
mod memory;
mod process_limits;
mod stats;

use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, LazyLock, OnceLock};
use std::time::Duration;

use serde::{Deserialize, Serialize};
use web_time::Instant;

use memory::{READING_LASTS, resident_bytes};
pub use stats::{Iteration, Stats};

/// How long a search gets to stop by itself, with all that it knows, before it is stopped by force.
const GRACE: Duration = Duration::from_millis(100);

/// How far the process may pass its memory limit: the program itself takes about this much.
const PROGRAM_BYTES: usize = 12 << 20;

/// How much farther it may grow before its work is stopped by force.
const GRACE_BYTES: usize = 6 << 20;

/// So much is taken to be free, since asking the system takes longer than a small search does.
const ALWAYS_THERE: usize = 16 << 20;

const MEGABYTE: usize = 1 << 20;

/// The most threads that a run can have.
pub const MAX_THREADS: usize = 1024;

/// Under a `ulimit`, there is one thread for so many bytes, so that the stacks leave room for the search.
const ROOM_PER_THREAD: usize = 32 << 20;

/// What the process could map when first asked, if a `ulimit` bounds that.
static FIRST_ROOM: LazyLock<Option<usize>> = LazyLock::new(process_limits::room);

/// Three quarters of the memory that is free, and no more than half of what a `ulimit` leaves.
pub fn default_memory_limit() -> usize {
    memory::default_memory_limit().min(FIRST_ROOM.map_or(usize::MAX, |room| room / 2))
}

/// How many threads there is room for.
pub fn most_threads() -> usize {
    FIRST_ROOM.map_or(MAX_THREADS, |room| (room / ROOM_PER_THREAD).clamp(1, MAX_THREADS))
}

/// Whether a `ulimit` bounds the memory that the process can map.
#[cfg(feature = "cli")]
pub fn is_under_ulimit() -> bool {
    FIRST_ROOM.is_some()
}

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
    /// The most bytes for states and tables. The default is three quarters of what the machine or
    /// container has free.
    pub memory: Option<usize>,
    /// The most bytes for the whole process, as the system measures them. Unlike `memory`, it covers the
    /// analyses, and whatever else the program holds.
    pub process_memory: Option<usize>,
    /// When `time` began to run, if that was before the search.
    pub(crate) since: Option<Instant>,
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
    /// Is called when the counters change.
    listener: Option<fn()>,
}

impl Control {
    /// For where no other thread can look at the counters.
    #[cfg(feature = "site")]
    pub(crate) fn heard_by(listener: fn()) -> Self {
        Self(Arc::new(Signals { listener: Some(listener), ..Signals::default() }))
    }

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
            ..Stats::default()
        }
    }

    pub(crate) fn publish(&self, stats: &Stats) {
        self.0.generated.store(stats.generated, Relaxed);
        self.0.visited.store(stats.visited, Relaxed);
        self.0.expanded.store(stats.expanded, Relaxed);
        self.0.max_depth.store(stats.max_depth, Relaxed);
        self.0.listener.inspect(|hear| hear());
    }
}

/// One run's limits, shared by all its threads, analyses and tables.
#[derive(Clone, Debug)]
pub struct Budget {
    pub limits: Limits,
    pub control: Control,
    started: Instant,
    deadline: Option<Instant>,
    account: Arc<Account>,
}

#[derive(Debug, Default)]
struct Account {
    leased: AtomicUsize,
    /// What the process held when this run first looked.
    first_resident: OnceLock<usize>,
    /// When work was first seen to go on past the deadline or an interrupt.
    overdue_since: OnceLock<Instant>,
    /// It lasts, so that the memory which one thread frees does not let the others go on.
    overrun: OnceLock<Limit>,
}

/// Bytes counted against a budget until it is dropped.
#[derive(Debug)]
pub struct Lease {
    budget: Budget,
    bytes: usize,
}

impl Budget {
    pub fn new(limits: &Limits, control: &Control) -> Self {
        let started = Instant::now();
        Self {
            limits: limits.clone(),
            control: control.clone(),
            started,
            deadline: limits.time.and_then(|time| limits.since.unwrap_or(started).checked_add(time)),
            account: Arc::default(),
        }
    }

    /// A new budget with half of the time that is left, for work that as much again must follow.
    #[cfg(feature = "fronts")]
    pub fn halved(&self) -> Self {
        let time = self.time_left().map(|time| time / 2);
        Self::new(&Limits { time, since: None, ..self.limits.clone() }, &self.control)
    }

    pub fn time_left(&self) -> Option<Duration> {
        self.deadline.map(|deadline| deadline.saturating_duration_since(Instant::now()))
    }

    /// The counters of a run that has not come to its search.
    pub fn idle_stats(&self) -> Stats {
        Stats { seconds: self.elapsed().as_secs_f64(), ..Stats::default() }
    }

    pub fn elapsed(&self) -> Duration {
        self.started.elapsed()
    }

    /// Fails once a limit on time or memory is met, or the run is interrupted. Call it every millisecond
    /// or so.
    pub fn check(&self) -> Result<(), Limit> {
        if let Some(&limit) = self.account.overrun.get() {
            return Err(limit);
        }
        self.check_time()?;
        if self.excess_bytes(0) > 0 { Err(Limit::Memory) } else { Ok(()) }
    }

    /// As [`check`](Self::check), for work that takes no more memory.
    pub fn check_time(&self) -> Result<(), Limit> {
        if self.control.is_stopped() {
            Err(Limit::Interrupted)
        } else if self.time_left() == Some(Duration::ZERO) {
            Err(Limit::Time)
        } else {
            Ok(())
        }
    }

    /// The limit that has been passed by so much that the work must be stopped by force.
    pub fn overrun(&self) -> Option<Limit> {
        let Account { overdue_since, overrun, .. } = &*self.account;
        let late =
            self.check_time().err().filter(|_| overdue_since.get_or_init(Instant::now).elapsed() >= GRACE);
        match late.or_else(|| (self.excess_bytes(0) > GRACE_BYTES).then_some(Limit::Memory)) {
            Some(limit) => Some(*overrun.get_or_init(|| limit)),
            None => overrun.get().copied(),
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

    /// By how much the process would pass this run's limit or the system's, if it took `more` bytes.
    fn excess_bytes(&self, more: usize) -> usize {
        self.excess_resident_bytes(more).max(process_limits::shortfall(more))
    }

    fn excess_resident_bytes(&self, more: usize) -> usize {
        let Limits { memory, process_memory, .. } = self.limits;
        let is_unlimited = process_memory.is_none() && memory.is_some();
        if is_unlimited || (more == 0 && self.elapsed() < READING_LASTS) {
            return 0;
        }
        let resident = resident_bytes();
        let first = *self.account.first_resident.get_or_init(|| resident);
        let wanted = resident.saturating_add(more);
        let most = match process_memory {
            // The allocator may have kept what an earlier run freed, and this run may use that again.
            Some(limit) => limit.saturating_add(PROGRAM_BYTES).max(first + MEGABYTE),
            None if wanted <= first + ALWAYS_THERE => wanted,
            None => default_memory_limit().saturating_add(first + PROGRAM_BYTES),
        };
        wanted.saturating_sub(most)
    }

    fn allows(&self, bytes: usize) -> bool {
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
        let growth = bytes.saturating_sub(self.bytes);
        if growth >= MEGABYTE && self.budget.excess_bytes(growth) > 0 {
            return Err(Limit::Memory);
        }
        let fits = |used: usize| {
            let used = (used - self.bytes).checked_add(bytes)?;
            (bytes <= self.bytes || self.budget.allows(used)).then_some(used)
        };
        self.budget.account.leased.fetch_update(Relaxed, Relaxed, fits).map_err(|_| Limit::Memory)?;
        self.bytes = bytes;
        Ok(())
    }
}

impl Drop for Lease {
    fn drop(&mut self) {
        self.budget.account.leased.fetch_sub(self.bytes, Relaxed);
    }
}
