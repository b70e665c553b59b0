//! Learns from a rule file how its levels are written, and which of its symbols are walls.
//!
//! The wall is the symbol that most often begins a row of the file's own levels. A level is walled in if a flood fill
//! from outside its picture reaches no mover.

use super::alphabet::{Alphabet, OwnBoard, Walls, character, is_encoding};
use super::errors::PackError;
use super::first_row;
use super::flood::outside;
use super::rows::{self, character_of, characters_of};
use crate::language::error::{ErrorKind, Problem};
use crate::language::syntax::level_text::Line;
use crate::language::syntax::tree::{Alias, File, Glyph, Position};
use foldhash::HashSet;
use itertools::Itertools;

/// The letters that the `.sok` format allows in place of the usual signs.
const SOK_LETTERS: [(char, &str); 4] = [('p', "@"), ('P', "+"), ('b', "$"), ('B', "*")];

impl Alphabet {
    /// `spellings` are all that the file writes for a cell, and `levels` the starts of its own levels.
    pub fn new<'s>(
        file: &File<'s>,
        spellings: &[&str],
        levels: impl Iterator<Item = Position<'s>>,
        board: Option<OwnBoard>,
    ) -> Self {
        let characters: HashSet<char> = spellings.iter().filter_map(|text| character(text)).collect();
        let spaces_are_cells = file.spaces_are_cells();
        let levels = levels.collect_vec();
        let mut drawn = levels.iter().chain(&file.start).flat_map(Position::symbols);
        let own_boards = || levels.iter().chain(&file.start);
        let is_permutation = |board: &Position| {
            let is_plain =
                matches!(board, Position::Drawn(_)) && board.cells().iter().all(|cell| cell.repeat.is_none());
            is_plain && board.symbols().count() > 2 && board.symbols().map(|symbol| symbol.text).all_unique()
        };
        let is_word = |text: &str| text.matches(char::is_alphabetic).count() > 1;
        let of_levels = file.level_data.iter().map(|(_, name)| name);
        let data_names = file.replaceable().map(|(_, name)| name).chain(of_levels);
        let mut alphabet = Self {
            has_unique_symbols: own_boards().next().is_some() && own_boards().all(is_permutation),
            has_gaps: own_boards().flat_map(Position::cells).any(|cell| matches!(cell.glyph, Glyph::Gap)),
            blanks: blanks(file),
            has_long_symbols: drawn.any(|symbol| character(symbol.text).is_none()),
            has_word_symbols: spellings
                .iter()
                .any(|&text| is_word(text) && file.lets.iter().all(|it| it.name.text != text)),
            spaces_are_cells,
            board,
            walls: None,
            likely_walls: None,
            stand_ins: Vec::new(),
            data_names: data_names.map(|name| name.text.to_owned()).collect(),
            has_run_lengths: spaces_are_cells && !characters.iter().any(|&c| is_encoding(c)),
            characters,
        };
        if spaces_are_cells {
            let boards = own_boards().filter_map(characters_of).collect_vec();
            let walls = Walls::likely(file, &boards);
            let is_walled = !boards.is_empty() && boards.iter().all(|rows| walls.encloses(rows, &alphabet));
            alphabet.walls = is_walled.then(|| walls.clone());
            alphabet.likely_walls = Some(walls);
        }
        if alphabet.walls.is_some() && alphabet.has_run_lengths {
            if SOK_LETTERS.iter().all(|(letter, sign)| !alphabet.has(*letter) && spellings.contains(sign)) {
                alphabet.stand_ins.extend(SOK_LETTERS);
            }
            if !alphabet.has('-') {
                alphabet.stand_ins.push(('-', " "));
            }
        }
        alphabet
    }
}

impl Walls {
    /// What the walls are, if these levels of the rule file have any. With no level to tell, the wall is `#`.
    pub(super) fn likely(file: &File, levels: impl IntoIterator<Item = impl AsRef<[Vec<char>]>>) -> Self {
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

        let blanks = blanks(file);
        let first_of = |row: &Vec<char>| row.iter().copied().find(|c| !blanks.contains(c));
        let firsts =
            levels.into_iter().flat_map(|rows| rows.as_ref().iter().filter_map(first_of).collect_vec());
        let commonest = firsts.counts().into_iter().max_by_key(|&(c, count)| (count, c));
        let wall = symbol_of(commonest.map_or('#', |(c, _)| c));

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

        Self { walls, edges, movers, exits }
    }

    /// With no targets and no exits, the rules are those of a maze, whose border may have an entrance or a tunnel.
    pub(super) fn is_maze(&self) -> bool {
        self.edges == self.walls && self.exits.is_empty()
    }

    fn has_mover(&self, rows: &[Vec<char>]) -> bool {
        rows.iter().flatten().any(|c| self.movers.contains(c))
    }

    pub fn is_walled(&self, row: &[char], alphabet: &Alphabet) -> bool {
        let mut filled = row.iter().copied().filter(|&c| !alphabet.is_blank(c));
        filled.next().is_some_and(|c| self.is_edge(c)) && filled.next_back().is_none_or(|c| self.is_edge(c))
    }

    /// Whether there is a mover, and either the walls keep it in or nothing but floor lies outside the edges.
    pub fn encloses(&self, rows: &[Vec<char>], alphabet: &Alphabet) -> bool {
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
        // A single row has no outline but its two ends.
        let is_corridor = matches!(&rows[..], [row] if self.is_walled(row, alphabet));
        let is_meant_open =
            is_unwalled || is_corridor || self.is_maze() || self.has_exit_on_outline(&rows, alphabet);
        if has_tab || self.encloses(&rows, alphabet) || is_meant_open && self.has_mover(&rows) {
            None
        } else if first_row::is_out_of_line(&rows, self) {
            Some(PackError::FirstRowOutOfLine.at(lines[0].span()))
        } else if self.has_mover(&rows) {
            Some(PackError::GapInWalls.at(span))
        } else {
            let movers = self.movers.iter().sorted_unstable().map(|c| format!("`{c}`")).join(" or ");
            Some(PackError::NoMover { movers }.at(span))
        }
    }
}

/// The characters that stand for a blank with no mark.
fn blanks(file: &File) -> HashSet<char> {
    let for_blank = file.aliases.iter().filter(|alias| alias.symbol.text == "_" && alias.mark.is_none());
    let spellings = for_blank.flat_map(|alias| &alias.spellings).filter_map(|it| character(it.text));
    spellings.chain(['_']).collect()
}
