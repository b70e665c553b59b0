//! Recognises what people type in place of `->`.
//!
//! Most such signs parse as further cells of a pattern that has no right side, so the grammar alone does not catch
//! them.

use super::node::Node;
use super::tree::Name;

/// Longest first.
const FALSE_ARROWS: [&str; 12] = ["-->", "<->", "->>", "->", "–>", "—>", "−>", "→", "⟶", "⇒", "➔", "➜"];

/// These make sense as cells too. The likeliest arrow is first.
const POSSIBLE_ARROWS: [&str; 9] = ["- >", ">", ">>", "<-", "to", "becomes", "–", "-", "<"];

/// Those that no pattern can hold.
pub const UNPARSED_ARROWS: [&str; 3] = ["=>", "==>", "~>"];

fn part<'s>(node: &Node<'s>, at: usize, text: &'s str) -> Name<'s> {
    let start = node.span().start + at;
    Name { text, span: start..start + text.len() }
}

pub fn find_false_arrow<'s>(pattern: &Node<'s>) -> Option<Name<'s>> {
    FALSE_ARROWS.iter().find_map(|arrow| Some(part(pattern, pattern.text().find(arrow)?, arrow)))
}

/// Cells that stand where an arrow would: as a word between others, or in the very middle.
pub fn find_possible_arrow<'s>(pattern: &Node<'s>) -> Option<Name<'s>> {
    let text = pattern.text();
    let could_be_arrow = |&(at, sign): &(usize, &str)| {
        let (before, after) = (&text[..at], &text[at + sign.len()..]);
        let is_word = before.ends_with(char::is_whitespace) && after.starts_with(char::is_whitespace);
        let is_middle = sign == ">" && at > 0 && before.len() == after.len();
        (is_word || is_middle) && !before.trim_end().ends_with('<')
    };
    let from_middle = |(at, sign): &(usize, &str)| (2 * at + sign.len()).abs_diff(text.len());
    let signs = POSSIBLE_ARROWS
        .iter()
        .flat_map(|sign| text.match_indices(sign).filter(could_be_arrow).min_by_key(from_middle));
    signs.map(|(at, sign)| part(pattern, at, sign)).next()
}
