//! Takes off the names that a spreadsheet gives to columns and rows: words, `A,B,C` or `0,1,2`.
//!
//! A margin that looks like names is dropped only if it cannot belong to the board: either the rest is a full set of
//! tiles, or the names are no symbols of the puzzle. If it could be either, the file is refused.

use foldhash::HashSet;
use itertools::Itertools;

use super::lines::{Row, Snippet, all_cells};
use super::symbols::is_spelling;
use super::tiles;
use crate::language::error::Problem;
use crate::language::model::{Model, Source};
use crate::language::syntax::SEPARATORS;

/// Takes any names off the rows, and returns notes that say so.
pub fn remove(rows: &mut Vec<Row>, model: &Model) -> Result<Vec<String>, Problem> {
    let mut notes = Vec::new();
    let heading = heading_height(rows, model)?;
    if heading > 0 {
        let role = if heading == 1 { "the names of the columns" } else { "the first line of a heading" };
        notes.push(format!("Taking `{:.60}` as {role}.", rows[0].whole.text));
        rows.drain(..heading);
    }
    let first_column = rows.iter().filter_map(|row| row.cells.first().copied()).collect_vec();
    let others = rows.iter().flat_map(|row| row.cells.iter().skip(1).copied()).collect_vec();
    if counts_up(&first_column) && tiles::is_full_set(&others, model) {
        for row in rows {
            row.cells.remove(0);
        }
        notes.push("Taking the first column as the names of the rows.".to_owned());
    }
    Ok(notes)
}

/// How many of the first rows are no part of the board.
fn heading_height(rows: &[Row], model: &Model) -> Result<usize, Problem> {
    let [first, body @ ..] = rows else { return Ok(0) };
    let is_tile = |cell: &Snippet| cell.number().is_some() || ["_", "?"].contains(&cell.text);
    let lacks_tiles = |row: &&Row| row.whole.text.starts_with('#') || !row.cells.iter().any(is_tile);
    let (heading, rest) = rows.split_at(rows.iter().take_while(lacks_tiles).count());
    let has_words = heading.iter().any(|row| row.whole.text.contains(char::is_alphabetic));
    if has_words && tiles::is_full_set(&all_cells(rest), model) {
        return Ok(heading.len());
    }

    let (names, width, below) = (&first.cells, first.cells.len(), all_cells(body));
    if body.is_empty() || !counts_up(names) || body.iter().any(|row| row.cells.len() != width) {
        return Ok(0);
    }
    let are_symbols = |cells: &[Snippet]| cells.iter().all(|cell| is_spelling(cell.text, model));
    let takes_any_symbol = model
        .typical_rewrites()
        .flat_map(|each| &each.writes)
        .any(|write| matches!(write.source, Source::Copy(_)));
    if tiles::is_full_set(&below, model) || !takes_any_symbol && !are_symbols(names) && are_symbols(&below) {
        return Ok(1);
    }

    let could_be_names = if tiles::are_played_by(model) {
        let texts: HashSet<&str> = below.iter().map(|cell| cell.text).collect();
        texts.len() == below.len() && names.iter().all(|name| texts.contains(name.text))
    } else {
        let is_whole = body.len() == width || (width, body.len()) == (model.board.width, model.board.height);
        is_whole && width > 2 && (first.whole.text.contains(SEPARATORS) || first.whole.text.contains('\t'))
    };
    if could_be_names {
        let problem =
            first.whole.problem("this could be the names of the columns or the board's first row", "here");
        return Err(problem.hint("remove the names; to keep a row, put a line that says `start` above it"));
    }
    Ok(0)
}

/// Whether the cells run as `0 1 2`, `1 2 3`, `A B C` or `a b c` do.
fn counts_up(cells: &[Snippet]) -> bool {
    let from_number = |first| cells.iter().zip(first..).all(|(cell, number)| cell.number() == Some(number));
    let from_letter =
        |first| cells.iter().zip(first..=char::MAX).all(|(cell, letter)| cell.text.chars().eq([letter]));
    cells.len() > 1 && (from_number(0) || from_number(1) || from_letter('A') || from_letter('a'))
}
