//! A list of states as a student types it.

use foldhash::HashMap;
use itertools::Itertools;

use crate::error::{nearest, printable};
use crate::formats::walker::Walker;
use crate::model::{Model, State, Value};

/// Words that only part one state from the next.
const CONNECTIVES: [&str; 4] = ["and", "then", "to", "finally"];

pub struct StateReader<'a> {
    model: &'a Model,
    /// By their spelling in lower case.
    symbols: HashMap<String, Vec<(&'a str, Value)>>,
    /// In characters.
    longest: usize,
    walker: Option<Walker<'a>>,
    /// Whether digits can be part of a state.
    has_numbers: bool,
}

impl<'a> StateReader<'a> {
    pub fn new(model: &'a Model) -> Self {
        let marked = model.marks.spellings.iter().map(|spelling| (spelling.text.as_str(), spelling.symbol));
        let spellings = model.symbols.spellings().chain(marked).filter(|(text, _)| !text.trim().is_empty());
        let symbols: HashMap<_, _> =
            spellings.into_group_map_by(|(text, _)| text.to_lowercase()).into_iter().collect();
        let longest = symbols.keys().map(|text| text.chars().count()).max().unwrap_or(1);
        let walker = Walker::of(model);
        let has_numbers = walker.is_some()
            || !model.counters.is_empty()
            || symbols.keys().any(|text| text.starts_with(|c: char| c.is_ascii_digit()));
        Self { model, symbols, longest, walker, has_numbers }
    }

    /// Whether it is a symbol or a counter.
    pub fn is_known(&self, text: &str) -> bool {
        let text = text.trim();
        self.symbols.contains_key(&text.to_lowercase())
            || self.model.counters.iter().any(|counter| counter.name == text)
    }

    /// Whether it is a number that cannot be part of a state.
    pub fn is_number(&self, text: &str) -> bool {
        !self.has_numbers && text.parse::<usize>().is_ok()
    }

    /// Whether the first word is of the student's own, as `Thanks` and `Ada` are, and `SABG` is not.
    pub fn begins_in_words(&self, text: &str) -> bool {
        let text = text.trim_start_matches(|c: char| !c.is_alphanumeric());
        let word = word_at(text);
        let is_cased = word.contains(char::is_uppercase) && word.contains(char::is_lowercase);
        let is_spelled_out = || is_cased && !self.is_known(word) && self.model.var_count() == 1;
        let is_state = match self.symbol_at(text) {
            Some((_, rest)) => text.len() - rest.len() >= word.len() || !is_spelled_out(),
            None => self.is_known(word) || self.number_at(text, self.model.cell_count()).is_some(),
        };
        word.starts_with(char::is_alphabetic) && word.chars().count() > 1 && !is_state
    }

