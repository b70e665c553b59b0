//! Hand traces as students type them: the states in the order taken, perhaps under the names of strategies.

mod headings;
mod states;

use itertools::Itertools;

pub use headings::strategy_in;
use headings::{Heading, heading};
use states::{StateReader, word_at};

use crate::model::{Model, State};
use crate::solve::Strategy;

/// Labels of lines that say whose answer it is.
const PERSONAL: [&str; 10] =
    ["name", "student", "id", "number", "group", "class", "date", "email", "course", "seed"];

/// Words that bring in the answer to another question than the order.
const OTHER_QUESTIONS: [&str; 6] = ["path", "route", "cost", "solution", "length", "frontier"];

/// Words that may lead up to those.
const QUALIFIERS: [&str; 10] =
    ["total", "final", "with", "at", "the", "its", "shortest", "best", "optimal", "cheapest"];

/// The answer for one strategy.
#[derive(Default)]
pub struct Section {
    /// `None` if the sheet does not say.
    pub strategy: Option<Strategy>,
    pub states: Vec<State>,
    /// Why what comes after those is no state.
    pub unreadable: Option<String>,
    /// Whether that is only words on the last lines, which a whole answer may close with.
    pub may_be_closing: bool,
}

/// The lines that list one strategy's states.
#[derive(Default)]
struct Passage<'t> {
    strategy: Option<Strategy>,
    lines: Vec<&'t str>,
    /// The strategy was named in a phrase, which may be the sheet's title.
    is_in_passing: bool,
}

pub struct Reader<'a> {
    states: StateReader<'a>,
}

impl<'a> Reader<'a> {
    pub fn new(model: &'a Model) -> Self {
        Self { states: StateReader::new(model) }
    }

    /// There is at least one.
    pub fn sections(&self, text: &str) -> Vec<Section> {
        let mut passages = vec![Passage::default()];
        let mut current = 0;
        let mut is_next_aside = false;
        for clause in text.split(['\n', '\r']).flat_map(|line| self.clauses(line)) {
            let mut rest = self.states.without_number(clause);
            let is_aside = std::mem::take(&mut is_next_aside) && !rest.contains(':');
            if let Some(heading) = self.heading(rest) {
                let is_in_passing = !heading.rest.contains(':') && self.is_phrase(heading.rest);
                let strategy = Some(heading.strategy);
                current = passages.iter().position(|known| known.strategy == strategy).unwrap_or_else(|| {
                    passages.push(Passage { strategy, lines: Vec::new(), is_in_passing });
                    passages.len() - 1
                });
                rest = if is_in_passing { self.after_words(heading.rest) } else { heading.rest };
            } else if is_aside || self.is_comment(rest) {
                continue;
            }
            let (listed, aside) = self.split_off_aside(self.after_label(rest));
            is_next_aside = aside.trim_end_matches([' ', '*']).ends_with(':');
            passages[current].lines.extend(Some(listed).filter(|line| !line.trim().is_empty()));
        }
        passages.retain(|passage| !(passage.is_in_passing && passage.lines.is_empty()));
        // Whatever stands above the first strategy is a title.
        let titles = usize::from(passages.len() > 1);
        passages.iter().skip(titles).map(|passage| self.section(passage)).collect()
    }

    fn section(&self, Passage { strategy, lines, .. }: &Passage) -> Section {
        let closing = lines.iter().skip(1).rev().take_while(|line| self.states.begins_in_words(line)).count();
        let (listed, closing) = lines.split_at(lines.len() - closing);
        match self.states.read(listed) {
            (states, None) if !closing.is_empty() => {
                let unreadable = Some(self.states.unknown(closing[0]));
                Section { strategy: *strategy, states, unreadable, may_be_closing: true }
            }
            (states, unreadable) => {
                Section { strategy: *strategy, states, unreadable, may_be_closing: false }
            }
        }
    }

