//! Lines that give a board's size: the side of a square, or `rows cols`, which can look like a row.

use itertools::Itertools;

use super::lines::{Piece, Row};
use super::tiles;
use crate::language::error::Problem;
use crate::language::model::Model;

/// The position of a line that is only a number, with a square of that side below it and only words above.
pub fn find_side(lines: &[Piece]) -> Option<usize> {
    let is_remark = |line: &Piece| line.text.starts_with('#') || line.text.contains(char::is_alphabetic);
    let index = lines.iter().position(|line| !is_remark(line))?;
    let side = lines[index].number().filter(|&side| side > 1)?;
    let rows = lines[index + 1..].iter().flat_map(|line| line.rows()).map(Row::new).collect_vec();
    let is_spaced = rows.iter().any(|row| row.cells.len() > 1);
    // `02` above two rows of two is a third.
    let could_be_row = !is_spaced && lines[index].text.len() == side;
    let is_square = rows.len() == side && rows.iter().all(|row| length(row, is_spaced) == side);
    (is_square && !could_be_row).then_some(index)
}

/// A board of one-character cells may be written without spaces.
fn length(row: &Row, is_spaced: bool) -> usize {
    if is_spaced { row.cells.len() } else { row.whole.text.chars().count() }
}

/// Whether the first row is a header. If it is, the rows below it agree with it.
pub fn is_present(rows: &[Row], model: &Model) -> Result<bool, Problem> {
    let [first, body @ ..] = rows else { return Ok(false) };
    let ([height, width], [_, ..]) = (&first.cells[..], body) else { return Ok(false) };
    let (Some(height), Some(width)) = (height.number(), width.number()) else { return Ok(false) };
    if body.iter().all(|row| row.cells.len() == 2) && !is_header_of_two_columns(rows, (height, width), model)?
    {
        return Ok(false);
    }
    let is_spaced = width == 1 || body.iter().any(|row| row.cells.len() > 1);
    let length = |row: &Row| length(row, is_spaced);
    let problem = if body.len() != height {
        first.whole.problem(
            format!("the header gives {height} as the number of rows, but the board has {}", body.len()),
            "the header",
        )
    } else if let Some(row) = body.iter().find(|row| length(row) != width) {
        row.whole.problem(
            format!("the header gives {width} as the number of columns, but this row has {}", length(row)),
            "this row",
        )
    } else {
        return Ok(true);
    };
    Err(problem.hint("the header gives the rows first, and then the columns"))
}

fn is_header_of_two_columns(
    rows: &[Row],
    (height, width): (usize, usize),
    model: &Model,
) -> Result<bool, Problem> {
    let cells = rows.iter().flat_map(|row| row.cells.clone()).collect_vec();
    let (header, body) = cells.split_at(2);
    let agrees = (height, width) == (rows.len() - 1, 2);
    if tiles::are_played_by(model) {
        // Tiles differ from each other, so a number that comes again below is no tile.
        let is_distinct = |cells: &[Piece]| cells.iter().map(|cell| cell.text).all_unique();
        if is_distinct(&cells) || is_distinct(body) || agrees && model.symbols.blank().is_some() {
            return Ok(!is_distinct(&cells));
        }
    }
    if agrees && header.iter().all(|cell| model.symbols.find(cell.text).is_some()) {
        let problem =
            rows[0].whole.problem("this could be a `rows cols` header or the board's first row", "here");
        return Err(problem.hint("remove a header; to keep a row, quote its first cell, as in '2'"));
    }
    Ok(agrees)
}
