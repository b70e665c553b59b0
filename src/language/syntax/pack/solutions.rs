//! The solutions that a `.sok` file holds below a level, in the letters `l`, `u`, `r` and `d`.

use std::ops::Range;

use super::alphabet::is_capitalised;
use super::lines::{LineRole, Lines};
use crate::language::model::Span;
use crate::language::syntax::run_length;

/// A line of more letters than this is no word, and may be the first of a solution that was wrapped.
const LONGEST_WORD: usize = 8;

pub struct Found {
    pub solutions: Vec<Span>,
    /// The line after the last moves. No title of the next level stands before it.
    pub end: usize,
}

/// Brackets stand in games that are played backwards, braces change the player, and `*` is the current place.
fn is_moves(text: &str) -> bool {
    let is_step = |c| "lurdLURD".contains(c);
    text.contains(is_step)
        && text
            .chars()
            .all(|c| is_step(c) || run_length::is_sign(c) || c.is_whitespace() || "[]{}*".contains(c))
}

/// Whether the letters make a word. A solution that begins with a push also ends with one, so `Dull` is none.
fn is_word(text: &str) -> bool {
    let is_english = ["dull", "lull", "dud", "url"].iter().any(|word| word.eq_ignore_ascii_case(text));
    is_english || (2..=LONGEST_WORD).contains(&text.len()) && is_capitalised(text)
}

/// Looks through the text between a level and the next. Saved games and backward solutions are passed over.
pub fn among(lines: &Lines, text: Range<usize>) -> Found {
    let mut found = Found { solutions: Vec::new(), end: text.start };
    let said =
        text.clone().filter(|&index| !matches!(lines.roles[index], LineRole::Empty | LineRole::Commented));

    let mut heading = String::new();
    let mut is_kept = false;
    let mut is_open = false;
    for index in said {
        let line = lines.all[index];
        let (label, moves) = line.text.rsplit_once(':').unwrap_or(("", line.text));
        let moves = line.part(moves.trim());
        let continues = is_open && found.end == index && label.is_empty();
        if !label.is_empty() {
            heading = label.to_lowercase();
        }
        let is_announced = heading.contains("solution");
        // A word is a note or a title, unless it is called a solution or ends one that was wrapped.
        let is_wrapped = continues && lines.all[index - 1].text.len() > 4 * LONGEST_WORD;
        let is_plain =
            label.is_empty() && (!is_word(moves.text) || is_wrapped && !is_capitalised(moves.text));
        is_open = is_moves(moves.text) && (is_announced || is_plain);
        if !is_open {
            heading = line.text.to_lowercase();
            continue;
        }
        if !continues {
            let is_game = !is_announced && (heading.contains("save") || heading.contains("snapshot"));
            is_kept = !is_game && !moves.text.starts_with('[');
        }
        match found.solutions.last_mut() {
            Some(solution) if is_kept && continues => solution.end = moves.span().end,
            _ if is_kept => found.solutions.push(moves.span()),
            _ => {}
        }
        found.end = index + 1;
        heading.clear();
    }
    found
}
