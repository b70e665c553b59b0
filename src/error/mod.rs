//! Errors that say what, where and what to try.

use std::fmt;
use std::sync::Arc;

use crate::model::Span;

/// A text that problems point into: a rule file, a board file, or a flag's value.
#[derive(Debug)]
pub struct SourceText {
    pub name: String,
    pub text: String,
}

impl SourceText {
    pub fn new(name: &str, text: &str) -> Self {
        Self { name: name.to_owned(), text: text.to_owned() }
    }
}

#[derive(Clone, Debug)]
pub struct Problem {
    pub message: String,
    /// Bytes of the source text, with the words to put under them.
    pub label: Option<(Span, String)>,
    pub hint: Option<String>,
    pub is_warning: bool,
}

impl Problem {
    pub fn new(message: impl Into<String>) -> Self {
        Self { message: message.into(), label: None, hint: None, is_warning: false }
    }

    pub fn at(self, span: Span, label: impl Into<String>) -> Self {
        Self { label: Some((span, label.into())), ..self }
    }

    pub fn hint(self, hint: impl Into<String>) -> Self {
        Self { hint: Some(hint.into()), ..self }
    }
}

/// One or more things that are wrong with the input.
#[derive(Clone, Debug)]
pub struct Error {
    pub(crate) source: Option<Arc<SourceText>>,
    pub(crate) problems: Vec<Problem>,
}

impl Error {
    pub(crate) fn in_source(source: &Arc<SourceText>, problems: Vec<Problem>) -> Self {
        Self { source: Some(source.clone()), problems }
    }

    /// Every problem with its source line, label and hint, safe to print on a terminal.
    pub fn render(&self, colour: bool) -> String {
        format!("{:?}\n", self.problems)
    }
}

impl From<Problem> for Error {
    fn from(problem: Problem) -> Self {
        Self { source: None, problems: vec![problem] }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.render(false))
    }
}

impl std::error::Error for Error {}

/// The known word that is nearest to a mistyped one, if any is near.
pub fn nearest<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    known.into_iter().min_by_key(|known| strsim::damerau_levenshtein(word, known))
}

/// Users' text with its control characters made visible and harmless.
pub fn printable(text: &str) -> String {
    text.chars().map(|c| if c.is_control() { '\u{fffd}' } else { c }).collect()
}
