//! Where the parts of a level lie in its file.
//!
//! A pack may hold thousands of levels, so finding one records only the spans of its rows and statements. `level`
//! parses them when the level is wanted.

use super::errors::SyntaxError;
use super::spelling::first_word;
use super::tree::Name;
use crate::language::error::{ErrorKind, Problem};
use crate::language::model::Span;

/// The statements that a level can have in place of the file's statement of the same name.
pub const DATA_KEYWORDS: [&str; 5] = ["param", "counter", "map", "list", "table"];

/// Its spans count from the start of its rule file or pack.
#[derive(Clone, Debug)]
pub struct LevelText {
    pub title: Option<String>,
    pub notation: Notation,
    /// At least one, unless there is a fault.
    pub rows: Vec<Span>,
    /// Whole statements.
    pub goals: Vec<Span>,
    /// Its other statements, whole.
    pub data: Vec<Span>,
    /// The indentation of the last statement, if that is one of `data`.
    data_indent: Option<usize>,
    /// The first row that has an empty line between it and the row above.
    pub(super) row_below_empty_line: Option<Span>,
    /// Found while it was told apart from the text around it.
    pub fault: Option<Problem>,
    /// What was passed over that could have been a row.
    pub notes: Vec<String>,
    /// The moves that a `.sok` file gives for it.
    pub solutions: Vec<Span>,
    /// In [`Notation::RunLength`], the characters that stand for one of the rule file's spellings.
    pub(super) stand_ins: Vec<(char, &'static str)>,
}

/// How a level's rows are written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Notation {
    /// As a `start` is.
    Picture,
    /// As `--start` is, perhaps with commas.
    Typed,
    /// Each character is a cell, spaces included.
    Characters,
    /// The same, but `|` ends a row too, and a number repeats the next character or brackets.
    RunLength,
    /// A character for each cell, with any spaces and bars between them.
    Grid { width: usize, dash_is_gap: bool },
    /// One word, with a character for each cell of the rule file's own board.
    Word,
}

/// A line without its line break.
#[derive(Clone, Copy)]
pub struct Line<'s> {
    pub text: &'s str,
    pub offset: usize,
}

impl<'s> Line<'s> {
    /// The lines of a text that lies `offset` bytes into its file, however they end.
    pub fn split(text: &'s str, offset: usize) -> impl Iterator<Item = Self> {
        let whole = Self { text, offset };
        text.lines().flat_map(|line| line.split('\r')).map(move |line| whole.part(line))
    }

    /// `part` must be a slice of its text.
    pub fn part(self, part: &'s str) -> Self {
        Self { text: part, offset: self.offset + (part.as_ptr().addr() - self.text.as_ptr().addr()) }
    }

    pub fn span(self) -> Span {
        self.offset..self.offset + self.text.len()
    }

    /// Without any comment, or the spaces at its end.
    pub fn content(self) -> Self {
        self.part(self.text.split("//").next().unwrap_or(self.text).trim_end())
    }

    pub fn is_goal(self) -> bool {
        first_word(self.text.trim_start()) == "goal"
    }

    /// The keyword and the name, if it begins like a statement that a level can have. Below a level's first row, it is
    /// then such a statement.
    pub fn declaration(self) -> Option<(&'static str, Name<'s>)> {
        let mut words = self.content().text.split_whitespace();
        let first = words.next()?;
        let keyword = DATA_KEYWORDS.into_iter().find(|keyword| *keyword == first)?;
        let name = first_word(words.next()?);
        if !name.trim_start_matches('_').starts_with(char::is_alphabetic) {
            return None;
        }
        Some((keyword, Name { text: name, span: self.part(name).span() }))
    }

    pub fn is_data(self) -> bool {
        self.declaration().is_some()
    }

    /// In bytes.
    pub(super) fn indent(self) -> usize {
        self.text.len() - self.text.trim_start().len()
    }
}

impl LevelText {
    pub fn new(notation: Notation) -> Self {
        Self {
            title: None,
            notation,
            rows: Vec::new(),
            goals: Vec::new(),
            data: Vec::new(),
            data_indent: None,
            row_below_empty_line: None,
            fault: None,
            notes: Vec::new(),
            solutions: Vec::new(),
            stand_ins: Vec::new(),
        }
    }

    /// The keyword and the name of each statement of `data`. `file` is the whole text that the level was found in.
    pub fn declarations<'s>(&self, file: &'s str) -> impl Iterator<Item = (&'static str, Name<'s>)> {
        self.data
            .iter()
            .filter_map(|span| Line { text: &file[span.clone()], offset: span.start }.declaration())
    }

    /// Takes the next line as a row, a statement or more of a statement.
    pub(super) fn add(&mut self, line: Line) {
        let span = line.content().span();
        let statement = span.start + line.indent()..span.end;
        if line.is_goal() {
            self.goals.push(statement);
            self.data_indent = None;
        } else if line.is_data() && !self.rows.is_empty() {
            self.data.push(statement);
            self.data_indent = Some(line.indent());
        } else if let (Some(indent), Some(last)) = (self.data_indent, self.data.last_mut()) {
            if line.indent() > indent {
                last.end = span.end;
            } else {
                let problem = SyntaxError::RowBelowStatements.at(span);
                self.fault.get_or_insert(problem);
            }
        } else if let Some(goal) = self.goals.last_mut() {
            goal.end = span.end;
        } else {
            self.rows.push(span);
        }
    }

    /// Where spaces are cells, an empty line could be a row of them or mere layout.
    pub(super) fn take_by_character(&mut self) {
        self.notation = Notation::Characters;
        if let Some(row) = self.row_below_empty_line.clone() {
            let problem = SyntaxError::EmptyLineInLevel.at(row);
            self.fault.get_or_insert(problem);
        }
    }
}
