//! The folder of a quiz, as `quiz` writes it and `mark` reads it.
//!
//! An exercise is a rule file, a question sheet, a worked key, the answers, and `quiz.json` with the questions and
//! conventions. In a class's folder each student's sheet is in `handouts`, and the rest of their exercise is in a
//! folder of its own under `keys`. The students are not listed anywhere else, so more can be added later.

use std::fs;
use std::path::{Path, PathBuf};

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use crate::app::cli::output_file;
use crate::app::course::{Assignment, Quiz, Student};
use crate::app::import::input_file::{self, QUIZ};
use crate::app::view::report::quiz;
use crate::language::error::{Error, Problem, printable};

pub const RULE_FILE: &str = "quiz.pz";
pub const SHEET: &str = "questions.html";
pub const WORKED_KEY: &str = "key.html";
pub const ANSWERS: &str = "key.txt";
pub const HANDOUTS: &str = "handouts";
pub const KEYS: &str = "keys";
const SETTINGS: &str = "quiz.json";
/// The IDs that the class list gave a student, one on each line.
const IDS: &str = "id.txt";

const VERSION: u32 = 1;

/// What `quiz.json` holds.
#[derive(Serialize, Deserialize)]
struct Settings {
    version: u32,
    #[serde(flatten)]
    assignment: Assignment,
    /// Whose exercise this is.
    #[serde(skip_serializing_if = "Option::is_none")]
    student: Option<String>,
}

/// A path within the quiz's folder, and the file's contents.
pub type Entry = (PathBuf, String);

pub fn settings(assignment: &Assignment, student: Option<&Student>) -> Entry {
    let student = student.map(|student| student.name.clone());
    let settings = Settings { version: VERSION, assignment: assignment.clone(), student };
    (SETTINGS.into(), serde_json::to_string_pretty(&settings).expect("the settings are plain data") + "\n")
}

pub fn exercise(made: &Quiz, assignment: &Assignment, student: Option<&Student>) -> Vec<Entry> {
    let (sheet, keys) = match student {
        Some(Student { file_name, .. }) => {
            (Path::new(HANDOUTS).join(format!("{file_name}.html")), Path::new(KEYS).join(file_name))
        }
        None => (SHEET.into(), PathBuf::new()),
    };
    let (settings_file, settings) = settings(assignment, student);
    let mut entries = vec![
        (keys.join(RULE_FILE), made.puzzle.source().text.clone()),
        (sheet, quiz::question_sheet(made, student)),
        (keys.join(WORKED_KEY), quiz::worked_key(made, student)),
        (keys.join(ANSWERS), quiz::answers(made)),
        (keys.join(settings_file), settings),
    ];
    if let Some(student) = student.filter(|student| !student.ids.is_empty()) {
        entries.push((keys.join(IDS), student.ids.join("\n") + "\n"));
    }
    entries
}

/// Writes nothing if a file would be lost, since a lecturer may have edited an earlier exercise.
pub fn write(folder: &Path, entries: &[Entry]) -> Result<(), Error> {
    let refuse = |message: String| Problem::new(printable(&message)).hint("give another folder with `--out`");
    // `mark` tells a class's folder from one exercise's by whether it has a rule file of its own.
    let other_kind =
        if entries.iter().any(|(path, _)| path == Path::new(RULE_FILE)) { KEYS } else { RULE_FILE };
    if folder.join(other_kind).exists() {
        return Err(refuse(format!(
            "{} exists, and is not this exercise",
            folder.join(other_kind).display()
        ))
        .into());
    }
    let mut new = Vec::new();
    for (path, text) in entries {
        let path = folder.join(path);
        match fs::read(&path) {
            Ok(old) if old == text.as_bytes() => {}
            Ok(old) if old.is_empty() => new.push((path, text)),
            Err(_) if !path.exists() => new.push((path, text)),
            _ => return Err(refuse(format!("{} exists, and is not this exercise", path.display())).into()),
        }
    }
    for (path, text) in new {
        let parent = path.parent().unwrap_or(folder);
        fs::create_dir_all(parent).map_err(|fault| output_file::failure(parent, &fault))?;
        output_file::write(&path, |out| out.write_all(text.as_bytes()))?;
    }
    Ok(())
}

