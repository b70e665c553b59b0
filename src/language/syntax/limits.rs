//! What a text must be like before it is worth parsing. docs/limits.md states these limits.

use crate::language::error::{Problem, grouped, is_hidden};
use crate::language::model::Span;

pub const MAX_FILE_BYTES: usize = 4 << 20;

pub const MAX_PACK_BYTES: usize = 64 << 20;
/// Of brackets, of `let`s that use each other, and of the loops or the `&` parts of one rule.
pub const MAX_NESTING: usize = 32;

/// Not counting the cells of a picture or the rows of a table. The parser keeps about a kilobyte for
/// each bracket, so this bounds its memory.
pub const MAX_STATEMENT_BYTES: usize = 100_000;

/// A chain of operators becomes a tree as deep as it is long, which is evaluated recursively.
pub const MAX_TERMS: usize = 1_000;

/// Between one pair of double quotes. Every line of a long solution repeats them.
pub const MAX_WORDS_BYTES: usize = 1_000;

/// Gaps included.
pub const MAX_CELLS: usize = 1_000_000;

pub fn too_many_cells(span: Span) -> Problem {
    Problem::new(format!("this passes the limit of {} cells", grouped(MAX_CELLS)))
        .at(span, "too many cells")
        .hint("make it smaller; gaps count as cells here")
}

/// Refuses what is too long, or is not plain text.
pub fn check_text(text: &str) -> Result<(), Problem> {
    if text.len() > MAX_FILE_BYTES {
        let message = format!("this text passes the file size limit of {} MiB", MAX_FILE_BYTES >> 20);
        return Err(Problem::new(message).hint("repeats such as `o{100}` and loops say much in few words"));
    }
    check_plain(text, 0)
}

/// Refuses a text, which lies `offset` bytes into its file, if it holds a character that cannot be seen.
pub fn check_plain(text: &str, offset: usize) -> Result<(), Problem> {
    let is_stray = |&(at, c): &(usize, char)| {
        is_hidden(c) && !"\t\n\r".contains(c) && (offset + at, c) != (0, '\u{feff}')
    };
    let binary = text.find('\0').map(|at| (at, '\0'));
    let Some((at, stray)) = binary.or_else(|| text.char_indices().find(is_stray)) else { return Ok(()) };
    let problem = if stray == '\0' {
        Problem::new("this is not plain text").hint("save the rule file as text, in UTF-8")
    } else {
        Problem::new("there is an invisible character here").hint("delete it, or type the line again")
    };
    Err(problem
        .at(offset + at..offset + at + stray.len_utf8(), format!("the character U+{:04X}", stray as u32)))
}

/// Refuses a statement that would take the parser too deep or too long.
pub fn check_statement(text: &str, offset: usize) -> Result<(), Problem> {
    let code_alone: String = code(text).map(|(_, c)| c).collect();
    let mut words = code_alone.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    let keyword = words.next();
    let is_formula = match keyword {
        Some("goal") => words.next() == Some("when") || code_alone.contains(':'),
        Some(
            "rule" | "param" | "board" | "alias" | "counter" | "never" | "heuristic" | "expect" | "when"
            | "then" | "let" | "look",
        ) => true,
        _ => false,
    };
    let mut depth = 0;
    let mut length = 0;
    for (at, c) in code(text) {
        let here = || offset + at..offset + at + c.len_utf8();
        depth += usize::from("([{".contains(c));
        length += if is_formula || depth > 0 { c.len_utf8() } else { 0 };
        if depth > MAX_NESTING {
            return Err(Problem::new(format!("these brackets pass the nesting limit of {MAX_NESTING}"))
                .at(here(), "one bracket too deep")
                .hint("close the brackets that are open, or give a part a name with `param`"));
        }
        if length > MAX_STATEMENT_BYTES {
            let limit = grouped(MAX_STATEMENT_BYTES);
            return Err(Problem::new(format!("this statement passes the length limit of {limit} bytes"))
                .at(here(), "the limit is reached here")
                .hint("`sum`, `count`, loops and tables say the same in fewer words"));
        }
        depth = depth.saturating_sub(usize::from(")]}".contains(c)));
    }
    Ok(())
}

/// The characters outside comments and quotes, with their positions. Closing quotes are among them.
pub fn code(text: &str) -> impl Iterator<Item = (usize, char)> {
    let mut closer = None;
    text.char_indices().filter(move |&(at, c)| {
        closer = match (closer, c) {
            (_, '\n' | '\r') => None,
            (Some(wanted), _) => (wanted != c).then_some(wanted),
            (None, '\'' | '"') => Some(c),
            (None, '/') if text[at..].starts_with("//") => Some('\n'),
            (None, _) => None,
        };
        closer.is_none()
    })
}
