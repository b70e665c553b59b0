//! The names in a class list: one on each line, or in the columns of a table that a learning system exported.
//!
//! Without a header a line is one name, commas and all, since `Lee, Ann` is as likely as two columns. A row that
//! sums up the others, or is a platform's test account, is left out with a remark.

use itertools::Itertools;

use super::delimited::{cells, column_called, heading_word, numbered_lines};
use crate::language::error::{Problem, SourceText, is_hidden, printable};

const SEPARATORS: [u8; 3] = *b"\t;,";

/// What stands between a name and an ID in a line without a header.
pub const FIELD_GAPS: [char; 7] = [' ', ',', ';', '<', '>', '(', ')'];

/// Without a header, a shorter number may be a row's or a group's.
const MIN_ID_DIGITS: usize = 5;

/// A header may have a title above it, and so stands within this many lines.
const MAX_HEADER_LINES: usize = 5;

const FULL_NAMES: &[&str] = &[
    "fullname",
    "studentname",
    "name",
    "names",
    "student",
    "students",
    "vollständigername",
    "nomcomplet",
    "nom",
    "nombrecompleto",
    "nombre",
    "姓名",
];
const GIVEN_NAMES: &[&str] = &["firstname", "givenname", "forename", "first", "vorname", "prénom", "prenom"];
const SURNAMES: &[&str] =
    &["lastname", "surname", "familyname", "last", "nachname", "nomdefamille", "apellido", "apellidos"];

/// Those that last come first. Moodle's `Identifier` is another for each assignment.
const IDENTIFIERS: &str = "studentid idnumber studentnumber studentno sid rollno rollnumber orgdefinedid matrikelnummer \
    idnummer numérodidentification numéroétudiant nétudiant númerodeid 学号 id userid sisuserid username login netid \
    sisloginid email emailaddress emailadresse adressedecourriel direccióndecorreo identifier identifiant identificador";

/// The words of a row that is no student: those that show it, those that may also be a name, and those that only
/// go with the others.
const SUMMARY_WORDS: &str = "total totals subtotal average averages avg median maximum minimum highest lowest std stdev \
    deviation possible students participants list roster summe gesamt durchschnitt mittelwert anzahl moyenne promedio";
const SUMMARY_WORDS_OR_NAMES: &str = "sum mean max min count mode points date";
const COMPANION_WORDS: &str = "student class course group section overall grand number no of \
    standard dev score grade mark marks enrolled";

/// The columns of a table that name its students.
struct Header {
    separator: u8,
    width: usize,
    /// The parts of a name, in order.
    name: Vec<usize>,
    identifiers: Vec<usize>,
    /// Whether no student's row could look like it.
    is_certain: bool,
}

#[derive(Default)]
pub struct ClassList {
    pub rows: Vec<Row>,
    /// What was left out or is in doubt, in sentences.
    pub remarks: Vec<String>,
}

