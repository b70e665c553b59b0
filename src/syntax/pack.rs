//! Packs of levels, as people save them: rows among titles, comments and prose.

use foldhash::HashSet;
use itertools::Itertools;

use super::fields::SEPARATORS;
use super::level::{LevelText, Line, Notation};
use super::limits::MAX_PACK_BYTES;
use crate::error::{Problem, printable};

/// With at least this many cells, a word of just that length is a board even if other lines are not.
const TELLING_LENGTH: usize = 25;

/// What the rule file says about how its levels are written.
pub struct Alphabet {
    /// Its one-character symbols and spellings, if each character of a level is a cell.
    pub characters: Option<HashSet<char>>,
    /// The number of cells in its own board, if that has several rows.
    pub cell_count: Option<usize>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    Empty,
    /// It says that it is text, by how it begins.
    Remark,
    /// It holds a character that no row can.
    Prose,
    /// It lies between `Comment:` and `Comment-End:`.
    Commented,
    Row,
    RunLength,
    /// A `goal`, or more of one.
    Goal,
}

pub fn split_pack(text: &str, alphabet: &Alphabet) -> Result<Vec<LevelText>, Problem> {
    if text.len() > MAX_PACK_BYTES {
        let problem =
            Problem::new(format!("this pack passes the size limit of {} MiB", MAX_PACK_BYTES >> 20));
        return Err(problem.hint("split it into several files"));
    }
    let body = text.trim_start_matches('\u{feff}');
    let lines = Line::split(body, text.len() - body.len()).collect_vec();
    let mut splitter =
        Splitter { roles: roles(&lines, alphabet), lines, alphabet, levels: Vec::new(), notes: Vec::new() };
    match splitter.cell_count_if_one_to_a_line() {
        Some(cell_count) => splitter.take_words(cell_count),
        None => splitter.take_blocks(),
    }
    let Some(last) = splitter.levels.last_mut() else {
        let hint = "a level is its rows, one on each line, in the rule file's symbols";
        return Err(Problem::new("this pack holds no level")
            .hint(splitter.notes.first().map_or(hint, String::as_str)));
    };
    last.notes.extend(splitter.notes);
    Ok(splitter.levels)
}

fn roles(lines: &[Line], alphabet: &Alphabet) -> Vec<Role> {
    let mut roles: Vec<Role> = Vec::with_capacity(lines.len());
    let mut comment_start = None;
    for (index, &line) in lines.iter().enumerate() {
        let above = roles.last().copied();
        roles.push(match alphabet.role_of(line) {
            Role::Row | Role::Prose if above == Some(Role::Goal) => Role::Goal,
            // Prose may begin with the word.
            Role::Goal if alphabet.characters.is_some() && above.is_none_or(Role::is_text) => Role::Prose,
            role => role,
        });
        match comment_field(line) {
            Some(Comment::Begins) => comment_start = Some(index + 1),
            Some(Comment::Ends) => {
                let inside = &mut roles[comment_start.take().unwrap_or(index)..index];
                inside
                    .iter_mut()
                    .filter(|role| **role != Role::Empty)
                    .for_each(|role| *role = Role::Commented);
            }
            None => {}
        }
    }
    roles
}

enum Comment {
    Begins,
    Ends,
}

fn comment_field(line: Line) -> Option<Comment> {
    match field(line)?.0.to_lowercase().replace('_', "-").as_str() {
        "comment" => Some(Comment::Begins),
        "comment-end" => Some(Comment::Ends),
        _ => None,
    }
}

impl Role {
    fn is_text(self) -> bool {
        matches!(self, Self::Remark | Self::Prose | Self::Commented)
    }
}

/// The two parts of a line such as `Title: Two boxes`.
fn field(line: Line<'_>) -> Option<(&str, &str)> {
    let (name, value) = line.text.trim().split_once(':')?;
    let is_word = name.starts_with(char::is_alphabetic)
        && name.chars().all(|c| c.is_alphanumeric() || "-_".contains(c));
    is_word.then(|| (name, value.trim()))
}

fn stated_title(line: Line<'_>) -> Option<&str> {
    field(line).filter(|(name, _)| name.eq_ignore_ascii_case("title")).map(|(_, title)| title)
}

impl Alphabet {
    fn role_of(&self, line: Line) -> Role {
        let text = line.text.trim();
        if text.is_empty() || text.starts_with("```") {
            return Role::Empty;
        } else if line.is_goal() {
            return Role::Goal;
        } else if text.starts_with(';') || text.starts_with("//") || field(line).is_some() {
            return Role::Remark;
        }
        let Some(known) = &self.characters else {
            // A spreadsheet writes an empty row as its separators.
            return if text.chars().all(|c| c == ',') { Role::Empty } else { Role::Row };
        };
        let mut foreign = line.content().text.chars().filter(|&c| !self.has(c));
        if foreign.clone().next().is_none() {
            Role::Row
        } else if text.contains('|')
            && foreign.all(is_run_length_sign)
            && !known.iter().any(char::is_ascii_digit)
        {
            Role::RunLength
        } else {
            Role::Prose
        }
    }

