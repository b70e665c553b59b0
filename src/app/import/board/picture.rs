//! A board drawn as rows of cells, perhaps under a title, a header or the names of its columns.
//!
//! The lines are first divided into a title, a start and a goal. Each board then loses its labels and its header, is
//! checked for empty fields and for being several boards, and is spelled as the compiler reads it.

use itertools::Itertools;

use super::contents::{Contents, Context, exact_picture};
use super::lines::{self, Row, Snippet};
use super::{header, labels, several, tiles, title};
use crate::language::error::Problem;
use crate::language::model::{Model, Shape, Span, quote};
use crate::language::syntax::{EmptyField, find_empty_field};

/// The puzzle that a board is meant for, which settles what the file alone leaves open.
/// The lines of the start or of the goal.
struct Section<'a> {
    what: &'static str,
    lines: &'a [Snippet<'a>],
    /// Its part of the file, with any rows of empty fields around it.
    span: Span,
    /// The side of a square, if a line above gave it.
    side: Option<usize>,
    /// A line that says `start` vouches that all below it is the board.
    is_announced: bool,
}

/// A line that says only `goal` begins the goal, and one that says only `start` may come first.
pub fn read(file: &str, lines: &[Snippet], context: Context) -> Result<Contents, Problem> {
    let position = |lines: &[Snippet], word: &str| {
        let says_it = |line: &Snippet| line.text.trim_end_matches(':').eq_ignore_ascii_case(word);
        lines.iter().position(says_it).filter(|_| context.model.symbols.find(word).is_none())
    };
    let goal_line = position(lines, "goal");
    let upper = &lines[..goal_line.unwrap_or(lines.len())];
    let start_line = position(upper, "start");
    let side_line = header::find_side(upper);
    let title_length = match start_line.or(side_line) {
        Some(index) => index,
        None => title::length(upper, context.model)?,
    };
    let first_row = start_line.max(side_line).map_or(title_length, |index| index + 1);
    let mut notes = title::note(&lines[..title_length]);

    let start = Section {
        what: "board",
        lines: &upper[first_row..],
        span: upper[..first_row].last().map_or(0, |line| line.span().end)
            ..goal_line.map_or(file.len(), |index| lines[index].span().start),
        side: side_line.and_then(|index| upper[index].number()),
        is_announced: start_line.is_some(),
    };
    let goal = goal_line.map(|index| Section {
        what: "goal",
        lines: &lines[index + 1..],
        span: lines[index].span().end..file.len(),
        side: None,
        ..start
    });
    Ok(Contents {
        start: Some(start.picture(file, context, &mut notes)?),
        goal: goal.map(|goal| goal.picture(file, context, &mut notes)).transpose()?,
        notes,
        ..Contents::default()
    })
}

impl Section<'_> {
    fn picture(&self, file: &str, context: Context, notes: &mut Vec<String>) -> Result<String, Problem> {
        let model = context.model;
        let mut rows = self.lines.iter().flat_map(|line| line.rows()).map(Row::new).collect_vec();
        if let [row] = &rows[..]
            && model.board.height > 1
            && !self.lines[0].text.ends_with('/')
        {
            rows = row.whole.groups().unwrap_or(rows);
        }
        let Some(last_line) = self.lines.last().filter(|_| !rows.is_empty()) else {
            let problem = Problem::new(format!("there is no {} in this file", self.what));
            return Err(problem.hint("write its rows, one on each line"));
        };
        if let Some(row) = rows.iter().find(|row| row.cells.iter().any(|cell| cell.text.is_empty())) {
            return Err(EmptyField::in_row(row.whole.span()).problem());
        }
        let mut span = self.span.clone();
        let height = rows.len();
        // A row that has lost its first cell could pass for a header.
        if let Some(empty) = empty_field(file, &span, &rows, model).filter(|empty| !empty.could_be_layout) {
            return Err(empty.problem());
        }
        if !self.is_announced && self.side.is_none() {
            notes.extend(labels::remove(&mut rows, model)?);
        }
        let mut size = self.side.map(|side| (side, side));
        if rows.len() == height && size.is_none() && header::is_present(&rows, model)? {
            let header = rows.remove(0);
            span.start = header.whole.span().end;
            size = header.cells[0].number().zip(header.cells[1].number());
        }
        notes.extend(check_fields(file, span, &rows, model)?);
        if size.is_none() && !self.is_announced {
            several::check(file, &rows, context)?;
        }
        let spelled = spell(&rows, size, context)?;
        if !self.is_announced {
            title::check_no_text_among(&rows, model)?;
        }
        let is_closed = size.is_some() || last_line.text.ends_with('/');
        Ok(if is_closed { exact_picture(spelled.into_iter()) } else { spelled.join("/") })
    }
}

