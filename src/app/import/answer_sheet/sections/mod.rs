//! Files each run of states, and each cost, under the label that stands before it.
//!
//! This file walks through the tokens of a line, and gathers the words between two values into a `label`. `lists` files
//! the states and `numbers` the numbers, into the `sheet`. That has a `draft` for each strategy, which becomes a
//! section once the whole sheet is read.

mod draft;
mod label;
mod lists;
mod numbers;
mod sheet;

use std::mem::take;

use itertools::Itertools;

pub use sheet::Sheet;

use super::answer::Fact;
use super::tokens::Token;
use super::vocabulary::Role;
use crate::engine::solver::Strategy;
use label::{Carried, Label};
use sheet::{BROKEN_STATE, CurrentLine, Target};

impl Sheet<'_> {
    pub fn read_line(&mut self, number: usize, mut tokens: Vec<Token>) {
        let strategies_ahead = tokens.iter().filter(|token| matches!(token, Token::Strategy(_))).count();
        self.line =
            CurrentLine { number, steps_before: self.steps(), strategies_ahead, ..CurrentLine::default() };
        self.take_list_letter(&mut tokens);
        move_trailing_strategy_to_front(&mut tokens);
        let mut label = Label::default();
        let mut tokens = tokens.into_iter();
        // How many brackets are open here, and how many were at the last state.
        let mut depth: usize = 0;
        let mut state_depth = None;
        // Within a remark in brackets, the target and the depth to go back to when it closes.
        let mut outside = None;
        let mut remark = Vec::new();
        while let Some(token) = remark.pop().or_else(|| tokens.next()) {
            match token {
                Token::Open if state_depth.is_some() && label.is_empty() && outside.is_none() => {
                    remark = self.remark(&mut tokens);
                    if !remark.is_empty() {
                        outside = Some((self.target, depth));
                        depth += 1;
                    }
                }
                Token::Open => depth += 1,
                Token::Close => {
                    depth = depth.saturating_sub(1);
                    state_depth = state_depth.filter(|&own| own <= depth);
                    if let Some((target, _)) = outside.take_if(|(_, own)| *own == depth) {
                        (self.target, label) = (target, Label::default());
                    }
                }
                Token::State(state, separator) => {
                    self.begin_list(&take(&mut label), &state);
                    self.add_state(state, separator);
                    state_depth = Some(depth);
                }
                Token::Number(number) => self.add_number(&mut label, number, depth > 0),
                Token::Strategy(strategy) => self.add_strategy(&mut label, strategy),
                Token::Label(role, word) => label.add_keyword(role, word),
                Token::Word(word) => label.add_unknown(word),
                Token::Colon => (label.has_colon, label.has_words_after_colon) = (true, false),
                Token::Ambiguous(text) => self.doubt_from(self.line.steps_before, &may_be_state(text)),
                Token::Fragment if !label.has_role(Role::Personal) => {
                    self.enter(&take(&mut label.strategies));
                    self.give_up(BROKEN_STATE);
                }
                Token::Fragment | Token::ListLetter(_) => {}
            }
        }
        self.end_label(label);
    }

    /// Takes a list's letter out of a line. In the middle of an order that did not begin with one, it may be a step.
    fn take_list_letter(&mut self, tokens: &mut Vec<Token>) {
        let position = tokens.iter().position(|token| matches!(token, Token::ListLetter(_)));
        let Some(Token::ListLetter(letter)) = position.map(|position| tokens.remove(position)) else {
            return;
        };
        self.line.is_lettered = true;
        let is_order_lettered = self.draft().order.as_ref().is_some_and(|order| order.is_lettered);
        if self.is_within_order() && !is_order_lettered && self.line.strategies_ahead == 0 {
            self.give_up(&may_be_state(letter));
        }
    }

    fn add_strategy(&mut self, label: &mut Label, strategy: Strategy) {
        self.line.strategies_ahead -= 1;
        if label.has_colon && !label.strategies.is_empty() {
            self.end_label(take(label));
        }
        if label.has_role(Role::Personal) || label.has_words_after_colon && label.strategies.is_empty() {
            *label = Label::default();
        }
        if !label.strategies.contains(&strategy) {
            label.strategies.push(strategy);
        }
    }

    /// Takes the tokens of a bracket that follows a state, and gives back those that must be read, last first.
    fn remark<'t>(&mut self, tokens: &mut impl Iterator<Item = Token<'t>>) -> Vec<Token<'t>> {
        let mut depth = 1;
        let inside = tokens.take_while_inclusive(|token| {
            depth += i64::from(matches!(token, Token::Open)) - i64::from(matches!(token, Token::Close));
            depth > 0
        });
        let mut inside = inside.collect_vec();
        let has_claim = inside
            .iter()
            .any(|token| matches!(token, Token::Label(Role::Path | Role::Cost | Role::Length, _)));
        match &inside[..] {
            [Token::State(..), ..] => {
                self.doubt_from(self.steps(), "has states in brackets, which may be steps or a remark");
            }
            [Token::Strategy(_), Token::Close] => self.give_up("names a strategy after its states"),
            [Token::Number(_), Token::Close] => {}
            _ if has_claim || depth > 0 => {}
            _ => {
                if inside.iter().any(|token| matches!(token, Token::State(..))) {
                    let line = self.line.number;
                    self.draft().section.working.push(line);
                }
                inside.clear();
            }
        }
        inside.reverse();
        inside
    }

    /// Deals with a label that no value follows in its line. It may be a heading for the next.
    fn end_label(&mut self, label: Label) {
        let states = self.states;
        let list_goes_on =
            self.target == Target::Other && self.list().is_some_and(|list| !list.ends_at_goal(states));
        if !list_goes_on {
            self.target = Target::Order;
        }
        if label.is_empty() || label.has_role(Role::Personal) {
            return;
        }
        let is_alone = self.line.states == 0;
        let is_heading = is_alone && (label.unknown().is_none() || label.ends_at_colon());
        let begins_section = label.strategies.len() == 1 && (is_heading || label.has_colon);
        if begins_section {
            self.enter(&label.strategies);
            self.draft().is_announced |= label.has_colon;
        }
        if let Some(word) = label.unknown().filter(|_| !is_heading) {
            self.pass_over(&label, word);
        }
        let mut carried = Carried { mentioned: take(&mut self.carried.mentioned), ..Carried::default() };
        if is_heading || label.ends_at_colon() {
            (carried.list, carried.number) = (label.list, label.number);
            carried.unknown = label.unknown().filter(|_| !begins_section).map(str::to_owned);
        }
        if is_alone && !begins_section && !label.strategies.is_empty() {
            carried.mentioned = label.strategies;
        }
        self.carried = carried;
    }

    /// Skips a sentence whose first unknown word is `word`, unless it may be a step or a claim.
    fn pass_over(&mut self, label: &Label, word: &str) {
        let is_letter =
            word.chars().count() == 1 && word.starts_with(char::is_uppercase) && self.line.states > 0;
        let may_be_step = label.is_lone_word()
            && self.has_begun()
            && (self.is_within_order() || self.guess(word).is_some());
        let is_claim =
            (label.has_role(Role::Path) || label.has_role(Role::Cost)) && label.has_words_after_colon;
        if self.has_begun() && label.denies_solution() {
            self.add_claim(Fact::NoSolution, false);
        }
        let reason = self.no_such_state(word);
        if is_letter || may_be_step || is_claim {
            self.give_up(&reason);
        }
        // The states before the words may be the subject of a sentence, unless they begin the list.
        let first = if self.line.steps_before > 0 { self.line.steps_before } else { self.steps() };
        self.doubt(first..=self.steps(), &reason);
    }
}

fn may_be_state(text: &str) -> String {
    format!("has a `{text}` that may be a state or not")
}

/// `S A B G (BFS)` is read as `BFS S A B G`.
fn move_trailing_strategy_to_front(tokens: &mut Vec<Token>) {
    let Ok(at) = tokens.iter().positions(|token| matches!(token, Token::Strategy(_))).exactly_one() else {
        return;
    };
    if let [Token::State(..), ..] = &tokens[..]
        && let [Token::State(..), Token::Open, _, Token::Close] | [_, Token::State(..), _] =
            &tokens[at.saturating_sub(2)..]
    {
        let strategy = tokens.remove(at);
        tokens.insert(0, strategy);
    }
}
