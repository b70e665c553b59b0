//! Turns tables into lines. Each cell becomes a line of its own, with its column's heading as a label.
//!
//! So one reading serves a row for each strategy, a row for each step, and a column for each strategy.

use std::borrow::Cow;

use itertools::Itertools;

use super::states::StateReader;
use super::tokens::{Token, Tokenizer};
use super::vocabulary::word_at;
use crate::language::checkpoint;

/// What parts the cells in Markdown, in text pasted from a spreadsheet, in aligned text, and in CSV.
const SEPARATORS: [&str; 5] = ["|", "\t", "  ", ";", ","];

/// The longest heading of a column, in bytes. It is limited because a heading is repeated for every row.
const MAX_HEADING_BYTES: usize = 60;

/// How the columns begin that only number the steps or give their scores.
const UNMARKED: [&str; 11] =
    ["step", "iteration", "no", "f", "g", "h", "depth", "level", "priority", "q", "question"];

struct Table<'t> {
    separator: &'static str,
    /// `None` for a column that is not marked.
    headings: Vec<Option<&'t str>>,
}

/// Each line that is not blank, with its number from 1.
pub fn lines<'t>(text: &'t str, states: &StateReader) -> Vec<(usize, Cow<'t, str>)> {
    let breaks = ['\r', '\u{b}', '\u{2028}'];
    let mut table: Option<Table> = None;
    // The headings, until a row shows that they are a table's.
    let mut unconfirmed = None;
    let mut lines = Vec::new();
    for (number, line) in (1..).zip(text.lines().flat_map(|line| line.split(breaks))) {
        checkpoint::spend(line.len());
        let is_rule = line.contains('-') && line.chars().all(|c| "-|:+ ".contains(c));
        if is_rule {
            continue;
        }
        if let Some(row) = table.as_ref().and_then(|table| table.row(line)) {
            unconfirmed = None;
            lines.extend(row.into_iter().map(|cell| (number, Cow::Owned(cell))));
            continue;
        }
        table = SEPARATORS.iter().find_map(|separator| Table::headed_by(line, separator, states));
        lines.extend(unconfirmed.take());
        if table.is_some() {
            unconfirmed = Some((number, Cow::Borrowed(line)));
        } else if !line.trim().is_empty() {
            lines.push((number, Cow::Borrowed(line)));
        }
    }
    lines.extend(unconfirmed);
    lines
}

impl<'t> Table<'t> {
    /// A row of headings names no state and gives no number.
    fn headed_by(line: &'t str, separator: &'static str, states: &StateReader) -> Option<Self> {
        let cells = cells(line, separator);
        if cells.len() < 2 || line.contains(':') || cells.iter().any(|cell| cell.len() > MAX_HEADING_BYTES) {
            return None;
        }
        let is_unmarked = |cell: &str| {
            let word = word_at(cell.trim_start_matches(['*', '_']));
            cell == "#" || UNMARKED.iter().any(|known| known.eq_ignore_ascii_case(word))
        };
        let headings =
            cells.into_iter().map(|cell| Some(cell).filter(|cell| !is_unmarked(cell))).collect_vec();
        let tokens =
            headings.iter().flatten().flat_map(|cell| Tokenizer::new(states).tokens(cell)).collect_vec();
        let has_values = tokens.iter().any(|token| matches!(token, Token::State(..) | Token::Number(_)));
        let strategies = tokens.iter().filter(|token| matches!(token, Token::Strategy(_))).count();
        let has_label = tokens.iter().any(|token| matches!(token, Token::Label(..)));
        // A line that names one strategy, such as `Q1, BFS`, heads a list and not a table.
        let has_unmarked = headings.contains(&None) && headings.iter().any(Option::is_some);
        let is_table = separator == "|" || strategies > 1 || strategies == 0 && (has_label || has_unmarked);
        if !is_table || has_values {
            return None;
        }
        Some(Self { separator, headings })
    }

    /// `None` if the line is no row of this table.
    fn row(&self, line: &str) -> Option<Vec<String>> {
        let cells = cells(line, self.separator);
        let may_be_short = ["|", "\t", "  "].contains(&self.separator) && cells.len() > 1;
        if cells.len() > self.headings.len() || cells.len() < self.headings.len() && !may_be_short {
            return None;
        }
        let mut lines = Vec::new();
        for (heading, cell) in self.headings.iter().zip(cells).filter(|(_, cell)| !cell.is_empty()) {
            match heading {
                Some(heading) => lines.push(format!("{heading}: {cell}")),
                // Whatever is no plain number may be a state or a strategy, and so must be read.
                None if cell.contains(char::is_alphabetic) => lines.push(cell.to_owned()),
                None => {}
            }
        }
        Some(lines)
    }
}

fn cells<'t>(line: &'t str, separator: &str) -> Vec<&'t str> {
    let line = if separator == "|" { line.trim().trim_matches('|') } else { line };
    let (mut cells, mut start, mut counted, mut is_quoted) = (Vec::new(), 0, 0, false);
    for (at, _) in line.match_indices(separator) {
        is_quoted ^= line[counted..at].matches('"').count() % 2 == 1;
        counted = at;
        if !is_quoted {
            cells.push(line[start..at].trim());
            start = at + separator.len();
        }
    }
    cells.push(line[start..].trim());
    if separator == "  " {
        cells.retain(|cell| !cell.is_empty());
    }
    cells
}
