//! A whole rule, and its actions.

use itertools::Itertools;

use super::Scope;
use crate::compile::formula::Held;
use crate::compile::names::Meaning;
use crate::compile::quota::Quota;
use crate::compile::template::{Effect, Template};
use crate::compile::vocabulary::Role;
use crate::error::Problem;
use crate::model::{Shape, Span};
use crate::syntax::tree::{self, Action, Name, Rule};
use crate::syntax::{ACTIONS, false_arrow};

impl Scope<'_, '_> {
    pub fn template(&mut self, rule: &Rule, quota: &Quota) -> Result<Template, Problem> {
        self.check_outline(rule)?;
        let loops: Vec<_> = rule.loops.iter().map(|each| self.values(each, quota)).try_collect()?;
        let parts = rule.rewrite.as_ref().map_or(Ok(Vec::new()), |rewrite| self.parts(rewrite))?;
        self.has_place = rule.rewrite.is_some();
        self.pattern_slots = self.has_place.then_some(self.cells.len());
        let mut effects = Vec::new();
        for (action, span) in &rule.actions {
            effects.push((self.effect(action, span, rule)?, span.clone()));
        }
        let is_flat = matches!(self.shape, Some(Shape::Line | Shape::Ring));
        let template = Template {
            turns: self.turns(rule)?,
            is_aimless: !is_flat && rule.directions.as_ref().is_none_or(|list| list.headings.is_empty()),
            guard: rule.guard.as_ref().map(|guard| self.question(guard)).transpose()?,
            cost: rule.cost.as_ref().map(|cost| self.formula(cost)).transpose()?,
            loop_names: self.loops.clone(),
            slot_count: self.cells.len(),
            loops,
            parts,
            effects,
        };
        template.created().into_iter().for_each(|symbol| self.vocabulary.note_created(symbol));
        Ok(template)
    }

    fn check_outline(&self, rule: &Rule) -> Result<(), Problem> {
        let rewrite = rule.rewrite.as_ref();
        if let Some(arrow) = rewrite.and_then(|rewrite| rewrite.false_arrow.as_ref()) {
            let is_drawn =
                arrow.text.chars().last().is_some_and(|tip| self.vocabulary.start_mentions(&tip.to_string()));
            if rule.actions.is_empty() || !is_drawn {
                return Err(false_arrow(arrow));
            }
        }
        if rule.actions.is_empty() && rewrite.is_none_or(|rewrite| rewrite.right.is_none()) {
            return Err(Problem::new(format!("the rule `{}` changes nothing", rule.name.text))
                .at(rule.name.span.clone(), "it has neither a right side nor an action")
                .hint("say what the pattern becomes, as in `R_ -> _R`, or add an action with `do`"));
        }
        match (&rule.directions, rewrite) {
            (Some(directions), None) => Err(Problem::new("this rule has directions, but no pattern to turn")
                .at(directions.span.clone(), "nothing points these ways")
                .hint("remove the directions, or add a pattern such as `?`")),
            (_, Some(rewrite)) => self.need_board(&rewrite.left.span).map(drop),
            (None, None) => Ok(()),
        }
    }

    fn effect(&mut self, action: &Action, span: &Span, rule: &Rule) -> Result<Effect, Problem> {
        Ok(match action {
            Action::Assign(name, value) => Effect::Assign(self.counter(name)?, self.formula(value)?),
            Action::Cycle(members, places) => {
                Effect::Cycle(self.cycle(members, span)?, self.regions(places)?)
            }
            Action::Reverse => self.check_row(rule, "reverse", span).map(|()| Effect::Reverse)?,
            Action::Rotate(amount) => {
                self.check_row(rule, "rotate", span)?;
                Effect::Rotate(self.fixed(amount, "the amount of `rotate`")?)
            }
            Action::Permute(orbits, times) => {
                self.need_board(span)?;
                self.vocabulary.carries_any = true;
                let times =
                    times.as_ref().map(|times| self.fixed(times, "the amount of `times`")).transpose()?;
                let orbit =
                    |orbit: &Vec<_>| orbit.iter().map(|cell| self.fixed(cell, "a cell's number")).collect();
                Effect::Permute(orbits.iter().map(orbit).try_collect()?, times)
            }
        })
    }

    fn counter(&self, name: &Name) -> Result<usize, Problem> {
        let Name { text, span } = name;
        let declare = format!("declare a counter: `counter {text} in 0..9 = 0`");
        match self.names.find(text) {
            Some(Meaning::Counter(position)) => Ok(*position),
            Some(other) => {
                Err(Problem::new(format!("`{text}` is a {}, which no move can change", other.noun()))
                    .at(span.clone(), "not a counter")
                    .hint(format!("instead of it, {declare}")))
            }
            None => {
                let counters = self.names.all().filter(|(_, meaning)| matches!(meaning, Meaning::Counter(_)));
                let problem = Problem::new(format!("there is no counter called `{text}`"))
                    .at(span.clone(), "unknown counter");
                Err(problem.suggest(text, counters.map(|(name, _)| name).chain(ACTIONS), &declare))
            }
        }
    }

    fn cycle(&mut self, members: &[tree::Member], span: &Span) -> Result<Vec<Held>, Problem> {
        let outer = self.fixed.replace("the symbols of a `cycle`");
        let members: Result<Vec<_>, _> =
            members.iter().map(|member| self.member(member, Role::Other)).collect();
        self.fixed = outer;
        let members = members?;
        let mut symbols =
            members.iter().filter_map(|held| if let Held::Symbol(it) = held { Some(it) } else { None });
        if members.len() < 2 || !symbols.all_unique() {
            return Err(Problem::new("a `cycle` needs two or more symbols, all different")
                .at(span.clone(), "which symbol follows which?")
                .hint(
                    "list each once, with spaces between; the last steps to the first: `cycle 0 1 2 at here`",
                ));
        }
        Ok(members)
    }

    fn check_row(&mut self, rule: &Rule, action: &str, span: &Span) -> Result<(), Problem> {
        self.vocabulary.carries_any = true;
        let label = match &rule.rewrite {
            None => "this rule has no pattern",
            Some(rewrite) if rewrite.right.is_some() => "this rule has a right side",
            Some(rewrite) if rewrite.left.parts.len() > 1 => "this pattern has several parts",
            Some(rewrite) if rewrite.left.parts[0].rows.len() > 1 => "this pattern has several rows",
            Some(_) => return Ok(()),
        };
        let amount = if action == "rotate" { " 1" } else { "" };
        Err(Problem::new(format!("`{action}` needs a one-row pattern with no right side"))
            .at(span.clone(), label)
            .hint(format!("for example `?{{3}} do {action}{amount}`; `permute` moves any cells")))
    }
}
