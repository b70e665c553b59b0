//! Rules, follow-ups and patterns, from their statements to ground moves.

use super::compiler::Compiler;
use super::ground::{Expanded, Purpose, Site, Stages, expand, is_plain_rectangle};
use super::quota::Quota;
use super::template::{StageTemplate, Template, WrittenSteps};
use crate::language::error::Problem;
use crate::language::model::{Condition, FollowUps, Moves, Stage, Test};
use crate::language::syntax::tree::Rule;

/// With fewer cells or moves than these, grounding takes a few hundredths of a second, and packed states are faster.
const MIN_LIFTED_CELLS: usize = 4096;
const MIN_LIFTED_MOVES: usize = 50_000;

/// What a pattern asks at one place.
pub type Match = (Vec<Test>, Condition);

pub struct Grounded {
    pub moves: Moves,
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

        let mut templates = Vec::new();
        for (index, rule) in file.rules.iter().enumerate() {
            match self.attempt(&rule.span, |this| this.scope().rule(rule, is_followed, &mut written)) {
                Some(template) if self.start_problem.is_none() => templates.push((index, template)),
                Some(_) => {}
                None => failed += symbol_bearing(self.text(&rule.span)),
            }
        }
        let (moves, stages) = self.lift(&templates, &of_file).unwrap_or_else(|| {
            let (mut expanded, mut stages) = (Expanded::default(), Stages::new(&of_file));
            for (index, template) in &templates {
                let span = &file.rules[*index].span;
                let ground = |this: &mut Self| {
                    expand(template, *index, Purpose::Rule(&mut stages), this.site(), &mut expanded)
                };
                if self.attempt(span, ground).is_none() {
                    failed += symbol_bearing(self.text(span));
                }
            }
            (expanded.finish(&self.site()), stages.ground)
        });
        Grounded { moves, follow_ups: FollowUps { stages, written: written.steps, game: None }, failed }
    }

    /// The rules and the stages as schemas, if the board is large and they can all be lifted.
    fn lift(
        &self,
        templates: &[(usize, Template)],
        of_file: &[StageTemplate],
    ) -> Option<(Moves, Vec<Stage>)> {
        let is_large = |count: usize, least: usize| count >= least || self.lifts_any_board;
        if !is_large(self.board.cell_count(), MIN_LIFTED_CELLS) || !is_plain_rectangle(&self.board) {
            return None;
        }
        // A quota of its own leaves the file's untouched, in case this fails.
        let quota = Quota::default();
        quota.allow_for_cells(self.board.cell_count());
        let mut site = Site::new(&self.vocabulary.symbols, &self.board, &self.start, &self.common, &quota);
        site.is_lifting = true;
        let (mut expanded, mut stages) = (Expanded::default(), Stages::new(of_file));
        for (index, template) in templates {
            expand(template, *index, Purpose::Rule(&mut stages), site.clone(), &mut expanded).ok()?;
        }
        let moves = expanded.finish(&site);
        is_large(site.lifted_moves(), MIN_LIFTED_MOVES).then_some((moves, stages.ground))
    }

    /// The pattern of a goal or a `never`.
    pub fn query(&mut self, pattern: &Rule) -> Result<Template, Problem> {
        self.scope().template(pattern)
    }

    /// Each different way in which such a pattern can lie on the board.
    pub fn matches(&mut self, pattern: &Rule) -> Result<Vec<Match>, Problem> {
        let template = self.query(pattern)?;
        let mut matches = Expanded::default();
        if self.start_problem.is_none() {
            expand(&template, 0, Purpose::Query, self.site(), &mut matches)?;
        }
        Ok(matches.moves.into_iter().map(|each| (each.tests, each.guard)).collect())
    }
}

/// The part of a rule's text in which it can name symbols.
fn symbol_bearing(rule: &str) -> &str {
    &rule[rule.find(['[', ':']).unwrap_or(0)..]
}