pub struct Row {
    pub name: String,
    pub ids: Vec<String>,
    pub line: usize,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Kind {
    Student,
    /// Such as `Max`.
    Either,
    NoStudent,
}

pub fn read(source: &SourceText) -> Result<ClassList, Problem> {
    let lines =
        numbered_lines(&source.text).filter(|(line, _)| line.contains(char::is_alphanumeric)).collect_vec();
    // Below the first line, a word such as `student` may be a login or a role, so more is asked of a header there.
    let found = lines.iter().take(MAX_HEADER_LINES).enumerate().find_map(|(index, (line, _))| {
        Some((index + 1, Header::read(line).filter(|header| index == 0 || header.is_certain)?))
    });
    let (first, header) = found.unzip();
    let (above, lines) = lines.split_at(first.unwrap_or(0));
    // The lists of several groups may have been joined, each with its header.
    let is_header = |text: &str| above.last().is_some_and(|(header, _)| *header == text);
    let lines = lines.iter().copied().filter(|(text, _)| !is_header(text)).collect_vec();
    let mut rows = Vec::new();
    for &(text, line) in &lines {
        rows.push(match header.as_ref().filter(|header| header.width > 1) {
            Some(header) => header.row(text, line).map_err(|fault| {
                Problem::new(printable(&format!("{} has {fault} in line {line}", source.name)))
                    .hint("give each student one line, and put a name with a comma in double quotes")
            })?,
            None => (plain_row(text, line), kind_of(text)),
        });
    }
    // Without a header, an ID may have been added only to tell namesakes apart.
    let has_ids =
        header.is_some() && rows.iter().any(|(row, kind)| *kind != Kind::NoStudent && !row.ids.is_empty());
    let end = rows.iter().rposition(|(_, kind)| *kind == Kind::Student).map_or(0, |last| last + 1);
    let mut list = ClassList::default();
    for (index, (row, kind)) in rows.into_iter().enumerate() {
        let place = format!("Line {} of {}", row.line, source.name);
        let text = whole_line(lines[index].0);
        if kind == Kind::NoStudent || kind == Kind::Either && has_ids && row.ids.is_empty() {
            list.remarks.push(format!("{place} is no student, and was left out: {text:.60}"));
            continue;
        }
        if kind == Kind::Either && index >= end && row.ids.is_empty() {
            list.remarks
                .push(format!("{place} was taken for a student, though it may be a summary: {text:.60}"));
        }
        list.rows.push(row);
    }
    Ok(list)
}

/// A line without a header is the name, but the IDs beside a name in it are known as such too.
fn plain_row(text: &str, line: usize) -> Row {
    let name = whole_line(text);
    let fields = name.split(FIELD_GAPS).filter(|field| !field.is_empty());
    let (ids, others): (Vec<_>, Vec<_>) = fields.map(str::to_owned).partition(|field| looks_like_id(field));
    Row { ids: if others.is_empty() { Vec::new() } else { ids }, name, line }
}

/// Whether a field is an address or has a long number.
pub fn looks_like_id(field: &str) -> bool {
    field.contains('@') || field.matches(|c: char| c.is_ascii_digit()).count() >= MIN_ID_DIGITS
}

fn kind_of(name: &str) -> Kind {
    let name = name.to_lowercase();
    let words = name.split(|c: char| !c.is_alphanumeric()).filter(|word| word.contains(char::is_alphabetic));
    let words = words.sorted_unstable().collect_vec();
    // These are the test accounts of Canvas and Blackboard.
    if words == ["student", "test"] || words.contains(&"previewuser") {
        return Kind::NoStudent;
    }
    let lists = [
        (SUMMARY_WORDS, Kind::NoStudent),
        (SUMMARY_WORDS_OR_NAMES, Kind::Either),
        (COMPANION_WORDS, Kind::Student),
    ];
    let kind = |word: &&str| Some(lists.iter().find(|(list, _)| list.split(' ').contains(word))?.1);
    let kinds: Option<Vec<_>> = words.iter().map(kind).collect();
    kinds.into_iter().flatten().max().unwrap_or(Kind::Student)
}

impl Header {
    fn read(line: &str) -> Option<Self> {
        let splits = SEPARATORS.map(|separator| (separator, cells(line, separator)));
        let (separator, cells) = splits.into_iter().max_by_key(|(_, cells)| cells.len())?;
        let words = cells.iter().map(|cell| heading_word(cell)).collect_vec();
        let [full, given, surname] =
            [FULL_NAMES, GIVEN_NAMES, SURNAMES].map(|names| column_called(names, &words));
        let identifiers =
            IDENTIFIERS.split(' ').filter_map(|name| column_called(&[name], &words)).collect_vec();
        let identifier = identifiers.first().copied();
        // Canvas lists an account called `Student, Test`, and `Last, Ann` is a name too.
        let known = [full, given, surname, identifier].iter().flatten().count();
        if known == 1 && words.len() == 2 && (full.is_none() && identifier.is_none() || words[1] == "test") {
            return None;
        }
        // Beside a column for one part of a name, `Name` is the other part.
        let name: Vec<_> = match (given.or(full), surname.or(full)) {
            (Some(given), Some(surname)) => [given, surname].into_iter().dedup().collect(),
            _ => vec![identifier?],
        };
        let is_certain = known > 1 || words[name[0]].contains("name");
        Some(Self { separator, width: cells.len(), name, identifiers, is_certain })
    }

    /// A line of the table, or else what is wrong with it.
    fn row(&self, text: &str, line: usize) -> Result<(Row, Kind), &'static str> {
        let cells = cells(text, self.separator);
        let name = self.name.iter().filter_map(|&column| cells.get(column)).join(" ");
        let name = name.split_whitespace().join(" ");
        let ids = self.identifiers.iter().filter_map(|&column| cells.get(column));
        let ids =
            ids.filter(|id| id.contains(char::is_alphanumeric)).map(|id| bare_id(id)).unique().collect_vec();
        // A summary may have its label in the first column, wherever the names are.
        let label = cells.iter().find(|cell| !cell.is_empty()).map_or("", String::as_str);
        let kind = kind_of(&name).max(kind_of(&format!("{label} {name}")));
        // Canvas has a row of settings under its header, with no name and no ID.
        let kind =
            if name.is_empty() && (ids.is_empty() || kind == Kind::Either) { Kind::NoStudent } else { kind };
        match kind {
            _ if text.matches('"').count() % 2 == 1 => Err("a double quote that is not closed"),
            Kind::Student | Kind::Either if cells.len() > self.width => Err("more fields than its header"),
            Kind::Student if name.is_empty() => Err("no name"),
            _ => Ok((Row { name, ids, line }, kind)),
        }
    }
}

/// Moodle lists `Participant 4711` or `Teilnehmer/in4711`, and puts only the number in the names of files.
fn bare_id(id: &str) -> String {
    let word = id.trim_end_matches(|c: char| c.is_ascii_digit());
    let is_label =
        word.contains([' ', '/']) && word.contains(char::is_lowercase) && !word.contains(char::is_numeric);
    if is_label && word != id { &id[word.len()..] } else { id }.to_owned()
}

/// A line without the empty cells and the quotes that a spreadsheet adds.
fn whole_line(line: &str) -> String {
    let line = line.trim_matches(|c: char| c.is_whitespace() || is_hidden(c) || c == ',' || c == ';');
    let inner = line.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
    let inner = inner.filter(|inner| !inner.replace("\"\"", "").contains('"'));
    inner.map_or(line.to_owned(), |inner| inner.replace("\"\"", "\"")).split_whitespace().join(" ")
}
