//! A whole rule, and its actions.

use itertools::Itertools;

use super::Scope;
use crate::language::compile::errors::{NameError, RuleError};
use crate::language::compile::formula::{Formula, Member, SymbolRef};
use crate::language::compile::names::Meaning;
use crate::language::compile::template::{Effect, Slide, Template, WrittenSteps};
use crate::language::compile::vocabulary::SymbolRole;
use crate::language::error::{ErrorKind, Problem};
use crate::language::model::{Direction, Shape, Span, Term};
use crate::language::syntax::tree::{Action, Expression, Glyph, Name, Rule};
use crate::language::syntax::{ACTIONS, false_arrow, tree};

impl Scope<'_, '_> {
    /// `written` gains the rule's steps. `is_followed` says that the file has stages for every rule.
    pub fn rule(
        &mut self,
        rule: &Rule,
        is_followed: bool,
        written: &mut WrittenSteps,
    ) -> Result<Template, Problem> {
        self.check_outline(rule, is_followed)?;
        let mut template = self.template(rule)?;
        self.rules_cells = std::mem::take(&mut self.cells);
        template.stages = rule.stages.iter().map(|stage| self.stage(stage, written)).try_collect()?;
        Ok(template)
    }

    /// What rules, steps and the patterns of goals have in common.
    pub fn template(&mut self, rule: &Rule) -> Result<Template, Problem> {
        if let Some(rewrite) = &rule.rewrite {
            self.need_board(&rewrite.left.span)?;
        }
        let loops: Vec<_> = rule.loops.iter().map(|each| self.values(each)).try_collect()?;
        let parts = rule.rewrite.as_ref().map_or(Ok(Vec::new()), |rewrite| self.parts(rewrite))?;
        let slide = self.slide(rule)?;
        let lists_a_way = rule.directions.as_ref().is_some_and(|list| !list.headings.is_empty());
        self.has_place = rule.rewrite.is_some() || slide.is_some();
        self.has_direction = lists_a_way || self.has_place && !self.is_step;
        self.pattern_slots = self.has_place.then_some(self.cells.len());
        let mut effects = Vec::new();
        for (action, span) in &rule.actions {
            effects.extend(self.effect(action, span, rule)?.map(|effect| (effect, span.clone())));
        }
        let usual_cost = Formula::Constant(Term::Number(if self.is_step { 0 } else { 1 }));
        let template = Template {
            directions: rule.directions.as_ref().map(|list| self.directions(list)).transpose()?,
            lacks_direction: !lists_a_way && !self.shape.is_some_and(Shape::is_one_row),
            guard: rule.guard.as_ref().map(|guard| self.predicate(guard)).transpose()?,
            cost: rule.cost.as_ref().map_or(Ok(usual_cost), |cost| self.formula(cost))?,
            words: rule.words.as_ref().map(|words| self.description(words)).transpose()?,
            loop_names: self.loops.iter().map(|each| each.text.clone()).collect(),
            slot_count: self.cells.len(),
            stages: Vec::new(),
            loops,
            parts,
            effects,
            slide,
        };
        if let Some(shape) = self.shape {
            template.orientations(shape, Direction::Right)?;
        }
        for symbol in template.created(|position| self.loops[position].symbols.clone()) {
            self.vocabulary.note_created(symbol);
        }
        Ok(template)
    }

    pub fn check_arrow(&self, rule: &Rule) -> Result<(), Problem> {
        let Some(rewrite) = &rule.rewrite else { return Ok(()) };
        let needs_no_arrow = !rule.actions.is_empty() || !rule.stages.is_empty();
        let possible = rewrite.possible_arrow.as_ref().filter(|_| !needs_no_arrow);
        let Some(arrow) = rewrite.false_arrow.as_ref().or(possible) else { return Ok(()) };
        let is_drawn =
            arrow.text.chars().last().is_some_and(|tip| self.vocabulary.start_mentions(&tip.to_string()));
        if needs_no_arrow && is_drawn { Ok(()) } else { Err(false_arrow(arrow)) }
    }

    fn check_outline(&self, rule: &Rule, is_followed: bool) -> Result<(), Problem> {
        self.check_arrow(rule)?;
        let nothing = rule.actions.iter().find(|(action, _)| matches!(action, Action::Nothing));
        let name = rule.name.text;
        match nothing {
            Some((_, span)) if rule.has_change() => Err(RuleError::NothingWithChange.at(span.clone())),
            Some(_) if rule.stages.is_empty() && !is_followed => {
                Err(RuleError::NothingFollows { name }.at(rule.name.span.clone()))
            }
            Some(_) => Ok(()),
            None if !rule.stages.is_empty() => Ok(()),
            None if !rule.has_change() => Err(RuleError::NoEffect { name }.at(rule.name.span.clone())),
            None => check_can_turn(rule, "rule"),
        }
    }

