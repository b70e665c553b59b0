//! Stages and their steps.

use itertools::Itertools;

use super::Scope;
use super::rule::check_can_turn;
use crate::language::compile::errors::RuleError;
use crate::language::compile::formula::{Fixed, Formula};
use crate::language::compile::template::{StageTemplate, StepTemplate, WrittenSteps};
use crate::language::error::{ErrorKind, Problem};
use crate::language::model;
use crate::language::model::Term;
use crate::language::syntax::tree::{Action, Rounds, Stage, Step, Variable};

impl Scope<'_, '_> {
    /// A stage sees the loops that are in scope, and nothing else of its rule.
    pub fn stage(&mut self, stage: &Stage, written: &mut WrittenSteps) -> Result<StageTemplate, Problem> {
        for name in &mut self.loops {
            name.is_used = false;
        }
        self.leave_pattern();
        let most_rounds = match &stage.rounds {
            Rounds::One => {
                Some(Fixed { formula: Formula::Constant(Term::Number(1)), span: stage.span.clone() })
            }
            Rounds::AtMost(times) => Some(self.fixed(times, "the number of rounds")?),
            Rounds::UntilSettled => None,
        };
        self.is_step = true;
        let steps = stage.steps.iter().map(|step| self.step(step, written)).try_collect()?;
        self.is_step = false;
        let loops_used = self.loops.iter().positions(|name| name.is_used).collect();
        Ok(StageTemplate { most_rounds, steps, loops_used })
    }

    fn step(
        &mut self,
        Step { is_all, rule }: &Step,
        written: &mut WrittenSteps,
    ) -> Result<StepTemplate, Problem> {
        let idle = || RuleError::StepWithoutEffect.at(rule.span.clone());
        self.check_arrow(rule)?;
        if !rule.has_change() || rule.actions.iter().any(|(action, _)| matches!(action, Action::Nothing)) {
            return Err(idle());
        }
        check_can_turn(rule, "step")?;
        if let Some((_, span)) =
            rule.actions.iter().find(|(action, _)| *is_all && matches!(action, Action::Assign(..)))
        {
            return Err(RuleError::CounterInAllStep.at(span.clone()));
        }
        let outer_loops = self.loops.len();
        let template = self.template(rule)?;
        self.loops.truncate(outer_loops);
        self.leave_pattern();
        if rule.actions.is_empty() && template.writes_what_it_reads() {
            return Err(idle());
        }
        let number = written.rule_count + written.steps.len();
        written.steps.push(model::Rule { name: "follow-up".to_owned(), span: rule.span.clone() });
        Ok(StepTemplate { is_all: *is_all, template, number })
    }

    fn leave_pattern(&mut self) {
        self.cells.clear();
        self.pattern_slots = None;
        self.has_place = false;
        self.has_direction = false;
    }

    /// A reader would take such a name for the symbol that the rule matched, which a step does not know.
    pub fn check_not_the_rules(&self, Variable { letter, span }: &Variable) -> Result<(), Problem> {
        if !self.rules_cells.contains(letter) {
            return Ok(());
        }
        Err(RuleError::RuleVariableInStep { letter: *letter }.at(span.clone()))
    }
}
