//! Files that hold several boards, which must not pass for one.
//!
//! Where the file is certain to hold several, it is refused. Where it only might, it is read as one board with a
//! note.

use itertools::Itertools;

use super::lines::{Row, Snippet};
use super::tiles;
use crate::language::error::{Problem, plural};
use crate::language::model::Model;

/// A collection has a board on each line, and its lines must not pass for rows.
pub fn check_one_board(rows: &[Row], model: &Model) -> Result<Option<String>, Problem> {
    let is_board = |cell: &Snippet| cell.text.chars().count() == model.cell_count();
    let holds_board = |row: &Row| row.cells.iter().filter(|cell| is_board(cell)).count() == 1;
    if rows.len() < 2 || model.board.height < 2 || !rows.iter().all(holds_board) {
        return Ok(None);
    }
    if rows[0].cells.len() == 1 {
        let size = plural(rows.len(), "row");
        return Ok(Some(format!(
            "Each line is as long as a whole board, but they are taken as one board of {size}."
        )));
    }
    // Shorter words may be tiles.
    if model.cell_count() < 16 {
        return Ok(None);
    }
    let problem = rows[1].whole.problem("this file has a board on each line", "the second");
    Err(problem.hint("put each in a file of its own"))
}

/// A start and a goal, or a list of boards, may stand one below the other with no word between them.
pub fn check_one_block(file: &str, rows: &[Row], model: &Model) -> Result<Option<String>, Problem> {
    if let Some(second) = second_set_of_tiles(rows, model) {
        let problem =
            second.problem("this file holds every tile several times over", "a second board begins");
        return Err(
            problem.hint("put a line that says `goal` above a goal, and each start in a file of its own")
        );
    }
    let is_adjacent = |above: &Row, below: &Row| {
        let between = file.get(above.whole.span().end..below.whole.span().start).unwrap_or_default();
        between.matches('\n').count().max(between.matches('\r').count()) < 2
    };
    let heights = rows.chunk_by(is_adjacent).map(<[_]>::len).collect_vec();
    let is_list = heights.len() > 1 && heights[0] > 1 && heights.iter().all_equal();
    Ok((is_list && heights[0] >= cells_of(&rows[0]).len()).then(|| {
        format!(
            "The {} blocks of rows are taken as one board. A goal needs a line that says `goal` above it.",
            heights.len()
        )
    }))
}

/// If the first rows hold each numbered tile once, and so does each such run of rows after them, the second.
fn second_set_of_tiles<'a>(rows: &[Row<'a>], model: &Model) -> Option<Snippet<'a>> {
    let cells = rows.iter().flat_map(cells_of).collect_vec();
    let size = cells.iter().map(|cell| cell.text).unique().count();
    let is_whole_rows =
        (4..cells.len()).contains(&size) && cells.len() % size == 0 && size % cells_of(&rows[0]).len() == 0;
    if is_whole_rows && cells.chunks(size).all(|set| tiles::is_full_set(set, model)) {
        return Some(cells[size]);
    }
    None
}

/// A row without spaces has a cell for each character.
fn cells_of<'a>(row: &Row<'a>) -> Vec<Snippet<'a>> {
    match row.cells[..] {
        [word] => word.characters(),
        _ => row.cells.clone(),
    }
}
