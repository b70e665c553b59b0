//! Run-length encoding, as Sokoban files use it for rows and for moves.
//!
//! A number repeats the character or the bracketed group after it, so `2(3#-)` is `###-###-`. The length is
//! worked out before anything is written, so a short text cannot ask for much memory.

use super::limits::MAX_NESTING;

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum RunLengthError {
    #[error("has a number that repeats nothing")]
    NothingToRepeat,
    #[error("has a bracket without its partner")]
    Unbalanced,
    #[error("passes the nesting limit of {MAX_NESTING} brackets")]
    TooDeep,
    #[error("is too long once its run lengths are written out")]
    TooLong,
}

/// Whether the character belongs to the encoding, and not to what is encoded.
pub fn is_sign(c: char) -> bool {
    c.is_ascii_digit() || c == '(' || c == ')'
}

/// Each character but the digits, with its place in bytes and the number before it.
fn runs(text: &str) -> impl Iterator<Item = (usize, char, Option<usize>)> {
    let mut count: Option<usize> = None;
    text.char_indices().filter_map(move |(at, c)| match c.to_digit(10) {
        Some(digit) => {
            count = Some(count.unwrap_or(0).saturating_mul(10).saturating_add(digit as usize));
            None
        }
        None => Some((at, c, count.take())),
    })
}

/// How many characters the text stands for, or `usize::MAX` if that is more.
pub fn length(text: &str) -> Result<usize, RunLengthError> {
    let mut length: usize = 0;
    // For each open bracket, the length before it and its count.
    let mut open = Vec::new();
    for (_, c, count) in runs(text) {
        match (c, count) {
            (_, Some(0)) | (')' | '|', Some(_)) => return Err(RunLengthError::NothingToRepeat),
            ('(', _) if open.len() == MAX_NESTING => return Err(RunLengthError::TooDeep),
            ('(', _) => open.push((std::mem::take(&mut length), count.unwrap_or(1))),
            (')', _) if length == 0 => return Err(RunLengthError::NothingToRepeat),
            (')', _) => {
                let (before, count) = open.pop().ok_or(RunLengthError::Unbalanced)?;
                length = length.saturating_mul(count).saturating_add(before);
            }
            _ => length = length.saturating_add(count.unwrap_or(1)),
        }
    }
    if text.ends_with(|c: char| c.is_ascii_digit()) {
        return Err(RunLengthError::NothingToRepeat);
    }
    if open.is_empty() { Ok(length) } else { Err(RunLengthError::Unbalanced) }
}

/// The characters that the text stands for, each with its place in the text, if there are at most `limit`.
pub fn expand(text: &str, limit: usize) -> Result<Vec<(usize, char)>, RunLengthError> {
    let length = length(text)?;
    if length > limit {
        return Err(RunLengthError::TooLong);
    }
    let mut expanded = Vec::with_capacity(length);
    let mut open = Vec::new();
    for (at, c, count) in runs(text) {
        let count = count.unwrap_or(1);
        match c {
            '(' => open.push((expanded.len(), count)),
            ')' => {
                let (start, count) = open.pop().ok_or(RunLengthError::Unbalanced)?;
                let group = start..expanded.len();
                for _ in 1..count {
                    expanded.extend_from_within(group.clone());
                }
            }
            _ => expanded.extend(std::iter::repeat_n((at, c), count)),
        }
    }
    Ok(expanded)
}
