//! The name of one file or folder, taken apart into the students that it mentions, words about the work, and the rest.
//!
//! The rest matters, since any word that is not known may be a part of somebody else's name.

use std::ops::Range;

use foldhash::HashMap;
use itertools::Itertools;

use super::words::{Word, is_parted_like, joined, spellings, words};
use crate::app::course::Student;
use crate::app::import::answer_sheet::without_strategies;

/// A shorter number may well be that of a week, a question or a course.
const MIN_DISTINCTIVE_DIGITS: usize = 5;

/// A name with a number of so many digits is an ID, which no other word can make into somebody else's.
const MIN_ID_DIGITS: usize = 3;

/// What follows a dot is otherwise a part of the name, as in `ann.lee`.
const EXTENSIONS: &str = "txt text md markdown csv tsv json ans out log dat tex py htm html \
    rtf doc docx odt xlsx pdf png jpg jpeg zip";

/// Words that take the number or the letter after them. Neither list has a word that is also a usual name.
const NUMBERED: &str = "week wk homework hw assignment exercise ex quiz sheet worksheet lab tutorial problem pset ps \
    task question q part section group attempt version v a cs cse csc comp blatt aufgabe ubung uebung devoir tp td \
    tarea 作业 作業 課題";
const UNNUMBERED: &str = "answer answers ans solution solutions submission submissions search searches graph trace \
    traces final late copy draft new old revised corrected fixed my of for by student id losung loesung abgabe 答案";

/// The students, by the joined words of their names and IDs.
pub struct Index(HashMap<String, Vec<(usize, Vec<Word>)>>);

/// Some words that are a student's name or ID. Namesakes share one.
pub struct Mention {
    pub words: Range<usize>,
    pub students: Vec<usize>,
    /// Whether it is a number so short that it may stand there by chance.
    pub is_weak: bool,
}

pub struct FileName {
    /// Without an extension, and without the `(1)` of a second download.
    pub stem: String,
    pub words: Vec<Word>,
    pub mentions: Vec<Mention>,
    /// The positions of the words that are neither in a strong mention nor about the work.
    pub others: Vec<usize>,
}

impl Index {
    pub fn new(students: &[Student]) -> Self {
        let mut index = HashMap::<_, Vec<_>>::default();
        for (position, student) in students.iter().enumerate() {
            let ids = student.ids.iter().map(|id| words(id));
            for spelling in spellings(student.bare_name()).into_iter().chain(ids) {
                index.entry(joined(&spelling)).or_default().push((position, spelling));
            }
        }
        Self(index)
    }

    /// The students whose name or ID is just these words.
    pub fn find(&self, written: &[Word]) -> Vec<usize> {
        let alike = self.0.get(&joined(written)).into_iter().flatten();
        alike.filter(|(_, name)| is_parted_like(written, name)).map(|(student, _)| *student).dedup().collect()
    }

    pub fn read(&self, name: &str) -> FileName {
        let stem = without_copy_number(without_extension(name));
        let words = words(stem);
        let mention = |run: Range<usize>| {
            let students = self.find(&words[run.clone()]);
            let is_weak = matches!(&words[run.clone()], [word] if is_short_number(word));
            (!students.is_empty()).then_some(Mention { words: run, students, is_weak })
        };
        let mut mentions = runs(words.len()).filter_map(mention).collect_vec();
        // `Ann` is no mention of its own within `Ann Lee`.
        let all = mentions.iter().map(|mention| mention.words.clone()).collect_vec();
        mentions.retain(|Mention { words: own, .. }| {
            !all.iter().any(|other| other != own && other.start <= own.start && own.end <= other.end)
        });
        let is_name = |at: &usize| mentions.iter().any(|it| !it.is_weak && it.words.contains(at));
        let others = not_about_work(&words).filter(|at| !is_name(at)).collect_vec();
        mentions.retain(|mention| !mention.is_weak || others.contains(&mention.words.start));
        FileName { stem: stem.to_owned(), words, mentions, others }
    }
}

