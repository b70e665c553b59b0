//! The `look` lines, given to the symbols and marks that they name.

use super::compiler::Compiler;
use super::errors::Warning;
use super::names::Meaning;
use crate::language::error::{ErrorKind, Problem};
use crate::language::model::Appearances;
use crate::language::syntax::tree::Symbol;

impl Compiler<'_> {
    /// They add no symbol, so that a look can never change what a file means.
    pub fn looks(&self) -> Appearances {
        let mut clues = self.common.clues.borrow().finish();
        // A fixed mark is read as a map of 0 and 1, but it is drawn as a mark.
        clues.maps.retain(|clue| self.vocabulary.marks.find(&clue.map.name).is_none());
        let mut looks = Appearances { clues, ..Appearances::default() };
        for line in &self.file.looks {
            for subject in &line.subjects {
                let marks = &self.vocabulary.marks.names;
                if let Some(mark) = marks.iter().position(|name| name == subject.text && !subject.quoted) {
                    looks.marks.entry(mark).or_default().amend(&line.look);
                } else if let Some(symbol) = self.vocabulary.symbols.find(subject.text) {
                    looks.symbols.entry(symbol).or_default().amend(&line.look);
                }
            }
        }
        looks
    }

    /// A single character may well be a symbol that only some levels have. A longer word is likely a mistake.
    pub fn unknown_looks(&self) -> impl Iterator<Item = Problem> {
        let is_unknown = |subject: &&Symbol| {
            !subject.quoted
                && subject.text.chars().nth(1).is_some()
                && subject.text.parse::<i64>().is_err()
                && !matches!(self.names.peek(subject.text), Some(Meaning::Mark(_)))
                && !self.vocabulary.mentions(subject.text)
        };
        self.file.looks.iter().flat_map(|line| &line.subjects).filter(is_unknown).map(|subject| {
            Warning::UnknownInLook {
                text: subject.text,
                marks: self.vocabulary.marks.names.iter().map(String::as_str).collect(),
            }
            .at(subject.span.clone())
        })
    }
}
