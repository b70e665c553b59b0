//! Empty fields in rows that a spreadsheet wrote, which splitting into cells would pass over.

use itertools::Itertools;

use super::errors::SyntaxError;
use crate::language::error::{ErrorKind, Problem};
use crate::language::model::Span;

/// What may stand between cells, besides white space.
pub const SEPARATORS: [char; 3] = [',', ';', '|'];

pub struct EmptyField {
    row: Span,
    /// It may be a margin or an alignment, since the cells form the same board without it.
    pub could_be_layout: bool,
}

impl EmptyField {
    pub const NOTE: &str = "The empty fields are taken as layout, not as cells.";

    /// One that surely stands for a cell.
    pub fn in_row(row: Span) -> Self {
        Self { row, could_be_layout: false }
    }

    pub fn problem(&self) -> Problem {
        SyntaxError::EmptyField.at(self.row.clone())
    }
}

/// The gravest empty field in these rows of a text.
pub fn find_empty_field(text: &str, rows: &[Span]) -> Option<EmptyField> {
    // Tabs beside a row of several cells are only its indentation, unless tabs also divide a row.
    let contents = || rows.iter().map(|row| text[row.clone()].trim());
    let has_tabs = contents().any(|row| row.contains('\t')) || contents().all(|row| row.chars().count() <= 1);
    let mut margin = None;
    let mut layout = None;
    for row in rows {
        let written = &text[row.clone()];
        let is_separated = split_outside_quotes(written, |c| SEPARATORS.contains(&c)).count() > 1;
        let is_break = |c| if is_separated { SEPARATORS.contains(&c) } else { has_tabs && c == '\t' };
        let is_filled = |field: &str| !["", "\"\""].contains(&field.trim());
        let fields = split_outside_quotes(unframed(written), is_break).map(is_filled).collect_vec();
        let filled = fields.iter().positions(|&is_filled| is_filled).collect_vec();
        let mut strides = filled.iter().tuple_windows().map(|(before, after)| after - before);
        let is_even = if is_separated { strides.all(|stride| stride == 1) } else { strides.all_equal() };
        margin = margin.or(filled.first().copied());
        let is_aligned = filled.is_empty() || margin == Some(filled[0]);
        if !is_even || !is_aligned {
            return Some(EmptyField::in_row(row.clone()));
        }
        if fields.len() > filled.len().max(1) {
            layout.get_or_insert(EmptyField { row: row.clone(), could_be_layout: true });
        }
    }
    layout
}

/// A row without the bars that frame it, as in `|1|2|`.
fn unframed(row: &str) -> &str {
    let row = row.trim_start().strip_prefix('|').unwrap_or(row);
    row.trim_end().strip_suffix('|').unwrap_or(row)
}

pub fn split_outside_quotes(
    text: &str,
    is_break: impl Fn(char) -> bool + Clone,
) -> impl Iterator<Item = &str> + Clone {
    let mut is_quoted = false;
    text.split(move |c| {
        is_quoted ^= c == '\'';
        !is_quoted && is_break(c)
    })
}
