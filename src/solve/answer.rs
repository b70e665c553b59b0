//! What a search found.

use super::Strategy;
use crate::analysis::linear::ChaseTable;
use crate::model::MoveId;
use crate::proof::Proof;
use crate::search::{Iteration, Limit, Stats};

/// "No" and "don't know" are different answers.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Outcome {
    /// A goal was reached.
    Solved(Solution),
    /// No goal can be reached.
    Unsolvable(Proof),
    /// Nothing is proved.
    Stopped(Limit),
}

/// Moves from the start to a goal, replayed on the plain model.
#[derive(Clone, Debug)]
pub struct Solution {
    pub(crate) moves: Vec<MoveId>,
    pub(crate) cost: u64,
    pub(crate) optimal: bool,
}

/// An outcome, and how it was reached.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Answer {
    /// What was found.
    pub outcome: Outcome,
    /// The strategy that ran; for [`Strategy::Auto`], the one that it chose.
    pub strategy: Strategy,
    /// The work done.
    pub stats: Stats,
    /// For iterative strategies, the work under each bound.
    pub iterations: Vec<Iteration>,
    pub(crate) heuristic: Option<String>,
    /// Sentences for a person: why the answer is the cheapest or may not be, a lower bound so far.
    pub(crate) notes: Vec<String>,
    /// After an unsolvable outcome, the rules that are known never to fire.
    pub(crate) idle_rules: Vec<usize>,
    pub(crate) chase: Option<ChaseTable>,
}

impl Answer {
    pub(crate) fn stopped(limit: Limit, strategy: Strategy, stats: Stats) -> Self {
        Self { stats, ..Self::new(Outcome::Stopped(limit), strategy) }
    }

    pub(crate) fn new(outcome: Outcome, strategy: Strategy) -> Self {
        Self {
            outcome,
            strategy,
            stats: Stats::default(),
            iterations: Vec::new(),
            heuristic: None,
            notes: Vec::new(),
            idle_rules: Vec::new(),
            chase: None,
        }
    }
}

/// What the analyses found in the rules, and the method that `auto` takes.
#[derive(Clone, Debug, Default)]
pub struct Explanation {
    /// Set, with all else empty, if the analyses met a limit.
    pub stopped: Option<Limit>,
    pub findings: Vec<crate::analysis::Finding>,
    /// Set when an analysis refutes the start.
    pub proof: Option<Proof>,
    /// Such as "idastar with additive pattern databases".
    pub method: String,
    pub reason: String,
}

impl Explanation {
    pub fn stopped(limit: Limit) -> Self {
        Self { stopped: Some(limit), ..Self::default() }
    }
}
