//! What a text must be like before it is worth parsing. docs/limits.md states these limits.

use super::errors::SyntaxError;
use crate::language::error::{ErrorKind, Mend, Message, Problem, ProblemKind, grouped, is_hidden};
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
pub const MAX_CELLS: usize = 4_000_000;

pub fn too_many_cells(span: Span) -> Problem {
    LimitError::Cells.at(span)
}

/// Refuses what is too long, or is not plain text.
pub fn check_text(text: &str) -> Result<(), Problem> {
    if text.len() > MAX_FILE_BYTES {
        return Err(LimitError::FileSize.without_span());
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
    let span = offset + at..offset + at + stray.len_utf8();
    Err(SyntaxError::HiddenCharacter { character: stray }.at(span).mend(Mend::remove()))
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
            return Err(LimitError::Brackets.at(here()));
        }
        if length > MAX_STATEMENT_BYTES {
            return Err(LimitError::StatementLength.at(here()));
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

/// A limit that a text passes.
pub enum LimitError<'a> {
    Cells,
    FileSize,
    Brackets,
    StatementLength,
    Terms { terms: usize },
    WordsLength,
    RuleNesting { count: usize, things: &'a str },
    PackSize { what: &'a str },
    XmlNesting { max_attributes: usize },
}

impl ErrorKind for LimitError<'_> {
    const KIND: ProblemKind = ProblemKind::Limit;

    fn message(self) -> Message {
        match self {
            Self::Cells => Message::new(format!("this passes the limit of {} cells", grouped(MAX_CELLS)))
                .label("too many cells")
                .hint("make it smaller; gaps count as cells here"),
            Self::FileSize => {
                Message::new(format!("this text passes the file size limit of {} MiB", MAX_FILE_BYTES >> 20))
                    .hint("repeats such as `o{100}` and loops say much in few words")
            }
            Self::Brackets => Message::new(format!("these brackets pass the nesting limit of {MAX_NESTING}"))
                .label("one bracket too deep")
                .hint("close the brackets that are open, or give a part a name with `param`"),
            Self::StatementLength => {
                let limit = grouped(MAX_STATEMENT_BYTES);
                Message::new(format!("this statement passes the length limit of {limit} bytes"))
                    .label("the limit is reached here")
                    .hint("`sum`, `count`, loops and tables say the same in fewer words")
            }
            Self::Terms { terms } => {
                Message::new(format!("this expression passes the limit of {} terms", grouped(MAX_TERMS)))
                    .label(format!("it has {}", grouped(terms)))
                    .hint("`sum`, `count` and tables say the same in fewer words")
            }
            Self::WordsLength => Message::new(format!(
                "these words pass the length limit of {} bytes",
                grouped(MAX_WORDS_BYTES)
            ))
            .label("too long")
            .hint("say the rest in a comment"),
            Self::RuleNesting { count, things } => {
                Message::new(format!("this rule passes the nesting limit of {MAX_NESTING} {things}"))
                    .label(format!("it has {count}"))
                    .hint("split it into several rules")
            }
            Self::PackSize { what } => {
                Message::new(format!("{what} passes the size limit of {} MiB", MAX_PACK_BYTES >> 20))
                    .hint("split it into several files")
            }
            Self::XmlNesting { max_attributes } => Message::new(format!(
                "this XML passes the limits of {MAX_NESTING} nested elements and \
                     {max_attributes} attributes on one"
            )),
        }
    }
}
