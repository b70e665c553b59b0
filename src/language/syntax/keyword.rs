//! Checks the keyword that begins a statement, and guesses the one that was meant.

use itertools::Itertools;

use super::errors::SyntaxError;
use super::lexicon::STATEMENTS;
use super::spelling::{first_word, misspelled};
use crate::language::error::{ErrorKind, Mend, Problem, nearest};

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

/// Whether the first line looks like cells, and not like words. Advice to make a row a comment would lose that row.
fn is_picture_row(statement: &str) -> bool {
    let line =
        statement.lines().next().and_then(|line| line.split("//").next()).unwrap_or_default().trim_end();
    let runs = || line.split(|c: char| !c.is_alphabetic());
    let is_word =
        |run: &str| run.chars().count() > 2 && run.contains(char::is_lowercase) && !run.chars().all_equal();
    let is_walled = line.chars().next() == line.chars().next_back();
    line.len() > 1 && if is_walled { !runs().any(is_word) } else { runs().all(|run| run.chars().all_equal()) }
}

/// Refuses a paragraph that does not begin with a statement's keyword.
pub fn check_keyword(text: &str, offset: usize) -> Result<(), Problem> {
    let word = first_word(text);
    let span = offset..offset + word.len();
    if text.starts_with(char::is_whitespace) {
        let indent = offset..offset + text.len() - text.trim_start().len();
        return Err(SyntaxError::IndentedFirstStatement.at(indent).mend(Mend::Indent("")));
    }
    if is_keyword(word) {
        return Ok(());
    }
    let is_row = is_picture_row(text);
    let is_foreign_comment = text.starts_with("/*")
        || text.starts_with(';')
        || !is_row && (text.starts_with("-- ") || text.starts_with('%'));
    // A comment may open with several signs, as in `--` and `/*`, and the mend must replace them all.
    let opener = &text[..text.len() - text.trim_start_matches(['#', ';', '%', '-', '/', '*']).len()];
    let error = match intended_keyword(text) {
        _ if word == "else" => SyntaxError::UnindentedElse,
        Some("//") => SyntaxError::HashComment,
        Some(meant) => SyntaxError::MistypedKeyword { word, meant },
        None if is_foreign_comment => SyntaxError::ForeignComment { word: opener },
        None if is_row => SyntaxError::UnindentedRow { word },
        None => SyntaxError::UnknownKeyword { word, keywords: keywords().collect() },
    };
    let (span, mend) = match error {
        SyntaxError::HashComment | SyntaxError::ForeignComment { .. } => {
            (offset..offset + opener.len(), Mend::replace("//"))
        }
        SyntaxError::MistypedKeyword { meant, .. } => (span, Mend::replace(meant)),
        _ => (span, Mend::Indent("  ")),
    };
    Err(error.at(span).mend(mend))
}

/// The mistake, if what follows `goal` begins with something like one of the words that can.
pub fn mistyped_goal(text: &str, offset: usize) -> Option<Problem> {
    let word = first_word(text);
    let meant = nearest(word, ["sorted", "all", "when"]).filter(|meant| *meant != word)?;
    Some(misspelled(word, offset..offset + word.len(), meant))
}
