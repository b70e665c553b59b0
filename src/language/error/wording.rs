//! Small pieces of messages.

use std::fmt::Display;

use itertools::Itertools;

/// Longer words are not typos of anything, and distances take quadratic time.
const MAX_TYPO_BYTES: usize = 80;

/// A hint is not worth a search through a whole gazetteer, for each of many problems.
const MAX_CANDIDATES: usize = 5_000;

/// Characters that are typed or read for one another.
const LOOKALIKES: [&str; 3] = ["o0", "l1i", "_."];

/// The known word that is nearest to a mistyped one, if any is near: about one edit in three letters,
/// whatever their case.
pub fn nearest<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    if word.len() > MAX_TYPO_BYTES {
        return None;
    }
    let word = word.to_lowercase();
    let length = word.chars().count();
    let distance = |known: &str| {
        let known = known.to_lowercase();
        if length == 1 && known != word {
            let is_pair = |group: &&str| known.len() == 1 && group.contains(&word) && group.contains(&known);
            return LOOKALIKES.iter().any(is_pair).then_some(1);
        }
        let allowed = (length.max(known.chars().count()) / 3).clamp(1, 3);
        let other = known.chars().count();
        let distance = (length.abs_diff(other) <= allowed).then(|| strsim::osa_distance(&word, &known))?;
        (distance <= allowed).then_some(distance)
    };
    let near = known.into_iter().take(MAX_CANDIDATES).filter_map(|known| Some((distance(known)?, known)));
    near.min_by_key(|(distance, _)| *distance).map(|(_, known)| known)
}

/// `a, b or c`.
pub fn alternatives(items: impl IntoIterator<Item = impl Display>) -> String {
    match &items.into_iter().collect_vec()[..] {
        [others @ .., last] if !others.is_empty() => format!("{} or {last}", others.iter().join(", ")),
        few => few.iter().join(""),
    }
}

/// `1 cell`, `2,000 cells`.
pub fn plural(count: impl Display, thing: &str) -> String {
    let count = grouped(count);
    format!("{count} {thing}{}", if count == "1" { "" } else { "s" })
}

/// A count of any size, as `1,000,000`.
pub fn grouped(count: impl Display) -> String {
    count.to_string().as_bytes().rchunks(3).rev().map(String::from_utf8_lossy).join(",")
}

/// Whether a character steers the terminal or the order of text, or cannot be seen.
pub fn is_hidden(c: char) -> bool {
    c.is_control()
        || matches!(c, '\u{ad}' | '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{feff}')
        || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2060}'..='\u{2069}')
}

/// Users' text with its control characters made visible and harmless.
pub fn printable(text: &str) -> String {
    text.chars().map(|c| if is_hidden(c) { '\u{fffd}' } else { c }).collect()
}