impl FileName {
    /// The words beside a mention that may make it another person's name or ID. `ids` are those of its students.
    pub fn doubts(&self, mention: &Mention, ids: &[&String]) -> Vec<String> {
        let (words, Range { start, end }) = (&self.words, mention.words.clone());
        let own_numbers = words[start..end].iter().filter(|word| word.is_number()).map(|word| &word.text);
        let own_numbers = own_numbers.filter(|number| number.len() >= MIN_ID_DIGITS).collect_vec();
        let is_id = !own_numbers.is_empty() && !mention.is_weak;
        // `ann2` may be another login than `ann`, and `s1_0` another than `s1`.
        let runs_on = |at: usize| words[at].is_attached || words[at - 1].is_number() && words[at].is_number();
        let is_doubt = |&at: &usize| {
            let word = &words[at];
            let is_like = |id: &&String| id.len() == word.text.len() && id.parse::<u64>().is_ok();
            let may_be_another =
                if word.is_number() { ids.iter().chain(&own_numbers).any(is_like) } else { !is_id };
            let is_own = mention.words.contains(&at) || ids.contains(&&word.text);
            !is_own && (may_be_another || at == end && runs_on(end) || at + 1 == start && runs_on(start))
        };
        self.others.iter().copied().filter(is_doubt).map(|at| words[at].text.clone()).collect()
    }

    /// Whether all the words of a mention are in a student's name.
    pub fn is_part_of(&self, mention: &Mention, name: &str) -> bool {
        let name = words(name);
        self.words[mention.words.clone()].iter().all(|word| name.iter().any(|part| part.text == word.text))
    }
}

pub fn without_extension(mut name: &str) -> &str {
    while let Some((rest, extension)) = name.rsplit_once('.')
        && is_among(EXTENSIONS, &extension.to_lowercase())
    {
        name = rest;
    }
    name
}

fn without_copy_number(name: &str) -> &str {
    match name.strip_suffix(')').and_then(|rest| rest.rsplit_once('(')) {
        Some((rest, copy)) if copy.len() == 1 && copy.parse::<u8>().is_ok() => rest.trim_end(),
        _ => name,
    }
}

/// Whether a text has no word that could be a name.
pub fn is_about_work(text: &str) -> bool {
    not_about_work(&words(text)).next().is_none()
}

/// The positions of the words that are no strategy, no date, and nothing like `answers` or `week 3`.
fn not_about_work(words: &[Word]) -> impl Iterator<Item = usize> {
    let without = without_strategies(&words.iter().map(|word| &word.text).join(" "));
    let mut is_known = words.iter().map(|word| !is_among(&without, &word.text)).collect_vec();
    for run in runs(words.len()) {
        let text = joined(&words[run.clone()]);
        let is_numbered = is_among(NUMBERED, &text);
        let label = if is_numbered { label_length(&words[run.end..]) } else { 0 };
        // A letter without a number may be an initial.
        if is_numbered && (text.len() > 1 || label > 0 && words[run.end].is_number())
            || is_among(UNNUMBERED, &text)
            || is_date(&words[run.clone()])
        {
            is_known[run.start..run.end + label].fill(true);
        }
    }
    is_known.into_iter().positions(|is_known| !is_known)
}

/// How many of these words make a label such as `3`, `b` or `2b`.
fn label_length(words: &[Word]) -> usize {
    let is_letter = |word: &Word| word.text.len() == 1 && !word.is_number();
    match words {
        [number, letter, ..] if is_short_number(number) && is_letter(letter) && letter.is_attached => 2,
        [first, ..] if is_short_number(first) || is_letter(first) => 1,
        _ => 0,
    }
}

fn is_date(words: &[Word]) -> bool {
    let digits = words.iter().map(|word| if word.is_number() { word.text.len() } else { 0 });
    matches!(digits.collect_vec()[..], [4, 2, 2] | [2, 2, 4])
}

fn is_short_number(word: &Word) -> bool {
    word.is_number() && word.text.len() < MIN_DISTINCTIVE_DIGITS
}

fn is_among(list: &str, word: &str) -> bool {
    list.split(' ').any(|known| known == word)
}

/// Every range of so many words.
fn runs(count: usize) -> impl Iterator<Item = Range<usize>> {
    (0..=count).array_combinations().map(|[from, to]| from..to)
}
