//! Finds likely mistakes that are well-formed text with another meaning, so that the error shows up somewhere else.
//!
//! In `start RR__BB # pegs`, the intended comment is two more cells. The compiler tries the file both as written and
//! corrected, to tell which was meant.

use itertools::Itertools;

use super::keyword::is_keyword;
use super::limits::code;
use super::spelling::{first_word, hash_comment, indented_keyword};
use crate::language::error::{MAX_PROBLEMS, Problem};
use crate::language::model::RESERVED_WORDS;

/// What looks like a mistake, and the text with those corrected. Every byte stays in its position.
pub fn correct_lints(text: &str) -> (Vec<Problem>, String) {
    let mut lints = Vec::new();
    let mut corrected = String::with_capacity(text.len());
    // A file that is indented as a whole has its own message.
    let first = code(text).find(|(_, c)| !c.is_whitespace() && *c != '\u{feff}').map_or(0, |(at, _)| at);
    if text[..first].ends_with(|c: char| c.is_whitespace() && !"\n\r".contains(c)) {
        return (lints, corrected);
    }
    let mut is_in_level = false;
    for line in text.split_inclusive(['\n', '\r']) {
        let offset = corrected.len();
        corrected.push_str(line);
        if line.starts_with(char::is_alphabetic) {
            is_in_level = first_word(line) == "level";
        }
        if is_in_level || lints.len() >= MAX_PROBLEMS {
            continue;
        }
        let indent = line.len() - line.trim_start().len();
        if let Some(keyword) = line
            .split_whitespace()
            .next()
            .filter(|word| indent > 0 && is_keyword(word) && !["then", "graph"].contains(word))
        {
            corrected.replace_range(offset..offset + indent, &"\n".repeat(indent));
            lints.push(indented_keyword(keyword, offset + indent..offset + indent + keyword.len()));
        }
        if let Some(at) = find_hash_comment(line) {
            let end = line.trim_end().len();
            corrected.replace_range(offset + at..offset + end, &" ".repeat(end - at));
            lints.push(hash_comment(offset + at..offset + at + 1));
        }
    }
    (lints, corrected)
}

/// The last `#` that follows a space and is followed by something like prose.
fn find_hash_comment(line: &str) -> Option<usize> {
    // A word with another `#` in it is a row of a walled board.
    let is_prose = |word: &str| !word.contains('#') && word.chars().filter(|c| c.is_alphabetic()).count() > 1;
    let pairs =
        code(line).tuple_windows().filter(|((_, before), (_, c))| before.is_whitespace() && *c == '#');
    let (_, (at, _)) = pairs.last()?;
    let words = line[at + 1..].split_whitespace().take(3).collect_vec();
    let continues_rule =
        words.first().is_some_and(|word| RESERVED_WORDS.contains(word)) || words.contains(&"->");
    let is_colour_code =
        line.starts_with("look") && line[at + 1..].starts_with(|c: char| c.is_ascii_hexdigit());
    (words.into_iter().any(is_prose) && !continues_rule && !is_colour_code).then_some(at)
}
