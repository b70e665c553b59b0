//! Finds levels that are walled in, as Sokoban's are.
//!
//! A row begins and ends with a wall or a box on a target, as the `.sok` format says. An unbroken run of rows is a
//! *part*. A part whose walls enclose a mover, such as the player, is a level. Any other part is joined to the parts
//! beside it, so that a damaged level stays one level. A part that has no mover and is mostly wall is decoration,
//! and so is text in a frame of walls.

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
    /// Whether each line may belong to a level, even as a damaged row.
    is_drawn: Vec<bool>,
}

pub fn blocks(lines: &Lines, walls: &Walls) -> Vec<Block> {
    let has_wall = |line: &Line| line.text.contains(|c| walls.is_wall(c) || walls.exits.contains(&c));
    let is_sound =
        lines.all.iter().zip(&lines.roles).map(|(line, role)| *role == LineRole::Row && has_wall(line));
    let mut finder = Finder { lines, walls, is_sound: is_sound.collect(), is_drawn: Vec::new() };
    let is_drawn = |index: usize| lines.roles[index].is_like_a_row() || finder.is_row_with_remark(index);
    finder.is_drawn = (0..lines.all.len()).map(is_drawn).collect();
    finder.leave_out_banners();
    let mut groups: Vec<Part> = Vec::new();
    let mut index = 0;
    while index < lines.all.len() {
        if !finder.is_drawn[index] {
            index += 1;
            continue;
        }
        let run = finder.run_from(index);
        index = run.end;
        for part in finder.parts_of(run) {
            match groups.last_mut() {
                Some(group) if finder.belong_together(group, &part) => {
                    group.lines.end = part.lines.end;
                    group.has_mover |= part.has_mover;
                    group.is_enclosed |= part.is_enclosed;
                }
                _ => groups.push(part),
            }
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

    fn text(&self, index: usize) -> &str {
        self.lines.all[index].content().text.trim()
    }

    /// Whether the character is a piece or a mark that cannot be part of a level's outline.
    fn is_loose(&self, c: char) -> bool {
        self.lines.alphabet.has(c) && !self.lines.alphabet.is_blank(c) && !self.walls.is_edge(c)
    }

    /// Letters in a line that is no row are more likely text than movers.
    fn has_mover(&self, index: usize) -> bool {
        if self.is_sound[index] {
            self.signs(index..index + 1).any(|c| self.walls.movers.contains(&c))
        } else {
            self.text(index).contains(|c| self.walls.movers.contains(&c))
        }
    }

    /// Whether the line is all wall, as a level's first row often is.
    fn is_solid(&self, index: usize) -> bool {
        let text = self.text(index);
        self.is_sound[index] && text.chars().all(|c| self.walls.is_edge(c) || c.is_ascii_digit())
    }

    /// The part of a line that begins with a wall, up to its last wall.
    fn between_walls(&self, index: usize) -> Option<&str> {
        let is_wall = |c| self.walls.is_wall(c);
        Some(self.text(index).trim_end_matches(|c| !is_wall(c))).filter(|row| row.starts_with(is_wall))
    }

    /// Whether words follow a row, as in `##### top`. Fewer than four signs could begin a heading in Markdown.
    fn is_row_with_remark(&self, index: usize) -> bool {
        let is_row = |row: &str| row.len() > 3 && row.chars().all(|c| self.lines.alphabet.has(c));
        self.lines.roles[index] == LineRole::Prose && self.between_walls(index).is_some_and(is_row)
    }

    /// A banner is two solid lines with framed text between them, such as `# Vol. 1 #`.
    fn leave_out_banners(&mut self) {
        let alphabet = self.lines.alphabet;
        let mut top = 0;
        while top < self.is_drawn.len() {
            let inside = |index: usize| {
                let text = self.text(index);
                let inside = text.trim_matches(|c| self.walls.is_wall(c));
                (self.between_walls(index) == Some(text) && !inside.is_empty()).then(|| inside.trim())
            };
            let is_text = |text: &str| {
                let has_sign = text.contains(|c: char| self.is_loose(c) && !c.is_alphabetic());
                let has_letter = text.contains(|c: char| c.is_alphabetic() && !alphabet.has(c));
                alphabet.words(text).next().is_some() && !text.starts_with(|c| self.walls.movers.contains(&c))
                    || has_letter
                        && !has_sign
                        && text.matches(char::is_alphanumeric).count() > 1
                        && !text.contains(|c| self.walls.movers.contains(&alphabet.respell(c)))
            };
            if !self.is_solid(top) {
                top += 1;
                continue;
            }
            let texts = (top + 1..self.is_drawn.len()).map_while(inside).collect_vec();
            let bottom = top + 1 + texts.len();
            let is_caption = |text: &&str| {
                let has_mover = text.contains(|c| self.walls.movers.contains(&c));
                text.is_empty() || is_text(text) || text.contains(char::is_alphanumeric) && !has_mover
            };
            let is_banner = bottom < self.is_drawn.len()
                && self.is_solid(bottom)
                && texts.iter().any(|text| is_text(text))
                && texts.iter().all(is_caption);
            if is_banner {
                self.is_drawn[top..=bottom].fill(false);
                self.is_sound[top..=bottom].fill(false);
            }
            top = bottom;
        }
    }

    fn part(&self, lines: Range<usize>) -> Part {
        let has_mover = lines.clone().any(|index| self.has_mover(index));
        let alphabet = self.lines.alphabet;
        let rows = || rows::characters(&self.lines.all[self.walled_among(lines.clone())], alphabet);
        let is_enclosed = has_mover && rows().is_some_and(|rows| self.walls.encloses(&rows, alphabet));
        Part { lines, has_mover, is_enclosed }
    }

    /// A line that is not sound is a run by itself, and so is a whole level on one line.
    fn run_from(&self, first: usize) -> Range<usize> {
        let is_alone = |index: usize| !self.is_sound[index] || self.is_whole_level(index);
        let rest = (first + 1..self.lines.all.len()).take_while(|&index| !is_alone(index));
        first..first + 1 + if is_alone(first) { 0 } else { rest.count() }
    }

    /// A Sokoban level has one player, so a run with several may be levels that touch. Other rules may have
    /// several movers in rooms of their own.
    fn parts_of(&self, run: Range<usize>) -> Vec<Part> {
        let is_sokoban = self.lines.alphabet.respell('p') == '@';
        let movers = run.clone().filter(|&index| is_sokoban && self.has_mover(index));
        let mut parts = Vec::new();
        let mut start = run.start;
        for (upper, lower, end) in movers.chain([run.end]).tuple_windows() {
            let cuts = (upper + 1..=lower).collect_vec();
            let closed = cuts.partition_point(|&cut| !self.part(start..cut).is_enclosed);
            let Some(&cut) = cuts.get(closed) else { break };
            let fitting = cuts[closed..].partition_point(|&cut| self.part(cut..end).is_enclosed);
            // Rows that neither level needs could belong to either, so they must hold nothing.
            let is_clear = match fitting {
                0 => self.is_solid(cut),
                _ => !self.signs(cut..cut + fitting - 1).any(|c| self.is_loose(c)),
            };
            if !is_clear {
                break;
            }
            parts.push(self.part(start..cut));
            start = cut;
        }
        parts.push(self.part(start..run.end));
        parts
    }

    /// Whether the line holds a level from its top wall to its bottom wall, with `|` between the rows.
    fn is_whole_level(&self, index: usize) -> bool {
        let alphabet = self.lines.alphabet;
        let text = self.lines.all[index].content().text.trim_end_matches('|');
        let is_wall = |row: &str| {
            let has_piece = row.contains(|c| self.is_loose(c));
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
        if between.contains(&LineRole::Statement) {
            false
        } else if is_on_one_line(above) || is_on_one_line(below) {
            // A long line that was wrapped leaves pieces that look whole, but only one of them has the mover.
            let has_bars =
                [above.lines.end - 1, below.lines.start].iter().all(|&it| self.text(it).contains('|'));
            let are_whole = has_level && [above, below].iter().all(|it| it.is_enclosed || is_on_one_line(it));
            between.is_empty() && has_bars && !(above.has_mover && below.has_mover) && !are_whole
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
        let is_loose = |c: char| self.is_loose(c);
        let texts = || self.lines.all[group.lines.clone()].iter().map(|line| line.content().text);
        if group.is_enclosed {
            // A row may lack a wall only if it has nothing but floor and boxes on targets.
            let is_bare = |index: usize| {
                self.lines.roles[index] == LineRole::Row && !self.signs(index..index + 1).any(is_loose)
            };
            // A damaged first or last row must not be dropped with its pieces.
            let has_pieces = |row: &str| {
                row.contains(|c: char| is_loose(c) && !c.is_alphabetic())
                    && alphabet.words(row).next().is_none()
            };
            let is_row = |index| walled.contains(&index) || self.between_walls(index).is_some_and(has_pieces);
            let stray =
                group.lines.clone().find(|&index| is_row(index) && !self.is_sound[index] && !is_bare(index));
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
            let is_framed = |index| self.between_walls(index).is_some_and(|row| row.len() > 1);
            height >= 3
                && has_wall
                && has_loose_piece
                && (!walled.is_empty() || group.lines.clone().any(is_framed))
        };
        if !is_level {
            return None;
        }
        let is_wrapped = |&index: &usize| {
            let text = self.text(index);
            text.contains('|') && !text.ends_with(|c| c == '|' || self.walls.is_edge(c))
        };
        let wrapped = (group.lines.start..group.lines.end - 1).find(is_wrapped);
        let fault = first_fault(self.lines, group.lines.clone())
            .or_else(|| self.walls.check(&self.lines.all[group.lines.clone()], alphabet))
            .map(|fault| {
                wrapped.map_or(fault, |index| PackError::WrappedRow.at(self.lines.all[index].span()))
            });
        Some(Block { lines: group.lines.clone(), fault })
    }
}
