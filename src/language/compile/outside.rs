//! Starts and goals that come from outside the file's statements: from a flag, or from a level.

use std::borrow::Cow;
use std::sync::Arc;

use foldhash::HashSet;
use itertools::Itertools;

use super::Level;
use super::compiler::Compiler;
use super::errors::BoardError;
use crate::language::error::{Error, ErrorKind, Input, Problem, SourceText};
use crate::language::model::{Shape, Span, Symbols};
use crate::language::syntax;
use crate::language::syntax::tree::{Goal, GoalLine, Position, Symbol};
use crate::language::syntax::{EmptyField, find_empty_field, typographic_quote};

/// A text from outside, which its problems point into.
#[derive(Clone, Copy)]
pub struct ExternalText<'t> {
    input: Input,
    text: &'t str,
    /// A level's whole file, which is too large to copy for each problem.
    file: Option<&'t Arc<SourceText>>,
}

impl<'t> ExternalText<'t> {
    pub fn new(input: Input, text: &'t str) -> Self {
        Self { input, text, file: None }
    }

    pub fn of_level(level: &'t Level) -> Self {
        Self { input: Input::Level, text: &level.source.text, file: Some(&level.source) }
    }

    pub fn blame(self, problem: Problem) -> Error {
        let name = match self.input {
            Input::Start => "--start",
            Input::Goal => "--goal",
            _ => "picture",
        };
        let source = self.file.cloned().unwrap_or_else(|| Arc::new(SourceText::new(name, self.text)));
        Error::in_source(&source, vec![problem.about(self.input)])
    }

    pub fn goal(self) -> Result<GoalLine<'t>, Error> {
        syntax::parse_outside(self.text).map_err(|problem| self.blame(problem))
    }

    pub fn position(self) -> Result<Position<'t>, Error> {
        match self.goal()? {
            GoalLine { words: None, target: Goal::Position(position) } => Ok(position),
            other => Err(self.blame(not_a_picture(other.span()))),
        }
    }

    /// Refuses an empty field that may stand for a cell, and gives a note about one that cannot.
    pub fn check_fields(
        self,
        position: &Position,
        symbols: &Symbols,
        shape: Shape,
    ) -> Result<Option<String>, Error> {
        let Position::Drawn(picture) = position else { return Ok(None) };
        let with_tabs = |span: &Span| {
            let before = self.text[..span.start].trim_end_matches([' ', '\t']);
            let after = self.text[span.end..].trim_start_matches([' ', '\t']);
            before.len()..self.text.len() - after.len()
        };
        let rows = picture.rows.iter().map(|row| with_tabs(&row.span)).collect_vec();
        // The rows of other shapes have known lengths, and are often indented.
        let Some(empty) = find_empty_field(self.text, &rows).filter(|_| shape.is_rectangular()) else {
            return Ok(None);
        };
        if empty.could_be_layout && symbols.shows_background(position.symbols().map(|symbol| symbol.text)) {
            Ok(Some(EmptyField::NOTE.to_owned()))
        } else {
            Err(self.blame(empty.problem()))
        }
    }
}

/// Lists of numbers, as in `[[1, 2], [3, 0]]`, as a picture. Any other text stays as it is.
pub fn without_brackets(text: &str) -> Cow<'_, str> {
    let row = |numbers: Vec<u64>| numbers.iter().join(" ");
    if let Ok(rows) = serde_json::from_str::<Vec<Vec<u64>>>(text)
        && !rows.is_empty()
        && rows.iter().all(|row| !row.is_empty())
    {
        let cell = |number: &u64| format!("'{number}'");
        let rows =
            rows.into_iter().map(|numbers| if numbers.len() == 1 { cell(&numbers[0]) } else { row(numbers) });
        return (rows.format("/").to_string() + "/").into();
    }
    serde_json::from_str(text).map_or(text.into(), |numbers| row(numbers).into())
}

pub fn not_a_picture(span: Span) -> Problem {
    BoardError::NotAPicture.at(span)
}

pub fn unknown_symbol<'a>(symbol: &Symbol, known: impl Iterator<Item = &'a str> + Clone) -> Problem {
    let letters: HashSet<char> = known.clone().filter_map(|name| name.chars().exactly_one().ok()).collect();
    if symbol.text.chars().all(|c| letters.contains(&c) && !c.is_numeric()) {
        return BoardError::SymbolsRunTogether { text: symbol.text }.at(symbol.span.clone());
    }
    if let Some(problem) = typographic_quote(symbol.text, symbol.span.start) {
        return problem;
    }
    BoardError::UnknownSymbol { text: symbol.text, known: known.collect() }.at(symbol.span.clone())
}

impl Compiler<'_> {
    /// A symbol that the file never mentions is refused, unless some rule can carry it about.
    pub fn check_outside_start(&self, start: &Position) -> Result<(), Problem> {
        let vocabulary = &self.vocabulary;
        for symbol in start.symbols().filter(|symbol| !vocabulary.mentions(symbol.text)) {
            let is_mistyped = !symbol.quoted && typographic_quote(symbol.text, 0).is_some();
            if is_mistyped || !vocabulary.moves_unnamed_symbols {
                return Err(unknown_symbol(symbol, vocabulary.spellings()));
            }
        }
        Ok(())
    }

    /// A symbol that is in neither the start nor the rules would make the goal unreachable by a mere mistake.
    pub fn check_outside_goal(&self, goal: &Position) -> Result<(), Problem> {
        let symbols = &self.vocabulary.symbols;
        let started: Vec<&str> = self.start.iter().unique().map(|&symbol| symbols.name(symbol)).collect();
        let is_started: HashSet<&str> = started.iter().copied().collect();
        let mut unknown =
            goal.symbols().filter(|it| !is_started.contains(it.text) && !self.vocabulary.mentions(it.text));
        let others = self.vocabulary.spellings().filter(|name| !is_started.contains(name));
        unknown
            .next()
            .map_or(Ok(()), |symbol| Err(unknown_symbol(symbol, started.iter().copied().chain(others))))
    }
}
