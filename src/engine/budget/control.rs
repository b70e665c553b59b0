//! The handle through which another thread watches a run's progress and interrupts it.
//!
//! It is a few shared atomics. The search publishes its counters now and then, and sees a request to stop
//! when it next checks its budget.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize, Ordering::Relaxed};

use super::stats::Stats;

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
    /// A control that calls `listener` whenever counters are published. It serves where there is no other
    /// thread to poll them.
    #[cfg(feature = "site")]
    pub(crate) fn with_listener(listener: fn()) -> Self {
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
        if let Some(listener) = self.0.listener {
            listener();
        }
    }
}
