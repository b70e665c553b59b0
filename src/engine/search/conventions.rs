//! The choices on which textbooks differ: how ties are broken, when a goal is tested, and what becomes of a
//! repeated state.
//!
//! They change the order and the counts of a search, so a teacher can set them to match a book.

use serde::{Deserialize, Serialize};
use strum::{IntoStaticStr, VariantArray};

use crate::language::model::Cost;

/// Which of equal priorities a best-first search takes first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, IntoStaticStr, VariantArray)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum Ties {
    /// The one farthest from the start.
    #[default]
    Deepest,
    /// The one that was queued first.
    Fifo,
    /// The one whose picture comes first. Successors come in that order too, whatever the strategy.
    Alphabetical,
    /// The one with the least cost so far, and of those the one that was queued first.
    Cheapest,
}

/// When a state is tested for being a goal.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, IntoStaticStr, VariantArray)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum GoalTest {
    /// When it is taken from the frontier.
    #[default]
    Expand,
    /// When it is generated. That saves work, but a cheaper way may still be waiting.
    Generate,
}

/// What becomes of a state that is met again.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, IntoStaticStr, VariantArray)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum Repeats {
    /// A better way to an expanded state puts it back in the frontier.
    #[default]
    Reopen,
    /// An expanded state is never taken again.
    Closed,
    /// No state is remembered, not even on the path.
    Tree,
    /// As [`Self::Reopen`], but the old entry stays in the frontier beside the cheaper one, and is taken in its turn.
    Stale,
    /// Only the first way to a state counts. One that waits or was expanded is never queued again.
    First,
    /// Only the states on the current path are remembered, which is enough to stay out of cycles.
    Path,
}

/// A key that sorts states in the alphabetical order of their pictures.
pub type Spelling = Box<[i64]>;

pub struct Conventions<'a, State> {
    pub ties: Ties,
    pub goal_test: GoalTest,
    pub repeats: Repeats,
    /// Set for [`Ties::Alphabetical`].
    pub spell: Option<&'a dyn Fn(&State) -> Spelling>,
}

impl<State> Conventions<'_, State> {
    pub const USUAL: Self =
        Self { ties: Ties::Deepest, goal_test: GoalTest::Expand, repeats: Repeats::Reopen, spell: None };

    pub fn spelling(&self, state: &State) -> Option<Spelling> {
        self.spell.map(|spell| spell(state))
    }

    /// What orders entries of equal priority, where neither their depth nor their age does. Of two entries for one
    /// state, the stale one comes last.
    #[inline]
    pub fn tie_key(&self, state: &State, g: Cost) -> Option<Spelling> {
        let spelling = self.spelling(state);
        if self.ties == Ties::Cheapest || (spelling.is_some() && self.repeats == Repeats::Stale) {
            let cost = i64::try_from(g).unwrap_or(i64::MAX);
            return Some(spelling.into_iter().flatten().chain([cost]).collect());
        }
        spelling
    }
}
