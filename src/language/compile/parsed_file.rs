//! The syntax tree of a rule file, with what the compiler needs to know of all its levels together.

use super::level::Level;
use crate::language::error::SourceText;
use crate::language::model::{Shape, Span};
use crate::language::syntax::tree::{File, Glyph, Position, Symbol};
use foldhash::HashSet;
use std::sync::Arc;

pub struct ParsedFile<'s> {
    pub source: &'s Arc<SourceText>,
    /// The file's own.
    pub levels: Arc<[Level]>,
    pub(super) file: File<'s>,
    /// Each symbol that its levels hold, where it first stands.
    pub(super) level_symbols: Vec<Symbol<'s>>,
    /// The words of its levels' statements, which may be the only use of a name.
    pub(super) level_words: HashSet<&'s str>,
    pub(super) params_in_rules: HashSet<&'s str>,
    /// Whether its start or one of its levels has a gap.
    pub(super) has_gaps: bool,
    pub(super) has_tall_level: bool,
}

impl<'s> ParsedFile<'s> {
    pub(super) fn new(source: &'s Arc<SourceText>, mut file: File<'s>) -> Self {
        let text = &*source.text;
        let texts = std::mem::take(&mut file.levels);
        let mut level_symbols = Vec::new();
        let mut known = HashSet::default();
        let mut has_tall_level = false;
        let mut has_gaps = file.start.as_ref().and_then(first_gap).is_some();
        for start in texts.iter().filter_map(|level| level.start(text).ok()) {
            level_symbols.extend(start.symbols().filter(|symbol| known.insert(symbol.text)).cloned());
            has_tall_level |= is_tall(&start);
            has_gaps |= first_gap(&start).is_some();
        }
        let statements = texts.iter().flat_map(|level| level.goals.iter().chain(&level.data));
        let level_words = statements.flat_map(|span| words(&text[span.clone()])).collect();
        Self {
            source,
            levels: Level::list(source, texts).into(),
            params_in_rules: params_in_rules(&file, text),
            file,
            has_gaps,
            level_symbols,
            level_words,
            has_tall_level,
        }
    }

    /// The level that is solved unless another is chosen. There is none if the file has a `start`.
    pub fn default_level(&self) -> Option<&Level> {
        self.levels.first().filter(|_| self.file.start.is_none())
    }

    /// `None` for a puzzle of counters alone. `given` is a start that replaces the file's.
    pub(super) fn shape(&self, given: Option<&Position>) -> Option<Shape> {
        let starts = || self.file.start.iter().chain(given);
        let implied = if self.has_tall_level || starts().any(is_tall) { Shape::Grid } else { Shape::Line };
        let has_start = starts().next().is_some() || !self.levels.is_empty();
        self.file.board.as_ref().map(|board| board.shape).or(has_start.then_some(implied))
    }
}

fn is_tall(start: &Position) -> bool {
    matches!(start, Position::Drawn(picture) if picture.rows.len() > 1)
}

/// The statements whose meaning changes with the params that they read.
const RULE_STATEMENTS: [&str; 7] = ["rule", "then", "goal", "never", "let", "counter", "heuristic"];

pub fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric() && c != '_')
}

/// The params that do more than size the board and draw the start. A symbol of the same name counts as a use.
fn params_in_rules<'s>(file: &File<'s>, text: &'s str) -> HashSet<&'s str> {
    let mut used = HashSet::default();
    let mut is_in_rules = false;
    for line in text.split(['\n', '\r']).filter_map(|line| line.split("//").next()) {
        if line.starts_with(char::is_alphabetic) {
            is_in_rules = words(line).next().is_some_and(|keyword| RULE_STATEMENTS.contains(&keyword));
        }
        if is_in_rules {
            used.extend(words(line));
        }
    }
    for param in file.params.iter().rev() {
        if used.contains(param.name.text) {
            used.extend(words(&text[param.value.span.clone()]));
        }
    }
    file.params.iter().map(|param| param.name.text).filter(|name| used.contains(name)).collect()
}

pub fn first_gap(start: &Position) -> Option<Span> {
    start.cells().into_iter().find(|cell| matches!(cell.glyph, Glyph::Gap)).map(|cell| cell.span.clone())
}
