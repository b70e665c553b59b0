//! Params, aliases, counters, maps, heuristics and expectations.

use foldhash::{HashMap, HashSet};
use itertools::Itertools;

use super::compiler::Compiler;
use super::names::{Meaning, name_clash};
use crate::error::Problem;
use crate::model::{Counter, Estimate, Expectation, Value};
use crate::syntax::tree::{self, File, Name};

impl Compiler<'_> {
    pub fn unknown_param(&self, name: &str) -> Option<Problem> {
        let params = self.names.all().filter(|(_, meaning)| matches!(meaning, Meaning::Param(_)));
        (!matches!(self.names.peek(name), Some(Meaning::Param(_)))).then(|| {
            let params = params.map(|(name, _)| name).collect_vec();
            let all = match params.iter().join(", ") {
                none if none.is_empty() => format!("it has no params; add one with `param {name} = 1`"),
                listed => format!("its params are: {listed}"),
            };
            Problem::new(format!("this puzzle has no param called `{name}`")).suggest(name, params, &all)
        })
    }

    /// Of several settings for one param, the last holds.
    pub fn params(&mut self, file: &File, settings: &[(String, i64)]) -> Vec<(String, i64)> {
        let settings: HashMap<&str, i64> =
            settings.iter().map(|(name, value)| (name.as_str(), *value)).collect();
        let param = |tree::Definition { name, value }: &tree::Definition| {
            self.attempt(&name.span, |compiler| {
                let default = compiler.scope().fixed(value, "a param");
                let setting = settings.get(name.text);
                let value = default
                    .and_then(|it| setting.map_or_else(|| compiler.site().number(&it), |&value| Ok(value)));
                if let Some(Meaning::Param(known)) = compiler.names.peek(name.text) {
                    known.get_or_init(|| value.clone());
                }
                Ok((name.text.to_owned(), value?))
            })
        };
        file.params.iter().filter_map(param).collect()
    }

    pub fn aliases(&mut self, file: &File) {
        for alias in &file.aliases {
            self.attempt(&alias.symbol.span, |compiler| {
                let scope = compiler.scope();
                alias
                    .spellings
                    .iter()
                    .chain([&alias.symbol])
                    .try_for_each(|symbol| scope.check_unquoted(symbol))?;
                scope.vocabulary.add_alias(alias)
            });
        }
    }

    /// With its first value.
    pub fn counter(&mut self, counter: &tree::Counter) -> Result<(Counter, Value), Problem> {
        let name = counter.name.text;
        let [low, high] =
            [&counter.low, &counter.high].map(|bound| self.constant(bound, "a counter's range"));
        let (low, high, first) = (low?, high?, self.constant(&counter.first, "a counter's first value")?);
        if low > high {
            return Err(Problem::new(format!("the counter `{name}` has no values"))
                .at(counter.low.span.start..counter.high.span.end, format!("this comes to {low}..{high}"))
                .hint("write the lower end first; a range includes both ends"));
        }
        if !(low..=high).contains(&first) {
            return Err(Problem::new(format!("the counter `{name}` starts outside its range"))
                .at(counter.first.span.clone(), format!("{first} is not in {low}..{high}"))
                .hint("widen the range, or start inside it"));
        }
        Ok((Counter { name: name.to_owned(), range: low..=high }, first))
    }

    /// Without a board, every map is lost to the problem that the start has.
    pub fn maps(&mut self, file: &File, size_hint: &str, start_problem: Option<&Problem>) {
        for map in &file.maps {
            self.attempt(&map.name.span, |compiler| {
                let value = start_problem.cloned().map_or_else(|| compiler.map(map, size_hint), Err);
                if let Some(Meaning::Map(known)) = compiler.names.peek(map.name.text) {
                    known.get_or_init(|| value.clone());
                }
                value
            });
        }
    }

    pub fn check_unique<'n>(&mut self, noun: &str, names: impl Iterator<Item = &'n Name<'n>>) {
        let mut seen = HashSet::default();
        for name in names.filter(|name| !seen.insert(name.text)) {
            self.attempt(&name.span, |_| Err::<(), _>(name_clash(name.text, &name.span, noun, noun)));
        }
    }

    pub fn heuristic(&mut self, heuristic: &tree::Definition) -> Result<Estimate, Problem> {
        let formula = self.scope().formula(&heuristic.value)?;
        let (name, span) = (heuristic.name.text.to_owned(), heuristic.value.span.clone());
        Ok(Estimate { name, value: self.site().expr(&formula)?, span })
    }

    pub fn expectation(&self, expectation: &tree::Expectation) -> Result<Expectation, Problem> {
        let mut params = Vec::new();
        for (name, value) in &expectation.settings {
            if let Some(problem) = self.unknown_param(name.text) {
                return Err(problem.at(name.span.clone(), "unknown param"));
            }
            params.push((name.text.to_owned(), *value));
        }
        if let Some((name, _)) = expectation.settings.iter().duplicates_by(|(name, _)| name.text).next() {
            let problem =
                Problem::new(format!("`{}` is set twice", name.text)).at(name.span.clone(), "a second value");
            return Err(problem.hint("write one `expect` line for each case"));
        }
        let number = match expectation.digits.map(|digits| digits.trim_start_matches('0')) {
            Some("") => "0",
            digits => digits.unwrap_or_default(),
        };
        Ok(Expectation {
            fact: expectation.fact,
            number: number.to_owned(),
            params,
            span: expectation.span.clone(),
        })
    }
}
