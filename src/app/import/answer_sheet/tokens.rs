//! Splits a line into the things that matter. Markup, arrows, list markers, filler words and scores such as `f=7`
//! give no token.

use super::states::StateReader;
use super::strategies::strategy_at;
use super::vocabulary::{Meaning, Role, look_up, word_at};
use crate::engine::solver::Strategy;
use crate::language::checkpoint;
use crate::language::model::{State, Value};

const ROMAN: [&str; 12] = ["i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix", "x", "xi", "xii"];

/// Marks that begin a comment, strike text out or leave it out, or abbreviate. They count as unknown words.
const ASIDES: [&str; 6] = ["//", "~~", "...", "\u{2026}", "e.g.", "i.e."];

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

/// Keeps what one line leaves to the next.
pub struct Tokenizer<'a> {
    states: &'a StateReader<'a>,
    /// The first rows of a board that is drawn over several lines.
    unfinished: Vec<Value>,
    /// The place in its list of the last list marker.
    marker: usize,
    /// Whether a label such as `Cost:` still waits for its number.
    wants_number: bool,
}

/// A line as far as it has been read.
#[derive(Default)]
struct Line<'t> {
    tokens: Vec<Token<'t>>,
    has_marker: bool,
    has_state: bool,
    has_score: bool,
    /// Whether a word such as `with` has come since the last state.
    is_in_phrase: bool,
    /// The text from the last state on, which shows how that state was written.
    last_state: &'t str,
    /// Whether `=` or `:` followed the last state.
    last_had_value: bool,
    /// The text after the last state.
    after_state: &'t str,
    /// How many brackets have opened since the last state.
    brackets: usize,
    /// The number of stars that have opened Markdown's emphasis.
    emphasis: usize,
}

impl<'a> Tokenizer<'a> {
    pub fn new(states: &'a StateReader<'a>) -> Self {
        Self { states, unfinished: Vec::new(), marker: 0, wants_number: false }
    }

    pub fn has_unfinished_state(&self) -> bool {
        !self.unfinished.is_empty()
    }

