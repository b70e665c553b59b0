//! Finds the comments of a game, which are in round brackets and nest.

/// What the grammar takes for a byte of a comment.
pub const FILLER: char = '\u{1}';

/// The text with each byte of each comment replaced, so that all else keeps its place, and the start of a comment that
/// never ends.
///
/// A comment of several lines keeps its first line break alone. It thereby ends the line on which it starts, and has no
/// blank line within it.
pub fn blank_out(text: &str) -> (String, Option<usize>) {
    let mut blanked = String::with_capacity(text.len());
    let mut depth = 0_usize;
    let mut comment_start = 0;
    let mut line_start = 0;
    let mut line_has_message = None;
    let mut has_broken_line = false;
    for character in text.chars() {
        let is_break = matches!(character, '\n' | '\r');
        let is_bracket = matches!(character, '(' | ')')
            && (depth > 0 || !*line_has_message.get_or_insert_with(|| has_message(&blanked[line_start..])));
        if is_bracket && character == '(' {
            if depth == 0 {
                (comment_start, has_broken_line) = (blanked.len(), false);
            }
            depth += 1;
        }
        if is_bracket || (depth > 0 && (!is_break || has_broken_line)) {
            blanked.extend(std::iter::repeat_n(FILLER, character.len_utf8()));
        } else {
            blanked.push(character);
            if is_break {
                (line_start, line_has_message, has_broken_line) = (blanked.len(), None, true);
            }
        }
        if is_bracket && character == ')' {
            depth = depth.saturating_sub(1);
        }
    }
    (blanked, (depth > 0).then_some(comment_start))
}

/// Whether the start of a line has begun a message, whose brackets are its own.
fn has_message(line: &str) -> bool {
    let line = line.to_lowercase();
    match line.split_once("->") {
        _ if line.split_whitespace().next() == Some("message") => true,
        Some((_, after)) => {
            after.split(|it: char| it.is_whitespace() || it == ']').any(|word| word == "message")
        }
        None => false,
    }
}
