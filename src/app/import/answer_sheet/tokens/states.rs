//! Decides whether some text is meant as a state, given what the line has had so far.

use super::line::{Line, Token};
use super::numbers::after_fraction;
use crate::app::import::answer_sheet::states::StateReader;
use crate::app::import::answer_sheet::vocabulary::word_at;
use crate::language::model::Value;

/// A node, a node of one letter with its score as in `A8`, or several of one letter as in `SABG`.
pub fn nodes<'t>(states: &StateReader, text: &'t str, line: &mut Line<'t>) -> Option<&'t str> {
    if let Some((state, rest)) = states.state_at(text) {
        line.push_state(state, text, rest);
        return Some(rest);
    }
    let word = word_at(text);
    let letters = if states.has_numbers { word } else { word.trim_end_matches(|c: char| c.is_ascii_digit()) };
    let nodes = states.spelled_out(letters).filter(|nodes| !nodes.is_empty())?;
    let is_upper = !letters.contains(char::is_lowercase);
    let is_lower = !letters.contains(char::is_uppercase);
    let begins_list = states.is_start(&nodes[0]) && !line.has_state;
    let is_alone = !matches!(line.tokens.last(), Some(Token::Word(_)));
    let is_list = match nodes.len() {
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
    if letters != word && states.has_decimals() {
        rest = after_fraction(rest).unwrap_or(rest);
    }
    for state in nodes {
        line.push_state(state, text, rest);
    }
    Some(rest)
}

/// A state of many values, or the first rows of one. Those wait in `unfinished` for the next line.
pub fn board<'t>(
    states: &StateReader,
    unfinished: &mut Vec<Value>,
    text: &'t str,
    line: &mut Line<'t>,
) -> Option<&'t str> {
    let mut values = std::mem::take(unfinished);
    let had_rows = !values.is_empty();
    let (state, rest) = states.continue_state(text, &mut values);
    let read = &text[..text.len() - rest.len()];
    let splits_word = read.ends_with(char::is_alphanumeric) && rest.starts_with(char::is_alphanumeric);
    let is_one_word = word_at(text).len() >= read.len();
    match state {
        Some(state) if !splits_word => line.push_state(state, text, rest),
        None if states.fill_rows(values.len()) && rest.chars().all(|c| " |/,)]".contains(c)) => {
            *unfinished = values;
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
