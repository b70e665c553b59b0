//! Hand traces as students type them: the states in the order taken, perhaps under the names of strategies, and
//! perhaps with a path and a cost.
//!
//! A sheet is read in three passes. [`tables`] turns each cell of a table into a line that begins with its column's
//! heading. [`tokens`] splits a line into states, strategies, labels, numbers and other words, and drops the markup.
//! [`sections`] files each run of states under the label that stands before it.
//!
//! The reader does not guess. States that it cannot file make their section unread. Where it passes over words, it
//! records a [`Doubt`], so that a slip at that very place is reported as unread and not as wrong.

mod draft;
mod sections;
mod states;
mod strategies;
mod tables;
mod tokens;
mod vocabulary;

use std::ops::RangeInclusive;

pub use strategies::strategy_in;

use crate::engine::solver::Strategy;
use crate::language::model::{Model, State};
use sections::Sheet;
use states::StateReader;
use tokens::Tokenizer;

/// The answer for one strategy.
#[derive(Default)]
pub struct Section {
    /// `None` if the sheet does not say.
    pub strategy: Option<Strategy>,
    /// In the order taken.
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
    /// Indices into the states.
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
}

pub struct Reader<'a> {
    states: StateReader<'a>,
}

impl<'a> Reader<'a> {
    pub fn new(model: &'a Model) -> Self {
        Self { states: StateReader::new(model) }
    }

    /// There is at least one.
    pub fn sections(&self, text: &str) -> Vec<Section> {
        let mut tokenizer = Tokenizer::new(&self.states);
        let mut sheet = Sheet::new(&self.states);
        for (number, line) in tables::lines(text, &self.states) {
            sheet.read_line(number, tokenizer.tokens(&line));
        }
        sheet.finish(tokenizer.has_unfinished_state())
    }
}
