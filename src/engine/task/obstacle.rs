//! Why an analysis or a method does not apply, with the rule that is to blame if there is one.

use crate::language::model::{Model, Move};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Obstacle {
    /// As a move's label numbers it.
    rule: Option<usize>,
    /// A whole clause, or what the rule does.
    reason: &'static str,
}

impl Obstacle {
    /// `reason` goes on from the rule's name, as "changes a counter" does.
    pub fn of_rule(the_move: &Move, reason: &'static str) -> Self {
        Self { rule: Some(the_move.label.rule), reason }
    }

    pub fn describe(&self, model: &Model) -> String {
        match self.rule {
            Some(rule) if rule >= model.rules.len() => {
                format!("a follow-up of `{}` {}", model.rule_name(rule), self.reason)
            }
            Some(rule) => format!("rule `{}` {}", model.rule_name(rule), self.reason),
            None => self.reason.to_owned(),
        }
    }
}

impl From<&'static str> for Obstacle {
    fn from(reason: &'static str) -> Self {
        Self { rule: None, reason }
    }
}
