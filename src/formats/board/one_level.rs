//! A board file that is a pack of one level.

use std::sync::Arc;

use itertools::Itertools;

use super::contents::Contents;
use crate::compile::{Level, Rulebook};
use crate::error::{Error, Problem, SourceText, plural};
use crate::model::Model;

/// `own` is what the rules compile to on their own board, if they have one.
pub fn read(
    file: &Arc<SourceText>,
    book: &Rulebook,
    params: &[(String, i64)],
    own: Option<&Model>,
) -> Result<Contents, Error> {
    let levels = book.read_pack(file, params)?;
    let count = plural(levels.len(), "level");
    let level = levels.into_iter().exactly_one().map_err(|_| {
        let problem = Problem::new(format!("{} holds {count}, and a board file holds one", file.name));
        problem.hint("give it with `--levels`, and choose with `--level`")
    })?;
    Ok(match own.and_then(|model| unmarked_picture(&level, model)) {
        Some(start) => Contents { start: Some(start), notes: level.notes().to_vec(), ..Contents::default() },
        None => Contents { level: Some(level), ..Contents::default() },
    })
}

/// A board that lays no marks keeps the chosen level's, which only a start can do.
fn unmarked_picture(level: &Level, model: &Model) -> Option<String> {
    let rows = level.characters()?;
    let is_plain = |cell: &&str| model.marks.laid_by(cell).is_none() && *cell != "'";
    let needs_marks = !model.marks.names.is_empty() && rows.iter().flatten().all(is_plain);
    let quoted = |row: &Vec<&str>| row.iter().map(|cell| format!("'{cell}'")).join(" ");
    (needs_marks && level.goal_statements().next().is_none()).then(|| rows.iter().map(quoted).join("/"))
}

/// Whether each character is surely a cell. As a picture, such rows would lose their spaces and their
/// indentation, and a floor of `-` would become gaps.
pub fn is_drawn_by_character(text: &str, model: &Model) -> bool {
    let is_cell = |text: &str| text == "-" || super::is_spelling(text, model);
    let is_row =
        |line: &&str| !line.trim().is_empty() && characters(line).all(|c| c.trim().is_empty() || is_cell(c));
    let rows = text.split(['\n', '\r']).map(str::trim_end).filter(is_row).collect_vec();
    let is_tight = || rows.iter().flat_map(|row| row.split_whitespace()).any(|word| !is_cell(word));
    let has_inner_space = || rows.iter().any(|row| row.trim_start().contains(char::is_whitespace));
    let is_staggered = || !rows.iter().map(|row| row.len() - row.trim_start().len()).all_equal();
    let lays_marks = || rows.iter().flat_map(|row| characters(row)).any(|c| model.marks.laid_by(c).is_some());
    has_space_for_a_cell(model) && is_tight() && (has_inner_space() || is_staggered() || lays_marks())
}

/// Whether the file has something that only a pack can. A picture that was refused for being unclear
/// must not be read after all, by a reader that asks fewer questions.
pub fn could_be_a_pack(text: &str, model: &Model) -> bool {
    let is_field = |line: &str| {
        line.split_once(':').is_some_and(|(name, value)| {
            !name.is_empty() && name.chars().all(char::is_alphabetic) && !value.is_empty()
        })
    };
    let is_data = text.trim_start().starts_with(['{', '[', '(']);
    !is_data && (has_space_for_a_cell(model) || is_surely_a_pack(text, model) || lines(text).any(is_field))
}

/// Whether a fault is better told by the reader of packs than by that of pictures.
pub fn is_surely_a_pack(text: &str, model: &Model) -> bool {
    let is_remark = |line: &str| line.starts_with(';') && !line.trim_start_matches(';').contains(';');
    let has_marks = has_space_for_a_cell(model) && characters(text).any(|c| model.marks.laid_by(c).is_some());
    has_marks || lines(text).any(|line| is_remark(line) || line.starts_with("goal "))
}

fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.split(['\n', '\r']).map(str::trim)
}

fn has_space_for_a_cell(model: &Model) -> bool {
    model.symbols.find(" ").is_some()
}

fn characters(text: &str) -> impl Iterator<Item = &str> {
    text.split_inclusive(|_| true)
}
