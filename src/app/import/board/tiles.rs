//! Numbered tiles, with 0 for the blank, as several formats write them.

use itertools::Itertools;

use super::contents::exact_picture;
use super::lines::Snippet;
use crate::language::error::{Problem, printable};
use crate::language::model::{Model, quote};

/// Whether the rule file's own board has several cells, each with a symbol of its own.
pub fn are_played_by(model: &Model) -> bool {
    model.cell_count() > 3 && model.start.values[..model.cell_count()].iter().all_unique()
}

/// Whether these cells are a whole board of numbered tiles, each once. Such a board has no room for another cell, so
/// whatever else the file holds is a heading, a label or a second board.
pub fn is_full_set(cells: &[Snippet], model: &Model) -> bool {
    are_played_by(model) && cells.len() > 3 && check(cells).is_ok()
}

/// Whether no two of these cells are written alike, as no two tiles are.
pub fn are_distinct(cells: &[Snippet]) -> bool {
    cells.iter().map(|cell| cell.text).all_unique()
}

/// The tiles, which must be each of 0, 1, 2 and so on once.
pub fn check(cells: &[Snippet]) -> Result<Vec<usize>, Problem> {
    let highest = cells.len().saturating_sub(1);
    let number = |cell: &Snippet| if cell.text == "_" { Some(0) } else { cell.number() };
    let mut is_taken = vec![false; cells.len()];
    let mut tiles = Vec::new();
    for cell in cells {
        let range_hint = || format!("this board holds each of 0 to {highest} once, and 0 is the blank");
        let shown = printable(&format!("{:.30}", cell.text));
        let Some(tile) = number(cell) else {
            return Err(cell.problem(format!("`{shown}` is not a tile's number"), "here").hint(range_hint()));
        };
        if tile > highest {
            return Err(cell.problem(format!("tile {tile} is out of range"), "here").hint(range_hint()));
        }
        if is_taken[tile] {
            for tile in cells.iter().filter_map(number).filter(|&tile| tile <= highest) {
                is_taken[tile] = true;
            }
            let missing = is_taken.iter().position(|&is_taken| !is_taken).unwrap_or(highest);
            return Err(cell
                .problem(format!("tile {tile} appears twice, and {missing} is missing"), "the second one"));
        }
        is_taken[tile] = true;
        tiles.push(tile);
    }
    Ok(tiles)
}

/// Rules that carry any symbol would take a slip among the numbers, such as `NaN`, for a tile.
pub fn check_strays(cells: &[Snippet], model: &Model) -> Result<(), Problem> {
    let is_numeric = |cell: &&Snippet| cell.text.starts_with(char::is_numeric);
    let is_stray = |cell: &&Snippet| {
        cell.number().is_none()
            && model.symbols.find(cell.text).is_none()
            && !cell.text.starts_with('\'')
            && !["?", "-"].contains(&cell.text)
    };
    // One letter is a digit too, on boards that count 1 to 9 and then A to F.
    let is_letter = |cell: &&Snippet| cell.text.len() == 1 && cell.text.starts_with(char::is_alphabetic);
    match cells.iter().filter(is_stray).find(|cell| !is_letter(cell)) {
        Some(cell) if cells.iter().filter(is_numeric).count() * 2 >= cells.len() => {
            let problem =
                cell.problem(printable(&format!("`{:.30}` is not a tile's number", cell.text)), "here");
            Err(problem.hint("write plain digits, or put a tile that is no number in single quotes"))
        }
        _ => Ok(()),
    }
}

/// A tile as the rule file knows it, in a picture of this many columns.
pub fn spell(tile: usize, model: &Model, width: usize) -> String {
    let is_blank = tile == 0 && model.symbols.find("0").is_none() && model.symbols.blank().is_some();
    if is_blank { "_".to_owned() } else { quote(&tile.to_string(), width > 1).into_owned() }
}

pub fn picture(tiles: &[usize], width: usize, model: &Model) -> String {
    exact_picture(tiles.chunks(width).map(|row| row.iter().map(|&tile| spell(tile, model, width)).join(" ")))
}
