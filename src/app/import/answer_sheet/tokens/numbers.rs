//! Numbers as students write them: with commas between thousands, with decimals, or as a sum that shows the working.

use crate::app::import::answer_sheet::vocabulary::word_at;

/// The value of `14`, `1,400`, `14.0`, `4 + 5 + 5` or `4 + 10 = 14`, and the text after it.
pub fn sum_at(text: &str) -> Option<(f64, &str)> {
    let (mut sum, mut rest) = number_at(text)?;
    loop {
        let sign = rest.trim_start();
        let Some((term, after)) = sign.strip_prefix(['+', '=']).and_then(|term| number_at(term.trim_start()))
        else {
            return Some((sum, rest));
        };
        sum = if sign.starts_with('+') { add(sum, term) } else { term };
        rest = after;
    }
}

/// Adds as on paper, where 0.1 + 0.2 is 0.3. A double's error lies past its fifteenth digit.
fn add(first: f64, second: f64) -> f64 {
    let sum = first + second;
    if first.fract() == 0.0 && second.fract() == 0.0 {
        return sum;
    }
    format!("{sum:.14e}").parse().unwrap_or(sum)
}

/// The text after a point and its digits, if it begins with those.
pub fn after_fraction(text: &str) -> Option<&str> {
    let digits = text.strip_prefix('.')?;
    Some(digits.trim_start_matches(|c: char| c.is_ascii_digit())).filter(|rest| rest.len() < digits.len())
}

pub fn number_at(text: &str) -> Option<(f64, &str)> {
    let digits = |text: &str| text.bytes().take_while(u8::is_ascii_digit).count();
    let mut end = Some(digits(text)).filter(|&count| count > 0)?;
    while text[end..].strip_prefix(',').is_some_and(|group| digits(group) == 3) {
        end += 4;
    }
    if let Some(decimals) = text[end..].strip_prefix('.').map(digits).filter(|&count| count > 0) {
        end += 1 + decimals;
    }
    Some((text[..end].replace(',', "").parse().ok()?, &text[end..]))
}

/// The word after a number that makes it a count, and so no cost.
pub fn counted_thing(text: &str) -> Option<&str> {
    Some(word_at(text.trim_start()))
        .filter(|word| ["nodes", "states", "steps", "moves", "edges", "hops"].contains(word))
}
