//! A board file's lines and cells, with their places in the file.

use itertools::Itertools;

use crate::language::error::Problem;
use crate::language::model::Span;
use crate::language::syntax::{SEPARATORS, split_outside_quotes};

/// A line or a cell.
#[derive(Clone, Copy)]
pub struct Snippet<'a> {
    pub text: &'a str,
    offset: usize,
}

pub struct Row<'a> {
    pub whole: Snippet<'a>,
    pub cells: Vec<Snippet<'a>>,
}

impl<'a> Row<'a> {
    pub fn new(whole: Snippet<'a>) -> Self {
        Self { whole, cells: whole.cells() }
    }
}

/// The cells of these rows, in reading order.
pub fn all_cells<'a>(rows: &[Row<'a>]) -> Vec<Snippet<'a>> {
    rows.iter().flat_map(|row| row.cells.iter().copied()).collect()
}

impl<'a> Snippet<'a> {
    pub fn whole(text: &'a str) -> Self {
        Self { text, offset: 0 }
    }

    pub fn span(self) -> Span {
        self.offset..self.offset + self.text.len()
    }

    /// `part` must be a slice of this snippet's text.
    pub fn part(self, part: &'a str) -> Self {
        Self { text: part, offset: self.offset + (part.as_ptr().addr() - self.text.as_ptr().addr()) }
    }

    pub fn problem(self, message: impl Into<String>, label: impl Into<String>) -> Problem {
        Problem::new(message).at(self.span(), label)
    }

    /// The whole number that a cell spells, also as `07` or a spreadsheet's `7.0` or `7E+00`.
    pub fn number(self) -> Option<usize> {
        let is_whole = |number: &f64| number.fract() == 0.0 && (0.0..1e9).contains(number);
        let as_decimal =
            || self.text.parse().ok().filter(|number| is_whole(number) && self.text.contains(['.', '+']));
        self.text.parse().ok().or_else(|| as_decimal().map(|number| number as usize))
    }

    /// A line's rows: more than one if it has a `/`.
    pub fn rows(self) -> impl Iterator<Item = Self> + Clone {
        self.split_outside_quotes(|c| c == '/').map(Self::trimmed).filter(|row| !row.text.is_empty())
    }

    /// The rows of a line such as `1 2; 3 0`, in which one separator divides it into equal groups of cells.
    pub fn groups(self) -> Option<Vec<Row<'a>>> {
        SEPARATORS.iter().find_map(|&separator| {
            let groups = self.split_outside_quotes(move |c| c == separator);
            let rows = groups.map(|group| Row::new(group.trimmed())).collect_vec();
            let width = rows.iter().map(|row| row.cells.len()).all_equal_value().ok()?;
            (rows.len() > 1 && width > 1).then_some(rows)
        })
    }

    /// A row's cells. One that is empty, as in `1,,3`, is kept, so that it can be refused.
    pub fn cells(self) -> Vec<Self> {
        let mut cells = Vec::new();
        for field in self.split_outside_quotes(|c| SEPARATORS.contains(&c)) {
            let field = field.trimmed();
            let field = field
                .text
                .strip_prefix('"')
                .and_then(|text| text.strip_suffix('"'))
                .map_or(field, |text| field.part(text));
            let before = cells.len();
            cells
                .extend(field.split_outside_quotes(char::is_whitespace).filter(|cell| !cell.text.is_empty()));
            if cells.len() == before {
                cells.push(field.trimmed());
            }
        }
        cells
    }

    /// Its characters, but for spaces and separators.
    pub fn characters(self) -> Vec<Self> {
        let is_cell = |c: char| !c.is_whitespace() && !SEPARATORS.contains(&c);
        self.text.matches(is_cell).map(|character| self.part(character)).collect()
    }

    fn trimmed(self) -> Self {
        self.part(
            self.text.trim_matches(|c: char| c.is_whitespace() || SEPARATORS.contains(&c) || c == '\u{feff}'),
        )
    }

    fn split_outside_quotes(
        self,
        is_break: impl Fn(char) -> bool + Clone,
    ) -> impl Iterator<Item = Self> + Clone {
        split_outside_quotes(self.text, is_break).map(move |part| self.part(part))
    }
}

/// The lines that hold something, without `//` comments, Markdown fences or empty fields at their ends.
pub fn split(text: &str) -> Vec<Snippet<'_>> {
    let lines = whole_lines(text).map(Snippet::trimmed).filter(|line| !line.text.starts_with("```"));
    lines.filter(|line| line.cells().iter().any(|cell| !cell.text.is_empty())).collect()
}

/// The rows that lie within `span`, with all their empty fields.
pub fn whole_rows(text: &str, span: &Span) -> Vec<Span> {
    let rows = whole_lines(text).flat_map(|line| line.split_outside_quotes(|c| c == '/')).map(Snippet::span);
    rows.filter(|row| span.start <= row.start && row.end <= span.end).collect()
}

fn whole_lines(text: &str) -> impl Iterator<Item = Snippet<'_>> {
    let whole = Snippet::whole(text);
    text.split(['\n', '\r']).map(move |line| {
        let line = whole.part(line);
        let mut slashes = line.split_outside_quotes(|c| c == '/').skip(1);
        let comment = slashes.find(|after| after.text.is_empty() && after.offset < line.span().end);
        comment.map_or(line, |second| whole.part(&text[line.offset..second.offset - 1]))
    })
}
