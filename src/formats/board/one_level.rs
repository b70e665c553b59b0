//! A board file that is a pack of one level.

use std::sync::Arc;

use itertools::Itertools;

use crate::compile::{Level, Rulebook};
use crate::error::{Error, Problem, SourceText, plural};
use crate::model::Model;

pub fn read(file: &Arc<SourceText>, book: &Rulebook, params: &[(String, i64)]) -> Result<Level, Error> {
    let levels = book.read_pack(file, params)?;
    let count = plural(levels.len(), "level");
    levels.into_iter().exactly_one().map_err(|_| {
        let problem = Problem::new(format!("{} holds {count}, and a board file holds one", file.name));
        problem.hint("give it with `--levels`, and choose with `--level`").into()
    })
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
    let is_of_a_pack = |line: &str| {
        let is_remark = line.starts_with(';') && !line.trim_start_matches(';').contains(';');
        let is_field = line.split_once(':').is_some_and(|(name, value)| {
            !name.is_empty() && name.chars().all(char::is_alphabetic) && !value.is_empty()
        });
        is_remark || is_field || line.starts_with("goal ")
    };
    let is_data = text.trim_start().starts_with(['{', '[', '(']);
    !is_data && (has_space_for_a_cell(model) || text.split(['\n', '\r']).map(str::trim).any(is_of_a_pack))
}

fn has_space_for_a_cell(model: &Model) -> bool {
    model.symbols.find(" ").is_some()
}

fn characters(text: &str) -> impl Iterator<Item = &str> {
    text.split_inclusive(|_| true)
}
