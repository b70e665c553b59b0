//! The words around the states: labels, filler, and English that only looks like a state.

use super::line::{Line, Token};
use super::list_markers::place_of;
use crate::app::import::answer_sheet::states::StateReader;
use crate::app::import::answer_sheet::strategies::strategy_at;
use crate::app::import::answer_sheet::vocabulary::{Meaning, Role, look_up, word_at};

/// Marks that begin a comment, strike text out or leave it out, or abbreviate. They count as unknown words.
const ASIDES: [&str; 6] = ["//", "~~", "...", "\u{2026}", "e.g.", "i.e."];

/// Reads a word of the vocabulary, with the number or the states that belong to it.
pub fn known_word<'t>(states: &StateReader, text: &'t str, line: &mut Line<'t>) -> Option<&'t str> {
    let word = word_at(text);
    // The number may be joined to the word, as in `Q2b`.
    let letters = word.split(|c: char| c.is_ascii_digit()).next()?;
    let (meaning, usual) = look_up(letters).filter(|_| !states.is_known(word))?;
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
            line.wants_number = role.is_numeric() || line.wants_number && role != Role::Working;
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
        Meaning::Filler => Some(after_request(states, usual, rest).unwrap_or(rest)),
    }
}

/// Skips the states in a label that restates the request, as in `from S to G:` or `the cost to G is`.
fn after_request<'t>(states: &StateReader, word: &str, text: &'t str) -> Option<&'t str> {
    let (state, rest) = states.state_at(text.trim_start())?;
    let next = rest.trim_start();
    match word {
        "from" | "at" if states.is_start(&state) => match next.strip_prefix("to ") {
            Some(goal) => after_request(states, "to", goal),
            None => next.starts_with(':').then_some(rest),
        },
        "to" if states.is_goal(&state) && !next.starts_with("to ") => Some(rest),
        _ => None,
    }
}

/// Reads a word that only looks as if it began with a state: `it's`, the `a` of `a tie`, or an initial.
pub fn lookalike<'t>(states: &StateReader, text: &'t str, line: &mut Line<'t>) -> Option<&'t str> {
    let (word, rest) = text.split_at(lookalike_length(states, text, line)?);
    // In `with a cost of 9`, the article is filler.
    if word != "a" || !line.is_in_phrase {
        line.tokens.push(Token::Word(word));
    }
    Some(rest)
}

fn lookalike_length(states: &StateReader, text: &str, line: &Line) -> Option<usize> {
    let is_in_board = |aside: &str| !states.are_nodes() && aside.starts_with('.') && states.is_known(".");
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
        && !states.is_known(next);
    let is_article = ["a", "I"].contains(&word) && is_before_word && !follows_state;
    let follows_name =
        matches!(line.tokens.last(), Some(Token::Word(name)) if name.starts_with(char::is_uppercase));
    let is_initial = word.len() == 1 && rest.starts_with('.') && follows_name && !line.has_state;
    (is_article || is_initial).then_some(word.len())
}
