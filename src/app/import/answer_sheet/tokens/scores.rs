//! The scores that stand beside states, such as `f=7`, `h(A) = 3` and `f = g + h = 3 + 4`. They are not marked.
//!
//! Graphs often have nodes called F, G and H, so `G=7` may also be a node with its score.

use super::line::{Line, Token};
use super::numbers::sum_at;
use crate::app::import::answer_sheet::states::StateReader;
use crate::app::import::answer_sheet::vocabulary::{Role, word_at};

/// Whether a bracket after a state has just opened, and holds only the number that begins the text.
pub fn is_bracketed_score(states: &StateReader, text: &str, line: &Line) -> bool {
    matches!(line.tokens.last(), Some(Token::Open))
        && line.brackets > 0
        && sum_at(text).is_some_and(|(_, rest)| rest.starts_with([')', ']']))
        && (states.are_nodes() || states.model.var_count() > 1)
}

/// Skips the named score that begins the text, if one does.
pub fn skip_score<'t>(states: &StateReader, text: &'t str, line: &mut Line<'t>) -> Option<&'t str> {
    let (name, is_bracketed) = (word_at(text), line.brackets > 0);
    let mut rest = after_name(text)?;
    let has_sign = rest.starts_with('=')
        || rest.starts_with(':') && (is_bracketed || name.starts_with(char::is_lowercase));
    if !has_sign || states.model.counters.iter().any(|counter| counter.name == name) {
        return None;
    }
    let looks_like_state = states.is_known(name)
        && !is_bracketed
        && line.last_state_is_lowercase == name.starts_with(char::is_lowercase);
    let is_in_path = line.tokens.iter().take(8).any(|token| matches!(token, Token::Label(Role::Path, _)));
    if looks_like_state && (line.last_state_has_value() || !line.has_state || is_in_path) {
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

/// The text after `f`, `g` or `h`, with or without a node in brackets.
fn after_name(text: &str) -> Option<&str> {
    let rest = text
        .strip_prefix(|c| "fghFGH".contains(c))
        .filter(|rest| !rest.starts_with(char::is_alphanumeric))?;
    let argument =
        rest.strip_prefix('(').and_then(|inside| inside[word_at(inside).len()..].strip_prefix(')'));
    Some(argument.unwrap_or(rest).trim_start())
}
