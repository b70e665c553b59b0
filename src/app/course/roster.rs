//! The students of a class, and which of them a file belongs to.
//!
//! Learning platforms wrap a name in numbers, join its words or put the surname first, and some systems store an
//! accent apart from its letter. So names are compared by their words, without case or accents. An ID from
//! the class list tells namesakes apart, and finds the student of a file that has no name in it.

use foldhash::HashMap;
use itertools::Itertools;
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;
use unicode_width::UnicodeWidthChar;

use crate::app::import::answer_sheet::without_strategies;
use crate::app::import::class_list;
use crate::language::error::{Problem, SourceText, is_hidden, printable};

pub const MAX_STUDENTS: usize = 5_000;

/// A name must fit a file's name, with room to spare.
const MAX_NAME_BYTES: usize = 200;

/// Letters that Unicode does not take apart into a plain one and an accent, as they are typed without it.
const PLAIN_LETTERS: [(char, &str); 7] = [
    ('\u{df}', "ss"),
    ('\u{e6}', "ae"),
    ('\u{f8}', "o"),
    ('\u{111}', "d"),
    ('\u{131}', "i"),
    ('\u{142}', "l"),
    ('\u{153}', "oe"),
];

/// German and the Nordic languages also write these as two letters.
const DIGRAPHS: [(char, &str); 5] =
    [('\u{e4}', "ae"), ('\u{e5}', "aa"), ('\u{f6}', "oe"), ('\u{f8}', "oe"), ('\u{fc}', "ue")];

/// A shorter number may well be that of a week, a question or a course.
const MIN_DISTINCTIVE_DIGITS: usize = 5;

/// Students by some words of theirs, [`joined`].
type Index = HashMap<String, Vec<usize>>;

pub struct Student {
    pub name: String,
    /// The name without what a file's name cannot have.
    pub file_name: String,
    /// Their number, login or address, if the class list has one.
    pub id: Option<String>,
}

pub struct Roster {
    pub students: Vec<Student>,
    /// The students by their names and file names, in lower case.
    exact: HashMap<String, usize>,
    /// The students by the words of their names, joined in each rotation.
    by_words: Index,
    by_id: Index,
}

impl Student {
    pub fn new(name: &str, id: Option<String>) -> Self {
        let name: String = name.nfc().collect();
        let is_unsafe = |c: char| is_hidden(c) || "/\\:*?\"<>|".contains(c);
        let mut file_name = name.replace(is_unsafe, "_");
        // A dot at the start would hide the file, or lead out of the folder.
        if file_name.starts_with('.') {
            file_name.replace_range(..1, "_");
        }
        // Windows drops a dot at the end, and keeps some names for devices.
        if file_name.ends_with('.') {
            file_name.replace_range(file_name.len() - 1.., "_");
        }
        if is_device(&file_name) {
            file_name.insert(0, '_');
        }
        Self { name, file_name, id }
    }

    /// A number that depends on the name alone.
    pub(super) fn number(&self) -> u64 {
        stable_hash(self.name.as_bytes())
    }

    /// The name without the ID that a namesake has after it.
    fn bare_name(&self) -> &str {
        let bare = self.id.as_ref().and_then(|id| self.name.strip_suffix(id.as_str())?.strip_suffix(' '));
        bare.unwrap_or(&self.name)
    }
}

impl Roster {
    pub fn new(students: Vec<Student>) -> Self {
        let (mut exact, mut by_words, mut by_id) = (HashMap::default(), Index::default(), Index::default());
        for (index, student) in students.iter().enumerate() {
            exact.extend([&student.name, &student.file_name].map(|name| (folded(name), index)));
            for name in [student.name.as_str(), student.bare_name()].into_iter().dedup() {
                for mut words in [words(name), words(&respelled(&folded(name), &DIGRAPHS))] {
                    for _ in 0..words.len() {
                        by_words.entry(joined(&words)).or_default().push(index);
                        words.rotate_left(1);
                    }
                }
            }
            if let Some(id) = student.id.as_deref().map(words).filter(|id| !id.is_empty()) {
                by_id.entry(joined(&id)).or_default().push(index);
            }
        }
        Self { students, exact, by_words, by_id }
    }

    pub fn read(list: &SourceText) -> Result<Self, Problem> {
        let refuse = |reason: String| Problem::new(printable(&format!("{} {reason}", list.name)));
        let (mut students, mut first_lines) = (Vec::new(), HashMap::default());
        for class_list::Row { name, id, line } in class_list::read(list)? {
            if name.len() > MAX_NAME_BYTES {
                return Err(refuse(format!("has a name of over {MAX_NAME_BYTES} bytes in line {line}")));
            }
            let student = Student::new(&name, id);
            if let Some(first) = first_lines.insert(folded(&student.file_name), line) {
                let problem =
                    refuse(format!("has `{name}` twice, or a name too like it, in lines {first} and {line}"));
                return Err(
                    problem.hint("give each student a name of their own, such as one with their number")
                );
            }
            students.push(student);
        }
        match students.len() {
            0 => Err(refuse("names no student".to_owned()).hint("write one name on each line")),
            1..=MAX_STUDENTS => Ok(Self::new(students)),
            _ => Err(refuse(format!("names more than {MAX_STUDENTS} students, which is the limit"))),
        }
    }

