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
    let problem = SyntaxError::ReservedWord { word }.at(span);
    match word {
        "when" | "where" => problem.mend(Mend::replace("if")).mend(Mend::replace(format!("'{word}'"))),
        _ => problem,
    }
}

/// The first of the quotes that word processors put in, if a text has any.
pub fn typographic_quote(text: &str, offset: usize) -> Option<Problem> {
    let (at, quote) = text.char_indices().find(|(_, c)| "‘’‚“”„".contains(*c))?;
    let (sort, plain) = if "‘’‚".contains(quote) { ("‘’‚", "'") } else { ("“”„", "\"") };
    // Its partner is mended with it.
    let pair = text[at..].match_indices(|c| sort.contains(c)).take(2).last()?;
    let old = &text[at..at + pair.0 + pair.1.len()];
    let mend = Mend::rewrite("Write plain quotes", 0, old, old.replace(|c| sort.contains(c), plain));
    Some(SyntaxError::TypographicQuote { quote }.at(offset + at..offset + at + quote.len_utf8()).mend(mend))
}

pub fn false_arrow(arrow: &Name) -> Problem {
    let problem = SyntaxError::FalseArrow { arrow: arrow.text }.at(arrow.span.clone());
    // In place of `<->` or `<-`, an arrow to the right would give a valid rule that the author did not mean.
    if arrow.text.starts_with('<') { problem } else { problem.mend(Mend::ReplaceSpaced("->")) }
}

pub fn hash_comment(span: Span) -> Problem {
    SyntaxError::HashComment.at(span).mend(Mend::replace("//"))
}

pub fn indented_keyword(keyword: &str, span: Span) -> Problem {
    SyntaxError::IndentedStatement { keyword }.at(span).mend(Mend::Indent(""))
}
