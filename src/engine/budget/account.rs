//! One run's account of its time and memory.
//!
//! Memory is limited in two ways. Large structures take a [`Lease`] before they allocate, and the sum of the
//! leases is exact and the same on every run. Whatever else the process holds is covered by asking the system
//! for its resident size.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use web_time::Instant;

use super::control::Control;
use super::defaults::default_memory_limit;
use super::limits::{Limit, Limits};
use super::memory::{READING_LIFETIME, resident_bytes};
use super::process_limits;
use super::stats::Stats;

/// How long a search gets to stop by itself, with all that it knows, before it is stopped by force.
const GRACE: Duration = Duration::from_millis(100);

/// How far the process may pass its memory limit: the program itself takes about this much.
const PROGRAM_BYTES: usize = 12 << 20;

/// How much farther it may grow before its work is stopped by force.
const GRACE_BYTES: usize = 6 << 20;

/// This much memory is assumed to be free, since asking the system takes longer than a small search does.
const ASSUMED_FREE: usize = 16 << 20;

const MEGABYTE: usize = 1 << 20;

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
    /// The limit that was overrun. It is never cleared, so that the memory which one thread frees as it stops
    /// does not let the others go on.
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

    /// A new budget with half of the time that is left, for the first of two similar pieces of work.
    #[cfg(feature = "fronts")]
    pub fn halved(&self) -> Self {
        let time = self.time_left().map(|time| time / 2);
        Self::new(&Limits { time, since: None, ..self.limits.clone() }, &self.control)
    }

    pub fn time_left(&self) -> Option<Duration> {
        self.deadline.map(|deadline| deadline.saturating_duration_since(Instant::now()))
    }

    /// The counters of a run whose search has not begun.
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
        if let Err(limit) = self.check_time() {
            let overdue_since = overdue_since.get_or_init(Instant::now);
            if overdue_since.elapsed() >= GRACE {
                return Some(*overrun.get_or_init(|| limit));
            }
        }
        if self.excess_bytes(0) > GRACE_BYTES {
            return Some(*overrun.get_or_init(|| Limit::Memory));
        }
        overrun.get().copied()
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
        if is_unlimited || (more == 0 && self.elapsed() < READING_LIFETIME) {
            return 0;
        }
        let resident = resident_bytes();
        let first = *self.account.first_resident.get_or_init(|| resident);
        let wanted = resident.saturating_add(more);
        let allowed = match process_memory {
            // The allocator may have kept what an earlier run freed, and this run may use that again.
            Some(limit) => limit.saturating_add(PROGRAM_BYTES).max(first + MEGABYTE),
            None if wanted <= first + ASSUMED_FREE => wanted,
            None => default_memory_limit().saturating_add(first + PROGRAM_BYTES),
        };
        wanted.saturating_sub(allowed)
    }

    /// Whether the leases may add up to this many bytes.
    fn allows(&self, bytes: usize) -> bool {
        match self.limits.memory {
            Some(limit) => bytes <= limit,
            None => bytes <= ASSUMED_FREE || bytes <= default_memory_limit(),
        }
    }
}

impl Lease {
    /// Grows to at least `bytes`. It takes a little more than is asked, so that it can cheaply be called for
    /// every state.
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
            let is_allowed = bytes <= self.bytes || self.budget.allows(used);
            is_allowed.then_some(used)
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
