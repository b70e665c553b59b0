//! The interface between marking and the search that an answer is held against.
//!
//! `fixed_order` implements it where ties are fixed, and `any_ties` where the answer may break them.

use super::solutions::Solutions;
use crate::engine::search::Halt;
use crate::language::model::{Decimal, State};

/// A state in the frontier, with the name and the value of the number that ranks it, such as `f` and 7.
#[derive(Clone)]
pub struct Choice {
    pub state: State,
    pub rank: Option<(&'static str, Decimal)>,
}

/// A search that follows an answer, step by step.
pub trait StepChecker {
    /// Up to `most` of the states that may be taken now. There are none once the search has ended.
    fn choices(&self, most: usize) -> Vec<Choice>;

    fn allows(&self, state: &State) -> bool;

    /// Why this state is not allowed, if there is more to say.
    fn objection(&self, state: &State) -> Option<String>;

    /// Takes a state that is allowed, and expands it.
    fn take(&mut self, state: &State) -> Result<(), Halt>;

    /// A goal that ended the search as it was generated. An answer may name it, or not.
    fn generated_goal(&self) -> Option<&State>;

    /// The solutions that the search may report. Ask only once it has ended.
    fn solutions(&self) -> &Solutions;
}
