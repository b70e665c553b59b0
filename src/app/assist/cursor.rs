//! A position in a rule file: the word that stands there, and what it names.

use super::built_in::{BuiltIn, built_ins};
use super::declarations::{self, Declaration, statement_at};
#[cfg(feature = "lsp")]
use super::game;
use super::kind::Kind;
use crate::language::model::Span;
#[cfg(feature = "lsp")]
use crate::language::puzzlescript::is_game;
use crate::language::syntax::tree::{File, Goal, Name, Position};
use crate::language::syntax::{self, Line, code, first_word};

pub struct Cursor<'s> {
    pub(super) text: &'s str,
    pub(super) file: File<'s>,
    pub(super) at: usize,
    /// The whole word, with its `?` or its quotes. It is empty if the cursor touches none.
    pub(super) word: Span,
    /// In a level, it is the level's own statement, if the word lies in one.
    pub(super) statement: Span,
    pub(super) is_in_level: bool,
    /// The statement's tokens before the word.
    pub(super) before: Vec<Name<'s>>,
}

impl<'s> Cursor<'s> {
    /// `None` in a comment and in double quotes.
    pub fn new(text: &'s str, at: usize) -> Option<Self> {
        let at = text.floor_char_boundary(at);
        let word = word_at(text, at)?;
        let file = syntax::parse(text).unwrap_or_default();
        let mut statement = statement_at(&file, word.start);
        if word.start == line_start(text, word.start) {
            statement = word.start..word.start;
        }
        let is_in_level = first_word(&text[statement.clone()]) == "level";
        if is_in_level {
            let lines = Line::split(&text[statement.start..word.start], statement.start);
            let own = lines.filter(|line| line.is_goal() || line.is_data()).last();
            statement.start = own.map_or(statement.start, |line| line.part(line.text.trim_start()).offset);
        }
        let before = declarations::tokens(text, statement.start..word.start);
        Some(Self { text, file, at, word, statement, is_in_level, before })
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
        let character = &self.text[self.at..self.text.ceil_char_boundary(self.at + 1)];
        // The ways to read the text here, with the likeliest first, and whether each is of a symbol.
        let readings: &[(&str, bool)] = match word {
            _ if word.starts_with('\'') => &[(word.trim_matches('\''), true)],
            _ if self.is_in_picture() && self.at == self.word.end => &[(character, true), (word, false)],
            _ if self.is_in_picture() => &[(word, true), (word, false), (character, true)],
            "" => &[(character.trim(), true)],
            _ if wanted.takes(Kind::Symbol) && !wanted.quotes_symbols => &[(word, false), (word, true)],
            _ => &[(word, false)],
        };
        let mut found = self.declarations();
        let fits = |it: &Declaration, reading: &(&str, bool)| (it.name, it.kind.is_symbol()) == *reading;
        let reading = readings.iter().find(|reading| found.iter().any(|it| fits(it, reading)));
        found.retain(|it| reading.is_some_and(|reading| fits(it, reading)));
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
}

/// Where the word at this byte is declared, in a rule file or a game.
#[cfg(feature = "lsp")]
pub fn definitions(text: &str, at: usize) -> Option<Vec<Declaration<'_>>> {
    if is_game(text) {
        Some(vec![game::definition(text, at)?])
    } else {
        Some(Cursor::new(text, at)?.definitions())
    }
}

pub fn line_start(text: &str, at: usize) -> usize {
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
    if code_end < at {
        return None;
    }
    // A `?` name has one letter, even where other cells follow without a space.
    let variable = |start: usize| {
        let letter = text[start..].strip_prefix('?')?.chars().next().filter(|c| c.is_alphabetic());
        Some(start..start + 1 + letter.map_or(0, char::len_utf8)).filter(|span| span.end >= at)
    };
    let plain = start.len()..text.len() - after.trim_start_matches(is_in_word).len();
    variable(at).or_else(|| variable(start.strip_suffix('?')?.len())).or(Some(plain))
}
