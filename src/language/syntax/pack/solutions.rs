//! The solutions that a `.sok` file holds below a level, in the letters `l`, `u`, `r` and `d`.

use std::ops::Range;

use super::alphabet::is_capitalised;
use super::lines::{LineRole, Lines};
use crate::language::model::Span;
use crate::language::syntax::run_length;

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

/// Looks through the text between a level and the next. Saved games and backward solutions are passed over.
pub fn among(lines: &Lines, text: Range<usize>) -> Found {
    let mut found = Found { solutions: Vec::new(), end: text.start };
    let said =
        text.clone().filter(|&index| !matches!(lines.roles[index], LineRole::Empty | LineRole::Commented));
    let last_said = said.clone().next_back();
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
        // `Dull` above a level is its title.
        let is_title = Some(index) == last_said && text.end < lines.all.len() && is_capitalised(moves.text);
        let is_plain = label.is_empty() && (!is_title || continues);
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