    /// Without the `3.` or `b)` of a numbered list.
    pub fn without_number<'t>(&self, line: &'t str) -> &'t str {
        let (first, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        let is_number = first.strip_suffix(['.', ')']).is_some_and(|number| {
            let number = number.trim_start_matches('(');
            let is_dotted_row = first.ends_with('.') && self.symbols.contains_key(".");
            !is_dotted_row && number.parse::<usize>().is_ok()
                || first.ends_with(')') && number.chars().count() == 1
        });
        if is_number && !rest.is_empty() { rest.trim_start() } else { line }
    }

    /// The states, and why what follows them is none.
    pub fn read(&self, lines: &[&str]) -> (Vec<State>, Option<String>) {
        let mut states = Vec::new();
        let mut values = Vec::new();
        for line in lines {
            let mut rest = *line;
            let mut has_begun = false;
            while let Some(first) = rest.chars().next() {
                let is_at_word = !line[..line.len() - rest.len()].ends_with(char::is_alphanumeric);
                let skipped = values.is_empty().then(|| {
                    let remark = has_begun.then(|| self.after_remark(rest)).flatten();
                    remark.or_else(|| is_at_word.then(|| self.after_filler(rest)).flatten())
                });
                if let Some(after) = skipped.flatten() {
                    rest = after;
                    continue;
                }
                let walker = self.walker.as_ref().filter(|_| values.is_empty());
                if let Some((state, after)) = walker.and_then(|walker| walker.read(rest)) {
                    states.push(state);
                    (rest, has_begun) = (after, true);
                    continue;
                }
                let wants_symbol = values.len() < self.model.cell_count();
                let item =
                    if wants_symbol { self.symbol_at(rest) } else { self.number_at(rest, values.len()) };
                if let Some((value, after)) = item {
                    values.push(value);
                    (rest, has_begun) = (after, true);
                    if values.len() == self.model.var_count() {
                        states.push(State { values: std::mem::take(&mut values) });
                    }
                } else if first.is_alphanumeric() {
                    return (states, Some(self.unknown(rest)));
                } else {
                    rest = &rest[first.len_utf8()..];
                }
            }
        }
        (states, (!values.is_empty()).then(|| "the last state is not whole".to_owned()))
    }

    /// The longest spelling that begins the text. A word that is no symbol may be several of one letter.
    fn symbol_at<'t>(&self, text: &'t str) -> Option<(Value, &'t str)> {
        let find = |written: &str| {
            let alike = self.symbols.get(&written.to_lowercase())?;
            let exact = alike.iter().find(|(text, _)| *text == written);
            exact
                .map(|(_, symbol)| *symbol)
                .or_else(|| alike.iter().map(|(_, symbol)| *symbol).all_equal_value().ok())
        };
        let ends = text.char_indices().map(|(at, c)| at + c.len_utf8()).take(self.longest).collect_vec();
        let is_whole = |&end: &usize| {
            !text[..end].ends_with(char::is_alphanumeric) || !text[end..].starts_with(char::is_alphanumeric)
        };
        let is_of_letters = || word_at(text).split_inclusive(|_| true).all(|letter| find(letter).is_some());
        // An alias of the blank must not take half of an arrow.
        if text.starts_with("->") {
            return None;
        }
        let whole =
            ends.iter().rev().copied().filter(is_whole).find_map(|end| Some((find(&text[..end])?, end)));
        let (symbol, end) =
            whole.or_else(|| find(&text[..*ends.first()?]).filter(|_| is_of_letters()).zip(Some(ends[0])))?;
        Some((symbol, &text[end..]))
    }

    /// The value of this counter, with or without its name.
    fn number_at<'t>(&self, text: &'t str, var: usize) -> Option<(Value, &'t str)> {
        let name = &self.model.counter(var)?.name;
        let named =
            text.split_at_checked(name.len()).filter(|(written, _)| written.eq_ignore_ascii_case(name));
        let text =
            named.and_then(|(_, rest)| rest.trim_start().strip_prefix('=')).map_or(text, str::trim_start);
        let may_be_negative = *self.model.counter(var)?.range.start() < 0;
        let digits = text.strip_prefix('-').filter(|_| may_be_negative).unwrap_or(text);
        let (number, rest) =
            text.split_at(text.len() - digits.trim_start_matches(|c: char| c.is_ascii_digit()).len());
        Some((number.parse().ok()?, rest))
    }

    /// What follows a remark on a state, such as `(f = 7)`, `f=7` or `(goal)`. Where brackets may hold states, there are none.
    fn after_remark<'t>(&self, text: &'t str) -> Option<&'t str> {
        let has_counters = !self.model.counters.is_empty();
        let Some(bracketed) = text.strip_prefix('(') else {
            let value = text
                .strip_prefix(['f', 'g', 'h'])
                .unwrap_or(text)
                .trim_start()
                .strip_prefix('=')?
                .trim_start();
            let is_score = !has_counters && value.starts_with(|c: char| c.is_ascii_digit());
            return is_score
                .then(|| value.trim_start_matches(|c: char| c.is_ascii_digit() || "+=".contains(c)));
        };
        let (remark, rest) = bracketed.split_at(bracketed.find(['(', ')'])?);
        let is_remark = match self.walker {
            Some(_) => remark.parse::<u64>().is_ok(),
            None => {
                self.model.var_count() == 1
                    && remark.contains(|c: char| c.is_ascii_digit())
                    && !self.is_known(remark)
            }
        };
        let is_label = ["start", "goal"].contains(&&*remark.to_lowercase()) || self.begins_in_words(remark);
        rest.strip_prefix(')').filter(|_| is_remark || !has_counters && (is_label || remark.contains('=')))
    }

    /// What follows a word that stands between states: `and`, or the number of a step.
    fn after_filler<'t>(&self, text: &'t str) -> Option<&'t str> {
        let word = word_at(text);
        let is_filler = CONNECTIVES.contains(&word) && !self.is_known(word) || self.is_number(word);
        is_filler.then(|| &text[word.len()..])
    }

    pub fn unknown(&self, text: &str) -> String {
        let text = text.trim_start_matches(|c: char| !c.is_alphanumeric());
        let word = word_at(text);
        let known = self.symbols.values().flatten().map(|(text, _)| *text).sorted();
        let guess =
            nearest(word, known).filter(|_| word.len() > 2).map(|meant| format!(" (is it `{meant}`?)"));
        printable(&format!("`{word:.40}` is no state of this puzzle{}", guess.unwrap_or_default()))
    }
}

pub fn word_at(text: &str) -> &str {
    text.split(|c: char| !c.is_alphanumeric()).next().unwrap_or(text)
}
