//! The `look` lines, given to the symbols and marks that they name.

use super::compiler::Compiler;
use super::errors::Warning;
use super::names::Meaning;
use crate::language::error::{ErrorKind, Problem};
use crate::language::model::Looks;
use crate::language::syntax::tree::Symbol;

impl Compiler<'_> {
    /// They add no symbol, so that a look can never change what a file means.
    pub fn looks(&self) -> Looks {
        let mut looks = Looks::default();
        for line in &self.file.looks {
            for wearer in &line.wearers {
                let marks = &self.vocabulary.marks.names;
                if let Some(mark) = marks.iter().position(|name| name == wearer.text && !wearer.quoted) {
                    looks.marks.entry(mark).or_default().amend(&line.look);
                } else if let Some(symbol) = self.vocabulary.symbols.find(wearer.text) {
                    looks.symbols.entry(symbol).or_default().amend(&line.look);
                }
            }
        }
        looks
    }

    /// A single character may well be a symbol that only some levels have. A longer word is likely a slip.
    pub fn doubtful_looks(&self) -> impl Iterator<Item = Problem> {
        let is_unknown = |wearer: &&Symbol| {
            !wearer.quoted
                && wearer.text.chars().nth(1).is_some()
                && wearer.text.parse::<i64>().is_err()
                && !matches!(self.names.peek(wearer.text), Some(Meaning::Mark(_)))
                && !self.vocabulary.mentions(wearer.text)
        };
        self.file.looks.iter().flat_map(|line| &line.wearers).filter(is_unknown).map(|wearer| {
            Warning::UnknownInLook {
                text: wearer.text,
                marks: self.vocabulary.marks.names.iter().map(String::as_str).collect(),
            }
            .at(wearer.span.clone())
        })
    }
}
