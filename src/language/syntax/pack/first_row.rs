//! Notices a walled level whose first row is out of line with the others.
//!
//! A copy that begins at the first wall leaves out the spaces before it. The level is then open at the top, and is another
//! puzzle. The sign of that is a first row which would close the walls if it were moved sideways. A level could be meant
//! that way, so this gives a note, except in a pack that allows no gap in the walls.

use foldhash::HashSet;
use itertools::Itertools;

use super::alphabet::Walls;
use super::flood::{flood, is_on_border};
use super::rows::characters_of;
use crate::language::syntax::level_text::{LevelText, Notation};
use crate::language::syntax::tree::File;

/// How many places are tried for the row. It keeps the work in proportion to the size of the level.
const MAX_SHIFTS: usize = 100;

/// Adds the note to each of a rule file's own levels that needs it. `text` is the file's.
pub fn check_own_levels(file: &mut File, text: &str) {
    let walls = Walls::likely(file, file.levels.iter().filter_map(|level| ragged_rows(level, text)));
    add_notes(&mut file.levels, &walls, text);
}

/// The rows of a level in which they differ in length or indentation. In any other, the first has no room to move.
fn ragged_rows(level: &LevelText, text: &str) -> Option<Vec<Vec<char>>> {
    let shapes = || level.rows.iter().map(|row| (row.len(), text[row.clone()].trim_start().len()));
    match level.notation {
        Notation::Characters if shapes().all_equal() => None,
        Notation::Characters | Notation::RunLength => characters_of(&level.start(text).ok()?),
        _ => None,
    }
}

/// `text` is that of the file or the pack which holds the levels.
pub(super) fn add_notes(levels: &mut [LevelText], walls: &Walls, text: &str) {
    // The levels are in order, so the lines above each are counted only once.
    let (mut line, mut counted) = (1, 0);
    for level in levels {
        if !ragged_rows(level, text).is_some_and(|rows| is_out_of_line(&rows, walls)) {
            continue;
        }
        let above = &text[counted..level.rows[0].start];
        line += above.matches(['\n', '\r']).count() - above.matches("\r\n").count();
        counted += above.len();
        level.notes.push(format!(
            "The level's first row, on line {line}, seems to be out of line: the walls are open, and would close if it \
             were moved. A copy that begins at the first wall loses the spaces before it. If the gap is meant, fill the \
             row out with `_`."
        ));
    }
}

/// Whether the first row alone lets a mover out, and would not if it were moved within the width of the others.
pub(super) fn is_out_of_line(rows: &[Vec<char>], walls: &Walls) -> bool {
    let [first, others @ ..] = rows else { return false };
    let is_filled = |c: &char| !c.is_whitespace();
    let end_of = |row: &Vec<char>| row.iter().rposition(is_filled).map_or(0, |last| last + 1);
    let Some(indent) = first.iter().position(is_filled) else { return false };
    // A row that begins with spaces has not lost them, and in a maze they are an entrance.
    if indent > 0 && walls.is_maze() {
        return false;
    }
    let drawn = &first[indent..end_of(first)];
    let Some(room) = others.iter().map(end_of).max().and_then(|width| width.checked_sub(drawn.len())) else {
        return false;
    };
    // Most levels are closed by their walls alone, but some have a box on a target in their outline.
    [&walls.walls, &walls.edges].into_iter().any(|outline| {
        let barriers: HashSet<char> = outline.union(&walls.exits).copied().collect();
        let Some(columns) = columns_open_above(others, &barriers, &walls.movers) else { return false };
        let is_closed_at = |shift: usize| {
            let above = |column: &usize| drawn.get(column.checked_sub(shift)?);
            columns.iter().all(|column| above(column).is_some_and(|c| barriers.contains(c)))
        };
        let rightmost = columns.iter().copied().fold(room, usize::min);
        !is_closed_at(indent) && (0..=rightmost).rev().take(MAX_SHIFTS).any(is_closed_at)
    })
}

/// The columns at which a mover could leave these rows upwards. It is `None` if one could leave in any other way.
fn columns_open_above(
    rows: &[Vec<char>],
    barriers: &HashSet<char>,
    movers: &HashSet<char>,
) -> Option<Vec<usize>> {
    let width = rows.first()?.len();
    // A lid of walls keeps the top row from counting as the border.
    let lid = vec![*barriers.iter().next()?; width];
    let rows = [&[lid], rows].concat();
    let mut columns = Vec::new();
    for (x, y) in flood(&rows, barriers, |(x, y)| movers.contains(&rows[y][x])) {
        if is_on_border(&rows, (x, y)) {
            return None;
        }
        if y == 1 {
            columns.push(x);
        }
    }
    Some(columns)
}
