//! The sorts of word that may stand at a cursor.
//!
//! The parser says what it would take there. Where the grammar asks only for a name, the words before it say of what.

use super::built_in::BuiltIn;
use super::cursor::{Cursor, line_start};
use super::kind::Kind;
use crate::language::syntax::tree::Name;
use crate::language::syntax::{DATA_KEYWORDS, Expected, expected_after, headings};

/// What may stand at a position.
#[derive(Default)]
pub struct Wanted {
    /// `None` if a mistake further up leaves that open.
    kinds: Option<Vec<Kind>>,
    keywords: Vec<String>,
    /// In an expression, a symbol needs quotes.
    pub quotes_symbols: bool,
}

impl Wanted {
    fn only(kinds: &[Kind]) -> Self {
        Self { kinds: Some(kinds.to_vec()), ..Self::default() }
    }

    pub fn takes(&self, kind: Kind) -> bool {
        let kind = if kind.is_symbol() { Kind::Symbol } else { kind };
        self.kinds.as_ref().is_none_or(|kinds| kinds.contains(&kind))
    }

    pub fn takes_built_in(&self, word: &BuiltIn) -> bool {
        // The parser names one keyword, such as `count`, where it is the only way to go on.
        self.takes(word.kind)
            || self.keywords.iter().any(|keyword| keyword == word.text) && word.kind != Kind::Fact
    }
}

impl Cursor<'_> {
    pub(super) fn wanted(&self) -> Wanted {
        let mut wanted = self.wanted_in_statement();
        let line = &self.text[line_start(self.text, self.word.start)..self.word.start];
        if self.is_in_level && line.trim().is_empty() {
            wanted.keywords.extend(DATA_KEYWORDS.iter().chain(&["goal"]).map(|it| (*it).to_owned()));
        }
        wanted
    }

    fn wanted_in_statement(&self) -> Wanted {
        let Some(keyword) = self.before.first() else { return Wanted::only(&[Kind::Statement]) };
        let previous = self.before.last().map_or("", |token| token.text);
        let names_nodes = ["graph", "start", "goal", "heuristic"].contains(&keyword.text);
        if keyword.text == "level" || names_nodes && self.file.graph.is_some() {
            return Wanted::only(&[Kind::Symbol]);
        }
        let Some(expected) = expected_after(&self.text[self.statement.start..self.word.start]) else {
            return Wanted::default();
        };
        let mut wanted = Wanted::default();
        let mut kinds = Vec::new();
        for part in &expected {
            kinds.extend_from_slice(match part {
                Expected::Keyword(keyword) => {
                    wanted.keywords.push(keyword.clone());
                    continue;
                }
                Expected::Operator => {
                    wanted.keywords.extend(["and", "or"].map(String::from));
                    continue;
                }
                // The parser names a whole step by its colon, and not by the words that it may begin with.
                Expected::Colon if ["then", "else", "repeat", "times"].contains(&previous) => {
                    wanted.keywords.extend(["all", "for"].map(String::from));
                    continue;
                }
                Expected::Direction => &[Kind::Direction],
                Expected::Place => &Kind::PLACES,
                Expected::Cell => &[Kind::Symbol, Kind::Variable],
                Expected::Symbol if keyword.text == "look" => &[Kind::Symbol, Kind::Mark],
                Expected::Symbol => &[Kind::Symbol, Kind::Variable, Kind::Let],
                Expected::Value | Expected::Range => &Kind::IN_EXPRESSIONS,
                Expected::Feature => &[Kind::Look],
                // The grammar does not say what a name must be the name of. After other words, it is a new one.
                Expected::Name => match (keyword.text, previous) {
                    ("board", _) => &[Kind::Shape],
                    ("expect", "expect") => &[Kind::Fact],
                    ("expect", _) => &[Kind::Param],
                    (_, "on" | "off") => &[Kind::Mark],
                    (_, "(") => &[Kind::Map, Kind::Mark, Kind::Param],
                    _ if expected.contains(&Expected::Keyword("cycle".into())) => &[Kind::Counter],
                    // Only a place can begin with either a name or a bracket.
                    _ if expected.contains(&Expected::Open) => &Kind::PLACES,
                    _ => &[],
                },
                Expected::Colon | Expected::Open | Expected::Title | Expected::Other(_) => &[],
            });
        }
        // Until its colon is written, a `never` with directions reads as a condition in brackets.
        let is_direction = |token: &Name| headings().any(|(name, _)| name == token.text);
        if let [Name { text: "never", .. }, Name { text: "(", .. }, others @ ..] = &self.before[..]
            && others.iter().all(is_direction)
        {
            kinds.push(Kind::Direction);
        }
        // Likewise, half a range in a set reads as a symbol.
        if self.text[..self.word.start].ends_with("..") {
            kinds.extend([Kind::Value, Kind::Param, Kind::Let, Kind::Loop]);
        }
        wanted.quotes_symbols = kinds.contains(&Kind::Value) && !kinds.contains(&Kind::Symbol);
        if wanted.quotes_symbols {
            kinds.push(Kind::Symbol);
        }
        Wanted { kinds: Some(kinds), ..wanted }
    }
}