    fn has(&self, c: char) -> bool {
        c.is_whitespace() || self.characters.as_ref().is_some_and(|known| known.contains(&c))
    }

    /// Whether a line of text could be a row with a slip in it. Dashes alone only underline.
    fn is_like_a_row(&self, line: Line) -> bool {
        let signs = line.content().text.chars().filter(|c| !c.is_whitespace());
        let known = signs.clone().filter(|&c| self.has(c));
        known.clone().any(|c| c != '-') && 2 * known.count() >= signs.count()
    }

    /// Whether a line of text could be a row with a remark after it.
    fn begins_like_a_row(&self, line: Line) -> bool {
        let word = line.text.split_whitespace().next().unwrap_or_default();
        let known = word.chars().take_while(|&c| self.has(c));
        known.filter(|&c| c != '-' && !c.is_alphanumeric()).count() >= 2
    }
}

fn is_run_length_sign(c: char) -> bool {
    c == '|' || c.is_ascii_digit()
}

struct Splitter<'s> {
    lines: Vec<Line<'s>>,
    roles: Vec<Role>,
    alphabet: &'s Alphabet,
    levels: Vec<LevelText>,
    /// For the next level.
    notes: Vec<String>,
}

impl Splitter<'_> {
    fn cell_count_if_one_to_a_line(&self) -> Option<usize> {
        let cell_count = self.alphabet.cell_count?;
        let lines = self
            .lines
            .iter()
            .zip(&self.roles)
            .filter(|(_, role)| !matches!(role, Role::Empty | Role::Remark));
        let boards = lines.clone().filter(|(line, _)| board_word(**line, cell_count).is_some()).count();
        let all = lines.count();
        let is_telling = cell_count >= TELLING_LENGTH && self.alphabet.characters.is_none();
        (boards > 0 && (boards == all || is_telling && 2 * boards > all)).then_some(cell_count)
    }

    fn take_words(&mut self, cell_count: usize) {
        let mut text_start = 0;
        for (index, &line) in self.lines.iter().enumerate() {
            if matches!(self.roles[index], Role::Empty | Role::Remark) {
                if field(line).is_some() && board_word(line, cell_count).is_some() {
                    self.notes
                        .push(self.note_on(index, "is taken as text: it begins with a word and a colon"));
                }
                continue;
            }
            let mut level = LevelText::new(Notation::Word);
            level.notes = std::mem::take(&mut self.notes);
            match board_word(line, cell_count) {
                Some(word) => level.rows.push(word.span()),
                None => {
                    let problem =
                        Problem::new(format!("this line does not have one word of {cell_count} characters"));
                    let problem = problem.at(line.span(), "the other lines do");
                    level.fault =
                        Some(problem.hint("write a board on each line, and put `;` before any other"));
                }
            }
            level.title = self.title_among(text_start..index);
            text_start = index + 1;
            self.levels.push(level);
        }
    }

    fn take_blocks(&mut self) {
        let mut text_start = 0;
        let mut index = 0;
        while let Some(&role) = self.roles.get(index) {
            match role {
                Role::Row | Role::RunLength => {
                    let mut level = self.read_level(&mut index, text_start);
                    text_start = index;
                    let below =
                        index..index + self.roles[index..].iter().take_while(|role| role.is_text()).count();
                    if let Some(title) = below.clone().find_map(|below| stated_title(self.lines[below])) {
                        level.title = Some(title.to_owned());
                        text_start = below.end;
                    }
                    for below in below.clone() {
                        let goes_with_next = below > index && self.roles.get(below + 1) == Some(&Role::Row);
                        let note = self.doubt_about(below);
                        if goes_with_next { &mut self.notes } else { &mut level.notes }.extend(note);
                    }
                    index = below.end;
                    self.levels.push(level);
                    continue;
                }
                Role::Goal => self.refuse_stray_goal(index),
                _ => self.notes.extend(self.doubt_about(index)),
            }
            index += 1;
        }
    }

    /// Goes on to the first line that is not the level's.
    fn read_level(&mut self, index: &mut usize, text_start: usize) -> LevelText {
        let first = *index;
        let mut level = LevelText::new(match (self.roles[first], &self.alphabet.characters) {
            (Role::RunLength, _) => Notation::RunLength,
            (_, Some(_)) => Notation::Characters,
            (_, None) => Notation::Typed,
        });
        level.title = self.title_among(text_start..first);
        level.notes = std::mem::take(&mut self.notes);
        level.notes.extend(self.doubt_about_first_row(first));
        let is_wrapped = self.roles[first..].starts_with(&[Role::RunLength; 2])
            && self.lines[first].text.trim_end().ends_with('|');
        level.notes.extend(is_wrapped.then(|| {
            self.note_on(first, "is taken as a whole level. If the next line is more of it, join the two")
        }));
        loop {
            let line = self.lines[*index];
            level.add(if level.notation == Notation::RunLength {
                line.part(line.text.trim_start())
            } else {
                line
            });
            *index += 1;
            let takes_rows = level.notation != Notation::RunLength && level.goals.is_empty();
            match self.roles[*index..] {
                [Role::Goal, ..] => {}
                [Role::Row, ..] if takes_rows => {}
                [Role::Prose | Role::RunLength, Role::Row, ..] if takes_rows => {
                    level.fault.get_or_insert_with(|| self.foreign_character(self.lines[*index]));
                }
                _ => return level,
            }
        }
    }

    fn foreign_character(&self, line: Line) -> Problem {
        let foreign = line.text.matches(|c| !self.alphabet.has(c)).next().unwrap_or(line.text);
        Problem::new(format!("this puzzle has no symbol `{}`", printable(foreign)))
            .at(line.part(foreign).span(), "between two rows of a level")
            .hint("correct the row; if this line is text, put `;` before it")
    }

    fn refuse_stray_goal(&mut self, index: usize) {
        let problem = Problem::new("this goal belongs to no level")
            .at(self.lines[index].span(), "no rows are above it");
        if self.levels.is_empty() {
            self.levels.push(LevelText::new(Notation::Typed));
        }
        let last = self.levels.len() - 1;
        self.levels[last].fault.get_or_insert(problem.hint("write it directly below its level's last row"));
    }

    /// The nearest of these lines that says something, unless a `Title:` stands in the same block of text.
    fn title_among(&self, lines: std::ops::Range<usize>) -> Option<String> {
        let is_text = |&index: &usize| self.roles[index].is_text();
        let upward = lines.rev().skip_while(|index| !is_text(index));
        let stated = upward.clone().take_while(is_text).find_map(|index| stated_title(self.lines[index]));
        let said = |index: usize| self.lines[index].text.trim().trim_start_matches([';', '/']).trim_start();
        let is_in_comment =
            |index: usize| self.roles[index] == Role::Commented || comment_field(self.lines[index]).is_some();
        stated
            .or_else(|| {
                upward
                    .filter(|index| is_text(index) && !is_in_comment(*index))
                    .map(said)
                    .find(|text| !text.is_empty())
            })
            .map(str::to_owned)
    }

    /// A note on a line of text that may have been meant as a row.
    fn doubt_about(&self, index: usize) -> Option<String> {
        let line = self.lines[index];
        let is_run_length = line.text.contains('|') && line.text.contains(|c: char| c.is_ascii_digit());
        let touches_a_row = || self.roles[index.saturating_sub(1)..].iter().take(3).contains(&Role::Row);
        let is_remarked_row = || self.alphabet.begins_like_a_row(line) && touches_a_row();
        let why = match self.roles[index] {
            Role::Prose if self.alphabet.is_like_a_row(line) || is_run_length || is_remarked_row() => {
                format!("the rule file has no `{}`", line.text.chars().find(|&c| !self.alphabet.has(c))?)
            }
            Role::Prose if line.is_goal() => "it is not directly below a level".to_owned(),
            Role::Commented if self.alphabet.is_like_a_row(line) => {
                "it is inside a `Comment:` block".to_owned()
            }
            _ => return None,
        };
        Some(self.note_on(index, &format!("is taken as text: {why}")))
    }

    /// Where any symbol may stand in a level, a title without its `;` is a row.
    fn doubt_about_first_row(&self, index: usize) -> Option<String> {
        let word = self.lines[index].text.trim_start().split(|c: char| !c.is_alphabetic()).next()?;
        let is_capitalised =
            word.starts_with(char::is_uppercase) && word.chars().skip(1).all(char::is_lowercase);
        if self.alphabet.characters.is_some() || !is_capitalised || word.chars().count() < 4 {
            return None;
        }
        let below = self.lines.iter().zip(&self.roles).skip(index + 1);
        let below = below.skip_while(|(_, role)| **role == Role::Empty);
        let rows = below.take_while(|(_, role)| **role == Role::Row).map(|(line, _)| line.text).collect_vec();
        let letters: HashSet<char> = rows.iter().flat_map(|row| row.chars()).collect();
        let shared = word.chars().filter(|letter| letters.contains(letter)).count();
        (rows.len() > 1 && 2 * shared < word.chars().count())
            .then(|| self.note_on(index, "is taken as a row. If it is a title, put `;` before it"))
    }

    fn note_on(&self, index: usize, verdict: &str) -> String {
        printable(&format!("Line {}, `{:.40}`, {verdict}.", index + 1, self.lines[index].text.trim()))
    }
}

/// The one word of a line that has a character for each cell.
fn board_word(line: Line<'_>, cell_count: usize) -> Option<Line<'_>> {
    let words = line.content().text.split(|c: char| c.is_whitespace() || c == '"' || SEPARATORS.contains(&c));
    let word = words.filter(|word| word.chars().count() == cell_count).exactly_one().ok()?;
    // `12/3` is a picture, and `o{9}` a repeat.
    (!word.contains(['/', '{', '\''])).then(|| line.part(word))
}
