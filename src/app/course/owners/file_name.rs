//! The name of one file or folder, taken apart into the students that it mentions, words about the work, and the rest.
//!
//! The rest matters, since any word that is not known may be a part of somebody else's name.

use std::ops::Range;

use itertools::Itertools;

use super::index::{Index, Mention, Strength};
use super::words::{Word, joined, runs, words};
use crate::app::import::answer_sheet::without_strategies;

/// What follows a dot is otherwise a part of the name, as in `ann.lee`.
const EXTENSIONS: &str = "txt text md markdown csv tsv json ans out log dat tex py htm html \
    rtf doc docx odt xlsx pdf png jpg jpeg zip";

/// Words that take the number or the letter after them. Neither list has a word that is mainly a name.
const NUMBERED: &str = "week wk homework hw assignment assign exercise ex quiz sheet worksheet lab tutorial problem \
    pset ps task question q part section group attempt version v a ai cs cse csc comp blatt aufgabe ubung uebung \
    devoir tp td tarea дз 作业 作業 課題";
const UNNUMBERED: &str = "answer answers ans solution solutions submission submissions resubmission search searches \
    graph trace traces traversal notes final late copy draft new old revised corrected fixed updated my of for by \
    student id losung loesung abgabe 答案";

pub struct FileName {
    /// Without an extension, and without the `(1)` of a second download.
    pub stem: String,
    pub words: Vec<Word>,
    pub mentions: Vec<Mention>,
    /// The positions of the words that are neither in a strong mention nor about the work.
    pub others: Vec<usize>,
}

impl FileName {
    pub fn read(name: &str, index: &Index) -> Self {
        let stem = without_copy_number(without_extension(name));
        let words = words(stem);
        let mut mentions = index.mentions(&words);
        let is_name = |at: &usize| mentions.iter().any(|it| !it.is_weak() && it.words.contains(at));
        let others = not_about_work(&words).filter(|at| !is_name(at)).collect_vec();
        mentions.retain(|mention| !mention.is_weak() || others.contains(&mention.words.start));
        Self { stem: stem.to_owned(), words, mentions, others }
    }

    pub fn other_words(&self) -> impl Iterator<Item = &Word> {
        self.others.iter().map(|&at| &self.words[at])
    }

    /// The words beside a mention that may make it another person's name or ID. `ids` are those of its students.
    pub fn doubts(&self, mention: &Mention, ids: &[&String]) -> Vec<String> {
        let is_own = |at: &usize| mention.words.contains(at) || ids.contains(&&self.words[*at].text);
        let others = self.others.iter().filter(|at| !is_own(at));
        let doubts = others.filter(|&&at| self.may_be_anothers(at, mention, ids));
        doubts.map(|&at| self.words[at].text.clone()).collect()
    }

    fn may_be_anothers(&self, at: usize, mention: &Mention, ids: &[&String]) -> bool {
        let Range { start, end } = mention.words;
        let (word, own) = (&self.words[at], &self.words[start..end]);
        // If the word is next to the mention, this is the later of the two words that meet there.
        let joint = (at == end || at + 1 == start).then_some(at.max(start));
        let gap = joint.map(|joint| self.words[joint].gap.as_str());
        if word.is_number() {
            // `ann2` may be another login than `ann`, and `s1_0` another than `s1`.
            let runs_on = gap == Some("")
                || joint.is_some_and(|joint| self.words[joint - 1..=joint].iter().all(Word::is_number));
            let own_numbers = own.iter().map(|word| &word.text).filter(|_| mention.strength == Strength::Id);
            let is_like = |id: &String| id.len() == word.text.len() && id.parse::<u64>().is_ok();
            return runs_on || ids.iter().copied().chain(own_numbers).any(is_like);
        }
        match mention.strength {
            Strength::ShortNumber | Strength::OneName => true,
            // A name in brackets may be that of a partner, as in `Zed Roe (Ann Lee)`.
            Strength::FullName if own[0].gap.contains(['(', '[']) => true,
            // The name may go on in `Ann Lee-Smith` and `ann_lee_smith`, but not in `Ann Lee - maps` or `Ann Lee_maps`.
            Strength::FullName => gap.is_some_and(|gap| {
                let sets_apart =
                    gap.len() > 2 && gap.contains(' ') || gap.contains(['_', '(', ')', '[', ']']);
                !sets_apart || own[1..].iter().any(|word| word.gap == gap)
            }),
            // Universities put a letter before a student's number, as in `s20417`.
            Strength::Id => gap == Some("") && (at == end || !own[0].is_number()),
        }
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
    let is_possessive = |word: &Word| word.text == "s" && ["'", "\u{2019}"].contains(&word.gap.as_str());
    let mut is_known =
        words.iter().map(|word| !is_among(&without, &word.text) || is_possessive(word)).collect_vec();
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
        [number, letter, ..] if number.is_short_number() && is_letter(letter) && letter.is_attached() => 2,
        [first, ..] if first.is_short_number() || is_letter(first) => 1,
        _ => 0,
    }
}

fn is_date(words: &[Word]) -> bool {
    let digits = words.iter().map(|word| if word.is_number() { word.text.len() } else { 0 });
    matches!(digits.collect_vec()[..], [4, 2, 2] | [2, 2, 4])
}

fn is_among(list: &str, word: &str) -> bool {
    list.split(' ').any(|known| known == word)
}
