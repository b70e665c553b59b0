//! A level: a start, and perhaps goals and data of its own.

use std::fmt;
use std::sync::Arc;

use crate::language::error::SourceText;
use crate::language::syntax::{LevelText, Notation};

/// One level of a rule file or of a pack, for [`Setup::level`](crate::language::compile::Setup::level). Cheap to clone.
///
/// What is wrong with a level shows only when it is compiled, so it stops no other.
#[derive(Clone)]
pub struct Level {
    number: usize,
    pub(super) source: Arc<SourceText>,
    pub(super) text: Arc<LevelText>,
}

impl Level {
    pub(super) fn list(source: &Arc<SourceText>, texts: impl IntoIterator<Item = LevelText>) -> Vec<Self> {
        let level = |(number, text)| Self { number, source: source.clone(), text: Arc::new(text) };
        (1..).zip(texts).map(level).collect()
    }

    /// Its position in its file, from 1.
    pub fn number(&self) -> usize {
        self.number
    }

    /// Its title, if it has one.
    pub fn title(&self) -> Option<&str> {
        self.text.title.as_deref()
    }

    /// Whether it is one of this rule file's own levels, which its author has seen.
    pub(super) fn is_of(&self, rules: &Arc<SourceText>) -> bool {
        Arc::ptr_eq(&self.source, rules) || self.source.text == rules.text
    }

    /// Whether it is one word, which is laid over the rule file's own board, and has no statements.
    pub(super) fn is_bare_word(&self) -> bool {
        self.text.notation == Notation::Word && !self.has_statements()
    }

    pub(super) fn has_statements(&self) -> bool {
        self.statements().next().is_some()
    }

    /// Whether the two are of one file, and have the same notation and the same statements below their rows.
    pub(super) fn is_written_like(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.source, &other.source)
            && self.text.notation == other.text.notation
            && self.statements().eq(other.statements())
    }

    fn statements(&self) -> impl Iterator<Item = &str> {
        self.text.goals.iter().chain(&self.text.data).map(|span| &self.source.text[span.clone()])
    }

    /// The rule file or the pack that holds it.
    #[cfg(feature = "api")]
    pub(crate) fn source(&self) -> &Arc<SourceText> {
        &self.source
    }

    /// The bytes of its rows.
    #[cfg(feature = "cli")]
    pub(crate) fn rows(&self) -> &[crate::language::model::Span] {
        &self.text.rows
    }

    /// How its lines were taken, where that could be doubted.
    #[cfg(feature = "fronts")]
    pub(crate) fn notes(&self) -> &[String] {
        &self.text.notes
    }

    /// The spelling of each cell, row by row, if each character of the level is a cell. It is `None` too if the
    /// level has data of its own, which its cells alone would lose.
    #[cfg(feature = "fronts")]
    pub(crate) fn characters(&self) -> Option<Vec<Vec<&str>>> {
        use crate::language::syntax::Notation::{Characters, RunLength};
        use crate::language::syntax::tree::{Glyph, Position, Row};

        if !self.text.data.is_empty() {
            return None;
        }
        let (Characters | RunLength, Ok(Position::Drawn(picture))) =
            (self.text.notation, self.text.start(&self.source.text))
        else {
            return None;
        };
        let spelling = |glyph| if let Glyph::Symbol(symbol) = glyph { Some(symbol.text) } else { None };
        let row = |Row { cells, .. }| cells.into_iter().map(|cell| spelling(cell.glyph)).collect();
        picture.rows.into_iter().map(row).collect()
    }

    /// The names in its own statements.
    #[cfg(feature = "fronts")]
    pub(crate) fn own_names(&self) -> Vec<&str> {
        self.text.declarations(&self.source.text).map(|(_, name)| name.text).collect()
    }

    /// The name and the lines of each of its `map`, `list` and `table` statements. Later lines are indented.
    #[cfg(feature = "fronts")]
    pub(crate) fn data_statements(&self) -> impl Iterator<Item = (&str, String)> {
        use itertools::Itertools;

        let file = &self.source.text;
        let statements = self.text.declarations(file).zip(&self.text.data);
        statements.filter(|((keyword, _), _)| !["param", "counter"].contains(keyword)).map(
            |((_, name), span)| {
                let lines =
                    file[span.clone()].split(['\n', '\r']).map(str::trim).filter(|line| !line.is_empty());
                (name.text, lines.collect_vec().join("\n  "))
            },
        )
    }

    /// Its own `goal` statements, as written.
    #[cfg(feature = "fronts")]
    pub(crate) fn goal_statements(&self) -> impl Iterator<Item = &str> {
        self.text.goals.iter().map(|span| &self.source.text[span.clone()])
    }
}

impl fmt::Debug for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "level {} of {}", self.number, self.source.name)
    }
}
