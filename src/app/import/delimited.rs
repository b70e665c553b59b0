//! Lines of cells, as a spreadsheet saves them or a person types them.

use itertools::Itertools;

/// The lines of a text with their numbers, whatever ends them.
pub fn numbered_lines(text: &str) -> impl Iterator<Item = (&str, usize)> {
    text.lines().flat_map(|line| line.split('\r')).zip(1..)
}

/// A line's cells, trimmed, and without the empty ones at its end. Where spaces separate them, a run counts as one.
pub fn cells(line: &str, separator: u8) -> Vec<String> {
    let line = if separator == b' ' { line.split_whitespace().join(" ") } else { line.to_owned() };
    // The reader knows a quote only straight after a separator.
    let line = line.replace(&format!("{} \"", separator as char), &format!("{}\"", separator as char));
    let mut reader = csv::ReaderBuilder::new();
    let mut reader =
        reader.has_headers(false).delimiter(separator).buffer_capacity(256).from_reader(line.as_bytes());
    let record = reader.records().flatten().next().unwrap_or_default();
    let mut cells = record.iter().map(|cell| cell.trim().to_owned()).collect_vec();
    while cells.pop_if(|cell| cell.is_empty()).is_some() {}
    cells
}

/// A column's heading in lower case, without spaces, punctuation, or a unit in brackets.
pub fn heading_word(cell: &str) -> String {
    let name = cell.split(['(', '[']).next().unwrap_or_default();
    name.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "")
}

/// The column of the first of these `names` that is among the heading's `words`.
pub fn column_called(names: &[&str], words: &[String]) -> Option<usize> {
    names.iter().find_map(|name| words.iter().position(|word| word == name))
}
