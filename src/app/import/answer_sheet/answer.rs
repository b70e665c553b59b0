//! What the reader makes of a sheet: a section for each strategy, with its steps, its claims and any doubts.

use std::ops::RangeInclusive;

use crate::engine::solver::Strategy;
use crate::language::model::State;

/// The answer for one strategy.
#[derive(Default)]
pub struct Section {
    /// `None` if the sheet does not say.
    pub strategy: Option<Strategy>,
    /// The states in the order taken.
    pub states: Vec<State>,
    pub claims: Vec<Claim>,
    /// Why the section cannot be marked.
    pub unread: Option<String>,
    pub doubts: Vec<Doubt>,
    /// The lines that name states as working, such as a frontier, which is not marked.
    pub working: Vec<usize>,
}

/// A reason to think that some steps may have been misread.
pub struct Doubt {
    /// The steps in doubt, as indices into the states.
    pub steps: RangeInclusive<usize>,
    pub reason: String,
}

/// What an answer says of the solution that the search finds.
pub struct Claim {
    pub fact: Fact,
    pub line: usize,
    /// False if it stands among words that may give it another meaning, as in `the optimal cost is 13`.
    pub is_certain: bool,
}

pub enum Fact {
    Path(Vec<State>),
    Cost(f64),
    /// Courses count a path's length in moves, in states or in cost.
    Length(f64),
    /// The search finds no solution.
    NoSolution,
}