    fn slide(&mut self, rule: &Rule) -> Result<Option<Slide>, Problem> {
        let Some((piece, times, span)) = rule.slide() else { return Ok(None) };
        let on_cells = rule.actions.iter().filter(|(action, _)| !matches!(action, Action::Assign(..)));
        if rule.rewrite.is_some() || on_cells.count() > 1 {
            return Err(RuleError::SlideWithPattern.at(span.clone()));
        } else if rule.directions.as_ref().is_none_or(|list| list.headings.is_empty()) {
            return Err(RuleError::SlideWithoutDirection.at(span.clone()));
        }
        self.need_board(span)?;
        let (members, negated) = match piece {
            Glyph::Set(set) => self.members(set, [SymbolRole::Other; 2])?,
            Glyph::Symbol(symbol) => {
                (vec![Member::One(SymbolRef::Symbol(self.symbol(symbol, SymbolRole::Other)?))], false)
            }
            Glyph::Variable(variable) => (vec![Member::One(self.variable(variable)?)], false),
            Glyph::Any | Glyph::Gap | Glyph::Edge => {
                unreachable!("the grammar requires a symbol, a name or a set")
            }
        };
        if negated {
            return Err(RuleError::SlideOfNegatedSet.at(span.clone()));
        }
        let blank =
            self.symbol(&tree::Symbol { text: "_", quoted: true, span: span.clone() }, SymbolRole::Other)?;
        let times = times.map(|times: &Expression| self.fixed(times, "the amount of `times`")).transpose()?;
        self.vocabulary.is_tailored = true;
        Ok(Some(Slide { members, times, blank, span: span.clone() }))
    }

    fn effect(&mut self, action: &Action, span: &Span, rule: &Rule) -> Result<Option<Effect>, Problem> {
        Ok(Some(match action {
            Action::Slide(..) | Action::Nothing => return Ok(None),
            Action::Assign(name, value) => Effect::Assign(self.counter(name)?, self.formula(value)?),
            Action::Cycle(members, places) => Effect::Cycle(
                self.cycle(members, span)?,
                self.fixed_places(places, "the place of a `cycle`")?,
            ),
            Action::Reverse => self.check_row(rule, "reverse", span).map(|()| Effect::Reverse)?,
            Action::Rotate(amount) => {
                self.check_row(rule, "rotate", span)?;
                Effect::Rotate(self.fixed(amount, "the amount of `rotate`")?)
            }
            Action::Permute(orbits, times) => {
                self.need_board(span)?;
                self.vocabulary.moves_unnamed_symbols = true;
                let times =
                    times.as_ref().map(|times| self.fixed(times, "the amount of `times`")).transpose()?;
                let orbit =
                    |orbit: &Vec<_>| orbit.iter().map(|cell| self.fixed(cell, "a cell's number")).collect();
                Effect::Permute(orbits.iter().map(orbit).try_collect()?, times)
            }
        }))
    }

    fn counter(&self, name: &Name) -> Result<usize, Problem> {
        let Name { text, span } = name;

        match self.names.find(text) {
            Some(Meaning::Counter(position)) => Ok(*position),
            Some(other) => Err(NameError::NotACounter { text, noun: other.noun() }.at(span.clone())),
            None => {
                let counters = self.names.all().filter(|(_, meaning)| matches!(meaning, Meaning::Counter(_)));
                Err(NameError::UnknownCounter {
                    text,
                    known: counters.map(|(name, _)| name).chain(ACTIONS).collect(),
                }
                .at(span.clone()))
            }
        }
    }

    fn cycle(&mut self, members: &[tree::Member], span: &Span) -> Result<Vec<SymbolRef>, Problem> {
        let outer = self.fixed.replace("the symbols of a `cycle`");
        let members: Result<Vec<_>, _> =
            members.iter().map(|member| self.member(member, SymbolRole::Other)).flatten_ok().collect();
        self.fixed = outer;
        let one = |member| match member {
            Member::One(held) => held,
            Member::Range(_) => unreachable!("only a set holds ranges"),
        };
        let members = members?.into_iter().map(one).collect_vec();
        let mut symbols =
            members.iter().filter_map(|held| if let SymbolRef::Symbol(it) = held { Some(it) } else { None });
        if members.len() < 2 || !symbols.all_unique() {
            return Err(RuleError::ShortCycle.at(span.clone()));
        }
        Ok(members)
    }

    fn check_row(&mut self, rule: &Rule, action: &str, span: &Span) -> Result<(), Problem> {
        self.vocabulary.moves_unnamed_symbols = true;
        let label = match &rule.rewrite {
            None => "this rule has no pattern",
            Some(rewrite) if rewrite.right.is_some() => "this rule has a right side",
            Some(rewrite) if rewrite.left.parts.len() > 1 => "this pattern has several parts",
            Some(rewrite) if rewrite.left.parts[0].rows.len() > 1 => "this pattern has several rows",
            Some(_) => return Ok(()),
        };
        Err(RuleError::ActionNeedsRow { action, label }.at(span.clone()))
    }
}

/// `noun` says what it is: a rule or a step.
pub fn check_can_turn(rule: &Rule, noun: &str) -> Result<(), Problem> {
    match &rule.directions {
        Some(directions) if rule.rewrite.is_none() && rule.slide().is_none() => {
            Err(RuleError::DirectionsWithoutPattern { noun }.at(directions.span.clone()))
        }
        _ => Ok(()),
    }
}
