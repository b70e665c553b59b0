//! The names that students give to strategies.

use itertools::Itertools;

use crate::solve::Strategy;

/// What a strategy may be called, besides its own name. Spaces and dashes do not count.
const OTHER_NAMES: [(&str, Strategy); 12] = [
    ("breadthfirst", Strategy::Bfs),
    ("depthfirst", Strategy::Dfs),
    ("uniformcost", Strategy::Ucs),
    ("dijkstra", Strategy::Ucs),
    ("bestfirst", Strategy::Greedy),
    ("greedybestfirst", Strategy::Greedy),
    ("greedybfs", Strategy::Greedy),
    ("gbfs", Strategy::Greedy),
    ("a*", Strategy::AStar),
    ("ida*", Strategy::IdaStar),
    ("ids", Strategy::Iddfs),
    ("iterativedeepening", Strategy::Iddfs),
];

/// Words that number a question.
const NUMBERING: [&str; 7] = ["q", "question", "part", "ex", "exercise", "task", "problem"];

/// A name is looked for in so many characters.
const REACH: usize = 80;

pub struct Heading<'t> {
    pub strategy: Strategy,
    /// As it is written.
    pub name: &'t str,
    pub rest: &'t str,
}

/// The strategy that the text begins by naming, after any markup and a question's number.
pub fn heading(text: &str) -> Option<Heading<'_>> {
    let words = words(text);
    let is_numbering = |word: &str| {
        let letters = word.split(|c: char| c.is_ascii_digit()).next().unwrap_or(word);
        word == "*" || letters.is_empty() || NUMBERING.contains(&letters)
    };
    let is_lettering = |index: usize| index > 0 && words[index].text.len() == 1;
    let first = (0..words.len()).find(|&index| {
        let is_skipped = is_numbering(&words[index].text)
            || is_lettering(index) && NUMBERING.contains(&&*words[index - 1].text);
        !is_skipped || named(&words[index..]).is_some()
    })?;
    let (strategy, end) = named(&words[first..])?;
    Some(Heading { strategy, name: &text[words[first].start..end], rest: &text[end..] })
}

/// The one strategy that a file's name holds.
pub fn strategy_in(name: &str) -> Option<Strategy> {
    let words = words(name);
    let mut read = 0;
    let found = (0..words.len()).filter_map(|index| {
        let (strategy, end) = named(&words[index..]).filter(|_| words[index].start >= read)?;
        read = end;
        Some(strategy)
    });
    found.dedup().exactly_one().ok()
}

/// A run of letters and digits in lower case, or a star.
struct Word {
    text: String,
    start: usize,
    end: usize,
}

fn words(text: &str) -> Vec<Word> {
    let mut words: Vec<Word> = Vec::new();
    for (start, c) in text.char_indices().take(REACH) {
        let end = start + c.len_utf8();
        match words.last_mut() {
            _ if "*\u{2217}\u{ff0a}\u{2605}".contains(c) => {
                words.push(Word { text: "*".to_owned(), start, end })
            }
            _ if !c.is_alphanumeric() => {}
            Some(last) if last.end == start && last.text != "*" => {
                last.text.extend(c.to_lowercase());
                last.end = end;
            }
            _ => words.push(Word { text: c.to_lowercase().collect(), start, end }),
        }
    }
    words
}

/// The longest name that the words begin with, and where it ends. `B, F, S` are three nodes.
fn named(words: &[Word]) -> Option<(Strategy, usize)> {
    let is_letter = |word: &Word| word.text.len() == 1 && word.text != "*";
    let names = (1..=words.len().min(3)).rev().map(|length| &words[..length]);
    names.filter(|name| !name[1..].iter().any(is_letter)).find_map(|name| {
        let written = name.iter().map(|word| &word.text).join("");
        let own = Strategy::all().filter(|&each| each != Strategy::Auto).map(|each| (each.name(), each));
        let (_, strategy) = own.chain(OTHER_NAMES).find(|(known, _)| *known == written)?;
        Some((strategy, name.last()?.end))
    })
}