    pub fn tokens<'t>(&mut self, text: &'t str) -> Vec<Token<'t>> {
        let mut line = Line::default();
        let mut rest = text.trim();
        // The number of a question may have a line to itself.
        let number = rest.strip_suffix(['.', ')']).and_then(|number| number.parse().ok());
        if number == Some(self.marker + 1) && !self.wants_number && !self.states.has_numbers {
            self.marker += 1;
            return line.tokens;
        }
        if self.has_unfinished_state() {
            rest = self.board(rest, &mut line).unwrap_or(rest);
        }
        while !rest.is_empty() {
            checkpoint::spend(16);
            rest = self.next(rest, &mut line).trim_start();
        }
        self.wants_number &= matches!(line.tokens.last(), Some(Token::Colon | Token::Label(..)));
        line.tokens
    }

    /// Reads one thing, and gives the text after it. Where readings compete, the earlier here wins.
    fn next<'t>(&mut self, text: &'t str, line: &mut Line<'t>) -> &'t str {
        let word = word_at(text);
        if let Some((strategy, rest)) = strategy_at(text, line.emphasis)
            && !self.states.is_known(&text[..text.len() - rest.len()])
        {
            self.wants_number = false;
            line.tokens.push(Token::Strategy(strategy));
            return rest;
        }
        let is_score =
            matches!(line.tokens.last(), Some(Token::Open)) && line.brackets > 0 && self.is_score(text);
        if (self.wants_number || is_score)
            && let Some((number, rest)) = sum_at(text)
        {
            self.wants_number = false;
            line.tokens.extend(counted_thing(rest).map(Token::Word));
            line.tokens.push(Token::Number(number));
            return rest;
        }
        // Without its point, `.5` would pass for 5.
        if self.wants_number && self.has_decimals() && after_fraction(text).is_some() {
            let padded = format!("0{text}");
            if let Some((number, rest)) = sum_at(&padded) {
                self.wants_number = false;
                line.tokens.push(Token::Number(number));
                return &text[text.len() - rest.len()..];
            }
        }
        // A dash before a number may be a minus sign or a separator. It counts as both a sign and an unknown word, so the
        // claim is neither right nor wrong.
        if self.wants_number
            && let Some((number, rest)) = text.strip_prefix(['-', '\u{2212}']).and_then(number_at)
        {
            self.wants_number = false;
            line.tokens.extend([Token::Word("-"), Token::Number(-number)]);
            return rest;
        }
        if let Some(length) = self.prose(text, line) {
            let is_article = &text[..length] == "a" && line.is_in_phrase;
            if !is_article {
                line.tokens.push(Token::Word(&text[..length]));
            }
            return &text[length..];
        }
        if let Some(rest) = self.list_marker(text, line) {
            return rest;
        }
        if let Some(rest) = self.score(text, line) {
            return rest;
        }
        if let Some(rest) = self.known_word(text, line) {
            return rest;
        }
        let state = if self.states.are_nodes() { self.nodes(text, line) } else { self.board(text, line) };
        if let Some(rest) = state {
            return rest;
        }
        if word.is_empty() {
            return punctuation(text, line);
        }
        let (token, rest) = match sum_at(text) {
            Some((_, rest)) if counted_thing(rest).is_some() => return rest,
            Some((number, rest)) => (Token::Number(number), rest),
            None => (Token::Word(word), &text[word.len()..]),
        };
        line.tokens.push(token);
        rest
    }

    fn has_decimals(&self) -> bool {
        self.states.model.scale().places > 0
    }

    /// Whether a bracket after a state holds just a number, which is then that state's score.
    fn is_score(&self, text: &str) -> bool {
        let is_alone = sum_at(text).is_some_and(|(_, rest)| rest.starts_with([')', ']']));
        is_alone && (self.states.are_nodes() || self.states.model.var_count() > 1)
    }

    /// Skips `3.`, `b)` or `(iv)`. What could also be a state is a marker only if it counts on from the last one.
    fn list_marker<'t>(&mut self, text: &'t str, line: &mut Line<'t>) -> Option<&'t str> {
        let is_first = !line.has_state && !line.has_marker;
        let (name, mark, rest) = marker_at(text)?;
        let place = place_of(name, self.marker + 1)?;
        let counts_on = place == self.marker + 1 || is_first && place == 1;
        let is_number = name.starts_with(|c: char| c.is_ascii_digit());
        let could_be_state = if is_number { self.states.has_numbers } else { self.states.is_known(name) };
        let following = rest.trim_start_matches(|c: char| !c.is_alphanumeric() && c != '(');
        let heads_strategy = strategy_at(following, 0).is_some();
        let heads_words = heads_strategy
            || word_at(following).len() > 1
                && word_at(following).starts_with(char::is_alphabetic)
                && self.states.state_at(following).is_none();
        let is_followed_alike = marker_at(following).is_some_and(|(_, other, _)| other == mark);
        let width = self.states.model.board.width;
        let is_before_row = || rest.split_whitespace().next().is_some_and(|row| row.len() == width);
        let is_row = mark == '.' && self.states.is_known(".") && name.len() + 1 == width && is_before_row();
        let is_marker = match mark {
            '.' | ')' if is_first && (!could_be_state || heads_words) => true,
            '.' | ')' if is_first => counts_on && !is_followed_alike && !is_row,
            '.' | ')' => line.has_marker && counts_on && (is_number || heads_strategy),
            ':' | '\t' => is_first && is_number && (counts_on || !could_be_state),
            _ => {
                if is_first && is_number && could_be_state && counts_on && self.states.are_nodes() {
                    self.marker = place;
                    if place > 1 {
                        line.tokens.push(Token::Ambiguous(name));
                    }
                }
                false
            }
        };
        if !is_marker {
            return None;
        }
        if could_be_state && !counts_on && !heads_strategy {
            line.tokens.push(Token::Ambiguous(name));
        }
        if could_be_state && !is_number && !heads_words {
            line.tokens.push(Token::ListLetter(name));
        }
        (self.marker, line.has_marker) = (place, true);
        Some(rest)
    }

    /// Skips `f=7`, `h(A) = 3` or `f = g + h = 3 + 4`.
    fn score<'t>(&self, text: &'t str, line: &mut Line<'t>) -> Option<&'t str> {
        let is_name = |c: char| "fghFGH".contains(c);
        let after_name = |text: &'t str| {
            let rest = text.strip_prefix(is_name).filter(|rest| !rest.starts_with(char::is_alphanumeric))?;
            let argument =
                rest.strip_prefix('(').and_then(|inside| inside[word_at(inside).len()..].strip_prefix(')'));
            Some(argument.unwrap_or(rest).trim_start())
        };
        let (name, is_bracketed) = (word_at(text), line.brackets > 0);
        let mut rest = after_name(text)?;
        let has_sign = rest.starts_with('=')
            || rest.starts_with(':') && (is_bracketed || name.starts_with(char::is_lowercase));
        if !has_sign || self.states.model.counters.iter().any(|counter| counter.name == name) {
            return None;
        }
        let (last, had_value) = (line.last_state, line.last_had_value);
        let looks_like_state = self.states.is_known(name)
            && !is_bracketed
            && last.starts_with(char::is_lowercase) == name.starts_with(char::is_lowercase);
        let is_in_path = line.tokens.iter().take(8).any(|token| matches!(token, Token::Label(Role::Path, _)));
        if looks_like_state && (had_value || !line.has_state || is_in_path) {
            return None;
        }
        let terms = rest;
        while let Some(term) = rest.strip_prefix(['=', ':', '+']).map(str::trim_start) {
            let Some(after) = sum_at(term).map(|(_, after)| after.trim_start()).or_else(|| after_name(term))
            else {
                break;
            };
            rest = after;
        }
        // Without a term the sign begins an arrow, and the only score at the end of a list is the goal's cost.
        if rest.len() == terms.len() || looks_like_state && !line.has_score && rest.is_empty() {
            return None;
        }
        line.has_score = true;
        // A cost that belongs to no state on its line may be meant for the solution.
        let is_cost = !name.eq_ignore_ascii_case("h");
        if is_cost && !line.has_state && !rest.contains(char::is_alphanumeric) {
            let value = terms.rsplit(['=', ':']).next().and_then(|value| sum_at(value.trim_start()));
            if let Some((number, _)) = value {
                line.tokens.push(Token::Number(number));
            }
        }
        if looks_like_state {
            line.tokens.push(Token::Ambiguous(name));
        }
        Some(rest)
    }

    fn known_word<'t>(&mut self, text: &'t str, line: &mut Line<'t>) -> Option<&'t str> {
        let word = word_at(text);
        // The number may be joined to the word, as in `Q2b`.
        let letters = word.split(|c: char| c.is_ascii_digit()).next()?;
        let (meaning, usual) = look_up(letters).filter(|_| !self.states.is_known(word))?;
        let rest = &text[word.len()..];
        let next = rest.trim_start_matches([' ', '#', '=', '(']);
        let number = word_at(next);
        match meaning {
            Meaning::Numbered | Meaning::Lettered if letters != word => Some(rest),
            _ if letters != word => None,
            Meaning::Numbered | Meaning::Lettered => {
                let is_number = number.starts_with(|c: char| c.is_ascii_digit());
                let is_letter = meaning == Meaning::Lettered
                    && place_of(number, 0).is_some()
                    && strategy_at(next, 0).is_none();
                Some(if is_number || is_letter { &next[number.len()..] } else { rest })
            }
            Meaning::Label(Role::Given) if !rest.trim_start_matches([' ', '*']).starts_with([':', '=']) => {
                Some(rest)
            }
            Meaning::Label(role) => {
                let is_numeric = matches!(role, Role::Cost | Role::Length | Role::Count);
                self.wants_number = is_numeric || self.wants_number && !matches!(role, Role::Working);
                line.tokens.push(Token::Label(role, usual));
                Some(rest)
            }
            Meaning::Filler if usual == "from" && line.brackets > 0 => {
                line.tokens.push(Token::Label(Role::Working, usual));
                Some(rest)
            }
            Meaning::Filler if line.has_state => {
                line.is_in_phrase = ["with", "at", "for", "of", "in", "is", "gives"].contains(&usual);
                Some(rest)
            }
            Meaning::Filler => Some(self.after_task(usual, rest).unwrap_or(rest)),
        }
    }

    /// Skips the states in a label that restates the request, as in `from S to G:` or `the cost to G is`.
    fn after_task<'t>(&self, word: &str, text: &'t str) -> Option<&'t str> {
        let (state, rest) = self.states.state_at(text.trim_start())?;
        let next = rest.trim_start();
        match word {
            "from" | "at" if self.states.is_start(&state) => match next.strip_prefix("to ") {
                Some(goal) => self.after_task("to", goal),
                None => next.starts_with(':').then_some(rest),
            },
            "to" if self.states.is_goal(&state) && !next.starts_with("to ") => Some(rest),
            _ => None,
        }
    }

    /// The length of a word that only looks as if it began with a state: `it's`, the `a` of `a tie`, or an initial.
    fn prose(&self, text: &str, line: &Line) -> Option<usize> {
        let is_in_board =
            |aside: &str| !self.states.are_nodes() && aside.starts_with('.') && self.states.is_known(".");
        if let Some(aside) = ASIDES.iter().find(|aside| text.starts_with(**aside) && !is_in_board(aside)) {
            return Some(aside.len());
        }
        let word = word_at(text);
        let rest = &text[word.len()..];
        let ending =
            rest.strip_prefix(['\'', '\u{2019}']).filter(|ending| ending.starts_with(char::is_lowercase));
        if let Some(ending) = ending.filter(|_| !word.is_empty()) {
            return Some(text.len() - ending.len() + word_at(ending).len());
        }
        let next = word_at(rest.strip_prefix(' ').unwrap_or_default());
        let follows_state = matches!(line.tokens.last(), Some(Token::State(..))) && !line.is_in_phrase;
        let is_before_word = next.len() > 1
            && next.starts_with(char::is_lowercase)
            && !["and", "then", "to", "is", "was"].contains(&next)
            && !self.states.is_known(next);
        let is_article = ["a", "I"].contains(&word) && is_before_word && !follows_state;
        let follows_name =
            matches!(line.tokens.last(), Some(Token::Word(name)) if name.starts_with(char::is_uppercase));
        let is_initial = word.len() == 1 && rest.starts_with('.') && follows_name && !line.has_state;
        (is_article || is_initial).then_some(word.len())
    }

    /// A node, a node of one letter with its score as in `A8`, or several of one letter as in `SABG`.
    fn nodes<'t>(&mut self, text: &'t str, line: &mut Line<'t>) -> Option<&'t str> {
        if let Some((state, rest)) = self.states.state_at(text) {
            self.push_state(state, text, rest, line);
            return Some(rest);
        }
        let word = word_at(text);
        let letters =
            if self.states.has_numbers { word } else { word.trim_end_matches(|c: char| c.is_ascii_digit()) };
        let states = self.states.spelled_out(letters).filter(|states| !states.is_empty())?;
        let is_upper = !letters.contains(char::is_lowercase);
        let is_lower = !letters.contains(char::is_uppercase);
        let begins_list = self.states.is_start(&states[0]) && !line.has_state;
        let is_alone = !matches!(line.tokens.last(), Some(Token::Word(_)));
        let is_list = match states.len() {
            1 => is_upper || is_lower,
            _ => {
                letters == word
                    && (is_upper && (begins_list || line.has_state) || is_lower && begins_list && is_alone)
            }
        };
        if !is_list {
            return None;
        }
        let mut rest = &text[word.len()..];
        if letters != word && self.has_decimals() {
            rest = after_fraction(rest).unwrap_or(rest);
        }
        for state in states.into_iter() {
            self.push_state(state, text, rest, line);
        }
        Some(rest)
    }

    /// A state of many values, or the first rows of one.
    fn board<'t>(&mut self, text: &'t str, line: &mut Line<'t>) -> Option<&'t str> {
        let mut values = std::mem::take(&mut self.unfinished);
        let had_rows = !values.is_empty();
        let (state, rest) = self.states.continue_state(text, &mut values);
        let read = &text[..text.len() - rest.len()];
        let splits_word = read.ends_with(char::is_alphanumeric) && rest.starts_with(char::is_alphanumeric);
        let is_one_word = word_at(text).len() >= read.len();
        match state {
            Some(state) if !splits_word => self.push_state(state, text, rest, line),
            None if self.states.fill_rows(values.len()) && rest.chars().all(|c| " |/,)]".contains(c)) => {
                self.unfinished = values;
                return Some("");
            }
            _ if had_rows => line.tokens.push(Token::Fragment),
            _ if is_one_word && (splits_word || values.len() <= 1 || read.parse::<u64>().is_ok()) => {
                return None;
            }
            _ if !read.contains(char::is_alphanumeric) => {}
            _ => line.tokens.push(Token::Fragment),
        }
        Some(&rest[if splits_word { word_at(rest).len() } else { 0 }..])
    }

    fn push_state<'t>(&mut self, state: State, text: &'t str, rest: &'t str, line: &mut Line<'t>) {
        let separator =
            if line.has_state { separator_before(text, line.after_state) } else { "\n".to_owned() };
        line.after_state = rest;
        self.wants_number = false;
        line.last_state = text;
        line.last_had_value =
            rest.trim_start().strip_prefix(['=', ':']).is_some_and(|value| !value.starts_with('>'));
        (line.has_state, line.is_in_phrase, line.brackets) = (true, false, 0);
        line.tokens.push(Token::State(state, separator));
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

/// The word after a number that makes it a count, and so no cost.
fn counted_thing(text: &str) -> Option<&str> {
    Some(word_at(text.trim_start()))
        .filter(|word| ["nodes", "states", "steps", "moves", "edges", "hops"].contains(word))
}

fn punctuation<'t>(text: &'t str, line: &mut Line<'t>) -> &'t str {
    let mut characters = text.chars();
    match characters.next() {
        Some(':' | '\u{ff1a}') => line.tokens.push(Token::Colon),
        Some('(' | '[' | '{') => {
            line.brackets += usize::from(line.has_state);
            line.tokens.push(Token::Open);
        }
        Some(')' | ']' | '}') => {
            line.brackets = line.brackets.saturating_sub(1);
            line.tokens.push(Token::Close);
        }
        Some('*') => {
            let rest = text.trim_start_matches('*');
            let opens = line.emphasis == 0 && !rest.starts_with(char::is_whitespace);
            line.emphasis = if opens { text.len() - rest.len() } else { 0 };
            return rest;
        }
        // A LaTeX command, such as an arrow.
        Some('\\') => return &text[1 + word_at(&text[1..]).len()..],
        Some('#') if line.has_state => line.tokens.push(Token::Word("#")),
        _ => {}
    }
    characters.as_str()
}

/// The name and the closing mark of what looks like a list marker, and the text after it.
fn marker_at(text: &str) -> Option<(&str, char, &str)> {
    let inside = text.strip_prefix('(');
    let name = word_at(inside.unwrap_or(text));
    let mut after = inside.unwrap_or(text)[name.len()..].chars();
    let mark =
        after.next().filter(|&mark| if inside.is_some() { mark == ')' } else { ".):\t ".contains(mark) })?;
    let rest = after.as_str();
    let is_decimal = mark == '.' && rest.starts_with(|c: char| c.is_ascii_digit());
    if name.is_empty() || is_decimal || rest.trim_start().is_empty() {
        return None;
    }
    Some((name, mark, rest))
}

/// The place in a list that a number, a letter or a Roman numeral stands for. `i` is the ninth if that is `expected`.
fn place_of(name: &str, expected: usize) -> Option<usize> {
    let roman = ROMAN.iter().position(|numeral| numeral.eq_ignore_ascii_case(name)).map(|index| index + 1);
    let letter = match name.as_bytes() {
        [letter] if letter.is_ascii_alphabetic() => Some(usize::from(letter.to_ascii_lowercase() - b'a') + 1),
        _ => None,
    };
    // A number may have a part's letter, as in `2b`.
    let number = name.strip_suffix(|c: char| c.is_ascii_lowercase()).unwrap_or(name).parse::<u32>().ok();
    number.map(|number| number as usize).or(letter.filter(|&place| place == expected)).or(roman).or(letter)
}

/// The value of `14`, `1,400`, `14.0`, `4 + 5 + 5` or `4 + 10 = 14`, and the text after it.
fn sum_at(text: &str) -> Option<(f64, &str)> {
    let (mut sum, mut rest) = number_at(text)?;
    loop {
        let sign = rest.trim_start();
        let Some((term, after)) = sign.strip_prefix(['+', '=']).and_then(|term| number_at(term.trim_start()))
        else {
            return Some((sum, rest));
        };
        sum = if sign.starts_with('+') { add(sum, term) } else { term };
        rest = after;
    }
}

/// Adds as on paper, where 0.1 + 0.2 is 0.3. A double's error lies past its fifteenth digit.
fn add(first: f64, second: f64) -> f64 {
    let sum = first + second;
    if first.fract() == 0.0 && second.fract() == 0.0 {
        return sum;
    }
    format!("{sum:.14e}").parse().unwrap_or(sum)
}

/// The text after a point and its digits, if it begins with those.
fn after_fraction(text: &str) -> Option<&str> {
    let digits = text.strip_prefix('.')?;
    Some(digits.trim_start_matches(|c: char| c.is_ascii_digit())).filter(|rest| rest.len() < digits.len())
}

fn number_at(text: &str) -> Option<(f64, &str)> {
    let digits = |text: &str| text.bytes().take_while(u8::is_ascii_digit).count();
    let mut end = Some(digits(text)).filter(|&count| count > 0)?;
    while text[end..].strip_prefix(',').is_some_and(|group| digits(group) == 3) {
        end += 4;
    }
    if let Some(decimals) = text[end..].strip_prefix('.').map(digits).filter(|&count| count > 0) {
        end += 1 + decimals;
    }
    Some((text[..end].replace(',', "").parse().ok()?, &text[end..]))
}
