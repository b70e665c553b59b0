//! Words and signs that are mistyped or misplaced.

use super::errors::SyntaxError;
use super::tree::Name;
use crate::language::error::{ErrorKind, Mend, Problem};
use crate::language::model::Span;

/// The word or the one sign that a text begins with.
pub fn first_word(text: &str) -> &str {
    let end = text.find(|c: char| !c.is_alphanumeric() && c != '_').unwrap_or(text.len());
    &text[..if end == 0 { text.chars().next().map_or(0, char::len_utf8) } else { end }]
}

pub fn misspelled(word: &str, span: Span, meant: &str) -> Problem {
    SyntaxError::UnknownWord { word, meant }.at(span).mend(Mend::replace(meant))
}

pub fn reserved_word(word: &str, span: Span) -> Problem {
    SyntaxError::ReservedWord { word }.at(span)
}

/// The first of the quotes that word processors put in, if a text has any.
pub fn typographic_quote(text: &str, offset: usize) -> Option<Problem> {
    let (at, quote) = text.char_indices().find(|(_, c)| "‘’‚“”„".contains(*c))?;
    let plain = if "‘’‚".contains(quote) { "'" } else { "\"" };
    let span = offset + at..offset + at + quote.len_utf8();
    Some(SyntaxError::TypographicQuote { quote }.at(span).mend(Mend::replace(plain)))
}

pub fn false_arrow(arrow: &Name) -> Problem {
    SyntaxError::FalseArrow { arrow: arrow.text }.at(arrow.span.clone()).mend(Mend::ReplaceSpaced("->"))
}

pub fn hash_comment(span: Span) -> Problem {
    SyntaxError::HashComment.at(span).mend(Mend::replace("//"))
}

pub fn indented_keyword(keyword: &str, span: Span) -> Problem {
    SyntaxError::IndentedStatement { keyword }.at(span).mend(Mend::Indent(""))
}