    fn heading<'t>(&self, text: &'t str) -> Option<Heading<'t>> {
        heading(text).filter(|heading| !self.states.is_known(heading.name) && !text.starts_with("//"))
    }

    /// A line may answer for several strategies.
    fn clauses<'t>(&self, line: &'t str) -> impl Iterator<Item = &'t str> {
        let is_break = |&at: &usize| {
            let next = line[at + 1..].trim_start();
            let has_colon = |heading: Heading| heading.rest.chars().take(20).contains(&':');
            next.starts_with(char::is_alphabetic) && self.heading(next).is_some_and(has_colon)
        };
        let breaks = line.match_indices([';', ',', '.']).map(|(at, _)| at).filter(is_break).map(|at| at + 1);
        let ends = [0].into_iter().chain(breaks).chain([line.len()]);
        ends.tuple_windows().map(|(start, end)| line[start..end].trim()).filter(|clause| !clause.is_empty())
    }

    fn is_comment(&self, line: &str) -> bool {
        line.starts_with("//") || line.starts_with('#') && !self.states.is_known("#")
    }

    fn is_among(&self, words: &[&str], word: &str) -> bool {
        words.iter().any(|known| known.eq_ignore_ascii_case(word)) && !self.states.is_known(word)
    }

    /// Whether the text goes on in words, like `search exercise`, and asks no other question.
    fn is_phrase(&self, text: &str) -> bool {
        let is_joined = text.strip_prefix(' ').is_some_and(|next| next.starts_with(char::is_alphabetic));
        (is_joined || text.trim_start().starts_with('('))
            && self.states.begins_in_words(text)
            && self.split_off_aside(text).1.is_empty()
    }

    /// From the first word that may be a state.
    fn after_words<'t>(&self, text: &'t str) -> &'t str {
        let first = word_starts(text).find(|&at| !self.states.begins_in_words(&text[at..]));
        &text[first.unwrap_or(text.len())..]
    }

    /// Without a label such as `Order:`, which only introduces the states. Nothing follows a personal one.
    fn after_label<'t>(&self, line: &'t str) -> &'t str {
        let Some((label, rest)) = line.split_once([':', '=']) else { return line };
        let has = |words: &[&str]| word_starts(label).any(|at| self.is_among(words, word_at(&label[at..])));
        let is_label = self.states.begins_in_words(label) || self.states.is_number(label.trim());
        let introduces = is_label && line[label.len()..].starts_with(':');
        match () {
            () if has(&PERSONAL) => "",
            () if introduces && (has(&["order", "taken", "expanded"]) || !has(&OTHER_QUESTIONS)) => rest,
            () => line,
        }
    }

    /// The states, and what follows them on the line of a path, a cost and the like.
    fn split_off_aside<'t>(&self, line: &'t str) -> (&'t str, &'t str) {
        let starts = word_starts(line).collect_vec();
        let is_one_of = |words: &[&str], index: usize| self.is_among(words, word_at(&line[starts[index]..]));
        let Some(question) = (0..starts.len()).find(|&index| is_one_of(&OTHER_QUESTIONS, index)) else {
            return (line, "");
        };
        let led_up = (0..question).rev().take_while(|&index| is_one_of(&QUALIFIERS, index)).count();
        let (listed, aside) = line.split_at(starts[question - led_up]);
        match listed.rfind('(').filter(|&open| !listed[open..].contains(')')).zip(aside.find(')')) {
            // A remark on one state, as in `A (cost 3), B`.
            Some((_, close)) if aside[close..].contains(char::is_alphanumeric) => (line, ""),
            _ if self.states.begins_in_words(listed) => ("", aside),
            _ => (listed, aside),
        }
    }
}

fn word_starts(text: &str) -> impl Iterator<Item = usize> {
    let pairs = [(0, ' ')].into_iter().chain(text.char_indices()).tuple_windows();
    pairs
        .filter(|((_, before), (_, c))| !before.is_alphanumeric() && c.is_alphanumeric())
        .map(|(_, (at, _))| at)
}
