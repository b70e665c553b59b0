//! Levels that are walled in, as Sokoban's are.
//!
//! A row begins and ends with a wall or a box on a target, as the `.sok` format says. Unbroken runs of rows
//! are *parts*. A part whose walls enclose a mover, such as the porter, is a level. Any other part is joined to
//! the parts beside it, so that a damaged level stays one level. What has no mover and is mostly wall is
//! decoration.

use std::ops::Range;

use foldhash::HashSet;
use itertools::Itertools;

use super::alphabet::{Alphabet, character, is_encoding};
use super::blocks::{Block, first_fault};
use super::lines::{Lines, Role};
use super::rows;
use crate::language::error::Problem;
use crate::language::syntax::level::Line;
use crate::language::syntax::tree::{Alias, Cell, File, Glyph, Position};

/// Each set holds every spelling of its symbols.
pub struct Walls {
    walls: HashSet<char>,
    /// What may begin and end a row: a wall, or a piece on its target.
    edges: HashSet<char>,
    /// Without one of these, no rule can move anything.
    movers: HashSet<char>,
    /// The bare marks, if no piece is ever drawn on one. Such a mark may lie at a gap in the walls.
    exits: HashSet<char>,
}

impl Walls {
    /// `None` unless all the rule file's own levels are walled in.
    pub fn of(file: &File, levels: &[Position], alphabet: &Alphabet) -> Option<Self> {
        let levels = levels.iter().filter_map(characters_of);
        let levels = levels.chain(file.start.as_ref().and_then(characters_of)).collect_vec();
        let symbol_of = |c: char| {
            let is_spelled = |alias: &&Alias| alias.spellings.iter().any(|it| character(it.text) == Some(c));
            file.aliases.iter().find(is_spelled).and_then(|alias| character(alias.symbol.text)).unwrap_or(c)
        };
        let spellings = |is_meant: &dyn Fn(&Alias) -> bool| {
            let aliases = file.aliases.iter().filter(|alias| is_meant(alias));
            aliases.flat_map(|alias| &alias.spellings).filter_map(|it| character(it.text)).collect_vec()
        };
        let with_spellings = |symbols: Vec<char>| -> HashSet<char> {
            let mut all =
                spellings(&|alias| character(alias.symbol.text).is_some_and(|c| symbols.contains(&c)));
            all.extend(&symbols);
            all.into_iter().collect()
        };

        let firsts = levels.iter().flatten().filter_map(|row| row.iter().find(|&&c| !alphabet.is_blank(c)));
        let (wall, _) = firsts.counts().into_iter().max_by_key(|&(c, count)| (count, c))?;
        let wall = symbol_of(*wall);

        let patterns = file.rules.iter().filter_map(|rule| rule.rewrite.as_ref()).map(|rewrite| {
            let symbols = rewrite.left.cells().filter_map(character_of).map(symbol_of);
            symbols.filter(|&c| c != wall && c != '_').collect_vec()
        });
        let patterns = patterns.collect_vec();
        let named = patterns.iter().flatten().copied().unique().collect_vec();
        let in_every_rule = named.iter().copied().filter(|c| patterns.iter().all(|it| it.contains(c)));
        let in_every_rule = in_every_rule.collect_vec();
        let movers = with_spellings(if in_every_rule.is_empty() { named } else { in_every_rule });

        // A target is a mark that may also lie bare.
        let mark_of = |alias: &Alias| alias.mark.as_ref().map(|mark| mark.text.to_owned());
        let bare = file.aliases.iter().filter(|alias| alias.symbol.text == "_").filter_map(mark_of);
        let targets = bare.collect_vec();
        let on_target = spellings(&|alias| {
            alias.symbol.text != "_" && mark_of(alias).is_some_and(|mark| targets.contains(&mark))
        });
        let exits =
            spellings(&|alias| on_target.is_empty() && alias.symbol.text == "_" && alias.mark.is_some());
        let exits = exits.into_iter().collect();
        let walls = with_spellings(vec![wall]);
        let edges = on_target.into_iter().filter(|c| !movers.contains(c)).chain(walls.clone()).collect();

        let found = Self { walls, edges, movers, exits };
        levels.iter().all(|rows| found.encloses(rows, alphabet)).then_some(found)
    }

    pub fn is_wall(&self, c: char) -> bool {
        self.walls.contains(&c)
    }

    pub fn is_edge(&self, c: char) -> bool {
        self.edges.contains(&c)
    }

    fn has_mover(&self, rows: &[Vec<char>]) -> bool {
        rows.iter().flatten().any(|c| self.movers.contains(c))
    }

    fn is_walled(&self, row: &[char], alphabet: &Alphabet) -> bool {
        let mut filled = row.iter().copied().filter(|&c| !alphabet.is_blank(c));
        filled.next().is_some_and(|c| self.is_edge(c)) && filled.next_back().is_none_or(|c| self.is_edge(c))
    }

    /// Whether there is a mover, and either the walls keep it in or nothing but floor lies outside the edges.
    fn encloses(&self, rows: &[Vec<char>], alphabet: &Alphabet) -> bool {
        self.has_mover(rows)
            && (outside(rows, &self.walls).is_disjoint(&self.movers)
                || outside(rows, &self.edges).iter().all(|&c| alphabet.is_blank(c)))
    }

