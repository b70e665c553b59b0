//! Refuses a picture that holds several boards, which must not pass for one tall board.
//!
//! The reader of packs does the counting, so `--board` and `--levels` divide a file in the same places.

use itertools::Itertools;

use super::contents::Context;
use super::lines::{Row, all_cells};
use super::tiles;
use crate::language::error::Problem;

pub fn check(file: &str, rows: &[Row], context: Context) -> Result<(), Problem> {
    let model = context.model;
    let line_breaks = |(above, below): (&Row, &Row)| {
        let between = file.get(above.whole.span().end..below.whole.span().start).unwrap_or_default();
        between.matches('\n').count().max(between.matches('\r').count())
    };
    let gaps = rows.iter().tuple_windows().map(line_breaks).collect_vec();
    let mut cells = all_cells(rows);
    if cells.len() == rows.len() {
        cells = cells.iter().flat_map(|word| word.characters()).collect();
    }
    let (width, height) = (cells.len() / rows.len(), rows.len());
    // A row of nine cells could be a whole board on one line.
    let could_be_folded = width > 4 && width != height && width.isqrt().pow(2) == width;
    let empty_lines_are_layout = (width, height) == (model.board.width, model.board.height)
        || tiles::are_played_by(model) && tiles::are_distinct(&cells)
        || gaps.iter().all(|&gap| gap > 1) && !could_be_folded;
    let ends = gaps.iter().map(|gap| match gap {
        0 => "/",
        2.. if !empty_lines_are_layout => "\n\n",
        _ => "\n",
    });
    let texts = rows.iter().map(|row| row.cells.iter().map(|cell| cell.text).join(" "));
    let count = (context.count_levels)(&texts.interleave(ends.map(str::to_owned)).join(""));
    if count > 1 {
        return Err(rows[0]
            .whole
            .problem(format!("this file holds {count} boards"), "the first begins")
            .hint(
                "give it with `--levels`, or put a line that says `goal` above a goal; \
             a line that says `start` above the rows makes them one board",
            ));
    }

    // Dashes are gaps in a picture, but a pack takes a line of them for a rule.
    let has_dash = |row: &&Row| row.whole.text.contains('-');
    let is_rule = |row: &Row| width > 2 && row.whole.characters().iter().all(|cell| cell.text == "-");
    match rows.iter().find(has_dash) {
        Some(row) if rows.iter().filter(has_dash).all(is_rule) => Err(row
            .whole
            .problem("this could be a ruled line or a row of the board", "only dashes")
            .hint("remove it; to keep a row, put a line that says `start` above the board")),
        _ => Ok(()),
    }
}
