//! The role of each line of a pack, and the titles that its text gives.

use std::ops::Range;

use itertools::Itertools;

use super::alphabet::{Alphabet, is_encoding};
use super::errors::{PackError, run_length_problem, too_large};
use crate::language::error::{ErrorKind, Problem, nearest, printable};
use crate::language::syntax::level_text::Line;
use crate::language::syntax::limits::MAX_PACK_BYTES;
use crate::language::syntax::{MAX_CELLS, run_length};

const FILE_MARKS: [char; 3] = ['\u{c}', '\u{1a}', '\u{feff}'];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum LineRole {
    Empty,
    /// It says that it is text, by how it begins.
    Remark,
    /// It lies between `Comment:` and `Comment-End:`.
    Commented,
    /// It is nothing like a row.
    Prose,
    /// It is like a row, but cannot be read as one.
    Damaged,
    Row,
    /// A statement such as `goal`, or more of one.
    Statement,
}

impl LineRole {
    pub fn is_text(self) -> bool {
        !matches!(self, Self::Empty | Self::Statement)
    }

    pub fn is_like_a_row(self) -> bool {
        matches!(self, Self::Row | Self::Damaged)
    }
}

pub struct Lines<'s> {
    pub all: Vec<Line<'s>>,
    pub roles: Vec<LineRole>,
    /// The empty lines that stand for a page break, and so do not count towards line numbers. Ascending.
    page_breaks: Vec<usize>,
    pub alphabet: &'s Alphabet,
}

impl<'s> Lines<'s> {
    pub fn new(text: &'s str, alphabet: &'s Alphabet) -> Result<Self, Problem> {
        let body = text.trim_start_matches('\u{feff}');
        let mut all = Vec::new();
        let mut page_breaks = Vec::new();
        for line in Line::split(body, text.len() - body.len()) {
            // Files that were printed or joined have form feeds, byte-order marks and end-of-file marks between them.
            let rest = line.text.trim_start_matches(FILE_MARKS);
            if rest.len() < line.text.len() {
                page_breaks.push(all.len());
                all.push(line.part(&line.text[..0]));
            }
            all.push(line.part(rest.trim_end_matches(FILE_MARKS)));
        }
        let mut roles: Vec<LineRole> = Vec::with_capacity(all.len());
        let mut comment_start = None;
        let mut expanded_size = 0;
        for (index, &line) in all.iter().enumerate() {
            let role = role_of(line, roles.last().copied().unwrap_or(LineRole::Empty), alphabet);
            if role == LineRole::Row && alphabet.has_run_lengths {
                expanded_size += run_length::length(line.content().text).unwrap_or(0);
                if expanded_size > MAX_PACK_BYTES {
                    return Err(too_large("with its run lengths written out, this pack"));
                }
            }
            roles.push(role);
            if is_field(line, &["comment"]) {
                comment_start = Some(index + 1);
            } else if is_field(line, &["comment-end", "comment_end"]) {
                let inside = &mut roles[comment_start.take().unwrap_or(index)..index];
                for role in inside.iter_mut().filter(|role| **role != LineRole::Empty) {
                    *role = LineRole::Commented;
                }
            }
        }
        Ok(Self { all, roles, page_breaks, alphabet })
    }

    /// The value of the first `Title:` among these lines.
    pub fn stated_title(&self, mut lines: impl Iterator<Item = usize>) -> Option<String> {
        let line = self.all[lines.find(|&index| is_field(self.all[index], &["title"]))?];
        field(line).map(|(_, title)| title.to_owned())
    }

    /// The last of these lines that says something, unless a `Title:` stands in the same paragraph.
    pub fn title_among(&self, lines: Range<usize>) -> Option<String> {
        let is_text = |index: &usize| self.roles[*index].is_text();
        let upward = lines.rev().skip_while(|index| !is_text(index));
        let could_be_title = |&index: &usize| {
            let line = self.all[index];
            let is_comment = is_field(line, &["author", "comment", "comment-end", "comment_end"]);
            let is_decoration =
                self.roles[index] == LineRole::Row && !line.text.contains(char::is_alphanumeric);
            is_text(&index) && self.roles[index] != LineRole::Commented && !is_comment && !is_decoration
        };
        let said = |index: usize| self.all[index].text.trim().trim_start_matches([';', '/']).trim_start();
        self.stated_title(upward.clone().take_while(is_text)).or_else(|| {
            let mut texts = upward.filter(could_be_title).map(said);
            texts.find(|text| !text.is_empty() && !text.starts_with("::")).map(str::to_owned)
        })
    }

    pub fn note_on(&self, index: usize, verdict: &str) -> String {
        let number = index + 1 - self.page_breaks.partition_point(|&at| at < index);
        printable(&format!("Line {number}, `{:.40}`, {verdict}.", self.all[index].text.trim()))
    }
}

