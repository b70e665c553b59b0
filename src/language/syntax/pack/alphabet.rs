//! What a rule file says about how its levels are written.

use foldhash::HashSet;
use itertools::Itertools;

use crate::language::syntax::level_text::Line;
use crate::language::syntax::run_length;

pub struct Alphabet {
    /// The one-character symbols and spellings.
    pub(super) characters: HashSet<char>,
    /// Those that stand for a blank with no mark.
    pub(super) blanks: HashSet<char>,
    /// Some symbol on the rule file's own boards has several characters.
    pub(super) has_long_symbols: bool,
    /// Some symbol or spelling has several letters.
    pub(super) has_word_symbols: bool,
    /// No symbol stands twice on any of the rule file's own boards, as in a puzzle of numbered tiles.
    pub(super) has_unique_symbols: bool,
    /// One of the rule file's own boards has a gap.
    pub(super) has_gaps: bool,
    pub(super) spaces_are_cells: bool,
    pub(super) board: Option<OwnBoard>,
    /// Present if the rule file's own levels are walled in.
    pub(super) walls: Option<Walls>,
    /// Present if spaces are cells, whether any level is walled in or not.
    pub(super) likely_walls: Option<Walls>,
    /// Characters of the `.sok` format that the rule file lacks, each with the spelling that it stands for.
    pub(super) stand_ins: Vec<(char, &'static str)>,
    /// Spaces are cells, and no symbol is a digit or a bracket.
    pub(super) has_run_lengths: bool,
    /// The names of the statements that the rule file or its levels have, and that a level can replace.
    pub(super) data_names: HashSet<String>,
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
    /// The `board` statement gives both sides as one param, which a square level of another size sets.
    pub is_any_square: bool,
}

impl Alphabet {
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

/// Each set holds every spelling of its symbols.
#[derive(Clone)]
pub struct Walls {
    pub(super) walls: HashSet<char>,
    /// What may begin and end a row: a wall, or a piece on its target.
    pub(super) edges: HashSet<char>,
    /// Without one of these, no rule can move anything.
    pub(super) movers: HashSet<char>,
    /// The bare marks, if no piece is ever drawn on one. Such a mark may lie at a gap in the walls.
    pub(super) exits: HashSet<char>,
}

impl Walls {
    pub fn is_wall(&self, c: char) -> bool {
        self.walls.contains(&c)
    }

    pub fn is_edge(&self, c: char) -> bool {
        self.edges.contains(&c)
    }
}
