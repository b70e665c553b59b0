//! The students of a class, and which of them a file belongs to.
//!
//! Learning platforms wrap a name in numbers, join its words or put the surname first, and some systems store an
//! accent apart from its letter. So names are compared by their words, without case or accents.

use foldhash::HashMap;
use itertools::Itertools;
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use crate::language::error::{Problem, SourceText, is_hidden, printable};

pub const MAX_STUDENTS: usize = 5_000;

/// A name must fit a file's name, with room to spare.
const MAX_NAME_BYTES: usize = 200;

/// What the first line of a list may be, in place of a name.
const HEADINGS: [&str; 10] = [
    "name",
    "names",
    "fullname",
    "student",
    "students",
    "studentname",
    "studentid",
    "id",
    "username",
    "login",
];

pub struct Student {
    pub name: String,
    /// The name without what a file's name cannot have.
    pub file_name: String,
}

pub struct Roster {
    pub students: Vec<Student>,
    /// The students by their names and file names, in lower case.
    exact: HashMap<String, usize>,
    /// The students by the words of their names, joined in each rotation.
    by_words: HashMap<String, Vec<usize>>,
}

impl Student {
    pub fn new(name: &str) -> Self {
        let name: String = name.nfc().collect();
        let is_unsafe = |c: char| is_hidden(c) || "/\\:*?\"<>|".contains(c);
        let mut file_name = name.replace(is_unsafe, "_");
        // A dot at the start would hide the file, or lead out of the folder.
        if file_name.starts_with('.') {
            file_name.replace_range(..1, "_");
        }
        Self { name, file_name }
    }

    /// A number that depends on the name alone, and is the same in every version: its FNV-1a hash.
    pub(super) fn number(&self) -> u64 {
        let mix = |hash: u64, byte: u8| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
        self.name.bytes().fold(0xcbf2_9ce4_8422_2325, mix)
    }
}

impl Roster {
    pub fn new(students: Vec<Student>) -> Self {
        let (mut exact, mut by_words) = (HashMap::default(), HashMap::<_, Vec<_>>::default());
        for (index, student) in students.iter().enumerate() {
            exact.extend([&student.name, &student.file_name].map(|name| (folded(name), index)));
            let mut words = words(&student.name);
            for _ in 0..words.len() {
                by_words.entry(words.concat()).or_default().push(index);
                words.rotate_left(1);
            }
        }
        Self { students, exact, by_words }
    }

    /// Reads a name from each line that is not blank.
    pub fn read(list: &SourceText) -> Result<Self, Problem> {
        let refuse = |reason: String| Problem::new(printable(&format!("{} {reason}", list.name)));
        let lines = list.text.lines().flat_map(|line| line.split('\r')).map(name_in).zip(1_usize..);
        let mut lines = lines.filter(|(name, _)| !name.is_empty()).peekable();
        lines.next_if(|(name, _)| {
            name.split([',', ';']).all(|cell| HEADINGS.contains(&&*words(cell).concat()))
        });
        let (mut students, mut first_lines) = (Vec::new(), HashMap::default());
        for (name, line) in lines {
            if name.len() > MAX_NAME_BYTES {
                return Err(refuse(format!("has a name of over {MAX_NAME_BYTES} bytes in line {line}")));
            }
            let student = Student::new(&name);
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

    /// The students that the names of a file and of its folders may mean. One that is exactly a student's name
    /// counts before any that only contains a name.
    pub fn named_in(&self, names: &[String]) -> Vec<usize> {
        let exact = names.iter().filter_map(|name| self.exact.get(&folded(name)).copied());
        let exact = exact.unique().collect_vec();
        if !exact.is_empty() {
            return exact;
        }
        names.iter().flat_map(|name| self.contained_in(name)).unique().collect()
    }

    /// The students whose names stand in a text, less those that are only part of another's, as `Ann` is of `Ann Lee`.
    fn contained_in(&self, text: &str) -> Vec<usize> {
        let words = words(text);
        let runs = (0..=words.len()).array_combinations();
        let found =
            runs.filter_map(|[from, to]| Some((from, to, self.by_words.get(&words[from..to].concat())?)));
        let found = found.collect_vec();
        let is_part =
            |from, to| found.iter().any(|run| run.0 <= from && to <= run.1 && (run.0, run.1) != (from, to));
        found.iter().filter(|run| !is_part(run.0, run.1)).flat_map(|run| run.2.iter().copied()).collect()
    }
}

/// A line without the empty cells and the quotes that a spreadsheet adds.
fn name_in(line: &str) -> String {
    let line = line.trim_matches(|c: char| c.is_whitespace() || is_hidden(c) || c == ',' || c == ';');
    let inner = line.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
    let inner = inner.filter(|inner| !inner.replace("\"\"", "").contains('"'));
    inner.map_or(line.to_owned(), |inner| inner.replace("\"\"", "\"")).split_whitespace().join(" ")
}

fn folded(name: &str) -> String {
    name.nfc().flat_map(char::to_lowercase).collect()
}

fn words(text: &str) -> Vec<String> {
    let plain: String = text.nfkd().filter(|&c| !is_combining_mark(c)).flat_map(char::to_lowercase).collect();
    plain.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).map(String::from).collect()
}
