//! The conventions of a course: a textbook's, and those that flags set over them.
//!
//! A book does not have one rule for all its searches. Russell and Norvig test for the goal on generation in
//! breadth-first search alone, for example. So conventions become options only once the strategy is known.

use serde::{Deserialize, Serialize};
use strum::{IntoStaticStr, VariantArray};

use super::Scheme;
use crate::engine::search::{GoalTest, Repeats, Ties};
use crate::engine::solver::{Options, Strategy};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, IntoStaticStr, VariantArray)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Textbook {
    /// Russell and Norvig, Artificial Intelligence: A Modern Approach, 3rd edition.
    Aima3,
    /// Its 4th edition.
    Aima4,
    /// The search project of Berkeley's course CS188.
    Cs188,
}

impl Textbook {
    /// The order of the priority queue in its code.
    fn ties(self) -> Ties {
        match self {
            Self::Aima3 | Self::Cs188 => Ties::Fifo,
            Self::Aima4 => Ties::Cheapest,
        }
    }

    /// Whether its students must keep to that order. The books themselves leave ties open.
    pub(super) fn required_ties(self) -> Option<Ties> {
        (self == Self::Cs188).then(|| self.ties())
    }

    fn goal_test(self, strategy: Strategy) -> GoalTest {
        match (self, strategy) {
            (Self::Aima3 | Self::Aima4, Strategy::Bfs) => GoalTest::Generate,
            _ => GoalTest::Expand,
        }
    }

    fn repeats(self, strategy: Strategy) -> Repeats {
        use Strategy::*;
        match (self, strategy) {
            (Self::Aima3, Dfs) => Repeats::First,
            (Self::Aima3, Iddfs) | (Self::Aima3 | Self::Aima4, Rbfs) => Repeats::Tree,
            (Self::Aima4, Dfs) => Repeats::Path,
            (Self::Aima4, Ucs | Greedy | AStar) => Repeats::Stale,
            (_, Bfs | Dfs | Ucs | Greedy | AStar) => Repeats::Closed,
            _ => Repeats::default(),
        }
    }
}

/// What was asked for. Anything else is the textbook's, or else the engine's default.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Conventions {
    pub textbook: Option<Textbook>,
    pub ties: Option<Ties>,
    pub goal_test: Option<GoalTest>,
    pub repeats: Option<Repeats>,
}

impl Conventions {
    /// These, and the others wherever these are silent.
    pub fn or(self, others: Self) -> Self {
        Self {
            textbook: self.textbook.or(others.textbook),
            ties: self.ties.or(others.ties),
            goal_test: self.goal_test.or(others.goal_test),
            repeats: self.repeats.or(others.repeats),
        }
    }

    pub fn repeats_for(self, strategy: Strategy) -> Repeats {
        self.repeats.or(self.textbook.map(|book| book.repeats(strategy))).unwrap_or_default()
    }

    /// The `shared` options, with a strategy and its conventions.
    pub fn options(self, strategy: Strategy, shared: Options) -> Options {
        let book = self.textbook.filter(|_| strategy.is_textbook());
        Options {
            strategy,
            ties: self.ties.or(book.map(Textbook::ties)).unwrap_or_default(),
            goal_test: self.goal_test.or(book.map(|book| book.goal_test(strategy))).unwrap_or_default(),
            repeats: self.repeats_for(strategy),
            ..shared
        }
    }

    pub fn goal_is_optional(self) -> bool {
        self.textbook == Some(Textbook::Cs188)
    }

    /// How an answer for a strategy is marked.
    pub fn scheme(self, strategy: Strategy) -> Scheme {
        use Strategy::*;
        // A stack may be filled from either end, and CS188's own tests accept both.
        let has_stack = matches!(strategy, Dfs | Backtrack | Iddfs | IdaStar);
        let is_required = self.textbook.and_then(Textbook::required_ties).is_some() && !has_stack;
        Scheme {
            fixes_ties: self.ties.is_some() || is_required,
            goal_is_optional: self.goal_is_optional(),
            gives_shares: false,
        }
    }
}