fn role_of(line: Line, above: LineRole, alphabet: &Alphabet) -> LineRole {
    let text = line.text.trim();
    let is_below_level = above == LineRole::Statement || above.is_like_a_row();
    // Away from a level, such words may well begin a title, unless the rules know the name.
    let is_data =
        line.declaration().is_some_and(|(_, name)| is_below_level || alphabet.data_names.contains(name.text));
    // A spreadsheet writes an empty row as its separators.
    if text.starts_with("```") || text.chars().all(|c| c == ',' && !alphabet.has(c)) {
        LineRole::Empty
    } else if line.is_goal() || is_data {
        // Prose may begin with the word `goal`.
        let is_prose = alphabet.spaces_are_cells && !is_below_level && above != LineRole::Empty;
        if is_prose || is_sentence(line, alphabet) { LineRole::Prose } else { LineRole::Statement }
    } else if [";", "//", "::"].iter().any(|sign| text.starts_with(sign)) || field(line).is_some() {
        LineRole::Remark
    } else if above == LineRole::Statement {
        LineRole::Statement
    } else if !alphabet.spaces_are_cells || is_row(line, alphabet) {
        LineRole::Row
    } else if is_like_a_row(line, alphabet) {
        LineRole::Damaged
    } else {
        LineRole::Prose
    }
}

/// Whether a line among walled levels only begins like a statement, as `goal is to push the box` does.
pub fn is_sentence(line: Line, alphabet: &Alphabet) -> bool {
    let words = line.content().text.split_whitespace().collect_vec();
    let is_plain = |word: &&str| word.trim_end_matches(['.', ',', '!']).chars().all(char::is_alphabetic);
    alphabet.walls.is_some()
        && words.len() > 2
        && words.iter().all(is_plain)
        && nearest(words[1], ["sorted", "all", "when", "for"]).is_none()
        && words[1..].iter().any(|word| alphabet.words(word).next().is_some())
}

fn is_row(line: Line, alphabet: &Alphabet) -> bool {
    let text = line.content().text;
    if alphabet.foreign(line).is_some() {
        return false;
    }
    if !alphabet.has_run_lengths || !text.contains(is_encoding) {
        return true;
    }
    // Without a wall or a bar, a number is more likely a title, such as `12.`.
    let has_wall = alphabet.walls.as_ref().is_some_and(|walls| text.contains(|c| walls.is_edge(c)));
    (has_wall || text.contains('|')) && run_length::length(text).is_ok_and(|length| length <= MAX_CELLS)
}

/// Whether the line begins as a row does, or is mostly symbols and has no word. Dashes alone only underline.
pub fn is_like_a_row(line: Line, alphabet: &Alphabet) -> bool {
    let text = line.content().text.trim();
    let is_sign = |&c: &char| alphabet.has(c) && !alphabet.is_blank(c) && !c.is_alphanumeric();
    if alphabet.words(text).next().is_some() {
        let beginning = text.chars().take_while(|&c| alphabet.has(c)).filter(is_sign);
        return beginning.unique().count() > 1;
    }
    let has_wall = alphabet.walls.as_ref().is_some_and(|walls| text.contains(|c| walls.is_wall(c)));
    let signs = text.chars().filter(is_sign).count();
    let others = text.chars().filter(|&c| !alphabet.has(c) && !is_encoding(c)).count();
    let is_numbered = !text.contains('|') && signs == 1 && text.contains(|c: char| c.is_ascii_digit());
    has_wall || signs > 0 && signs >= others && !is_numbered
}

/// The two parts of a line such as `Title: Two boxes`.
pub fn field(line: Line<'_>) -> Option<(&str, &str)> {
    let (name, value) = line.text.trim().split_once(':')?;
    let is_word = name.starts_with(char::is_alphabetic)
        && name.chars().all(|c| c.is_alphanumeric() || "-_".contains(c));
    is_word.then(|| (name, value.trim()))
}

fn is_field(line: Line, names: &[&str]) -> bool {
    field(line).is_some_and(|(own, _)| names.iter().any(|name| own.eq_ignore_ascii_case(name)))
}

/// The lines that hold one level's rows.
pub struct Block {
    pub lines: Range<usize>,
    pub fault: Option<Problem>,
}

/// What is wrong with the first of these lines that is no row.
pub fn first_fault(lines: &Lines, mut block: Range<usize>) -> Option<Problem> {
    let index = block.find(|&index| lines.roles[index] != LineRole::Row)?;
    let line = lines.all[index];
    if lines.roles[index] == LineRole::Empty {
        return Some(PackError::EmptyLineInLevel.at(lines.all[index - 1].span()));
    }
    let mut foreign = lines.alphabet.foreign(line);
    if foreign.is_none() && lines.alphabet.has_run_lengths {
        if let Err(error) = run_length::expand(line.content().text, MAX_CELLS) {
            return Some(run_length_problem(error, line));
        }
        foreign = line.text.matches(is_encoding).next().map(|text| line.part(text));
    }
    let foreign = foreign.unwrap_or(line);
    Some(PackError::UnknownSymbol { text: foreign.text }.at(foreign.span()))
}
