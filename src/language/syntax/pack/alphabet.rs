//! What a rule file says about how its levels are written.

use foldhash::HashSet;
use itertools::Itertools;

use super::walled::Walls;
use crate::language::syntax::level::Line;
use crate::language::syntax::run_length;
use crate::language::syntax::tree::{File, Position};

/// The letters that the `.sok` format allows in place of the usual signs.
const SOK_LETTERS: [(char, &str); 4] = [('p', "@"), ('P', "+"), ('b', "$"), ('B', "*")];

pub struct Alphabet {
    /// The one-character symbols and spellings.
    characters: HashSet<char>,
    /// Those that stand for a blank with no mark.
    blanks: HashSet<char>,
    /// Some symbol on the rule file's own boards has several characters.
    pub(super) has_long_symbols: bool,
    pub(super) spaces_are_cells: bool,
    pub(super) board: Option<OwnBoard>,
    /// Present if the rule file's own levels are walled in.
    pub(super) walls: Option<Walls>,
    /// Characters of the `.sok` format that the rule file lacks, each with the spelling that it stands for.
    pub(super) stand_ins: Vec<(char, &'static str)>,
    /// Spaces are cells, and no symbol is a digit or a bracket.
    pub(super) has_run_lengths: bool,
}

/// The rule file's own board, if that has several rows.
#[derive(Clone, Copy)]
pub struct OwnBoard {
    pub width: usize,
    pub height: usize,
    /// Without gaps.
    pub cell_count: usize,
    /// A `board` statement gives the size, so every level has it.
    pub is_fixed: bool,
}

impl Alphabet {
    /// `spellings` are all that the file writes for a cell, and `levels` the starts of its own levels.
    pub fn new<'s>(
        file: &File<'s>,
        spellings: &[&str],
        levels: impl Iterator<Item = Position<'s>>,
        board: Option<OwnBoard>,
    ) -> Self {
        let characters: HashSet<char> = spellings.iter().filter_map(|text| character(text)).collect();
        let for_blank = file.aliases.iter().filter(|alias| alias.symbol.text == "_" && alias.mark.is_none());
        let blanks = for_blank.flat_map(|alias| &alias.spellings).filter_map(|it| character(it.text));
        let spaces_are_cells = file.spaces_are_cells();
        let levels = levels.collect_vec();
        let mut drawn = levels.iter().chain(&file.start).flat_map(Position::symbols);
        let mut alphabet = Self {
            blanks: blanks.chain(['_']).collect(),
            has_long_symbols: drawn.any(|symbol| character(symbol.text).is_none()),
            spaces_are_cells,
            board,
            walls: None,
            stand_ins: Vec::new(),
            has_run_lengths: spaces_are_cells && !characters.iter().any(|&c| is_encoding(c)),
            characters,
        };
        if spaces_are_cells {
            alphabet.walls = Walls::of(file, &levels, &alphabet);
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

    /// The rule file's spelling for a character of a level.
    pub(super) fn respell(&self, c: char) -> char {
        let stand_in = self.stand_ins.iter().find(|(stand_in, _)| *stand_in == c);
        stand_in.and_then(|(_, spelling)| character(spelling)).unwrap_or(c)
    }

    pub(super) fn has(&self, c: char) -> bool {
        c.is_whitespace() || self.characters.contains(&self.respell(c))
    }

    pub(super) fn has_any(&self, is_meant: impl Fn(char) -> bool) -> bool {
        self.characters.iter().any(|&c| is_meant(c))
    }

    /// Whether a letter stands for anything but a blank, so that a word could be a row.
    pub(super) fn has_letters(&self) -> bool {
        self.has_any(|c| c.is_alphabetic() && !self.is_blank(c))
    }

    pub(super) fn is_blank(&self, c: char) -> bool {
        c.is_whitespace() || self.blanks.contains(&self.respell(c))
    }

    /// The first character of a line that can be no part of a row.
    pub(super) fn foreign<'s>(&self, line: Line<'s>) -> Option<Line<'s>> {
        let is_foreign = |c| !(self.has(c) || self.has_run_lengths && is_encoding(c));
        line.content().text.matches(is_foreign).next().map(|text| line.part(text))
    }

    /// The words of a text that have three letters or more, at least half of which are no symbols.
    pub(super) fn words<'t>(&self, text: &'t str) -> impl Iterator<Item = &'t str> {
        text.split(|c: char| !c.is_alphabetic()).filter(|word| {
            let length = word.chars().count();
            length >= 3 && 2 * word.chars().filter(|&c| !self.has(c)).count() >= length
        })
    }
}

/// Whether the character is part of a run length, or ends a row within a line.
pub fn is_encoding(c: char) -> bool {
    c == '|' || run_length::is_sign(c)
}

pub fn character(text: &str) -> Option<char> {
    text.chars().exactly_one().ok()
}

/// Whether a word is written as the first of a title is, like `Level`.
pub fn is_capitalised(word: &str) -> bool {
    word.starts_with(char::is_uppercase) && word.chars().skip(1).all(char::is_lowercase)
}
