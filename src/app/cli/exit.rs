//! Exit codes.

use crate::app::design::{Review, Verdict};
use crate::engine::budget::Limit;
use crate::engine::solver::Outcome;

/// How a command ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Exit {
    Done = 0,
    /// Proved unsolvable, or a check failed.
    Refuted = 1,
    BadInput = 2,
    /// Nothing is proved.
    Stopped = 3,
    Interrupted = 130,
}

impl Exit {
    /// The order in which the levels of a pack decide its exit code.
    pub const SEARCH_SEVERITY: [Self; 3] = [Self::BadInput, Self::Stopped, Self::Refuted];
    /// A check that fails settles the matter, whatever else is undecided.
    pub const CHECK_SEVERITY: [Self; 3] = [Self::BadInput, Self::Refuted, Self::Stopped];

    /// The first of `ranking` that is among `exits`.
    pub fn most_severe(ranking: [Self; 3], exits: impl IntoIterator<Item = Self>) -> Self {
        let rank =
            exits.into_iter().filter_map(|exit| ranking.iter().position(|&ranked| ranked == exit)).min();
        rank.map_or(Self::Done, |rank| ranking[rank])
    }
}

impl From<Limit> for Exit {
    fn from(limit: Limit) -> Self {
        if limit == Limit::Interrupted { Self::Interrupted } else { Self::Stopped }
    }
}

impl From<&Outcome> for Exit {
    fn from(outcome: &Outcome) -> Self {
        match outcome {
            Outcome::Solved(_) => Self::Done,
            Outcome::Unsolvable(_) => Self::Refuted,
            Outcome::Stopped(limit) => (*limit).into(),
        }
    }
}

impl From<&Review> for Exit {
    fn from(review: &Review) -> Self {
        match review.verdict {
            Verdict::Unsolvable => Self::Refuted,
            _ => review.limit().map_or(Self::Done, Self::from),
        }
    }
}
