//! A level's own params and counters.
//!
//! Each is compiled at the place of the file's statement of that name, so later statements follow it. It may lie in
//! a pack and not in the rule file, so its problems are reported apart from the file's.

use foldhash::HashSet;

use super::Level;
use super::errors::NameError;
use super::names::{Meaning, Names};
use super::outside::ExternalText;
use crate::language::error::{Error, ErrorKind, Problem};
use crate::language::syntax::tree::{Counter, Definition, File, Name};

/// The default has no statements.
#[derive(Default)]
pub struct LevelData<'t> {
    level: Option<&'t Level>,
    statements: File<'t>,
}

impl<'t> LevelData<'t> {
    /// Each statement must replace one that the file declares.
    pub fn read(level: Option<&'t Level>, names: &Names) -> Result<Self, Error> {
        let Some(level) = level else { return Ok(Self::default()) };
        let blame = |problem| ExternalText::of_level(level).blame(problem);
        let statements = level.text.data(&level.source.text).map_err(blame)?;
        let params = statements.params.iter().map(|param| (&param.name, "param"));
        let counters = statements.counters.iter().map(|counter| (&counter.name, "counter"));
        let mut seen = HashSet::default();
        for (name, noun) in params.chain(counters) {
            check_declared(name, noun, names).map_err(blame)?;
            if !seen.insert(name.text) {
                return Err(blame(NameError::RepeatedInLevel { name: name.text }.at(name.span.clone())));
            }
        }
        Ok(Self { level: Some(level), statements })
    }

    pub fn param(&self, name: &str) -> Option<&Definition<'t>> {
        self.statements.params.iter().find(|param| param.name.text == name)
    }

    pub fn counter(&self, name: &str) -> Option<&Counter<'t>> {
        self.statements.counters.iter().find(|counter| counter.name.text == name)
    }

    /// A problem with the statement that declares `name`.
    pub fn blame(&self, name: &Name, mut problem: Problem) -> Error {
        let level = self.level.expect("only a level has statements");
        let statement = level.text.data.iter().find(|statement| statement.contains(&name.span.start));
        // The label may lie in a `let` that the statement uses, and so in another text.
        problem.label.take_if(|(label, _)| {
            !statement.is_some_and(|statement| statement.start <= label.start && label.end <= statement.end)
        });
        problem.label.get_or_insert_with(|| (name.span.clone(), "in this statement".to_owned()));
        ExternalText::of_level(level).blame(problem)
    }
}

fn check_declared(name: &Name, noun: &str, names: &Names) -> Result<(), Problem> {
    if names.peek(name.text).map(Meaning::noun) == Some(noun) {
        return Ok(());
    }
    let declared: Vec<&str> =
        names.all().filter(|(_, meaning)| meaning.noun() == noun).map(|(name, _)| name).collect();
    Err(NameError::UndeclaredInLevel { name: name.text, noun, declared }.at(name.span.clone()))
}
