//! Hand traces as students type them: the states in the order taken, perhaps under the names of strategies.

use foldhash::HashMap;
use itertools::Itertools;

use super::walker::Walker;
use crate::error::{nearest, printable};
use crate::model::{Model, State, Value};
use crate::solve::Strategy;

/// Labels of lines that say whose answer it is.
const PERSONAL: [&str; 10] =
    ["name", "student", "id", "number", "group", "class", "date", "email", "course", "seed"];

/// Labels of lines that answer another question than the order.
const OTHER_QUESTIONS: [&str; 6] = ["path", "route", "cost", "solution", "length", "frontier"];

/// What a strategy may be called, besides its own name. Spaces, dashes and a final `search` do not count.
const OTHER_NAMES: [(&str, Strategy); 10] = [
    ("breadthfirst", Strategy::Bfs),
    ("depthfirst", Strategy::Dfs),
    ("uniformcost", Strategy::Ucs),
    ("dijkstra", Strategy::Ucs),
    ("greedybestfirst", Strategy::Greedy),
    ("gbfs", Strategy::Greedy),
    ("a*", Strategy::AStar),
    ("ida*", Strategy::IdaStar),
    ("ids", Strategy::Iddfs),
    ("iterativedeepening", Strategy::Iddfs),
];

/// The answer for one strategy.
pub struct Section {
    /// `None` if the sheet does not say.
    pub strategy: Option<Strategy>,
    pub states: Vec<State>,
    /// Why what comes after those is no state.
    pub unreadable: Option<String>,
}

pub struct Reader<'a> {
    model: &'a Model,
    /// By their spelling in lower case.
    symbols: HashMap<String, Vec<(&'a str, Value)>>,
    /// In characters.
    longest: usize,
    walker: Option<Walker<'a>>,
}

impl<'a> Reader<'a> {
    pub fn new(model: &'a Model) -> Self {
        let marked = model.marks.spellings.iter().map(|spelling| (spelling.text.as_str(), spelling.symbol));
        let spellings = model.symbols.spellings().chain(marked).filter(|(text, _)| !text.trim().is_empty());
        let symbols: HashMap<_, _> =
            spellings.into_group_map_by(|(text, _)| text.to_lowercase()).into_iter().collect();
        let longest = symbols.keys().map(|text| text.chars().count()).max().unwrap_or(1);
        Self { model, symbols, longest, walker: Walker::of(model) }
    }

    /// There is at least one.
    pub fn sections(&self, text: &str) -> Vec<Section> {
        let mut parts: Vec<(Option<Strategy>, Vec<&str>)> = vec![(None, Vec::new())];
        for line in text.split(['\n', '\r']).map(|line| self.without_number(line.trim())) {
            let is_comment =
                line.starts_with("//") || line.starts_with('#') && !self.symbols.contains_key("#");
            let (label, rest) = line.split_once([':', '=']).unwrap_or((line, ""));
            let is_one_of = |words: &[&str]| {
                let own = label.split(|c: char| !c.is_alphabetic()).map(str::to_lowercase);
                // "Uniform cost" is no question about a cost.
                let mut pairs = std::iter::once(String::new()).chain(own).tuple_windows();
                let has_one = pairs.any(|(before, word)| before != "uniform" && words.contains(&&*word));
                has_one && !self.is_word(label) && !rest.is_empty()
            };
            let lines = &mut parts.last_mut().expect("there is one").1;
            if is_comment || is_one_of(&PERSONAL) || is_one_of(&OTHER_QUESTIONS) {
                continue;
            } else if let Some(strategy) = strategy_called(label).filter(|_| !self.is_word(label)) {
                parts.push((Some(strategy), vec![rest]));
            } else {
                // Any other label, such as `Order:`, only introduces the states.
                let has_label = line[label.len()..].starts_with(':') && self.read(&[label]).1.is_some();
                lines.push(if has_label { rest } else { line });
            }
        }
        // Whatever stands above the first strategy is a title.
        let titles = usize::from(parts.len() > 1);
        let section = |(strategy, lines): (_, Vec<&str>)| {
            let (states, unreadable) = self.read(&lines);
            Section { strategy, states, unreadable }
        };
        parts.into_iter().skip(titles).map(section).collect()
    }

    fn is_word(&self, text: &str) -> bool {
        let text = text.trim();
        self.symbols.contains_key(&text.to_lowercase())
            || self.model.counters.iter().any(|counter| counter.name == text)
    }

    /// Without the `3.` or `b)` of a numbered list.
    fn without_number<'t>(&self, line: &'t str) -> &'t str {
        let Some((first, rest)) = line.split_once(char::is_whitespace) else { return line };
        let is_number = first.strip_suffix(['.', ')']).is_some_and(|number| {
            let number = number.trim_start_matches('(');
            let is_dotted_row = first.ends_with('.') && self.symbols.contains_key(".");
            !is_dotted_row && number.parse::<usize>().is_ok()
                || first.ends_with(')') && number.chars().count() == 1
        });
        if is_number { rest.trim_start() } else { line }
    }

    fn read(&self, lines: &[&str]) -> (Vec<State>, Option<String>) {
        let mut states = Vec::new();
        let mut values = Vec::new();
        for line in lines {
            let mut rest = *line;
            let mut has_begun = false;
            while let Some(first) = rest.chars().next() {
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
                } else if let Some(after) = self.after_remark(rest).filter(|_| has_begun && values.is_empty())
                {
                    rest = after;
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
            whole.or_else(|| find(&text[..ends[0]]).filter(|_| is_of_letters()).zip(Some(ends[0])))?;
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

    /// What follows a remark on a state, such as `(f = 7)`. Where brackets may hold states, there are none.
    fn after_remark<'t>(&self, text: &'t str) -> Option<&'t str> {
        let (remark, rest) = text.strip_prefix('(')?.split_once(')')?;
        let is_remark = match self.walker {
            Some(_) => remark.parse::<u64>().is_ok(),
            None => {
                self.model.var_count() == 1
                    && remark.contains(|c: char| c.is_ascii_digit())
                    && !self.is_word(remark)
            }
        };
        (is_remark || remark.contains('=') && self.model.counters.is_empty()).then_some(rest)
    }

    fn unknown(&self, text: &str) -> String {
        let word = word_at(text);
        let known = self.symbols.values().flatten().map(|(text, _)| *text).sorted();
        let guess =
            nearest(word, known).filter(|_| word.len() > 2).map(|meant| format!(" (is it `{meant}`?)"));
        printable(&format!("`{word:.40}` is no state of this puzzle{}", guess.unwrap_or_default()))
    }
}

fn word_at(text: &str) -> &str {
    text.split(|c: char| !c.is_alphanumeric()).next().unwrap_or(text)
}

/// The strategy that a label or a file's name stands for.
pub fn strategy_called(label: &str) -> Option<Strategy> {
    let label = label.split('(').next().unwrap_or(label).to_lowercase();
    let label: String = label.chars().filter(|&c| c.is_alphanumeric() || c == '*').collect();
    let label = label.trim_end_matches("order").trim_end_matches("search");
    let own = Strategy::all()
        .filter(|&strategy| strategy != Strategy::Auto)
        .map(|strategy| (strategy.name(), strategy));
    own.chain(OTHER_NAMES).find(|(name, _)| *name == label).map(|(_, strategy)| strategy)
}
