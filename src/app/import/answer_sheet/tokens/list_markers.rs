//! The numbers and letters of a list or of questions, such as `3.`, `b)` and `(iv)`.
//!
//! A node may be called `3` or `b` too. What could be a state is a marker only if it counts on from the last one, or
//! stands before words.

use super::line::{Line, Token};
use crate::app::import::answer_sheet::states::StateReader;
use crate::app::import::answer_sheet::strategies::strategy_at;
use crate::app::import::answer_sheet::vocabulary::word_at;

const ROMAN: [&str; 12] = ["i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix", "x", "xi", "xii"];

#[derive(Default)]
pub struct ListMarkers {
    /// The place of the last marker in its list.
    last: usize,
}

impl ListMarkers {
    /// Skips a line that has nothing but the next number, and says whether it did.
    pub fn skip_line(&mut self, text: &str) -> bool {
        let number = text.strip_suffix(['.', ')']).and_then(|number| number.parse().ok());
        let is_next = number == Some(self.last + 1);
        self.last += usize::from(is_next);
        is_next
    }

    /// Skips the marker that begins the text, if one does.
    pub fn skip<'t>(&mut self, states: &StateReader, text: &'t str, line: &mut Line<'t>) -> Option<&'t str> {
        let is_first = !line.has_state && !line.has_marker;
        let (name, mark, rest) = marker_at(text)?;
        let place = place_of(name, self.last + 1)?;
        let counts_on = place == self.last + 1 || is_first && place == 1;
        let is_number = name.starts_with(|c: char| c.is_ascii_digit());
        let could_be_state = if is_number { states.has_numbers } else { states.is_known(name) };
        let following = rest.trim_start_matches(|c: char| !c.is_alphanumeric() && c != '(');
        let heads_strategy = strategy_at(following, 0).is_some();
        let heads_words = heads_strategy
            || word_at(following).len() > 1
                && word_at(following).starts_with(char::is_alphabetic)
                && states.state_at(following).is_none();
        let is_followed_alike = marker_at(following).is_some_and(|(_, other, _)| other == mark);
        // A board's row may look like a marker, as `1.` does.
        let width = states.model.board.width;
        let is_before_row = || rest.split_whitespace().next().is_some_and(|row| row.len() == width);
        let is_row = mark == '.' && states.is_known(".") && name.len() + 1 == width && is_before_row();
        let is_marker = match mark {
            '.' | ')' if is_first && (!could_be_state || heads_words) => true,
            '.' | ')' if is_first => counts_on && !is_followed_alike && !is_row,
            '.' | ')' => line.has_marker && counts_on && (is_number || heads_strategy),
            ':' | '\t' => is_first && is_number && (counts_on || !could_be_state),
            // A number and a space may begin a row of a table of steps, but it is read as the node that it names.
            _ => {
                if is_first && is_number && could_be_state && counts_on && states.are_nodes() {
                    self.last = place;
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
        (self.last, line.has_marker) = (place, true);
        Some(rest)
    }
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
pub fn place_of(name: &str, expected: usize) -> Option<usize> {
    let roman = ROMAN.iter().position(|numeral| numeral.eq_ignore_ascii_case(name)).map(|index| index + 1);
    let letter = match name.as_bytes() {
        [letter] if letter.is_ascii_alphabetic() => Some(usize::from(letter.to_ascii_lowercase() - b'a') + 1),
        _ => None,
    };
    // A number may have a part's letter, as in `2b`.
    let number = name.strip_suffix(|c: char| c.is_ascii_lowercase()).unwrap_or(name).parse::<u32>().ok();
    number.map(|number| number as usize).or(letter.filter(|&place| place == expected)).or(roman).or(letter)
}
