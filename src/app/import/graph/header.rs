//! The header of a list of edges, which says what each column holds.

use itertools::Itertools;

use super::amount;
use crate::app::import::delimited::{column_called, heading_word};
use crate::language::error::Problem;

const TAILS: &[&str] = &[
    "from", "source", "src", "start", "origin", "tail", "parent", "node1", "city1", "fromnode", "von",
    "origen",
];
const HEADS: &[&str] = &[
    "to",
    "target",
    "dst",
    "dest",
    "destination",
    "end",
    "head",
    "child",
    "node2",
    "city2",
    "tonode",
    "nach",
    "destino",
];
const COSTS: &[&str] = &["cost", "weight", "distance", "dist", "length", "km", "miles", "time"];

/// Columns of numbers that are no costs.
const OTHER_NUMBERS: &[&str] = &["", "id", "no", "nr", "index", "key", "h", "heuristic"];

/// Columns in which `yes` means one way, those in which it means both ways, and those that need a word for it.
const ONE_WAY: &[&str] = &["oneway", "directed"];
const TWO_WAY: &[&str] = &["twoway", "bothways", "bidirectional", "undirected"];
const DIRECTIONS: &[&str] = &["direction", "dir", "type"];

/// A heading as a word. A column of directions may be headed by a question, as in `is_directed`.
fn column_word(cell: &str) -> String {
    let word = heading_word(cell);
    let asked = word.strip_prefix("is").filter(|rest| ONE_WAY.contains(rest) || TWO_WAY.contains(rest));
    asked.unwrap_or(&word).to_owned()
}

pub struct Header {
    cells: Vec<String>,
    words: Vec<String>,
    pub from: usize,
    pub to: usize,
}

impl Header {
    /// `None` if these cells are no header.
    pub fn read(cells: &[String]) -> Option<Self> {
        // The mark of a comment is no column.
        let cells = cells.iter().skip_while(|cell| *cell == "#" && cells.len() <= 4).cloned().collect_vec();
        let words = cells.iter().map(|cell| column_word(cell)).collect_vec();
        let (from, to) = column_called(TAILS, &words).zip(column_called(HEADS, &words))?;
        cells.iter().all(|cell| amount(cell).is_err()).then_some(Self { cells, words, from, to })
    }

    /// The column that says which way each edge goes. One called `type` may be about something else.
    pub fn direction(&self, rows: &[&[String]]) -> Option<usize> {
        let column = column_called(&[ONE_WAY, TWO_WAY, DIRECTIONS].concat(), &self.words)?;
        let mut cells = rows.iter().filter_map(|row| row.get(column));
        let is_direction =
            self.words[column] != "type" || cells.any(|cell| self.is_two_way(column, cell).is_some());
        is_direction.then_some(column)
    }

    /// What a cell in the column of directions says, if it is understood. An empty one says no.
    pub fn is_two_way(&self, column: usize, cell: &str) -> Option<bool> {
        let (heading, word) = (self.words[column].as_str(), heading_word(cell));
        let says_yes = match word.as_str() {
            _ if cell.starts_with('-') || (word.is_empty() && !cell.is_empty()) => return None,
            word if ONE_WAY.contains(&word) || word == "forward" => return Some(false),
            word if TWO_WAY.contains(&word) || word == "both" => return Some(true),
            _ if DIRECTIONS.contains(&heading) => return None,
            "yes" | "y" | "true" | "1" | "x" => true,
            "no" | "n" | "false" | "0" | "" => false,
            _ => return None,
        };
        Some(says_yes == TWO_WAY.contains(&heading))
    }

    /// The column with a cost's name, or else the only one left that holds numbers.
    pub fn cost(&self, rows: &[&[String]]) -> Result<Option<usize>, Problem> {
        if let Some(column) = column_called(COSTS, &self.words) {
            return Ok(Some(column));
        }
        let taken = [Some(self.from), Some(self.to), self.direction(rows)];
        let may_be_cost = |&column: &usize| {
            let mut cells = rows.iter().filter_map(|row| row.get(column));
            !taken.contains(&Some(column))
                && !OTHER_NUMBERS.contains(&self.words[column].as_str())
                && cells.any(|cell| {
                    amount(cell).is_ok() || cell.starts_with(|c: char| c.is_ascii_digit() || c == '-')
                })
        };
        (0..self.words.len()).filter(may_be_cost).at_most_one().map_err(|columns| {
            Problem::new(format!("the cost could be any of {}", self.named(columns)))
                .hint("call the right column `cost`")
        })
    }

    /// Says which column was taken for the cost, and which were not read, unless that is plain.
    pub fn remarks(&self, cost: Option<usize>, direction: Option<usize>) -> Vec<String> {
        let read = [Some(self.from), Some(self.to), cost, direction];
        let is_unread = |column: &usize| !read.contains(&Some(*column)) && !self.cells[*column].is_empty();
        let unread = self.named((0..self.cells.len()).filter(is_unread));
        let mut remarks = Vec::new();
        if let Some(cost) =
            cost.filter(|&cost| !unread.is_empty() || !COSTS.contains(&self.words[cost].as_str()))
        {
            remarks.push(format!("The cost of an edge is its `{}`.", self.cells[cost]));
        }
        if !unread.is_empty() {
            remarks.push(format!("These columns were not read: {unread}."));
        }
        remarks
    }

    fn named(&self, columns: impl Iterator<Item = usize>) -> String {
        columns.map(|column| format!("`{}`", self.cells[column])).join(", ")
    }
}
