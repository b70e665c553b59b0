//! Aligned columns of text.

use std::fmt;

use itertools::Itertools;
use unicode_width::UnicodeWidthStr;

use crate::language::error::printable;

/// What may follow a figure, to point to a note below the table.
pub const MARKS: [char; 2] = ['*', '+'];

/// Columns of numbers are aligned to the right, and others to the left.
pub struct Table<const COLUMNS: usize> {
    /// The heading comes first.
    rows: Vec<[String; COLUMNS]>,
}

impl<const COLUMNS: usize> Table<COLUMNS> {
    pub fn new(heading: [&str; COLUMNS]) -> Self {
        Self { rows: vec![heading.map(String::from)] }
    }

    pub fn push(&mut self, row: [String; COLUMNS]) {
        self.rows.push(row.map(|cell| printable(&cell)));
    }

    pub fn rows(&self) -> &[[String; COLUMNS]] {
        &self.rows
    }

    /// Judged by the first entry, so that a last row may be called "total".
    pub fn is_numeric(&self, column: usize) -> bool {
        let first = self.rows[1..].iter().map(|row| &row[column]).find(|cell| !cell.is_empty());
        let figure = first.map(|cell| cell.trim_end().trim_end_matches(MARKS));
        figure.is_some_and(|cell| {
            !cell.is_empty() && cell.chars().all(|c| c.is_ascii_digit() || ",.".contains(c))
        })
    }
}

impl<const COLUMNS: usize> fmt::Display for Table<COLUMNS> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let layout: [_; COLUMNS] = std::array::from_fn(|column| {
            (self.rows.iter().map(|row| row[column].width()).max().unwrap_or(0), self.is_numeric(column))
        });
        for row in &self.rows {
            let mut cells = row.iter().zip(layout).map(|(cell, (width, is_numeric))| {
                let padding = " ".repeat(width - cell.width());
                if is_numeric { padding + cell } else { cell.clone() + &padding }
            });
            writeln!(f, "  {}", cells.join("  ").trim_end())?;
        }
        Ok(())
    }
}
