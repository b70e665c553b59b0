//! The choices on which textbooks differ: how ties are broken, when a goal is tested, and what becomes of a
//! repeated state.
//!
//! They change the order and the counts of a search, so a teacher can set them to match a book.

/// Which of equal priorities a best-first search takes first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ties {
    /// The one farthest from the start.
    #[default]
    Deepest,
    /// The one that was queued first.
    Fifo,
    /// The one whose picture comes first. Successors come in that order too, whatever the strategy.
    Alphabetical,
}

/// When a state is tested for being a goal.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum GoalTest {
    /// When it is taken from the frontier.
    #[default]
    Expand,
    /// When it is generated. That saves work, but a cheaper way may still be waiting.
    Generate,
}

/// What becomes of a state that is met again.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Repeats {
    /// A better way to an expanded state puts it back in the frontier.
    #[default]
    Reopen,
    /// An expanded state is never taken again.
    Closed,
    /// No state is remembered, not even on the path.
    Tree,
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
}
