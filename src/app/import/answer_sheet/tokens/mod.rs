//! Splits a line into the things that matter. Markup, arrows, list markers, filler words and scores such as `f=7`
//! give no token.
//!
//! Each kind of text has a reader in a file of its own, which gives the text after what it read, or else `None`. This
//! file says in which order they are tried.

mod line;
mod list_markers;
mod numbers;
mod prose;
mod scores;
mod states;

pub use line::Token;

use super::states::StateReader;
use super::strategies::strategy_at;
use super::vocabulary::word_at;
use crate::language::checkpoint;
use crate::language::model::Value;
use line::Line;
use list_markers::ListMarkers;
use numbers::{after_fraction, counted_thing, number_at, sum_at};

/// Keeps what one line leaves to the next.
pub struct Tokenizer<'a> {
    states: &'a StateReader<'a>,
    /// The first rows of a board that is drawn over several lines.
    unfinished: Vec<Value>,
    markers: ListMarkers,
    wants_number: bool,
}

impl<'a> Tokenizer<'a> {
    pub fn new(states: &'a StateReader<'a>) -> Self {
        Self { states, unfinished: Vec::new(), markers: ListMarkers::default(), wants_number: false }
    }

    pub fn has_unfinished_state(&self) -> bool {
        !self.unfinished.is_empty()
    }

    pub fn tokens<'t>(&mut self, text: &'t str) -> Vec<Token<'t>> {
        let mut rest = text.trim();
        if !self.wants_number && !self.states.has_numbers && self.markers.skip_line(rest) {
            return Vec::new();
        }
        let mut line = Line::new(self.wants_number);
        if self.has_unfinished_state() {
            rest = self.state(rest, &mut line).unwrap_or(rest);
        }
        while !rest.is_empty() {
            checkpoint::spend(16);
            rest = self.next(rest, &mut line).trim_start();
        }
        self.wants_number =
            line.wants_number && matches!(line.tokens.last(), Some(Token::Colon | Token::Label(..)));
        line.tokens
    }

    /// Reads one thing, and gives the text after it. Where readings compete, the earlier here wins.
    fn next<'t>(&mut self, text: &'t str, line: &mut Line<'t>) -> &'t str {
        self.strategy(text, line)
            .or_else(|| self.expected_number(text, line))
            .or_else(|| prose::lookalike(self.states, text, line))
            .or_else(|| self.markers.skip(self.states, text, line))
            .or_else(|| scores::skip_score(self.states, text, line))
            .or_else(|| prose::known_word(self.states, text, line))
            .or_else(|| self.state(text, line))
            .or_else(|| other_word(text, line))
            .unwrap_or_else(|| line.punctuation(text))
    }

    fn strategy<'t>(&self, text: &'t str, line: &mut Line<'t>) -> Option<&'t str> {
        let (strategy, rest) = strategy_at(text, line.emphasis)?;
        if self.states.is_known(&text[..text.len() - rest.len()]) {
            return None;
        }
        line.wants_number = false;
        line.tokens.push(Token::Strategy(strategy));
        Some(rest)
    }

    /// A number after a label such as `Cost:`, or a score in brackets. There, it is no state even if one has its name.
    fn expected_number<'t>(&self, text: &'t str, line: &mut Line<'t>) -> Option<&'t str> {
        if !line.wants_number && !scores::is_bracketed_score(self.states, text, line) {
            return None;
        }
        let (number, rest) = if let Some((number, rest)) = sum_at(text) {
            line.tokens.extend(counted_thing(rest).map(Token::Word));
            (number, rest)
        } else if self.states.has_decimals() && after_fraction(text).is_some() {
            // Without its point, `.5` would pass for 5.
            sum_at(&format!("0{text}")).map(|(number, rest)| (number, &text[text.len() - rest.len()..]))?
        } else {
            // A dash may be a minus sign or a separator. It counts as both a sign and an unknown word, so the claim is
            // neither right nor wrong.
            let (number, rest) = number_at(text.strip_prefix(['-', '\u{2212}'])?)?;
            line.tokens.push(Token::Word("-"));
            (-number, rest)
        };
        line.wants_number = false;
        line.tokens.push(Token::Number(number));
        Some(rest)
    }

    fn state<'t>(&mut self, text: &'t str, line: &mut Line<'t>) -> Option<&'t str> {
        if self.states.are_nodes() {
            states::nodes(self.states, text, line)
        } else {
            states::board(self.states, &mut self.unfinished, text, line)
        }
    }
}

/// A number or a word that nothing else explains. A count, as in `6 nodes`, gives no token.
fn other_word<'t>(text: &'t str, line: &mut Line<'t>) -> Option<&'t str> {
    let word = Some(word_at(text)).filter(|word| !word.is_empty())?;
    let (token, rest) = match sum_at(text) {
        Some((_, rest)) if counted_thing(rest).is_some() => return Some(rest),
        Some((number, rest)) => (Token::Number(number), rest),
        None => (Token::Word(word), &text[word.len()..]),
    };
    line.tokens.push(token);
    Some(rest)
}