/// Each row as the compiler reads it. `size` is what a header gives, as rows and columns.
pub fn spell(rows: &[Row], size: Option<(usize, usize)>, context: Context) -> Result<Vec<String>, Problem> {
    let model = context.model;
    check_lengths(rows, model.board.shape)?;
    let cells = lines::all_cells(rows);
    let is_numeric = cells.iter().all(|cell| cell.number().is_some() || cell.text == "_");
    let is_spaced = cells.len() > rows.len() || size.is_some_and(|(_, width)| width == 1);
    let has_tiles = is_spaced && tiles::are_played_by(model) && is_numeric;
    if is_spaced && (context.needs_tiles || size.is_some() && has_tiles && model.symbols.blank().is_some()) {
        tiles::check(&cells)?;
    }
    if context.needs_tiles && !is_spaced && is_numeric {
        tiles::check(&cells.iter().flat_map(|word| word.characters()).collect_vec())?;
    }
    if is_spaced && tiles::are_played_by(model) {
        tiles::check_strays(&cells, model)?;
    }
    let is_decimal_of_symbol = |cell: &Snippet, number: usize| {
        let is_symbol = |text: &str| model.symbols.find(text).is_some();
        cell.text.contains(['.', '+']) && !is_symbol(cell.text) && is_symbol(&number.to_string())
    };
    let spell = |cell: &Snippet| match cell.number() {
        Some(number) if has_tiles => tiles::spell(number, model, rows[0].cells.len()),
        Some(number) if is_spaced && is_decimal_of_symbol(cell, number) => {
            quote(&number.to_string(), rows[0].cells.len() > 1).into_owned()
        }
        _ => cell.text.to_owned(),
    };
    Ok(rows.iter().map(|row| row.cells.iter().map(spell).join(" ")).collect())
}

fn empty_field(file: &str, span: &Span, rows: &[Row], model: &Model) -> Option<EmptyField> {
    // The rows of a triangle or a hexagon have known lengths, and are often indented.
    let is_staggered = model.board.shape.is_staggered() && rows.len() > 1;
    find_empty_field(file, &lines::whole_rows(file, span)).filter(|_| !is_staggered)
}

/// Refuses an empty field that may stand for a cell, and gives a note about one that probably does not.
fn check_fields(file: &str, span: Span, rows: &[Row], model: &Model) -> Result<Option<String>, Problem> {
    let Some(empty) = empty_field(file, &span, rows, model) else { return Ok(None) };
    let cells = lines::all_cells(rows);
    let has_own_size = (rows[0].cells.len(), rows.len()) == (model.board.width, model.board.height);
    let is_whole = has_own_size || tiles::are_played_by(model) && tiles::check(&cells).is_ok();
    let spellings = cells.iter().flat_map(|cell| {
        let is_tight = cells.len() == rows.len();
        cell.text.split_inclusive(move |_| is_tight)
    });
    let lacks_a_column = rows.len() > 2 && cells.len() == rows.len() * (rows.len() - 1);
    match empty.could_be_layout {
        true if is_whole => Ok(None),
        true if lacks_a_column => Err(empty.problem()),
        true if model.symbols.shows_background(spellings) => Ok(Some(EmptyField::NOTE.to_owned())),
        _ => Err(empty.problem()),
    }
}

/// The compiler checks this too, but it cannot point into the file.
fn check_lengths(rows: &[Row], shape: Shape) -> Result<(), Problem> {
    let is_spaced = rows.iter().any(|row| row.cells.len() > 1);
    if !is_spaced || rows.len() == 1 || rows.iter().any(|row| row.whole.text.contains('{')) {
        return Ok(());
    }
    let size = shape.size_of_picture(rows[0].cells.len(), rows.len());
    let expected = |y: usize| shape.row_range(size, y).len();
    match rows.iter().enumerate().find(|(y, row)| row.cells.len() != expected(*y)) {
        None => Ok(()),
        Some((y, row)) => {
            let reason = if shape.is_staggered() {
                format!("a {} needs", shape.noun())
            } else {
                "the first row has".to_owned()
            };
            let message =
                format!("row {} has length {}, but {reason} {}", y + 1, row.cells.len(), expected(y));
            Err(row.whole.problem(message, "this row"))
        }
    }
}
