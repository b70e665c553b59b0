//! Finds the size of a pack's boards, where the rules take a square of any side, as those of a sudoku do.
//!
//! The rule file's own size comes first, so that a damaged board of that size is not taken for a whole one of another.

use std::ops::RangeInclusive;

use itertools::Itertools;

use super::alphabet::OwnBoard;
use super::lines::{LineRole, Lines};
use super::sized;
use crate::language::syntax::LevelText;
use crate::language::syntax::fields::SEPARATORS;
use crate::language::syntax::level_text::Line;

/// A smaller board on one line is too like a row, and a larger one needs more symbols than there are digits.
const OTHER_SIDES: RangeInclusive<usize> = 4..=9;

/// The levels, if counting cells finds them.
pub fn levels(lines: &Lines) -> Option<Vec<LevelText>> {
    let own = lines.alphabet.board?;
    let levels = sized::levels(lines, own);
    if !own.is_any_square || levels.as_ref().is_some_and(|levels| sound(levels) == levels.len()) {
        return levels;
    }
    if has_only_plain_squares(lines) {
        return None;
    }
    let of_side = |side| {
        let board = OwnBoard { width: side, height: side, cell_count: side * side, ..own };
        sized::levels(lines, board).filter(|levels| 2 * sound(levels) > levels.len())
    };
    levels.or_else(|| OTHER_SIDES.filter(|&side| side != own.width).find_map(of_side))
}

fn sound(levels: &[LevelText]) -> usize {
    levels.iter().filter(|level| level.fault.is_none()).count()
}

/// Whether each block of rows is a square as it stands. Such levels may differ in size. A band of three rows of three
/// triples is part of a grid, and so is no square.
fn has_only_plain_squares(lines: &Lines) -> bool {
    if lines.all.iter().zip(&lines.roles).any(|(&line, &role)| role == LineRole::Row && sized::is_rule(line))
    {
        return false;
    }
    let is_row = |&(line, &role): &(&Line, &LineRole)| {
        role == LineRole::Row && lines.alphabet.words(line.text).next().is_none()
    };
    let blocks = lines.all.iter().zip(&lines.roles).chunk_by(is_row);
    let are_squares = blocks.into_iter().filter(|(is_row, _)| *is_row).map(|(_, rows)| {
        let lengths = rows.map(|(&line, _)| row_length(line)).collect_vec();
        lengths.len() >= *OTHER_SIDES.start() && lengths.iter().all(|&length| length == lengths.len())
    });
    are_squares.dedup().eq([true])
}

/// As in a picture, each word is a cell, or each character if there is only one word.
fn row_length(line: Line) -> usize {
    let words = line.content().text.split(|c: char| c.is_whitespace() || SEPARATORS.contains(&c));
    words
        .filter(|word| !word.is_empty())
        .exactly_one()
        .map_or_else(Iterator::count, |word| word.chars().count())
}
