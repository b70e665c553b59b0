//! The names that a spreadsheet or a data frame gives to columns and rows: `A,B,C` or `0,1,2`.

use itertools::Itertools;

use super::lines::{Piece, Row};
use super::tiles;
use crate::language::error::Problem;
use crate::language::model::{Model, Source};
use crate::language::syntax::SEPARATORS;

/// Takes any labels off the rows, with notes that say so.
pub fn remove(rows: &mut Vec<Row>, model: &Model) -> Result<Vec<String>, Problem> {
    let mut notes = Vec::new();
    let heading = heading_above_tiles(rows, model).max(usize::from(has_column_labels(rows, model)?));
    if heading > 0 {
        let role = if heading == 1 { "the names of the columns" } else { "the first line of a heading" };
        notes.push(format!("Taking `{:.60}` as {role}.", rows[0].whole.text));
        rows.drain(..heading);
    }
    let first_column = rows.iter().filter_map(|row| row.cells.first().copied()).collect_vec();
    let others = rows.iter().flat_map(|row| row.cells.iter().skip(1).copied()).collect_vec();
    if counts_up(&first_column) && are_all_tiles(&others, model) {
        rows.iter_mut().for_each(|row| row.cells = row.cells.split_off(1));
        notes.push("Taking the first column as the names of the rows.".to_owned());
    }
    Ok(notes)
}

/// How many rows of words stand above a whole set of numbered tiles.
fn heading_above_tiles(rows: &[Row], model: &Model) -> usize {
    let is_tile = |cell: &Piece| cell.number().is_some() || ["_", "?"].contains(&cell.text);
    let is_heading = |row: &&Row| row.whole.text.starts_with('#') || !row.cells.iter().any(is_tile);
    let (heading, body) = rows.split_at(rows.iter().take_while(is_heading).count());
    let has_words = heading.iter().any(|row| row.whole.text.contains(char::is_alphabetic));
    let cells = body.iter().flat_map(|row| row.cells.iter().copied()).collect_vec();
    if has_words && are_all_tiles(&cells, model) { heading.len() } else { 0 }
}

fn has_column_labels(rows: &[Row], model: &Model) -> Result<bool, Problem> {
    let [first, body @ ..] = rows else { return Ok(false) };
    let width = first.cells.len();
    if body.is_empty() || !counts_up(&first.cells) || body.iter().any(|row| row.cells.len() != width) {
        return Ok(false);
    }
    let cells = body.iter().flat_map(|row| row.cells.iter().copied()).collect_vec();
    let is_symbol = |cell: &Piece| super::is_spelling(cell.text, model);
    let carries_any =
        model.rewrites().flat_map(|each| &each.writes).any(|write| matches!(write.source, Source::Copy(_)));
    if are_all_tiles(&cells, model)
        || !carries_any && !first.cells.iter().all(is_symbol) && cells.iter().all(is_symbol)
    {
        return Ok(true);
    }
    let is_doubtful = if tiles::are_played_by(model) {
        let below = cells.iter().map(|cell| cell.text).counts();
        first.cells.iter().all(|label| below.contains_key(label.text)) && below.len() == cells.len()
    } else {
        let is_whole = body.len() == width || (width, body.len()) == (model.board.width, model.board.height);
        is_whole && width > 2 && (first.whole.text.contains(SEPARATORS) || first.whole.text.contains('\t'))
    };
    if is_doubtful {
        let problem =
            first.whole.problem("this could be the names of the columns or the board's first row", "here");
        return Err(problem.hint("remove the names; to keep a row, put a line that says `start` above it"));
    }
    Ok(false)
}

/// Whether these cells leave no room for more: they are each numbered tile once.
fn are_all_tiles(cells: &[Piece], model: &Model) -> bool {
    tiles::are_played_by(model) && cells.len() > 3 && tiles::check(cells).is_ok()
}

/// `0 1 2`, `1 2 3`, `A B C` or `a b c`.
fn counts_up(cells: &[Piece]) -> bool {
    let from_number = |first| cells.iter().zip(first..).all(|(cell, number)| cell.number() == Some(number));
    let from_letter =
        |first| cells.iter().zip(first..=char::MAX).all(|(cell, letter)| cell.text.chars().eq([letter]));
    cells.len() > 1 && (from_number(0) || from_number(1) || from_letter('A') || from_letter('a'))
}
