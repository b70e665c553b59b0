//! Files the numbers. One with a label such as `Cost:` is a claim about the solution, and so may one be that follows
//! the goal. Any other is a score, a count or a student's own number, and is not marked.

use super::draft::PendingClaim;
use super::label::{Carried, Keyword, Label};
use super::sheet::{Sheet, Target};
use crate::app::import::answer_sheet::answer::{Claim, Fact};
use crate::app::import::answer_sheet::vocabulary::Role;

impl Sheet<'_> {
    pub fn add_number(&mut self, label: &mut Label, number: f64, is_bracketed: bool) {
        let carried = if self.carried.number.is_some() {
            std::mem::take(&mut self.carried)
        } else {
            Carried::default()
        };
        let follows_claim = std::mem::take(&mut self.follows_claim);
        if let Some(keyword) = label.number.or(carried.number) {
            // In `Path (cost 9): S B G` the label goes on after the number.
            let rest = Label { list: label.list.filter(|_| is_bracketed), ..Label::default() };
            return self.add_labelled_number(&std::mem::replace(label, rest), &carried, keyword, number);
        }
        if label.has_role(Role::Personal) || self.target == Target::Personal {
            return;
        }
        // A number is stray if nothing says that it counts states, or belongs to another question.
        let is_stray = label.list.is_none_or(|(role, _)| matches!(role, Role::Path | Role::Solution))
            && label.strategies.is_empty()
            && self.line.strategies_ahead == 0;
        // Several numbers under one label may be a cost for each step.
        if is_stray
            && follows_claim
            && let Some(pending) = self.draft().claims.last_mut()
        {
            pending.claim.is_certain = false;
        }
        let (line, states) = (self.line.number, self.states);
        let no_such_state = format!("has `{number}`, which is no state of this puzzle");
        if let Some(list) = self.list().filter(|list| list.last_line == line) {
            // One number at the end of a list that reaches the goal is its cost.
            let is_cost = !list.has_scores && list.ends_at_goal(states) && label.unknown().is_none();
            let is_certain = list.role == Role::Path && label.is_empty() && !is_bracketed;
            list.has_scores = true;
            if is_cost {
                self.add_claim(
                    if is_certain { Fact::Cost(number) } else { Fact::Length(number) },
                    is_certain,
                );
            } else if states.has_numbers && !is_bracketed {
                self.give_up(&no_such_state);
            }
        } else if is_stray && self.line.states == 0 && self.has_reached_goal() {
            // It may be meant for the solution, so the answer is right only if it fits.
            self.add_claim(Fact::Length(number), false);
        } else if states.has_numbers {
            self.doubt_next_step(&no_such_state);
        }
    }

    fn add_labelled_number(&mut self, label: &Label, carried: &Carried, (role, word): Keyword, number: f64) {
        self.enter(&label.strategies);
        if role == Role::Count || word == "total" && label.has_role(Role::Order) {
            return;
        }
        let is_certain =
            label.unknown().is_none() && carried.unknown.is_none() && self.carried.mentioned.is_empty();
        let fact = if role == Role::Cost { Fact::Cost(number) } else { Fact::Length(number) };
        let may_measure_order = label.list.or(carried.list).is_none_or(|(role, _)| role == Role::Order);
        let line = self.line.number;
        let draft = self.draft();
        let claim = Claim { fact, line, is_certain };
        draft.claims.push(PendingClaim { claim, step: draft.step_on(line), may_measure_order });
        self.follows_claim = true;
    }

    /// Adds a claim that can only be about the solution.
    pub fn add_claim(&mut self, fact: Fact, is_certain: bool) {
        let claim = Claim { fact, line: self.line.number, is_certain };
        self.draft().claims.push(PendingClaim { claim, step: None, may_measure_order: false });
    }
}
