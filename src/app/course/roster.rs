//! The students of a class, each with a name that is theirs alone and that can be a file's.

use foldhash::HashMap;
use itertools::Itertools;
use unicode_normalization::UnicodeNormalization;

use crate::app::import::class_list::{FIELD_GAPS, Row, looks_like_id};
use crate::language::error::{Problem, is_hidden, printable};

const MAX_STUDENTS: usize = 5_000;

/// A name must fit a file's name, with room to spare.
const MAX_NAME_BYTES: usize = 200;

#[derive(Clone)]
pub struct Student {
    /// Namesakes have an ID after it.
    pub name: String,
    /// The name without what a file's name cannot have.
    pub file_name: String,
    /// Their numbers, login and address, as far as the class list has them.
    pub ids: Vec<String>,
}

impl Student {
    fn new(name: &str, ids: Vec<String>) -> Self {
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
        Self { name, file_name, ids }
    }

    /// A number that depends on the name alone.
    pub(super) fn number(&self) -> u64 {
        stable_hash(self.name.as_bytes())
    }

    /// The name without the ID that a namesake has after it, and without those in a line such as `20417, Ann Lee`.
    pub(super) fn bare_name(&self) -> &str {
        let mut name = self.name.as_str();
        // Each pass takes off only what is at an end, and a line may have its IDs in any order.
        for id in self.ids.iter().chain(self.ids.iter().rev()) {
            let whole = name.trim_matches(FIELD_GAPS);
            let before = whole.strip_suffix(id.as_str()).filter(|rest| rest.ends_with(FIELD_GAPS));
            let after = whole.strip_prefix(id.as_str()).filter(|rest| rest.starts_with(FIELD_GAPS));
            let rest = before.or(after.filter(|_| looks_like_id(id)));
            // A bracket may be the name's own, as in `Lee, Ann (Annie)`.
            name = rest.map_or(name, |rest| rest.trim_matches([' ', ',', ';']));
        }
        name
    }

    /// Whether the list gives their name, and not just something like `s1001` or `Participant 7`.
    pub(super) fn has_personal_name(&self) -> bool {
        let name = self.bare_name();
        name != "Participant" && !name.contains(|c: char| c.is_numeric() || c == '@')
    }
}

/// The students in the rows of a class list. Those among the `earlier` keep their names, and so their exercises, even
/// if a namesake has joined or left, or the list now has another name beside their ID.
pub fn enrol(list_name: &str, rows: &[Row], earlier: &[Student]) -> Result<Vec<Student>, Problem> {
    let refuse = |reason: String| Problem::new(printable(&format!("{list_name} {reason}")));
    if rows.is_empty() {
        return Err(refuse("names no student".to_owned()).hint("write one name on each line"));
    }
    if rows.len() > MAX_STUDENTS {
        return Err(refuse(format!("names more than {MAX_STUDENTS} students, which is the limit")));
    }
    let namesakes = rows.iter().into_group_map_by(|row| folded(&row.name));
    let id_counts = rows.iter().flat_map(|row| &row.ids).counts();
    // A short number may only count the rows, and so be another student's in a later list.
    let is_personal = |id: &&String| looks_like_id(id) && id_counts.get(id) == Some(&1);
    let by_id = earlier.iter().flat_map(|student| student.ids.iter().map(move |id| (id, student)));
    let by_id: HashMap<_, _> = by_id.filter(|(id, _)| is_personal(id)).collect();
    let earlier = earlier.iter().into_group_map_by(|student| folded(student.bare_name()));
    let (mut students, mut first_lines) = (Vec::new(), HashMap::default());
    for Row { name, ids, line } in rows {
        let namesakes = &namesakes[&folded(name)];
        let earlier = earlier.get(&folded(name)).map_or(&[][..], Vec::as_slice);
        let is_own = |id: &&String| namesakes.iter().filter(|row| row.ids.contains(id)).count() == 1;
        let own_ids = ids.iter().filter(is_own).collect_vec();
        let known = earlier.iter().find(|student| own_ids.iter().any(|id| student.ids.contains(id)));
        let known = known.or_else(|| ids.iter().find_map(|id| by_id.get(id)));
        let student = match (known, own_ids.first()) {
            (Some(&known), _) => known.clone(),
            (None, Some(id)) if namesakes.len() > 1 => Student::new(&format!("{name} {id}"), ids.clone()),
            _ => Student::new(name, ids.clone()),
        };
        if student.name.len() > MAX_NAME_BYTES {
            return Err(refuse(format!("has a name of over {MAX_NAME_BYTES} bytes in line {line}")));
        }
        if let Some(first) = first_lines.insert(folded(&student.file_name), line) {
            let problem =
                refuse(format!("has `{name}` twice, or a name too like it, in lines {first} and {line}"));
            return Err(problem.hint("give each student a name of their own, such as one with their number"));
        }
        students.push(student);
    }
    Ok(students)
}

/// The FNV-1a hash, which is the same in every version.
pub fn stable_hash(bytes: &[u8]) -> u64 {
    let mix = |hash: u64, &byte: &u8| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    bytes.iter().fold(0xcbf2_9ce4_8422_2325, mix)
}

/// A name in lower case, with each accent stored in one way.
pub(super) fn folded(name: &str) -> String {
    name.nfc().flat_map(char::to_lowercase).collect()
}

fn is_device(file_name: &str) -> bool {
    let stem = file_name.split('.').next().unwrap_or_default().trim_end().to_ascii_lowercase();
    let port = stem.strip_suffix(|c: char| c.is_ascii_digit());
    ["con", "prn", "aux", "nul"].contains(&stem.as_str()) || matches!(port, Some("com" | "lpt"))
}
