//! Lines that give a board's size: the side of a square, or `rows cols`. Either can look like a row.

use itertools::Itertools;

use super::lines::{Row, Snippet, all_cells};
use super::tiles;
use crate::language::error::Problem;
use crate::language::model::Model;

/// The position of a line that is only a number, with a square of that side below it and only words above.
pub fn find_side(lines: &[Snippet]) -> Option<usize> {
    let is_remark = |line: &Snippet| line.text.starts_with('#') || line.text.contains(char::is_alphabetic);
    let index = lines.iter().position(|line| !is_remark(line))?;
    let side = lines[index].number().filter(|&side| side > 1)?;
    let rows = lines[index + 1..].iter().flat_map(|line| line.rows()).map(Row::new).collect_vec();
    // `02` above two rows of two digits is a third such row.
    let could_be_row = !is_spaced(&rows) && lines[index].text.len() == side;
    if could_be_row || check_size(lines[index], side, side, &rows).is_err() {
        return None;
    }
    Some(index)
}

/// Whether the first row is a header. If it is, the rows below it agree with it.
pub fn is_present(rows: &[Row], model: &Model) -> Result<bool, Problem> {
    let [first, body @ ..] = rows else { return Ok(false) };
    let ([height, width], [_, ..]) = (&first.cells[..], body) else { return Ok(false) };
    let (Some(height), Some(width)) = (height.number(), width.number()) else { return Ok(false) };
    let fit = check_size(first.whole, height, width, body);

    // Only above two columns can a header also be a row.
    if body.iter().all(|row| row.cells.len() == 2) {
        let is_tiles = tiles::are_played_by(model)
            && (tiles::are_distinct(&all_cells(body)) || fit.is_ok() && model.symbols.blank().is_some());
        // No tile comes twice, so the first row of a board of tiles is a header just if it makes one do so.
        let is_row = if is_tiles { tiles::are_distinct(&all_cells(rows)) } else { fit.is_err() };
        if is_row {
            return Ok(false);
        }
        if !is_tiles && first.cells.iter().all(|cell| model.symbols.find(cell.text).is_some()) {
            let problem =
                first.whole.problem("this could be a `rows cols` header or the board's first row", "here");
            return Err(problem.hint("remove a header; to keep a row, quote its first cell, as in '2'"));
        }
    }
    fit.map_err(|problem| problem.hint("the header gives the rows first, and then the columns"))?;
    Ok(true)
}

/// Checks that the rows have the size that a header gives.
fn check_size(header: Snippet, height: usize, width: usize, rows: &[Row]) -> Result<(), Problem> {
    if rows.len() != height {
        let message =
            format!("the header gives {height} as the number of rows, but the board has {}", rows.len());
        return Err(header.problem(message, "the header"));
    }
    // A board of one-character cells may be written without spaces.
    let has_spaces = width == 1 || is_spaced(rows);
    for row in rows {
        let length = if has_spaces { row.cells.len() } else { row.whole.text.chars().count() };
        if length != width {
            let message =
                format!("the header gives {width} as the number of columns, but this row has {length}");
            return Err(row.whole.problem(message, "this row"));
        }
    }
    Ok(())
}

fn is_spaced(rows: &[Row]) -> bool {
    rows.iter().any(|row| row.cells.len() > 1)
}
