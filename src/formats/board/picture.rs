//! A board drawn as rows of cells, perhaps under a title or a `rows cols` header.

use itertools::Itertools;

use super::lines::Piece;
use super::{BoardFile, Context, header, tiles, title};
use crate::error::Problem;
use crate::model::Shape;

pub struct Row<'a> {
    pub whole: Piece<'a>,
    pub cells: Vec<Piece<'a>>,
}

/// A line that says only `goal` begins the goal, and one that says only `start` may come first.
pub fn read(lines: &[Piece], context: Context) -> Result<BoardFile, Problem> {
    let position = |lines: &[Piece], word: &str| {
        let says_it = |line: &Piece| line.text.trim_end_matches(':').eq_ignore_ascii_case(word);
        lines.iter().position(says_it).filter(|_| context.model.symbols.find(word).is_none())
    };
    let (start, goal) = match position(lines, "goal") {
        Some(index) => (&lines[..index], Some(&lines[index + 1..])),
        None => (lines, None),
    };
    let (title, start) = match position(start, "start") {
        Some(index) => (&start[..index], &start[index + 1..]),
        None => start.split_at(title::length(start, context.model)?),
    };
    Ok(BoardFile {
        title: title::text(title),
        goal: goal.map(|lines| picture(lines, "goal", context)).transpose()?,
        ..BoardFile::starting(picture(start, "board", context)?)
    })
}

fn picture(lines: &[Piece], what: &str, context: Context) -> Result<String, Problem> {
    let rows = lines
        .iter()
        .flat_map(|line| line.rows())
        .map(|whole| Row { whole, cells: whole.cells() })
        .collect_vec();
    if rows.is_empty() {
        return Err(
            Problem::new(format!("there is no {what} in this file")).hint("write its rows, one on each line")
        );
    }
    if let Some(row) = rows.iter().find(|row| row.cells.iter().any(|cell| cell.text.is_empty())) {
        return Err(row
            .whole
            .problem("this row has an empty cell", "here")
            .hint("write _ for a blank, or - for no cell"));
    }
    let model = context.model;
    let has_header = header::is_present(&rows, model)?;
    let rows = &rows[usize::from(has_header)..];
    check_lengths(rows, model.board.shape)?;
    let is_numeric =
        || rows.iter().flat_map(|row| &row.cells).all(|cell| cell.number().is_some() || cell.text == "_");
    let is_spaced = has_header || rows.iter().any(|row| row.cells.len() > 1);
    let has_tiles = is_spaced && tiles::are_played_by(model) && is_numeric();
    if is_spaced && (context.needs_tiles || has_header && has_tiles && model.symbols.blank().is_some()) {
        tiles::check(&rows.iter().flat_map(|row| row.cells.clone()).collect_vec())?;
    }
    if is_spaced && tiles::are_played_by(model) {
        tiles::check_strays(&rows.iter().flat_map(|row| row.cells.clone()).collect_vec(), model)?;
    }
    let spell = |cell: &Piece| match cell.number() {
        Some(number) if has_tiles => tiles::spell(number, model, rows[0].cells.len()),
        _ => cell.text.to_owned(),
    };
    Ok(rows.iter().map(|row| row.cells.iter().map(spell).join(" ")).join("/"))
}

/// The compiler checks this too, but it cannot point into the file.
fn check_lengths(rows: &[Row], shape: Shape) -> Result<(), Problem> {
    let is_spaced = rows.iter().any(|row| row.cells.len() > 1);
    if !is_spaced || rows.iter().any(|row| row.whole.text.contains('{')) {
        return Ok(());
    }
    let expected = |y: usize| if shape == Shape::Triangle { y + 1 } else { rows[0].cells.len() };
    match rows.iter().enumerate().find(|(y, row)| row.cells.len() != expected(*y)) {
        None => Ok(()),
        Some((y, row)) => {
            let reason = if shape == Shape::Triangle { "a triangle needs" } else { "the first row has" };
            let message =
                format!("row {} has length {}, but {reason} {}", y + 1, row.cells.len(), expected(y));
            Err(row.whole.problem(message, "this row"))
        }
    }
}
