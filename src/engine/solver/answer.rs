//! What a search found: a solution, a proof that there is none, or the limit that stopped it.
//!
//! A solver builds an [`Answer`] from the task's moves. The portfolio then replays it on the plain model, and fills in its cost
//! and its counters.

use super::Strategy;
use super::label::Label;
use crate::engine::budget::{Iteration, Limit, Stats};
use crate::engine::facts::Facts;
use crate::engine::proof::Proof;
use crate::engine::search::{Ending, Guarantee, Weight};
use crate::language::model::MoveId;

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
#[cfg_attr(not(feature = "fronts"), expect(dead_code, reason = "only the fronts read some fields"))]
pub struct Answer {
    /// What was found.
    pub outcome: Outcome,
    /// The strategy that ran; for [`Strategy::Auto`], the one that it chose.
    pub strategy: Strategy,
    /// The work done.
    pub stats: Stats,
    /// For iterative strategies, the work under each bound.
    pub iterations: Vec<Iteration>,
    /// No solution costs less. It is in the units of [`Solution::cost`].
    pub lower_bound: u64,
    /// If [`Strategy::Auto`] was stopped, the cheapest solution that it had found.
    pub best: Option<Solution>,
    pub(crate) heuristic: Option<String>,
    /// Sentences for a person: why the answer is the cheapest or may not be, a lower bound so far.
    pub(crate) notes: Vec<String>,
    /// After an unsolvable outcome, the rules that are known never to fire.
    pub(crate) idle_rules: Vec<usize>,
    pub(crate) chase: Option<ChaseTable>,
}

/// Light chasing's table: what is left in the bottom row, and what to press in the top row.
#[derive(Clone, Debug, serde::Serialize)]
pub struct ChaseTable {
    /// `(bottom, top)`, each as it is printed.
    pub rows: Vec<(String, String)>,
    /// The rows are only a basis, whose sums give the rest.
    pub is_basis: bool,
}

impl Solution {
    /// From the task's moves. Replaying it gives its cost.
    pub(crate) fn new(facts: &Facts, moves: Vec<MoveId>, optimal: bool) -> Self {
        Self { moves: moves.into_iter().map(|id| facts.origin(id)).collect(), cost: 0, optimal }
    }
}

impl Answer {
    pub(crate) fn new(outcome: Outcome) -> Self {
        Self {
            outcome,
            strategy: Strategy::Auto,
            stats: Stats::default(),
            iterations: Vec::new(),
            lower_bound: 0,
            best: None,
            heuristic: None,
            notes: Vec::new(),
            idle_rules: Vec::new(),
            chase: None,
        }
    }

    pub(crate) fn stopped(limit: Limit, strategy: Strategy, stats: Stats) -> Self {
        Self { strategy, stats, ..Self::new(Outcome::Stopped(limit)) }
    }

    /// What the end of a search in the task's moves comes to, if its guarantee can be trusted.
    pub(crate) fn of(facts: &Facts, ending: Ending) -> Self {
        Self::with_caveat(facts, ending, None)
    }

    /// The same, where a [`caveat`](Self::caveat) may stand in the place of a promise of the least cost.
    pub(crate) fn with_caveat(facts: &Facts, mut ending: Ending, caveat: Option<String>) -> Self {
        if let Ending::Found(moves, _) = &mut ending {
            moves.iter_mut().for_each(|id| *id = facts.origin(*id));
        }
        Self::of_compiled(ending, || facts.uniform_cost().is_some(), caveat)
    }

    /// The same for a search in the compiled moves.
    pub(crate) fn of_compiled(
        ending: Ending,
        has_one_cost: impl FnOnce() -> bool,
        caveat: Option<String>,
    ) -> Self {
        let Ending::Found(moves, guarantee) = ending else {
            return Self::new(Outcome::Unsolvable(Proof::exhausted()));
        };
        let note = match guarantee {
            Guarantee::FewestMoves if !has_one_cost() => {
                Some("It has the fewest moves, but moves differ in cost.".to_owned())
            }
            Guarantee::LeastCost => caveat,
            _ => None,
        };
        let optimal = guarantee != Guarantee::None && note.is_none();
        Self {
            notes: Vec::from_iter(note),
            ..Self::new(Outcome::Solved(Solution { moves, cost: 0, optimal }))
        }
    }

    /// Why a search with this weight, and perhaps with a heuristic that may overestimate, cannot promise the least cost.
    pub(crate) fn caveat(weight: Weight, inadmissible: Option<&str>) -> Option<String> {
        match inadmissible {
            Some(name) if weight == Weight::ONE => Some(format!(
                "It is the cheapest if `{name}` never overestimates, which `explore --heuristic {name}` checks."
            )),
            Some(name) => {
                Some(format!("It costs at most {weight} times the least, if `{name}` never overestimates."))
            }
            None if weight == Weight::ONE => None,
            None => Some(format!("It costs at most {weight} times the least.")),
        }
    }

    pub(crate) fn labelled(self, label: Label) -> Self {
        Self { strategy: label.strategy, heuristic: label.heuristic, ..self }
    }

    /// The solution, or else the best that a stopped search had found.
    pub fn solution(&self) -> Option<&Solution> {
        if let Outcome::Solved(solution) = &self.outcome { Some(solution) } else { self.best.as_ref() }
    }

    /// Whether the least cost is still unknown.
    pub(crate) fn is_open(&self) -> bool {
        match &self.outcome {
            Outcome::Solved(solution) => !solution.optimal,
            Outcome::Unsolvable(_) => false,
            Outcome::Stopped(_) => true,
        }
    }
}
