//! The counters that every strategy reports.

use serde::{Deserialize, Serialize};

/// How much work a search did.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Stats {
    /// The start, and every successor produced, duplicates too.
    pub generated: u64,
    /// Distinct states stored: by `dfs` when it takes them, and by the others when they join the frontier. A strategy
    /// that forgets a state counts it anew when it is met again.
    pub visited: u64,
    /// States whose moves were listed. The goal is not one of them.
    pub expanded: u64,
    /// The most moves from the start to a generated state.
    pub max_depth: usize,
    /// The time taken, analyses and tables included.
    pub seconds: f64,
    /// The most states that waited at once, if the method that answered keeps one frontier.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub max_frontier: Option<u64>,
    /// The effective branching factor, if a search found a solution: that of an even tree which is as deep as the
    /// solution, and has as many states as were generated.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub branching: Option<f64>,
}

impl Stats {
    #[inline]
    pub(crate) fn note_frontier(&mut self, size: usize) {
        self.max_frontier = self.max_frontier.max(Some(size as u64));
    }

    /// Sets the effective branching factor `b`, by solving `generated = 1 + b + ... + b^length` by bisection.
    /// It is rounded to three decimals.
    pub(crate) fn note_solution(&mut self, length: usize) {
        let (generated, length) = (self.generated as f64, length as f64);
        if length == 0.0 || generated <= length {
            self.branching = None;
            return;
        }
        let (mut low, mut high) = (1.0_f64, generated);
        while high - low > 1e-6 * low {
            let b = low.midpoint(high);
            let tree_size = (b.powf(length + 1.0) - 1.0) / (b - 1.0);
            if tree_size > generated {
                high = b;
            } else {
                low = b;
            }
        }
        self.branching = Some((low * 1e3).round() / 1e3);
    }
}

/// The work done under one bound of an iterative strategy.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Iteration {
    /// A depth for `iddfs`, and for `idastar` a cost in the units of [`Solution::cost`](crate::Solution::cost).
    pub bound: u64,
    /// As in [`Stats`], for this iteration alone.
    pub generated: u64,
    /// As in [`Stats`], for this iteration alone.
    pub visited: u64,
    /// As in [`Stats`], for this iteration alone.
    pub expanded: u64,
}
