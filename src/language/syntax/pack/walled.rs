//! Finds levels that are walled in, as Sokoban's are.
//!
//! A row begins and ends with a wall or a box on a target, as the `.sok` format says. An unbroken run of rows is a
//! *part*. A part whose walls enclose a mover, such as the player, is a level. Any other part is joined to the parts
//! beside it, so that a damaged level stays one level. A part that has no mover and is mostly wall is decoration.

use super::alphabet::{Walls, is_encoding};
use super::errors::PackError;
use super::lines::{Block, LineRole, Lines, first_fault};
use super::rows;
use crate::language::error::ErrorKind;
use crate::language::syntax::level_text::Line;
use itertools::Itertools;
use std::ops::Range;

/// A run of lines that are like rows.
struct Part {
    lines: Range<usize>,
    has_mover: bool,
    /// Its walls enclose a mover.
    is_enclosed: bool,
}

struct Finder<'a> {
    lines: &'a Lines<'a>,
    walls: &'a Walls,
    /// Whether each line can be read, and has a wall or an exit.
    is_sound: Vec<bool>,
}

pub fn blocks(lines: &Lines, walls: &Walls) -> Vec<Block> {
    let has_wall = |line: &Line| line.text.contains(|c| walls.is_wall(c) || walls.exits.contains(&c));
    let is_sound =
        lines.all.iter().zip(&lines.roles).map(|(line, role)| *role == LineRole::Row && has_wall(line));
    let finder = Finder { lines, walls, is_sound: is_sound.collect() };
    let mut groups: Vec<Part> = Vec::new();
    let mut index = 0;
    while index < lines.all.len() {
        if !lines.roles[index].is_like_a_row() {
            index += 1;
            continue;
        }
        let part = finder.part_from(index);
        index = part.lines.end;
        match groups.last_mut() {
            Some(group) if finder.belong_together(group, &part) => {
                group.lines.end = part.lines.end;
                group.has_mover |= part.has_mover;
                group.is_enclosed |= part.is_enclosed;
            }
            _ => groups.push(part),
        }
    }
    let has_walled_levels = groups.iter().any(|group| group.is_enclosed);
    groups.iter().filter_map(|group| finder.level_in(group, has_walled_levels)).collect()
}

