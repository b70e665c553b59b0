//! A position in a rule file: the word that stands there, what it names, and what else could stand there.

use super::built_in::{BuiltIn, built_ins};
use super::declarations::{self, Declaration, statement_at};
use super::kind::Kind;
use crate::language::model::Span;
use crate::language::puzzlescript;
use crate::language::syntax::tree::{File, Goal, Name, Position};
use crate::language::syntax::{self, DATA_KEYWORDS, Expected, Line, code, expected_after, first_word};

pub struct Cursor<'s> {
    pub(super) text: &'s str,
    pub(super) file: File<'s>,
    pub(super) at: usize,
    /// The whole word, with its `?` or its quotes. It is empty if the cursor touches none.
    pub(super) word: Span,
    /// In a level, it is the level's own statement, if the word lies in one.
    statement: Span,
    /// The statement's tokens before the word.
    before: Vec<Name<'s>>,
}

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

impl<'s> Cursor<'s> {
    /// `None` in a comment, in double quotes and in a PuzzleScript game.
    pub fn new(text: &'s str, at: usize) -> Option<Self> {
        if puzzlescript::is_game(text) {
            return None;
        }
        let at = text.floor_char_boundary(at);
        let word = word_at(text, at)?;
        let file = syntax::parse(text).unwrap_or_default();
        let mut statement = statement_at(&file, word.start);
        if word.start == line_start(text, word.start) {
            statement.start = word.start;
        } else if first_word(&text[statement.clone()]) == "level" {
            let lines = Line::split(&text[statement.start..word.start], statement.start);
            let own = lines.filter(|line| line.is_goal() || line.is_data()).last();
            statement.start = own.map_or(statement.start, |line| line.part(line.text.trim_start()).offset);
        }
        let before = declarations::tokens(text, statement.start..word.start);
        Some(Self { text, file, at, word, statement, before })
    }

    pub(super) fn built_ins(&self) -> Vec<BuiltIn> {
        built_ins(&|word| self.before.iter().any(|token| token.text == word))
    }

    /// Those that are in scope here, with the innermost first.
    pub(super) fn declarations(&self) -> Vec<Declaration<'s>> {
        let mut all = declarations::in_scope(&self.before, &self.statement);
        all.reverse();
        all.extend(declarations::of_file(self.text, &self.file));
        all
    }

    /// Where the word is declared. A name that levels replace has several places.
    pub fn definitions(&self) -> Vec<Declaration<'s>> {
        let (word, wanted) = (&self.text[self.word.clone()], self.wanted());
        let mut all = self.declarations();
        let named = |name: &str, as_symbol: bool| -> Vec<_> {
            all.iter().filter(|it| it.name == name && it.kind.is_symbol() == as_symbol).cloned().collect()
        };
        let is_cell = word.starts_with('\'') || self.is_in_picture();
        let mut found = if is_cell { named(word.trim_matches('\''), true) } else { named(word, false) };
        if found.is_empty() && wanted.takes(Kind::Symbol) && !wanted.quotes_symbols {
            found = named(word, true);
        }
        if found.is_empty() && self.is_in_picture() {
            // The word is a mark in a cell's brackets or a param in its repeat. Or else each character is a cell.
            found = named(word, false);
        }
        if found.is_empty() && (is_cell || word.is_empty()) {
            let cell = self.text[self.at..].chars().next().map(String::from).unwrap_or_default();
            all.retain(|it| it.kind.is_symbol() && it.name == cell && cell != " ");
            found = all;
        }
        if found.first().is_some_and(|it| matches!(it.kind, Kind::Loop | Kind::Variable)) {
            found.truncate(1);
        }
        found
    }

    /// Whether it lies among the cells of a start, a goal, a level or a pattern.
    pub(super) fn is_in_picture(&self) -> bool {
        let file = &self.file;
        let goals = file.goals.iter().filter_map(|goal| match &goal.target {
            Goal::Position(position) => Some(position),
            _ => None,
        });
        let is_in = |span: &Span| span.contains(&self.at);
        file.start
            .iter()
            .chain(goals)
            .any(|it| matches!(it, Position::Drawn(picture) if is_in(&picture.span)))
            || file.levels.iter().flat_map(|level| &level.rows).any(is_in)
            || self.is_in_rewrite()
    }

    /// Whether it lies on either side of a rule or a step, or on the arrow between them.
    pub(super) fn is_in_rewrite(&self) -> bool {
        self.file.rules_and_steps().filter_map(|rule| rule.rewrite.as_ref()).any(|rewrite| {
            let end = rewrite.right.as_ref().unwrap_or(&rewrite.left).span.end;
            (rewrite.left.span.start..end).contains(&self.at)
        })
    }

    pub(super) fn wanted(&self) -> Wanted {
        let Some(keyword) = self.before.first() else { return Wanted::only(&[Kind::Statement]) };
        let previous = self.before.last().map_or("", |token| token.text);
        match keyword.text {
            "level" => {
                let line = &self.text[line_start(self.text, self.word.start)..self.word.start];
                let keywords = DATA_KEYWORDS.iter().chain(&["goal"]).filter(|_| line.trim().is_empty());
                let keywords = keywords.map(|it| (*it).to_owned()).collect();
                return Wanted { keywords, ..Wanted::only(&[Kind::Symbol]) };
            }
            "graph" | "start" | "goal" | "heuristic" if self.file.graph.is_some() => {
                return Wanted::only(&[Kind::Symbol]);
            }
            _ => {}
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
                Expected::Direction => &[Kind::Direction],
                Expected::Place => &[Kind::Place, Kind::Mark, Kind::Let],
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
                    _ => &[],
                },
                Expected::Colon | Expected::Title | Expected::Other(_) => &[],
            });
        }
        wanted.quotes_symbols = kinds.contains(&Kind::Value) && !kinds.contains(&Kind::Symbol);
        if wanted.quotes_symbols {
            kinds.push(Kind::Symbol);
        }
        Wanted { kinds: Some(kinds), ..wanted }
    }
}

fn line_start(text: &str, at: usize) -> usize {
    text[..at].rfind(['\n', '\r', '\u{feff}']).map_or(0, |end| text.ceil_char_boundary(end + 1))
}

fn word_at(text: &str, at: usize) -> Option<Span> {
    let line = line_start(text, at);
    let code_end = code(&text[line..at]).last().map_or(line, |(last, c)| line + last + c.len_utf8());
    let is_in_word = |c: char| c.is_alphanumeric() || c == '_';
    let (start, after) = (text[..at].trim_end_matches(is_in_word), &text[at..]);
    if text[code_end..].starts_with('\'') && (code_end < at || start.len() == at) {
        let inside = &text[code_end + 1..];
        let end = inside.find(['\'', '\n', '\r']).filter(|&end| inside[end..].starts_with('\''));
        return Some(code_end..end.map_or(at, |end| code_end + end + 2));
    }
    let after = if start.len() == at { after.strip_prefix('?').unwrap_or(after) } else { after };
    let start = start.strip_suffix('?').unwrap_or(start).len();
    (code_end == at).then_some(start..text.len() - after.trim_start_matches(is_in_word).len())
}
