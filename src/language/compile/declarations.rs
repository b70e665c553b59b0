//! Params, counters, aliases, maps, `never`s, heuristics and expectations.

use std::sync::Arc;

use foldhash::{HashMap, HashSet};
use itertools::Itertools;

use super::compiler::Compiler;
use super::drawing::{SAME_SHAPE, needs_symbol};
use super::errors::{BoardError, NameError};
use super::level_data::LevelData;
use super::names::{Meaning, name_clash};
use super::rules::Match;
use crate::language::error::{Error, ErrorKind, Problem};
use crate::language::model::{Condition, Counter, Estimate, Expectation, Map, Never, Point, Term, Value};
use crate::language::syntax::tree;
use crate::language::syntax::tree::{Glyph, Name};

impl Compiler<'_> {
    pub fn unknown_param(&self, name: &str) -> Option<Problem> {
        if matches!(self.names.peek(name), Some(Meaning::Param(_))) {
            return None;
        }
        let params = self.names.all().filter(|(_, meaning)| matches!(meaning, Meaning::Param(_)));
        Some(NameError::UnknownParam { name, params: params.map(|(name, _)| name).collect() }.without_span())
    }

    /// A setting wins over the level's statement, and that over the file's. Of several settings, the last holds.
    pub fn params(
        &mut self,
        settings: &[(String, i64)],
        level: &LevelData,
    ) -> Result<Vec<(String, i64)>, Error> {
        let settings: HashMap<&str, i64> =
            settings.iter().map(|(name, value)| (name.as_str(), *value)).collect();
        let mut params = Vec::new();
        for tree::Definition { name, value } in &self.file.params {
            let mut setting = settings.get(name.text).copied();
            if let Some(own) = level.param(name.text).filter(|_| self.problems.is_empty()) {
                let value = self.param(&own.value, setting);
                setting = Some(value.map_err(|problem| level.blame_statement(&own.name, problem))?);
            }
            params.extend(self.attempt(&name.span, |compiler| {
                let value = compiler.param(value, setting);
                if let Some(Meaning::Param(known)) = compiler.names.peek(name.text) {
                    known.get_or_init(|| value.clone());
                }
                Ok((name.text.to_owned(), value?))
            }));
        }
        Ok(params)
    }

    /// The written value is checked even if a setting replaces it.
    fn param(&mut self, written: &tree::Expression, setting: Option<i64>) -> Result<i64, Problem> {
        let written = self.scope().fixed(written, "a param")?;
        setting.map_or_else(|| self.site().number(&written), Ok)
    }

    /// Each with its first value.
    pub fn counters(&mut self, level: &LevelData) -> Result<Vec<(Counter, Value)>, Error> {
        let mut counters = Vec::new();
        for counter in &self.file.counters {
            let Some(own) = level.counter(counter.name.text).filter(|_| self.problems.is_empty()) else {
                counters.extend(self.attempt(&counter.name.span, |compiler| compiler.counter(counter)));
                continue;
            };
            counters.push(self.counter(own).map_err(|problem| level.blame_statement(&own.name, problem))?);
            // The file's statement is still checked, but its numbers need not suit the level's params.
            self.attempt(&counter.name.span, |compiler| {
                let parts = [&counter.low, &counter.high, &counter.first];
                parts.into_iter().try_for_each(|part| compiler.scope().fixed(part, "a counter").map(drop))
            });
        }
        Ok(counters)
    }

    /// With its first value.
    pub fn counter(&mut self, counter: &tree::Counter) -> Result<(Counter, Value), Problem> {
        let name = counter.name.text;
        let [low, high] =
            [&counter.low, &counter.high].map(|bound| self.constant(bound, "a counter's range"));
        let low = low?;
        let high = high?;
        let first = self.constant(&counter.first, "a counter's first value")?;
        if low > high {
            return Err(
                NameError::EmptyCounter { name, low, high }.at(counter.low.span.start..counter.high.span.end)
            );
        }
        if !(low..=high).contains(&first) {
            return Err(NameError::CounterStart { name, first, low, high }.at(counter.first.span.clone()));
        }
        Ok((Counter { name: name.to_owned(), range: low..=high }, first))
    }

    pub fn alias(&mut self, alias: &tree::Alias) -> Result<(), Problem> {
        for symbol in alias.spellings.iter().chain([&alias.symbol]) {
            self.scope().check_unquoted(symbol)?;
        }
        self.vocabulary.add_alias(alias)
    }

    /// If there is no board, every map fails with the start's problem.
    pub fn maps(&mut self, level: &LevelData, has_outside_start: bool) -> Vec<Arc<Map>> {
        let other_start = "the map is part of the rules, so a start must have its size";

        self.each(
            &level.maps(self.file),
            |map| map.name.span.clone(),
            |this, map| {
                let is_of_file = this.file.maps.iter().any(|own| own.name.span == map.name.span);
                let hint = if has_outside_start && is_of_file { other_start } else { SAME_SHAPE };
                let value = this.start_problem.clone().map_or_else(|| this.map(map, hint), Err);
                if let Some(Meaning::Map(known)) = this.names.peek(map.name.text) {
                    known.get_or_init(|| value.clone());
                }
                value
            },
        )
    }

    /// A map may have values under gaps, so that it suits a start with other gaps.
    fn map(&mut self, map: &tree::Map, hint: &str) -> Result<Arc<Map>, Problem> {
        self.charge_for_picture(&map.picture.span)?;
        self.quota.make::<(Term, Point)>(self.board.cell_count())?;
        let mut values = Vec::new();
        for (_, cell) in self
            .draw(&map.picture)?
            .over(&self.board, "map", hint)?
            .iter()
            .filter(|(under, _)| under.is_some())
        {
            let Glyph::Symbol(symbol) = &cell.glyph else { return Err(needs_symbol(cell, "map")) };
            if cell.marks.is_some() {
                return Err(BoardError::MarksInMap.at(cell.span.clone()));
            }
            self.scope().check_unquoted(symbol)?;
            values.push(self.vocabulary.literal(symbol.text, &symbol.span)?);
        }
        Ok(Arc::new(Map::new(map.name.text, &self.board, values)))
    }

    pub fn never(&mut self, never: &tree::Never) -> Result<Never, Problem> {
        let condition = match never {
            tree::Never::When(condition) => self.condition(condition)?,
            tree::Never::Pattern(pattern) => {
                let all = |(tests, guard): Match| {
                    let tests = tests.into_iter().map(|test| Condition::Holds(test.var, test.values));
                    Condition::All(tests.chain((guard != Condition::TRUE).then_some(guard)).collect())
                };
                Condition::Any(self.matches(pattern)?.into_iter().map(all).collect())
            }
        };
        Ok(Never { condition, span: never.span() })
    }

    pub fn check_unique<'n>(&mut self, noun: &str, names: impl Iterator<Item = &'n Name<'n>>) {
        let mut seen = HashSet::default();
        for name in names.filter(|name| !seen.insert(name.text)) {
            self.attempt(&name.span, |_| Err::<(), _>(name_clash(name.text, &name.span, noun, noun)));
        }
    }

    pub fn heuristic(&mut self, heuristic: &tree::Definition) -> Result<Estimate, Problem> {
        let formula = self.scope().formula(&heuristic.value)?;
        let name = heuristic.name.text.to_owned();
        let span = heuristic.value.span.clone();
        Ok(Estimate { name, value: self.site().expr(&formula)?, span })
    }

    pub fn expectation(&mut self, expectation: &tree::Expectation) -> Result<Expectation, Problem> {
        let mut params = Vec::new();
        for (name, value) in &expectation.settings {
            if let Some(problem) = self.unknown_param(name.text) {
                return Err(problem.at(name.span.clone(), "unknown param"));
            }
            params.push((name.text.to_owned(), *value));
        }
        if let Some((name, _)) = expectation.settings.iter().duplicates_by(|(name, _)| name.text).next() {
            return Err(NameError::RepeatedSetting { name: name.text }.at(name.span.clone()));
        }
        let digits = expectation.digits.unwrap_or_default();
        // A count can be too large for a decimal, and then it only loses its leading zeros.
        let number = crate::language::model::Decimal::read(digits)
            .map_or_else(|_| digits.trim_start_matches('0').to_owned(), |it| it.to_string());
        let levels = self.book.levels.len();
        let level = expectation.level.as_ref().map(|(number, span)| {
            usize::try_from(*number)
                .ok()
                .filter(|number| (1..=levels).contains(number))
                .ok_or_else(|| NameError::UnknownLevel { number: *number, levels }.at(span.clone()))
        });
        Ok(Expectation {
            fact: expectation.fact,
            level: level.transpose()?,
            number,
            params,
            span: expectation.span.clone(),
        })
    }
}
