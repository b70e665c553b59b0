//! Rules, follow-ups and patterns, from their statements to ground moves.

use super::compiler::Compiler;
use super::ground::{Purpose, Stages, expand};
use super::template::{Template, WrittenSteps};
use crate::language::error::Problem;
use crate::language::model::{Condition, FollowUps, Move, Test};
use crate::language::syntax::tree::Rule;

/// What a pattern asks at one place.
pub type Match = (Vec<Test>, Condition);

pub struct Grounded {
    pub moves: Vec<Move>,
    pub follow_ups: FollowUps,
    /// The text of the statements that have a problem, as far as it can name symbols.
    pub failed: String,
}

impl Compiler<'_> {
    pub fn rules(&mut self) -> Grounded {
        let file = self.file;
        self.check_unique("rule", file.rules.iter().map(|rule| &rule.name));
        let unread = file.unread.iter().filter(|unread| matches!(unread.keyword, Some("rule" | "then")));
        let mut failed: String = unread.map(|unread| symbol_bearing(unread.text)).collect();
        let is_followed = !file.stages.is_empty() || file.unread.iter().any(|it| it.keyword == Some("then"));

        let mut written = WrittenSteps { rule_count: file.rules.len(), steps: Vec::new() };
        let mut of_file = Vec::new();
        for stage in &file.stages {
            match self.attempt(&stage.span, |this| this.scope().stage(stage, &mut written)) {
                Some(template) => of_file.push(template),
                None => failed += symbol_bearing(self.text(&stage.span)),
            }
        }

        let mut stages = Stages::new(&of_file);
        let mut moves = Vec::new();
        for (index, rule) in file.rules.iter().enumerate() {
            let expanded = self.attempt(&rule.span, |this| {
                let template = this.scope().rule(rule, is_followed, &mut written)?;
                match this.start_problem {
                    Some(_) => Ok(()),
                    None => expand(&template, index, Purpose::Rule(&mut stages), this.site(), &mut moves),
                }
            });
            if expanded.is_none() {
                failed += symbol_bearing(self.text(&rule.span));
            }
        }
        Grounded { moves, follow_ups: FollowUps { stages: stages.ground, written: written.steps }, failed }
    }

    /// The pattern of a goal or a `never`.
    pub fn query(&mut self, pattern: &Rule) -> Result<Template, Problem> {
        self.scope().template(pattern)
    }

    /// Each different way in which such a pattern can lie on the board.
    pub fn matches(&mut self, pattern: &Rule) -> Result<Vec<Match>, Problem> {
        let template = self.query(pattern)?;
        let mut matches = Vec::new();
        if self.start_problem.is_none() {
            expand(&template, 0, Purpose::Query, self.site(), &mut matches)?;
        }
        Ok(matches.into_iter().map(|each| (each.tests, each.guard)).collect())
    }
}

/// The part of a rule's text in which it can name symbols.
fn symbol_bearing(rule: &str) -> &str {
    &rule[rule.find(['[', ':']).unwrap_or(0)..]
}
