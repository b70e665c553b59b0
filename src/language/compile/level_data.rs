//! A level's own params, counters, maps, lists and tables.
//!
//! Each is compiled at the place of the file's statement of that name, so later statements follow it. A level may lie in
//! a pack and not in the rule file. Its spans are therefore moved past the end of any file, so that a problem shows by
//! its span which of the two texts it is about.

use foldhash::HashSet;

use super::Level;
use super::errors::NameError;
use super::names::{Meaning, Names};
use super::outside::ExternalText;
use crate::language::error::{Error, ErrorKind, Problem, nearest};
use crate::language::model::Span;
use crate::language::syntax::tree::{Counter, Definition, File, Map, Name};

/// No rule file or pack is this long.
const SHIFT: usize = 1 << 30;

/// The default has no statements.
#[derive(Default)]
pub struct LevelData<'t> {
    level: Option<&'t Level>,
    statements: File<'t>,
}

pub fn is_about_level(problem: &Problem) -> bool {
    problem.label.as_ref().is_some_and(|(span, _)| span.start >= SHIFT)
}

impl<'t> LevelData<'t> {
    pub fn read(level: Option<&'t Level>) -> Result<Self, Error> {
        let mut data = Self { level, statements: File::default() };
        if let Some(level) = level {
            data.statements =
                level.text.data(&level.source.text, SHIFT).map_err(|problem| data.blame(problem))?;
        }
        Ok(data)
    }

    /// The file's names, with the level's in their place. A param or a counter must be one that the file declares.
    pub fn names(&'t self, file: &'t File<'t>) -> Result<Names<'t>, Error> {
        let (mut names, _) = Names::declare_all(file);
        let Some(level) = self.level else { return Ok(names) };
        let mut seen = HashSet::default();
        for (noun, name) in self.statements.replaceable() {
            if ["param", "counter"].contains(&noun) {
                check_declared(name, noun, &names).map_err(|problem| self.blame(problem))?;
            }
            if !seen.insert(name.text) {
                return Err(self.blame(NameError::RepeatedInLevel { name: name.text }.at(name.span.clone())));
            }
        }
        let first_row = level.text.rows.first().cloned().unwrap_or_default();
        let picture: Span = first_row.start + SHIFT..first_row.end + SHIFT;
        names.add_level(&self.statements, &picture).map_err(|problem| self.blame(problem))?;
        Ok(names)
    }

    pub fn param(&self, name: &str) -> Option<&Definition<'t>> {
        self.statements.params.iter().find(|param| param.name.text == name)
    }

    pub fn counter(&self, name: &str) -> Option<&Counter<'t>> {
        self.statements.counters.iter().find(|counter| counter.name.text == name)
    }

    /// The file's maps, each replaced by the level's of that name, and then the level's others.
    pub fn maps<'m>(&'m self, file: &'m File<'t>) -> Vec<&'m Map<'t>> {
        let mut maps: Vec<&Map> = file.maps.iter().collect();
        for own in &self.statements.maps {
            match maps.iter_mut().find(|map| map.name.text == own.name.text) {
                Some(replaced) => *replaced = own,
                None => maps.push(own),
            }
        }
        maps
    }

    /// A note on each map, list and table of the level that nothing reads. If its name is nearly that of one which the
    /// level leaves as the file has it, it was meant to replace that, and is refused.
    pub fn check_used(&self, file: &File, names: &Names) -> Result<Vec<String>, Error> {
        let own = || self.statements.replaceable();
        let mut notes = Vec::new();
        for (noun, name) in own().filter(|(noun, _)| !["param", "counter"].contains(noun)) {
            if names.is_used(name.text) {
                continue;
            }
            let of_file = file.replaceable().filter(|(kind, _)| *kind == noun).map(|(_, name)| name.text);
            let kept = of_file.filter(|text| own().all(|(_, replaced)| replaced.text != *text));
            if let Some(meant) = nearest(name.text, kept) {
                let error = NameError::UndeclaredInLevel { name: name.text, noun, declared: vec![meant] };
                return Err(self.blame(error.at(name.span.clone())));
            }
            notes.push(format!("The level's {noun} `{}` is not read by the rules.", name.text));
        }
        Ok(notes)
    }

    /// A problem with the statement that declares `name`. Its label may lie in a `let` that the statement uses.
    pub fn blame_statement(&self, name: &Name, problem: Problem) -> Error {
        self.blame(if is_about_level(&problem) {
            problem
        } else {
            problem.at(name.span.clone(), "in this statement")
        })
    }

    /// A problem that [is about the level](is_about_level), shown in the level's own text.
    pub fn blame(&self, mut problem: Problem) -> Error {
        if let Some((span, _)) = &mut problem.label {
            *span = span.start - SHIFT..span.end - SHIFT;
        }
        ExternalText::of_level(self.level.expect("only a level has statements")).blame(problem)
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
