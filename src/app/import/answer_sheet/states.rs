//! One state as a student types it: a node's name, a board's cells, a position or some counters, in any letter case.

use foldhash::HashMap;
use itertools::Itertools;

use super::vocabulary::word_at;
use crate::app::import::walker::Walker;
use crate::language::checkpoint;
use crate::language::error::nearest;
use crate::language::model::{Model, State, Value};

/// What may stand between two values of one state.
const SEPARATORS: &str = " \t\u{a0},;/|()[]{}'\"";

pub struct StateReader<'a> {
    pub model: &'a Model,
    /// The spellings with their symbols, grouped by [`key`].
    symbols: HashMap<String, Vec<(&'a str, Value)>>,
    /// The lengths of the spellings in characters, the longest first.
    lengths: Vec<usize>,
    walker: Option<Walker<'a>>,
    /// Whether digits can be part of a state.
    pub has_numbers: bool,
}

/// Letter case does not count, and a space will do for the `_` within a name.
fn key(spelling: &str) -> String {
    let lower = spelling.to_lowercase();
    if lower.starts_with(char::is_alphabetic) && lower.ends_with(char::is_alphanumeric) {
        lower.replace('_', " ")
    } else {
        lower
    }
}

impl<'a> StateReader<'a> {
    pub fn new(model: &'a Model) -> Self {
        let marked = model.marks.spellings.iter().map(|spelling| (spelling.text.as_str(), spelling.symbol));
        let spellings = model.symbols.spellings().chain(marked).filter(|(text, _)| !text.trim().is_empty());
        // A graph has symbols that are no nodes, such as the `0.5` that tells two of its arrows apart.
        let nodes = model.graph.as_ref().map_or(Value::MAX, |graph| graph.nodes.len() as Value);
        let spellings = spellings.filter(|&(_, symbol)| symbol < nodes);
        let symbols: HashMap<_, _> = spellings.into_group_map_by(|(text, _)| key(text)).into_iter().collect();
        let lengths = symbols.values().flatten().map(|(text, _)| text.chars().count());
        let lengths = lengths.unique().sorted_unstable().rev().collect();
        let walker = Walker::of(model);
        let has_numbers = walker.is_some()
            || !model.counters.is_empty()
            || symbols.keys().any(|text| text.starts_with(|c: char| c.is_ascii_digit()));
        Self { model, symbols, lengths, walker, has_numbers }
    }

    /// Whether it is a symbol or a counter.
    pub fn is_known(&self, text: &str) -> bool {
        self.symbols.contains_key(&key(text))
            || self.model.counters.iter().any(|counter| counter.name == text)
    }

    /// Whether a state is one symbol, as a graph's node is.
    pub fn are_nodes(&self) -> bool {
        self.model.var_count() == 1 && self.model.counters.is_empty()
    }

    pub fn has_decimals(&self) -> bool {
        self.model.scale().places > 0
    }

    pub fn is_start(&self, state: &State) -> bool {
        *state == self.model.start
    }

    pub fn is_goal(&self, state: &State) -> bool {
        self.model.is_goal(state).unwrap_or(false)
    }

    /// The whole state that begins the text, and what follows it.
    pub fn state_at<'t>(&self, text: &'t str) -> Option<(State, &'t str)> {
        let (state, rest) = self.continue_state(text, &mut Vec::new());
        Some((state?, rest))
    }

    /// Adds to `values` those that begin the text. Gives the state if that makes it whole, and the text that is left.
    pub fn continue_state<'t>(&self, text: &'t str, values: &mut Vec<Value>) -> (Option<State>, &'t str) {
        let walker = self.walker.as_ref().filter(|_| values.is_empty());
        if let Some((state, rest)) = walker.and_then(|walker| walker.read(text)) {
            return (Some(state), rest);
        }
        let (mut rest, mut next) = (text, text);
        loop {
            checkpoint::spend(1);
            let wants_symbol = values.len() < self.model.cell_count();
            let item = if wants_symbol { self.symbol_at(next) } else { self.number_at(next, values.len()) };
            if let Some((value, after)) = item {
                values.push(value);
                (rest, next) = (after, after);
                if values.len() == self.model.var_count() {
                    return (Some(State { values: std::mem::take(values) }), rest);
                }
                continue;
            }
            // A gap in a board is written `-`.
            let is_separator = |c: char| SEPARATORS.contains(c) || c == '-' && !next.starts_with("->");
            match next.strip_prefix(is_separator) {
                Some(after) if !values.is_empty() => next = after,
                _ => return (None, rest),
            }
        }
    }

    /// Whether so many values make whole rows, after which a state may go on in the next line.
    pub fn fill_rows(&self, count: usize) -> bool {
        let row_of = |cell| self.model.board.point(cell).1;
        let cells = self.model.cell_count();
        count > 0 && (count == cells || count < cells && row_of(count) != row_of(count - 1))
    }

    /// The nodes of one letter that a word strings together, as `SABG` does.
    pub fn spelled_out(&self, word: &str) -> Option<Vec<State>> {
        let letters = word.split_inclusive(|_| true);
        letters.map(|letter| Some(State { values: vec![self.find(letter)?] })).collect()
    }

    fn find(&self, written: &str) -> Option<Value> {
        let alike = self.symbols.get(&key(written))?;
        let exact = alike.iter().find(|(text, _)| *text == written);
        exact
            .map(|(_, symbol)| *symbol)
            .or_else(|| alike.iter().map(|(_, symbol)| *symbol).all_equal_value().ok())
    }

    /// The longest spelling that begins the text. On a board, cells of one letter need no spaces between them.
    fn symbol_at<'t>(&self, text: &'t str) -> Option<(Value, &'t str)> {
        // An alias of the blank must not take half of an arrow.
        if text.starts_with("->") {
            return None;
        }
        let prefix = |length: usize| {
            let (at, last) = text.char_indices().nth(length - 1)?;
            let (written, rest) = text.split_at(at + last.len_utf8());
            Some((written, rest, last.is_alphanumeric() && rest.starts_with(char::is_alphanumeric)))
        };
        let whole_words =
            self.lengths.iter().filter_map(|&length| prefix(length)).filter(|(.., splits)| !splits);
        let letter = prefix(1).filter(|_| !self.are_nodes());
        whole_words.chain(letter).find_map(|(written, rest, _)| Some((self.find(written)?, rest)))
    }

    /// The value of this counter, with or without its name.
    fn number_at<'t>(&self, text: &'t str, var: usize) -> Option<(Value, &'t str)> {
        let counter = self.model.counter(var)?;
        let named = text.split_at_checked(counter.name.len());
        let named = named.filter(|(written, _)| written.eq_ignore_ascii_case(&counter.name));
        let text = named
            .and_then(|(_, rest)| rest.trim_start().strip_prefix(['=', ':']))
            .map_or(text, str::trim_start);
        let digits = text.strip_prefix('-').filter(|_| *counter.range.start() < 0).unwrap_or(text);
        let rest = digits.trim_start_matches(|c: char| c.is_ascii_digit());
        Some((text[..text.len() - rest.len()].parse().ok()?, rest))
    }

    /// The symbol that a misspelled word may stand for.
    pub fn nearest(&self, word: &str) -> Option<&str> {
        let known = self.symbols.values().flatten().map(|(text, _)| *text).sorted_unstable();
        Some(word_at(word)).filter(|word| (3..40).contains(&word.len())).and_then(|word| nearest(word, known))
    }
}
