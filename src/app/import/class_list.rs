//! The names in a class list: one on each line, or in the columns of a table that a learning system exported.
//!
//! Without a header a line is one name, commas and all, since `Lee, Ann` is as likely as two columns.

use itertools::Itertools;

use super::delimited::{cells, column_called, heading_word, numbered_lines};
use crate::language::error::{Problem, SourceText, is_hidden, printable};

const SEPARATORS: [u8; 3] = *b"\t;,";

/// A header may have a title above it, and so stands within this many lines.
const MAX_HEADER_LINES: usize = 5;

const FULL_NAMES: &[&str] =
    &["fullname", "studentname", "name", "names", "student", "students", "nom", "nombre"];
const GIVEN_NAMES: &[&str] =
    &["firstname", "givenname", "forename", "first", "vorname", "pr\u{e9}nom", "prenom"];
const SURNAMES: &[&str] =
    &["lastname", "surname", "familyname", "last", "nachname", "nomdefamille", "apellido", "apellidos"];
const IDENTIFIERS: &[&str] = &[
    "studentid",
    "idnumber",
    "studentnumber",
    "matrikelnummer",
    "id",
    "username",
    "login",
    "email",
    "emailaddress",
];

/// Canvas puts a row with this name under the header of its gradebook.
const NOT_A_STUDENT: &str = "Points Possible";

/// The columns of a table that name its students.
struct Header {
    separator: u8,
    width: usize,
    /// The parts of a name, in order.
    name: Vec<usize>,
    /// What tells two students of one name apart.
    identifier: Option<usize>,
    /// Whether no student's row could look like it.
    is_certain: bool,
}

pub struct Row {
    pub name: String,
    pub id: Option<String>,
    pub line: usize,
}

pub fn read(list: &SourceText) -> Result<Vec<Row>, Problem> {
    let lines =
        numbered_lines(&list.text).filter(|(line, _)| line.contains(char::is_alphanumeric)).collect_vec();
    // Below the first line, a word such as `student` may be a login or a role, so more is asked of a header there.
    let found = lines.iter().take(MAX_HEADER_LINES).enumerate().find_map(|(index, (line, _))| {
        Some((index + 1, Header::read(line).filter(|header| index == 0 || header.is_certain)?))
    });
    let (first, header) = found.map_or((0, None), |(first, header)| (first, Some(header)));
    let Some(header) = header.filter(|header| header.width > 1) else {
        let row = |&(text, line): &(&str, usize)| Row { name: whole_line(text), id: None, line };
        return Ok(lines[first..].iter().map(row).collect());
    };
    let mut rows = Vec::new();
    for &(line, number) in &lines[first..] {
        let cells = cells(line, header.separator);
        let name = header.name.iter().filter_map(|&column| cells.get(column)).join(" ");
        let name = name.split_whitespace().join(" ");
        let id = header.identifier.and_then(|column| cells.get(column)).filter(|id| !id.is_empty()).cloned();
        let faults = [
            (line.matches('"').count() % 2 == 1, "a double quote that is not closed"),
            (cells.len() > header.width, "more fields than its header"),
            (name.is_empty(), "no name"),
        ];
        if let Some((_, fault)) = faults.iter().find(|(holds, _)| *holds) {
            let problem = Problem::new(printable(&format!("{} has {fault} in line {number}", list.name)));
            return Err(
                problem.hint("give each student one line, and put a name with a comma in double quotes")
            );
        }
        if name != NOT_A_STUDENT {
            rows.push(Row { name, id, line: number });
        }
    }
    let counts = rows.iter().counts_by(|row| row.name.to_lowercase());
    for Row { name, id, .. } in &mut rows {
        if let Some(id) = id.as_ref().filter(|_| counts[&name.to_lowercase()] > 1) {
            *name = format!("{name} {id}");
        }
    }
    Ok(rows)
}

impl Header {
    fn read(line: &str) -> Option<Self> {
        let splits = SEPARATORS.map(|separator| (separator, cells(line, separator)));
        let (separator, cells) = splits.into_iter().max_by_key(|(_, cells)| cells.len())?;
        let words = cells.iter().map(|cell| heading_word(cell)).collect_vec();
        let [full, given, surname, identifier] =
            [FULL_NAMES, GIVEN_NAMES, SURNAMES, IDENTIFIERS].map(|names| column_called(names, &words));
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
        let identifier = identifier.filter(|column| !name.contains(column));
        let is_certain = known > 1 || words[name[0]].contains("name");
        Some(Self { separator, width: cells.len(), name, identifier, is_certain })
    }
}

/// A line without the empty cells and the quotes that a spreadsheet adds.
fn whole_line(line: &str) -> String {
    let line = line.trim_matches(|c: char| c.is_whitespace() || is_hidden(c) || c == ',' || c == ';');
    let inner = line.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
    let inner = inner.filter(|inner| !inner.replace("\"\"", "").contains('"'));
    inner.map_or(line.to_owned(), |inner| inner.replace("\"\"", "\"")).split_whitespace().join(" ")
}
