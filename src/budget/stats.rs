//! The counters that every strategy reports.

use serde::{Deserialize, Serialize};

/// How much work a search did.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Stats {
    /// The start, and every successor produced, duplicates too.
    pub generated: u64,
    /// Distinct states stored. A strategy that forgets a state counts it anew when it is met again.
    pub visited: u64,
    /// States whose moves were listed. The goal is not one of them.
    pub expanded: u64,
    /// The most moves from the start to a generated state.
    pub max_depth: usize,
    /// The time taken, analyses and tables included.
    pub seconds: f64,
}

/// The work done under one bound of an iterative strategy.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Iteration {
    /// A depth for `iddfs`, and a cost for `idastar`.
    pub bound: u64,
    /// As in [`Stats`], for this iteration alone.
    pub generated: u64,
    /// As in [`Stats`], for this iteration alone.
    pub visited: u64,
    /// As in [`Stats`], for this iteration alone.
    pub expanded: u64,
}