impl Finder<'_> {
    fn signs(&self, lines: Range<usize>) -> impl Iterator<Item = char> {
        let characters = self.lines.all[lines].iter().flat_map(|line| line.content().text.chars());
        characters.map(|c| self.lines.alphabet.respell(c))
    }

    fn part(&self, lines: Range<usize>) -> Part {
        // Letters in a line that is no row are more likely text than movers.
        let has_mover = lines.clone().any(|index| {
            if self.is_sound[index] {
                self.signs(index..index + 1).any(|c| self.walls.movers.contains(&c))
            } else {
                self.lines.all[index].content().text.contains(|c| self.walls.movers.contains(&c))
            }
        });
        let alphabet = self.lines.alphabet;
        let rows = || rows::characters(&self.lines.all[self.walled_among(lines.clone())], alphabet);
        let is_enclosed = has_mover && rows().is_some_and(|rows| self.walls.encloses(&rows, alphabet));
        Part { lines, has_mover, is_enclosed }
    }

    /// A line that is not sound is a part by itself, and so is a whole level on one line.
    fn part_from(&self, first: usize) -> Part {
        let is_alone = |index: usize| !self.is_sound[index] || self.is_whole_level(index);
        let rest = (first + 1..self.lines.all.len()).take_while(|&index| !is_alone(index));
        self.part(first..first + 1 + if is_alone(first) { 0 } else { rest.count() })
    }

    /// Whether the line holds a level from its top wall to its bottom wall, with `|` between the rows.
    fn is_whole_level(&self, index: usize) -> bool {
        let alphabet = self.lines.alphabet;
        let text = self.lines.all[index].content().text.trim_end_matches('|');
        let is_wall = |row: &str| {
            let has_piece =
                row.contains(|c| alphabet.has(c) && !alphabet.is_blank(c) && !self.walls.is_edge(c));
            let filled = row.trim_matches(|c| alphabet.is_blank(c) || is_encoding(c));
            !has_piece && !filled.contains(|c| alphabet.is_blank(c))
        };
        let rows = text.split('|').collect_vec();
        match rows[..] {
            [top, _, .., bottom] if is_wall(top) && is_wall(bottom) => true,
            [_, _, _, ..] => self.part(index..index + 1).is_enclosed,
            _ => false,
        }
    }

    /// From the first of these lines that is walled to the last.
    fn walled_among(&self, lines: Range<usize>) -> Range<usize> {
        let alphabet = self.lines.alphabet;
        let is_walled = |&index: &usize| {
            let rows = rows::characters(&self.lines.all[index..=index], alphabet).unwrap_or_default();
            // A lone `B` is a title, and not a box on a target.
            let is_row = self.is_sound[index]
                || self.lines.roles[index] == LineRole::Row
                    && !self.lines.all[index].text.contains(char::is_alphabetic);
            is_row && rows.iter().any(|row| self.walls.is_walled(row, alphabet))
        };
        match (lines.clone().find(is_walled), lines.clone().rfind(is_walled)) {
            (Some(first), Some(last)) => first..last + 1,
            _ => lines.start..lines.start,
        }
    }

    fn belong_together(&self, above: &Part, below: &Part) -> bool {
        let between = &self.lines.roles[above.lines.end..below.lines.start];
        let has_level = above.is_enclosed || below.is_enclosed;
        let is_on_one_line = |part: &Part| part.lines.len() == 1 && self.is_whole_level(part.lines.start);
        if between.contains(&LineRole::Statement) || is_on_one_line(above) || is_on_one_line(below) {
            false
        } else if above.has_mover && below.has_mover {
            between.is_empty() && !has_level
        } else if has_level {
            between.is_empty()
        } else {
            // An empty line and a title together begin a new level.
            !between.contains(&LineRole::Empty) || between.iter().all(|&role| role == LineRole::Empty)
        }
    }

    /// `None` for decoration. Among walled levels, a block with no wall at all is that too.
    fn level_in(&self, group: &Part, has_walled_levels: bool) -> Option<Block> {
        let alphabet = self.lines.alphabet;
        let walled = self.walled_among(group.lines.clone());
        let is_loose = |c: char| alphabet.has(c) && !alphabet.is_blank(c) && !self.walls.is_edge(c);
        let texts = || self.lines.all[group.lines.clone()].iter().map(|line| line.content().text);
        if group.is_enclosed {
            // A row may lack a wall only if it has nothing but floor and boxes on targets.
            let is_bare = |index: usize| {
                self.lines.roles[index] == LineRole::Row && !self.signs(index..index + 1).any(is_loose)
            };
            let stray = walled.clone().find(|&index| !self.is_sound[index] && !is_bare(index));
            let fault = stray.map(|index| {
                first_fault(self.lines, index..index + 1)
                    .unwrap_or_else(|| PackError::RowWithoutWall.at(self.lines.all[index].span()))
            });
            return Some(Block { lines: walled, fault });
        }
        let height: usize = texts().map(|text| text.split_terminator('|').count()).sum();
        let has_loose_piece = texts().any(|text| text.contains(|c: char| is_loose(c) && !c.is_alphabetic()));
        let is_all_text = self.lines.roles[group.lines.clone()].iter().all(|&role| role != LineRole::Row);
        let has_wall = texts().any(|text| text.contains(|c| self.walls.is_wall(c)));
        let is_level = if group.has_mover {
            (!is_all_text || height > 1) && (has_wall || !has_walled_levels)
        } else {
            height >= 3 && has_wall && has_loose_piece
        };
        if !is_level {
            return None;
        }
        let fault = first_fault(self.lines, group.lines.clone())
            .or_else(|| self.walls.check(&self.lines.all[group.lines.clone()], alphabet));
        Some(Block { lines: group.lines.clone(), fault })
    }
}