pub struct QuizFolder {
    path: PathBuf,
    pub assignment: Assignment,
    /// The students, if each has an exercise of their own.
    pub students: Option<Vec<Student>>,
}

impl QuizFolder {
    /// `None` if the path is no folder, or only has the name of a bundled puzzle.
    pub fn open(path: &Path) -> Result<Option<Self>, Error> {
        let (is_single, is_class) = (path.join(RULE_FILE).is_file(), path.join(KEYS).is_dir());
        if !is_single && !is_class {
            if !path.is_dir() || crate::language::gallery::find(&path.to_string_lossy()).is_some() {
                return Ok(None);
            }
            let problem =
                Problem::new(printable(&format!("{} is not a folder that `quiz` wrote", path.display())));
            return Err(problem.hint("give the quiz or the puzzle first, and then the answers").into());
        }
        // An exercise without settings has the usual five questions.
        let has_settings = !is_single || path.join(SETTINGS).exists();
        let assignment = if has_settings { read_settings(path)?.assignment } else { Assignment::default() };
        let students = if is_single { None } else { Some(students_in(path)?) };
        Ok(Some(Self { path: path.to_owned(), assignment, students }))
    }

    /// Whether the search of a folder of answers has come upon one of the quiz's own files, such as a key.
    pub fn is_own_file(&self, searched: &Path, file: &Path) -> bool {
        let [Ok(quiz), Ok(searched), Ok(file)] = [&self.path, searched, file].map(fs::canonicalize) else {
            return false;
        };
        let own = [RULE_FILE, SHEET, WORKED_KEY, ANSWERS, SETTINGS, HANDOUTS, KEYS];
        quiz.starts_with(searched) && own.iter().any(|name| file.starts_with(quiz.join(name)))
    }

    pub fn rule_file(&self, student: Option<&Student>) -> String {
        let folder =
            student.map_or(self.path.clone(), |student| self.path.join(KEYS).join(&student.file_name));
        folder.join(RULE_FILE).to_string_lossy().into_owned()
    }
}

/// The students who have an exercise in a quiz's folder, in alphabetical order.
pub fn students_in(folder: &Path) -> Result<Vec<Student>, Error> {
    let keys = &folder.join(KEYS);
    if !keys.is_dir() {
        return Ok(Vec::new());
    }
    let unreadable = |fault| Problem::new(printable(&format!("cannot read {}: {fault}", keys.display())));
    let entries: Vec<_> = fs::read_dir(keys).and_then(Iterator::collect).map_err(unreadable)?;
    let mut students = Vec::new();
    for entry in entries.iter().filter(|entry| entry.path().join(RULE_FILE).is_file()) {
        let file_name = entry.file_name().to_string_lossy().into_owned();
        let name = read_settings(&entry.path())?.student.unwrap_or_else(|| file_name.clone());
        let ids = Some(entry.path().join(IDS)).filter(|path| path.is_file());
        let ids = ids.map(|path| input_file::read(&path, &QUIZ)).transpose()?;
        let ids = ids.iter().flat_map(|ids| ids.text.lines()).map(|id| id.trim().to_owned()).collect();
        students.push(Student { name, file_name, ids });
    }
    let order = |student: &Student| (student.name.to_lowercase(), student.name.clone());
    Ok(students.into_iter().sorted_by_cached_key(order).collect())
}

fn read_settings(folder: &Path) -> Result<Settings, Error> {
    let source = input_file::read(&folder.join(SETTINGS), &QUIZ)?;
    let refuse = |reason: String| Problem::new(printable(&format!("cannot read {}: {reason}", source.name)));
    let settings: Settings = serde_json::from_str(&source.text).map_err(|fault| refuse(fault.to_string()))?;
    let questions = &settings.assignment.questions;
    if settings.version > VERSION {
        return Err(refuse("a later version of rulesolve wrote it".to_owned()).into());
    }
    if questions.is_empty() || !questions.iter().all_unique() || !questions.iter().all(|it| it.is_textbook())
    {
        return Err(refuse("its questions must be one or more different textbook searches".to_owned()).into());
    }
    Ok(settings)
}
