//! A board file that is a pack of one level.
//!
//! A picture and a level can look alike. These tests decide when the reader of packs must be used, and when it may
//! be.

use itertools::Itertools;

use super::contents::Contents;
use super::symbols::is_spelling;
use crate::language::compile::{Level, Rulebook};
use crate::language::error::{Error, Problem, plural};
use crate::language::model::Model;

/// `own` is what the rules compile to on their own board, if they have one.
pub fn read(levels: Vec<Level>, name: &str, own: Option<&Model>) -> Result<Contents, Error> {
    let count = plural(levels.len(), "level");
    let level = levels.into_iter().exactly_one().map_err(|_| {
        let problem = Problem::new(format!("{name} holds {count}, and a board file holds one"));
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
    let is_cell = |text: &str| text == "-" || is_spelling(text, model);
    let is_row =
        |line: &&str| !line.trim().is_empty() && characters(line).all(|c| c.trim().is_empty() || is_cell(c));
    let rows = text.split(['\n', '\r']).map(str::trim_end).filter(is_row).collect_vec();
    let is_tight = || rows.iter().flat_map(|row| row.split_whitespace()).any(|word| !is_cell(word));
    let has_inner_space = || rows.iter().any(|row| row.trim_start().contains(char::is_whitespace));
    let is_staggered = || !rows.iter().map(|row| row.len() - row.trim_start().len()).all_equal();
    let lays_marks = || rows.iter().flat_map(|row| characters(row)).any(|c| model.marks.laid_by(c).is_some());
    model.symbols.find(" ").is_some() && is_tight() && (has_inner_space() || is_staggered() || lays_marks())
}

/// Whether the file has something that only a pack can. A picture that was refused for being unclear
/// must not be read after all, by a reader that asks fewer questions.
pub fn could_be_a_pack(text: &str, levels: &[Level]) -> bool {
    has_remark(text) || levels.iter().any(Rulebook::is_more_than_a_picture)
}

/// Whether a line is text or a goal, in a way that only a pack writes them.
pub fn has_remark(text: &str) -> bool {
    text.split(['\n', '\r']).map(str::trim).any(|line| {
        let field = line.split_once(": ").filter(|(name, _)| name.chars().all(char::is_alphabetic));
        let is_remark = line.starts_with(';') && !line.trim_start_matches(';').contains(';');
        is_remark || field.is_some() || line.starts_with("goal ")
    })
}

fn characters(text: &str) -> impl Iterator<Item = &str> {
    text.split_inclusive(|_| true)
}
