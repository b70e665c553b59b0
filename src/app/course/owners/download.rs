//! The names that learning platforms give to the files and folders of a download.
//!
//! | Platform | Name |
//! |---|---|
//! | Moodle | `Ann Lee_4711_assignsubmission_file_`, which is a folder or goes on with the file's own name |
//! | Canvas | `leeann_4711_90210_own.txt`, with `LATE_` before the first number if it was |
//! | Blackboard | `Week 3_alee_attempt_2027-01-08-10-30-00_own.txt`, beside a receipt whose name ends at the time |
//!
//! The platform's part of a name says who handed the file in, whatever the student called it.

use std::path::Path;

use itertools::Itertools;

use super::file_name::is_about_work;
use crate::app::import::input_file::{self, ANSWER};

/// Canvas numbers all the files of a university in one series. A shorter number is more likely a part of a date.
const MIN_CANVAS_FILE_DIGITS: usize = 5;

const BLACKBOARD_TIME: &str = "0000-00-00-00-00-00";

pub struct Download {
    /// The student's name, if the platform gives it.
    pub name: Option<String>,
    /// The platform's number or login for the student.
    pub account: String,
    /// What the student called the file.
    pub own_name: String,
}

impl Download {
    /// `None` if no platform gave this file or folder its name.
    pub fn at(path: &Path) -> Option<Self> {
        let name = path.file_name()?.to_str()?;
        Self::of_moodle(name).or_else(|| Self::of_blackboard(path)).or_else(|| Self::of_canvas(name))
    }

    fn of_moodle(text: &str) -> Option<Self> {
        let (student, rest) = text.split_once("_assignsubmission_")?;
        let (name, number) = student.rsplit_once('_')?;
        let own_name = rest.split_once('_').map_or("", |(_, own_name)| own_name);
        Some(Self::new(Some(name), number, own_name))
    }

    fn of_canvas(text: &str) -> Option<Self> {
        let (name, rest) = text.split_once('_')?;
        let rest = ["LATE_", "late_"].iter().find_map(|late| rest.strip_prefix(late)).unwrap_or(rest);
        let (number, rest) = rest.split_once('_')?;
        let is_number = |text: &str| text.parse::<u64>().is_ok();
        let own_name = match rest.split_once('_') {
            Some((file, own_name)) if is_number(file) && file.len() >= MIN_CANVAS_FILE_DIGITS => own_name,
            None if rest == "text.html" => "",
            _ => return None,
        };
        let is_name = name.contains(char::is_alphabetic) && !name.contains(' ') && !is_about_work(name);
        (is_name && is_number(number)).then(|| Self::new(Some(name), number, own_name))
    }

    fn of_blackboard(path: &Path) -> Option<Self> {
        let (attempt, own_name) = blackboard_attempt(path)?;
        // A receipt begins `Name: Ann Lee (alee)`.
        let receipt = input_file::read(&path.with_file_name(format!("{attempt}.txt")), &ANSWER).ok();
        let student = receipt.as_ref().and_then(|receipt| {
            receipt.text.lines().next()?.split_once(':')?.1.trim().strip_suffix(')')?.rsplit_once(" (")
        });
        Some(match student {
            Some((name, login)) => Self::new(Some(name), login, own_name),
            None => Self::new(None, attempt.split("_attempt_").next()?.split_once('_')?.1, own_name),
        })
    }

    fn new(name: Option<&str>, account: &str, own_name: &str) -> Self {
        Self { name: name.map(str::to_owned), account: account.to_owned(), own_name: own_name.to_owned() }
    }
}

/// Whether a file is a receipt from Blackboard that only lists the files handed in, and has no typed answer.
pub fn is_bare_receipt(path: &Path) -> bool {
    let signs = ["There is no student submission text data", "Original filename:"];
    blackboard_attempt(path).is_some_and(|(_, rest)| rest == ".txt")
        && input_file::read(path, &ANSWER).is_ok_and(|it| signs.iter().all(|sign| it.text.contains(sign)))
}

/// A file's name up to the end of the time of the attempt, and the rest.
fn blackboard_attempt(path: &Path) -> Option<(&str, &str)> {
    let name = path.file_name()?.to_str()?;
    let (_, dated) = name.split_once("_attempt_")?;
    let (time, rest) = dated.split_at_checked(BLACKBOARD_TIME.len())?;
    let shape = time.chars().map(|c| if c.is_ascii_digit() { '0' } else { c }).join("");
    (shape == BLACKBOARD_TIME).then(|| name.split_at(name.len() - rest.len()))
}
