//! How a statement begins.

use super::spelling::{first_word, misspelled};
use super::words::STATEMENTS;
use crate::language::error::{Problem, alternatives, nearest};
use crate::language::model::Span;

fn keywords() -> impl Iterator<Item = &'static str> {
    STATEMENTS.iter().map(|(keyword, _)| *keyword)
}

pub fn is_keyword(word: &str) -> bool {
    keywords().any(|keyword| keyword == word)
}

pub fn intended_keyword(statement: &str) -> Option<&'static str> {
    let word = first_word(statement);
    match word {
        "#" if !is_picture_row(statement) => Some("//"),
        "else" => Some("then"),
        _ => nearest(word, keywords()),
    }
}

fn is_picture_row(statement: &str) -> bool {
    let line = statement.lines().next().unwrap_or_default().trim_end();
    line.len() > 1 && line.ends_with('#') && !line.contains(char::is_lowercase)
}

pub fn hash_comment(span: Span) -> Problem {
    Problem::new("`#` does not start a comment")
        .at(span, "`#` is an ordinary symbol")
        .hint("type `//` instead")
}

/// Refuses a paragraph that does not begin with a statement's keyword.
pub fn check_keyword(text: &str, offset: usize) -> Result<(), Problem> {
    let word = first_word(text);
    let span = offset..offset + word.len();
    if text.starts_with(char::is_whitespace) {
        return Err(Problem::new("a statement must start in the first column")
            .at(offset..offset + text.len() - text.trim_start().len(), "this line is indented")
            .hint("remove the spaces before each statement; indent only the lines that continue one"));
    }
    let unknown =
        Problem::new(format!("no statement begins with `{word}`")).at(span.clone(), "not a statement");
    match intended_keyword(text) {
        _ if is_keyword(word) => Ok(()),
        _ if word == "else" => Err(Problem::new("an `else` cannot begin a statement")
            .at(span, "it is in the first column")
            .hint("indent it, so that it continues the `then` above")),
        Some("//") => Err(hash_comment(span)),
        Some(keyword) => Err(unknown.hint(format!("did you mean `{keyword}`?"))),
        None if text.starts_with("/*") || text.starts_with("-- ") || text.starts_with(['%', ';']) => {
            Err(unknown.hint("a comment starts with `//` and ends with its line"))
        }
        None => Err(unknown.hint(format!(
            "indent this line if it continues the one above; a statement begins with {}",
            alternatives(keywords().map(|keyword| format!("`{keyword}`")))
        ))),
    }
}

/// The mistake, if what follows `goal` begins with something like one of the words that can.
pub fn mistyped_goal(text: &str, offset: usize) -> Option<Problem> {
    let word = first_word(text);
    let meant = nearest(word, ["sorted", "all", "when"]).filter(|meant| *meant != word)?;
    Some(misspelled(word, offset..offset + word.len(), meant))
}
