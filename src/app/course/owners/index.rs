//! The ways in which the students of a class may write their names and IDs, and the search for those among some words.

use std::ops::Range;

use foldhash::HashMap;
use itertools::Itertools;

use super::words::{Word, is_parted_like, joined, runs, spellings, words};
use crate::app::course::Student;

/// A name with a number of so many digits is an ID.
const MIN_ID_DIGITS: usize = 3;

/// What stands before the `@` of an address is a login, unless it is so short that it may be any word.
const MIN_LOGIN_LETTERS: usize = 4;

/// Each further part doubles the number of a name's short forms.
const MAX_NAME_PARTS: usize = 6;

/// How surely some words mean one person, from the least sure to the most.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Strength {
    /// Such as `103`, which may stand there by chance.
    ShortNumber,
    /// Such as `Ann` or `alee`.
    OneName,
    FullName,
    /// Such as `s1001` or `20417`.
    Id,
}

/// Some words that are a student's name or ID. Namesakes share one.
pub struct Mention {
    pub words: Range<usize>,
    pub students: Vec<usize>,
    pub strength: Strength,
}

struct Spelling {
    student: usize,
    words: Vec<Word>,
    strength: Strength,
    /// Whether it is only a part of what the class list has.
    is_short_form: bool,
}

pub struct Index {
    /// By their joined words.
    spellings: HashMap<String, Vec<Spelling>>,
    /// By a word that is more than an initial, the students who have it in their names.
    bearers: HashMap<String, Vec<usize>>,
}

impl Index {
    pub fn new(students: &[Student]) -> Self {
        let mut index = HashMap::<_, Vec<_>>::default();
        let mut bearers = HashMap::<_, Vec<_>>::default();
        for (position, student) in students.iter().enumerate() {
            if student.has_personal_name() {
                for word in
                    words(student.bare_name()).into_iter().filter(|word| word.text.chars().count() > 1)
                {
                    bearers.entry(word.text).or_default().push(position);
                }
            }
            let mut add = |text: &str, spellings: Vec<Vec<Word>>, is_short_form| {
                let strength = strength_of(text);
                for words in spellings {
                    let alike = index.entry(joined(&words)).or_default();
                    alike.push(Spelling { student: position, words, strength, is_short_form });
                }
            };
            add(student.bare_name(), spellings(student.bare_name()), false);
            for name in short_forms(student.bare_name()) {
                add(&name, spellings(&name), true);
            }
            for id in &student.ids {
                add(id, vec![words(id)], false);
            }
            for address in student.ids.iter().chain([&student.name]) {
                if let Some((login, _)) = address.split_once('@')
                    && login.len() >= MIN_LOGIN_LETTERS
                {
                    add(login, vec![words(login)], true);
                }
            }
        }
        Self { spellings: index, bearers }
    }

    pub fn bearers(&self, word: &Word) -> &[usize] {
        self.bearers.get(&word.text).map_or(&[], Vec::as_slice)
    }

    /// The students whose name or ID is just this run of the words. A whole name wins over another's short form.
    pub fn find(&self, words: &[Word], run: Range<usize>) -> Option<Mention> {
        let written = &words[run.clone()];
        let alike = self.spellings.get(&joined(written))?.iter();
        let fitting = alike.filter(|spelling| is_parted_like(written, &spelling.words));
        let best = fitting.min_set_by_key(|spelling| spelling.is_short_form);
        let strength = best.iter().map(|spelling| spelling.strength).min()?;
        let mut students = best.iter().map(|spelling| spelling.student).collect_vec();
        if best[0].is_short_form {
            // `Ann Lee` is short for `Ann Lee Park`, but `Mary Ann Lee` may write it too.
            let bears_all =
                |student: &&usize| written.iter().all(|word| self.bearers(word).contains(student));
            students.extend(self.bearers(&written[0]).iter().filter(bears_all));
        }
        Some(Mention { words: run, students: students.into_iter().unique().collect(), strength })
    }

    /// `Ann` is no mention of its own within `Ann Lee`.
    pub fn mentions(&self, words: &[Word]) -> Vec<Mention> {
        let mut mentions = runs(words.len()).filter_map(|run| self.find(words, run)).collect_vec();
        let all = mentions.iter().map(|mention| mention.words.clone()).collect_vec();
        mentions.retain(|Mention { words: own, .. }| {
            !all.iter().any(|other| other != own && other.start <= own.start && own.end <= other.end)
        });
        mentions
    }
}

impl Mention {
    pub fn is_weak(&self) -> bool {
        self.strength == Strength::ShortNumber
    }
}

fn strength_of(text: &str) -> Strength {
    let words = words(text);
    let parts = text.split([' ', ',']).filter(|part| part.chars().filter(|c| c.is_alphabetic()).count() > 1);
    match &words[..] {
        [word] if word.is_short_number() => Strength::ShortNumber,
        _ if words.iter().any(|word| word.is_number() && word.text.len() >= MIN_ID_DIGITS) => Strength::Id,
        _ if parts.count() > 1 || words.iter().filter(|word| word.is_syllable()).count() > 1 => {
            Strength::FullName
        }
        _ => Strength::OneName,
    }
}

/// A name without some of its parts, such as `Ann Lee` for `Lee, Ann B.` Each has the first given name and a surname.
/// Without a comma, the first part is taken for the given name, and any other may be a surname.
fn short_forms(name: &str) -> Vec<String> {
    fn parts(text: &str) -> Vec<&str> {
        text.split([' ', '-', ',']).filter(|part| !part.is_empty()).collect()
    }
    let (surnames, given) = name.split_once(',').unwrap_or(("", name));
    let (surnames, given) = (parts(surnames), parts(given));
    let all = [&given[..], &surnames].concat();
    let Some((first, others)) = all.split_first() else { return Vec::new() };
    if all.len() > MAX_NAME_PARTS || name.contains(|c: char| c.is_numeric() || c == '@') {
        return Vec::new();
    }
    let is_surname = |part: &&str| {
        part.trim_end_matches('.').chars().count() > 1 && (surnames.is_empty() || surnames.contains(part))
    };
    let kept = others.iter().copied().powerset().filter(|kept| kept.iter().any(is_surname));
    kept.map(|kept| format!("{first} {}", kept.join(" "))).collect()
}
