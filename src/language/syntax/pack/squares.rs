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

/// A larger board needs more symbols than there are digits.
const OTHER_SIDES: RangeInclusive<usize> = sized::SMALLEST_SIDE..=9;

/// The levels, if counting cells finds them.
pub fn levels(lines: &Lines) -> Option<Vec<LevelText>> {
    let own = lines.alphabet.board?;
    let levels = sized::levels(lines, own);
    if !own.is_any_square || levels.as_ref().is_some_and(|levels| sound(levels) == levels.len()) {
        return levels;
    }
    let of_side =
        |side| sized::levels(lines, OwnBoard { width: side, height: side, cell_count: side * side, ..own });
    if let Some(sides) = sides_of_plain_squares(lines) {
        let side = sides.into_iter().all_equal_value().ok().filter(|side| OTHER_SIDES.contains(side))?;
        return of_side(side).filter(|levels| sound(levels) == levels.len());
    }
    let if_mostly_sound = |side| of_side(side).filter(|levels| 2 * sound(levels) > levels.len());
    levels.or_else(|| OTHER_SIDES.filter(|&side| side != own.width).find_map(if_mostly_sound))
}

fn sound(levels: &[LevelText]) -> usize {
    levels.iter().filter(|level| level.fault.is_none()).count()
}

/// The side of each block of rows, if each is a square as it stands. Such levels may differ in size. A band of three
/// rows of three triples is part of a grid, and so is no square.
fn sides_of_plain_squares(lines: &Lines) -> Option<Vec<usize>> {
    if lines.all.iter().zip(&lines.roles).any(|(&line, &role)| role == LineRole::Row && sized::is_rule(line))
    {
        return None;
    }
    let is_row = |&(line, &role): &(&Line, &LineRole)| {
        role == LineRole::Row && lines.alphabet.words(line.text).next().is_none()
    };
    let blocks = lines.all.iter().zip(&lines.roles).chunk_by(is_row);
    let sides = blocks.into_iter().filter(|(is_row, _)| *is_row).map(|(_, rows)| {
        let lengths = rows.map(|(&line, _)| row_length(line)).collect_vec();
        let side = lengths.len();
        (side >= sized::SMALLEST_SIDE && lengths.iter().all(|&length| length == side)).then_some(side)
    });
    sides.collect::<Option<Vec<_>>>().filter(|sides| !sides.is_empty())
}

/// As in a picture, each word is a cell, or each character if there is only one word.
fn row_length(line: Line) -> usize {
    let words = line.content().text.split(|c: char| c.is_whitespace() || SEPARATORS.contains(&c));
    words
        .filter(|word| !word.is_empty())
        .exactly_one()
        .map_or_else(Iterator::count, |word| word.chars().count())
}