    /// Whether an exit begins or ends a row, or lies in the first or the last.
    fn has_exit_on_outline(&self, rows: &[Vec<char>], alphabet: &Alphabet) -> bool {
        let ends = rows.iter().flat_map(|row| {
            let mut filled = row.iter().filter(|&&c| !alphabet.is_blank(c));
            [filled.next(), filled.next_back()]
        });
        let outer_rows = rows.first().into_iter().chain(rows.last()).flatten();
        ends.flatten().chain(outer_rows).any(|c| self.exits.contains(c))
    }

    /// What is wrong with a level that has just these rows, each of which can be read.
    pub fn check(&self, lines: &[Line], alphabet: &Alphabet) -> Option<Problem> {
        let rows = rows::characters(lines, alphabet)?;
        let span = lines.first()?.offset..lines.last()?.span().end;
        // A level that was drawn with no walls round it ends where its picture does.
        let is_unwalled = 2 * rows.iter().filter(|row| self.is_walled(row, alphabet)).count() < rows.len();
        // A tab has a message of its own.
        let has_tab = lines.iter().any(|line| line.text.trim().contains('\t'));
        let is_meant_open = is_unwalled || self.has_exit_on_outline(&rows, alphabet);
        if has_tab || self.encloses(&rows, alphabet) || is_meant_open && self.has_mover(&rows) {
            None
        } else if self.has_mover(&rows) {
            let problem = Problem::new("this level is not walled in").at(span, "its walls have a gap");
            Some(problem.hint("look for a row or a wall that is missing"))
        } else {
            let movers = self.movers.iter().sorted().map(|c| format!("`{c}`")).join(" or ");
            Some(Problem::new("nothing in this level can move").at(span, format!("it has no {movers}")))
        }
    }
}

fn character_of(cell: &Cell) -> Option<char> {
    if let Glyph::Symbol(symbol) = &cell.glyph { character(symbol.text) } else { None }
}

fn characters_of(start: &Position) -> Option<Vec<Vec<char>>> {
    let Position::Drawn(picture) = start else { return None };
    picture.rows.iter().map(|row| row.cells.iter().map(character_of).collect()).collect()
}

/// The characters that a flood from outside the picture reaches, if it cannot pass `barriers`.
fn outside(rows: &[Vec<char>], barriers: &HashSet<char>) -> HashSet<char> {
    let around =
        |(x, y): (usize, usize)| [(x + 1, y), (x.wrapping_sub(1), y), (x, y + 1), (x, y.wrapping_sub(1))];
    let exists = |&(x, y): &(usize, usize)| rows.get(y).is_some_and(|row| x < row.len());
    let cells = rows.iter().enumerate().flat_map(|(y, row)| (0..row.len()).map(move |x| (x, y)));
    let mut waiting = cells.filter(|&cell| !around(cell).iter().all(exists)).collect_vec();
    let mut is_seen = rows.iter().map(|row| vec![false; row.len()]).collect_vec();
    let mut reached = HashSet::default();
    while let Some((x, y)) = waiting.pop() {
        if !is_seen[y][x] && !barriers.contains(&rows[y][x]) {
            is_seen[y][x] = true;
            reached.insert(rows[y][x]);
            waiting.extend(around((x, y)).into_iter().filter(exists));
        }
    }
    reached
}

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
        lines.all.iter().zip(&lines.roles).map(|(line, role)| *role == Role::Row && has_wall(line));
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
        let has_mover = lines.clone().any(|index| match self.is_sound[index] {
            true => self.signs(index..index + 1).any(|c| self.walls.movers.contains(&c)),
            false => self.lines.all[index].content().text.contains(|c| self.walls.movers.contains(&c)),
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
                || self.lines.roles[index] == Role::Row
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
        if between.contains(&Role::Statement) || is_on_one_line(above) || is_on_one_line(below) {
            false
        } else if above.has_mover && below.has_mover {
            between.is_empty() && !has_level
        } else if has_level {
            between.is_empty()
        } else {
            // An empty line and a title together begin a new level.
            !between.contains(&Role::Empty) || between.iter().all(|&role| role == Role::Empty)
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
                self.lines.roles[index] == Role::Row && !self.signs(index..index + 1).any(is_loose)
            };
            let stray = walled.clone().find(|&index| !self.is_sound[index] && !is_bare(index));
            let fault = stray.map(|index| {
                first_fault(self.lines, index..index + 1).unwrap_or_else(|| {
                    Problem::new("this row has no wall").at(self.lines.all[index].span(), "inside a level")
                })
            });
            return Some(Block { lines: walled, fault });
        }
        let height: usize = texts().map(|text| text.split_terminator('|').count()).sum();
        let has_loose_piece = texts().any(|text| text.contains(|c: char| is_loose(c) && !c.is_alphabetic()));
        let is_all_text = self.lines.roles[group.lines.clone()].iter().all(|&role| role != Role::Row);
        let has_wall = texts().any(|text| text.contains(|c| self.walls.is_wall(c)));
        let is_level = match group.has_mover {
            true => (!is_all_text || height > 1) && (has_wall || !has_walled_levels),
            false => height >= 3 && has_wall && has_loose_piece,
        };
        if !is_level {
            return None;
        }
        let fault = first_fault(self.lines, group.lines.clone())
            .or_else(|| self.walls.check(&self.lines.all[group.lines.clone()], alphabet));
        Some(Block { lines: group.lines.clone(), fault })
    }
}
