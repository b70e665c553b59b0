//! The tokens of one line, and what the text so far says about the text to come.

use super::numbers::after_fraction;
use crate::app::import::answer_sheet::vocabulary::{Role, word_at};
use crate::engine::solver::Strategy;
use crate::language::model::State;

pub enum Token<'t> {
    /// A state, and the separator between it and the state before.
    State(State, String),
    /// A letter that was taken for a list marker, as in `A. B`, and could be a state.
    ListLetter(&'t str),
    Strategy(Strategy),
    /// A word that says what follows, in its usual spelling.
    Label(Role, &'static str),
    Number(f64),
    /// A word that the reader does not know.
    Word(&'t str),
    /// Text that was taken for a score or a step's number, and could be a state.
    Ambiguous(&'t str),
    /// The beginning of a state without its end.
    Fragment,
    Colon,
    Open,
    Close,
}

/// A line as far as it has been read.
#[derive(Default)]
pub struct Line<'t> {
    pub tokens: Vec<Token<'t>>,
    /// Whether a label such as `Cost:` still waits for its number. It may stand in the line before.
    pub wants_number: bool,
    pub has_marker: bool,
    pub has_state: bool,
    pub has_score: bool,
    /// Whether a word such as `with` has come since the last state.
    pub is_in_phrase: bool,
    /// How many brackets have opened since the last state.
    pub brackets: usize,
    /// The number of stars that have opened Markdown's emphasis.
    pub emphasis: usize,
    /// Whether the last state began with a small letter.
    pub last_state_is_lowercase: bool,
    after_last_state: &'t str,
}

impl<'t> Line<'t> {
    pub fn new(wants_number: bool) -> Self {
        Self { wants_number, ..Self::default() }
    }

    /// Whether `=` or `:` followed the last state.
    pub fn last_state_has_value(&self) -> bool {
        self.after_last_state
            .trim_start()
            .strip_prefix(['=', ':'])
            .is_some_and(|value| !value.starts_with('>'))
    }

    /// Adds the state that begins `text` and is followed by `rest`.
    pub fn push_state(&mut self, state: State, text: &str, rest: &'t str) {
        let separator =
            if self.has_state { separator_before(text, self.after_last_state) } else { "\n".to_owned() };
        self.tokens.push(Token::State(state, separator));
        self.last_state_is_lowercase = text.starts_with(char::is_lowercase);
        self.after_last_state = rest;
        (self.has_state, self.wants_number, self.is_in_phrase, self.brackets) = (true, false, false, 0);
    }

    /// Reads the mark that begins the text, and gives the text after it.
    pub fn punctuation(&mut self, text: &'t str) -> &'t str {
        let mut characters = text.chars();
        match characters.next() {
            Some(':' | '\u{ff1a}') => self.tokens.push(Token::Colon),
            Some('(' | '[' | '{') => {
                self.brackets += usize::from(self.has_state);
                self.tokens.push(Token::Open);
            }
            Some(')' | ']' | '}') => {
                self.brackets = self.brackets.saturating_sub(1);
                self.tokens.push(Token::Close);
            }
            Some('*') => {
                let rest = text.trim_start_matches('*');
                let opens = self.emphasis == 0 && !rest.starts_with(char::is_whitespace);
                self.emphasis = if opens { text.len() - rest.len() } else { 0 };
                return rest;
            }
            // A LaTeX command, such as an arrow.
            Some('\\') => return &text[1 + word_at(&text[1..]).len()..],
            Some('#') if self.has_state => self.tokens.push(Token::Word("#")),
            _ => {}
        }
        characters.as_str()
    }
}

/// What stands between the last state and the one that begins `text`. Spacing and the digits of scores are left out, so
/// that the separators of a plain list are all equal.
fn separator_before(text: &str, after_last_state: &str) -> String {
    let gap = &after_last_state[..after_last_state.len().saturating_sub(text.len())];
    if !gap.is_empty() && gap.trim().is_empty() {
        return if gap.contains('\t') { "\t" } else { " " }.to_owned();
    }
    let is_digit = |c: char| c.is_ascii_digit();
    let is_point = |at: usize| gap[..at].ends_with(is_digit) && after_fraction(&gap[at..]).is_some();
    gap.char_indices()
        .filter(|&(at, c)| !c.is_whitespace() && !is_digit(c) && !is_point(at))
        .map(|(_, c)| c)
        .collect()
}
