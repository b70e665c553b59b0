//! The headings of a game's sections, by which a text is known to be a game.

use super::comments::{FILLER, blank_out};
use crate::language::model::Span;

const HEADINGS: [&str; 7] =
    ["OBJECTS", "LEGEND", "SOUNDS", "COLLISIONLAYERS", "RULES", "WINCONDITIONS", "LEVELS"];

/// The lines that are short enough for a heading, in capitals, each with its place.
fn short_lines(text: &str) -> Vec<(String, Span)> {
    let (text, _) = blank_out(text);
    let is_edge = |it: char| it.is_whitespace() || it == FILLER || it == '\u{feff}';
    let lines = text.split(['\n', '\r']).map(|line| line.trim_matches(is_edge));
    let place = |line: &str| {
        let start = line.as_ptr().addr() - text.as_ptr().addr();
        (line.to_ascii_uppercase(), start..start + line.len())
    };
    lines.filter(|line| (4..20).contains(&line.len())).map(place).collect()
}

fn has(lines: &[(String, Span)], heading: &str) -> bool {
    lines.iter().any(|(line, _)| line == heading)
}

/// Whether a text has the headings `OBJECTS` and `COLLISIONLAYERS`, or else so many others that one of those is mistyped.
pub fn is_game(text: &str) -> bool {
    let mentions =
        |word: &str| text.as_bytes().windows(word.len()).any(|it| it.eq_ignore_ascii_case(word.as_bytes()));
    if !mentions("COLLISIONLAYERS") && !mentions("WINCONDITIONS") {
        return false;
    }
    let lines = short_lines(text);
    has(&lines, "OBJECTS") && has(&lines, "COLLISIONLAYERS")
        || HEADINGS.iter().filter(|heading| has(&lines, heading)).count() >= 4
}

/// A heading that the game lacks, and a line that nearly spells it.
pub fn mistyped(text: &str) -> Option<(&'static str, Span)> {
    let lines = short_lines(text);
    HEADINGS.into_iter().filter(|heading| !has(&lines, heading)).find_map(|heading| {
        let is_near = |line: &str| strsim::osa_distance(line, heading) <= 1 + heading.len() / 10;
        lines.iter().find(|(line, _)| is_near(line)).map(|(_, span)| (heading, span.clone()))
    })
}
