//! The limits that a caller can set on a run, and the reason that a run gives when it meets one.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use web_time::Instant;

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
