//! Words and signs that are mistyped or misplaced.

use super::tree::Name;
use crate::language::error::Problem;
use crate::language::model::Span;

/// The word or the one sign that a text begins with.
pub fn first_word(text: &str) -> &str {
    let end = text.find(|c: char| !c.is_alphanumeric() && c != '_').unwrap_or(text.len());
    &text[..if end == 0 { text.chars().next().map_or(0, char::len_utf8) } else { end }]
}

pub fn misspelled(word: &str, span: Span, meant: &str) -> Problem {
    let problem = Problem::new(format!("`{word}` is not a word of the language"));
    problem.at(span, "unknown word").hint(format!("did you mean `{meant}`?"))
}

pub fn reserved_word(word: &str, span: Span) -> Problem {
    let hint = match word {
        "unless" => "write `if not ...`; as a symbol, it needs quotes: `'unless'`".to_owned(),
        "when" | "where" => format!("a rule's condition begins with `if`; as a symbol, write `'{word}'`"),
        "then" => "a follow-up has a `:`, as in `then (down): o_ -> _o`; actions begin with `do`; as a symbol, write `'then'`".to_owned(),
"else" => "an `else` is a further step of a `then`, and has a `:` too; as a symbol, write `'else'`".to_owned(),
        "for" => "loops go before the rule's `:`; as a symbol, write `'for'`".to_owned(),
        _ => format!("as a symbol, it needs quotes: `'{word}'`"),
    };
    Problem::new(format!("the word `{word}` cannot stand here")).at(span, "a word of the language").hint(hint)
}

/// The first of the quotes that word processors put in, if a text has any.
pub fn typographic_quote(text: &str, offset: usize) -> Option<Problem> {
    let (at, quote) = text.char_indices().find(|(_, c)| "‘’‚“”„".contains(*c))?;
    let problem = Problem::new(format!("`{quote}` is a typographic quote"));
    let problem = problem.at(offset + at..offset + at + quote.len_utf8(), "not a plain quote");
    Some(problem.hint("type plain ones: `'` around a symbol, and `\"` around the title"))
}

pub fn false_arrow(arrow: &Name) -> Problem {
    let message = match arrow.text {
        "->" => "`->` needs a space on each side".to_owned(),
        other => format!("a rule's arrow is `->`, not `{other}`"),
    };
    Problem::new(message)
        .at(arrow.span.clone(), "this is not read as an arrow")
        .hint("type a space, `-`, `>` and a space: `R_ -> _R`")
}
