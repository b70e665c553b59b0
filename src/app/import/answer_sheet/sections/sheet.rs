//! A sheet as far as it has been read: a draft for each strategy, and the place where the next value goes.

use std::ops::RangeInclusive;

use super::draft::{Draft, List};
use super::label::Carried;
use crate::app::import::answer_sheet::answer::{Doubt, Section};
use crate::app::import::answer_sheet::states::StateReader;
use crate::engine::solver::Strategy;
use crate::language::error::printable;
use crate::language::model::State;

/// Looking for a misspelled name reads every symbol, so it is done for only so many words of a sheet.
const MAX_GUESSES: usize = 3;

pub const BROKEN_STATE: &str = "has a state that is not whole";

/// Where the next state goes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Target {
    Order,
    /// The last of the draft's other lists.
    Other,
    Working,
    Given,
    Personal,
}

pub struct Sheet<'a> {
    pub states: &'a StateReader<'a>,
    /// The first is for what stands under no strategy.
    drafts: Vec<Draft>,
    current: usize,
    pub target: Target,
    pub carried: Carried,
    pub line: CurrentLine,
    /// Whether the last value was a labelled cost or length.
    pub follows_claim: bool,
    guesses: usize,
}

#[derive(Default)]
pub struct CurrentLine {
    pub number: usize,
    /// How many states had been taken before it.
    pub steps_before: usize,
    /// How many states it has named so far.
    pub states: usize,
    /// Whether it has a letter as a list marker.
    pub is_lettered: bool,
    /// How many names of strategies are still to come. A number before one only numbers the question.
    pub strategies_ahead: usize,
}

impl<'a> Sheet<'a> {
    pub fn new(states: &'a StateReader<'a>) -> Self {
        Self {
            states,
            drafts: vec![Draft::default()],
            current: 0,
            target: Target::Order,
            carried: Carried::default(),
            line: CurrentLine::default(),
            follows_claim: false,
            guesses: 0,
        }
    }

    pub fn finish(mut self, has_unfinished_state: bool) -> Vec<Section> {
        if has_unfinished_state {
            self.give_up(BROKEN_STATE);
        }
        self.drafts.retain(|draft| !draft.is_empty() || draft.is_announced);
        if self.drafts.is_empty() {
            return vec![Section::default()];
        }
        self.drafts.into_iter().map(Draft::finish).collect()
    }

    /// Goes to the section of the strategy that a label names.
    pub fn enter(&mut self, strategies: &[Strategy]) {
        for &strategy in strategies {
            let known = self.drafts.iter().position(|draft| draft.section.strategy == Some(strategy));
            self.current = known.unwrap_or(self.drafts.len());
            if known.is_none() {
                let section = Section { strategy: Some(strategy), ..Section::default() };
                self.drafts.push(Draft { section, ..Draft::default() });
            }
            (self.target, self.carried, self.follows_claim) = (Target::Order, Carried::default(), false);
            self.line.steps_before = self.steps();
            if strategies.len() > 1 {
                self.give_up("stands under the names of several strategies");
            }
        }
    }

    pub fn draft(&mut self) -> &mut Draft {
        &mut self.drafts[self.current]
    }

    /// The list that the next state would join.
    pub fn list(&mut self) -> Option<&mut List> {
        match self.target {
            Target::Order => self.draft().order.as_mut(),
            Target::Other => self.draft().others.last_mut(),
            _ => None,
        }
    }

    /// How many states have been taken in this section.
    pub fn steps(&self) -> usize {
        self.drafts[self.current].steps()
    }

    /// Whether a strategy has been named or a state taken. What stands before that is a title.
    pub fn has_begun(&self) -> bool {
        self.current > 0 || self.steps() > 0
    }

    /// Whether the order has begun, and has not yet reached a goal.
    pub fn is_within_order(&self) -> bool {
        self.steps() > 0 && !self.has_reached_goal()
    }

    pub fn has_reached_goal(&self) -> bool {
        self.last_step().is_some_and(|last| self.states.is_goal(last))
    }

    fn last_step(&self) -> Option<&State> {
        self.drafts[self.current].order.as_ref()?.states.last()
    }

    /// The state that a word may be a misspelling of.
    pub fn guess(&self, word: &str) -> Option<&str> {
        if self.guesses < MAX_GUESSES { self.states.nearest(word) } else { None }
    }

    /// The reason to give for a word where a state could stand.
    pub fn no_such_state(&mut self, word: &str) -> String {
        let guess = self.guess(word).map(|meant| format!(" (is it `{meant}`?)")).unwrap_or_default();
        self.guesses += 1;
        format!("has `{word:.40}`, which is no state of this puzzle{guess}")
    }

    pub fn on_line(&self, reason: &str) -> String {
        printable(&format!("line {} {reason}", self.line.number))
    }

    /// Makes this section unread.
    pub fn give_up(&mut self, reason: &str) {
        let reason = self.on_line(reason);
        self.draft().give_up(reason);
    }

    /// Makes this section unread if its first slip is at one of these steps.
    pub fn doubt(&mut self, steps: RangeInclusive<usize>, reason: &str) {
        let reason = self.on_line(reason);
        self.draft().section.doubts.push(Doubt { steps, reason });
    }

    pub fn doubt_next_step(&mut self, reason: &str) {
        self.doubt(self.steps()..=self.steps(), reason);
    }

    pub fn doubt_from(&mut self, step: usize, reason: &str) {
        self.doubt(step..=usize::MAX, reason);
    }
}