    /// The students that the names of a file and of its folders may mean.
    pub fn named_in(&self, names: &[String]) -> Vec<usize> {
        let named = self.by_name(names);
        if named.is_empty() {
            let whole = |name: &String| self.by_id.get(&joined(&words(&without_strategies(name))));
            let whole = names.iter().filter_map(whole).flatten().copied();
            return whole.chain(within(&self.by_id, names, is_distinctive)).unique().collect();
        }
        // Beside a name, a number may be the platform's own, so it only chooses among namesakes.
        if named.iter().map(|&student| folded(self.students[student].bare_name())).all_equal() {
            let ids_in = |name: &String| contained_in(&self.by_id, &words(name), |_| true);
            let identified = names.iter().flat_map(ids_in).collect_vec();
            if let Ok(&student) = named.iter().filter(|student| identified.contains(student)).exactly_one() {
                return vec![student];
            }
        }
        named
    }

    fn by_name(&self, names: &[String]) -> Vec<usize> {
        let exact = names.iter().filter_map(|name| self.exact.get(&folded(name)).copied()).collect_vec();
        let mut found = exact.clone();
        for name in names {
            let mut contained = contained_in(&self.by_words, &words(name), |_| true);
            if !exact.is_empty() {
                // An exact name settles which of two alike is meant, and outweighs a mere number. But one student's
                // file in another's folder may be a copy.
                if contained.iter().any(|student| exact.contains(student)) {
                    continue;
                }
                contained.retain(|&student| self.students[student].name.contains(char::is_alphabetic));
            }
            found.extend(contained);
        }
        if found.is_empty() {
            found = within(&self.by_words, names, is_distinctive);
        }
        found.into_iter().unique().collect()
    }
}

/// The FNV-1a hash, which is the same in every version.
pub fn stable_hash(bytes: &[u8]) -> u64 {
    let mix = |hash: u64, &byte: &u8| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    bytes.iter().fold(0xcbf2_9ce4_8422_2325, mix)
}

/// The students who stand among some words, less those that are only part of another, as `Ann` is of `Ann Lee`.
fn contained_in(index: &Index, words: &[String], counts: fn(&str) -> bool) -> Vec<usize> {
    let runs = (0..=words.len()).array_combinations();
    let found = runs.filter_map(|[from, to]| {
        let run = Some(joined(&words[from..to])).filter(|run| counts(run))?;
        Some((from, to, index.get(&run)?))
    });
    let found = found.collect_vec();
    let is_part =
        |from, to| found.iter().any(|run| run.0 <= from && to <= run.1 && (run.0, run.1) != (from, to));
    found.iter().filter(|run| !is_part(run.0, run.1)).flat_map(|run| run.2.iter().copied()).collect()
}

/// The students who stand in some names once those are [`spaced`].
fn within(index: &Index, names: &[String], counts: fn(&str) -> bool) -> Vec<usize> {
    names.iter().flat_map(|name| contained_in(index, &words(&spaced(name)), counts)).collect()
}

/// Whether a name or an ID is unlikely to stand in a file's name by chance, as one letter or a small number may.
fn is_distinctive(run: &str) -> bool {
    run.chars().count() >= if run.contains(char::is_alphabetic) { 2 } else { MIN_DISTINCTIVE_DIGITS }
}

/// Words as one. Two numbers stay apart, since `s1_0` is not `s10`.
fn joined(words: &[String]) -> String {
    words.iter().fold(String::new(), |text, word| {
        let are_numbers = text.ends_with(char::is_numeric) && word.starts_with(char::is_numeric);
        text + if are_numbers { " " } else { "" } + word
    })
}

fn is_device(file_name: &str) -> bool {
    let stem = file_name.split('.').next().unwrap_or_default().trim_end().to_ascii_lowercase();
    let port = stem.strip_suffix(|c: char| c.is_ascii_digit());
    ["con", "prn", "aux", "nul"].contains(&stem.as_str()) || matches!(port, Some("com" | "lpt"))
}

/// A text with spaces where words may have been joined: `AnnLeeWeek3` becomes `Ann Lee Week 3`. Chinese, Japanese
/// and Korean names need no space around them, so each of their characters stands alone.
fn spaced(text: &str) -> String {
    let mut spaced = String::new();
    for (before, c) in std::iter::once(' ').chain(text.nfc()).tuple_windows() {
        let is_wide = [before, c].iter().any(|c| c.width() == Some(2));
        if is_wide || (before.is_lowercase() && c.is_uppercase()) || before.is_numeric() != c.is_numeric() {
            spaced.push(' ');
        }
        spaced.push(c);
    }
    spaced
}

fn respelled(text: &str, spellings: &[(char, &str)]) -> String {
    spellings.iter().fold(text.to_owned(), |text, (letter, spelling)| text.replace(*letter, spelling))
}

fn folded(name: &str) -> String {
    name.nfc().flat_map(char::to_lowercase).collect()
}

fn words(text: &str) -> Vec<String> {
    let plain: String = text.nfkd().filter(|&c| !is_combining_mark(c)).flat_map(char::to_lowercase).collect();
    let plain = respelled(&plain, &PLAIN_LETTERS);
    // `A*` is one word however it is spelled, so that its `A` does not make Anna of Ann.
    let plain = plain.replace('*', " star ");
    let words = plain.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).map(String::from);
    words
        .coalesce(|one, next| if one == "a" && next == "star" { Ok(one + &next) } else { Err((one, next)) })
        .collect()
}
