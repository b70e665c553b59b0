//! The changes to a text that a problem's hint asks for, as data that an editor can apply.
//!
//! A mend holds no position of its own. It acts on the problem's label, so it stays right wherever that is moved.

#[cfg(feature = "lsp")]
use crate::language::model::{PUNCTUATION, Span};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Mend {
    /// This text in place of the labelled one.
    Replace(String),
    /// The same, with a space on each side where there is none.
    ReplaceSpaced(&'static str),
    /// `meant` in place of a label that is just `word`, perhaps in quotes. A longer label is left alone.
    Respell { word: String, meant: String },
    /// These spaces at the start of the label's line, in place of those that it has.
    Indent(&'static str),
    /// This direction for the labelled pattern, if its colon comes just before it and it has no list yet.
    Direct(&'static str),
    /// `new` in place of `old`, which begins `back` bytes before the label.
    Rewrite { title: &'static str, back: usize, old: String, new: String },
}

/// A mend, worked out for one text.
#[cfg(feature = "lsp")]
pub struct Edit {
    /// What it does, as a command.
    pub title: String,
    pub span: Span,
    pub text: String,
}

impl Mend {
    pub fn replace(text: impl Into<String>) -> Self {
        Self::Replace(text.into())
    }

    pub fn remove() -> Self {
        Self::replace("")
    }

    pub fn rewrite(title: &'static str, back: usize, old: &str, new: String) -> Self {
        Self::Rewrite { title, back, old: old.to_owned(), new }
    }

    /// `label` is the place of the problem in `source`.
    #[cfg(feature = "lsp")]
    pub fn edit(&self, source: &str, label: &Span) -> Option<Edit> {
        let labelled = source.get(label.clone())?;
        let (before, after) = (&source[..label.start], &source[label.end..]);
        let text = match self {
            Self::Replace(text) => text.clone(),
            Self::ReplaceSpaced(text) => {
                let left = if before.ends_with([' ', '\t', '(']) { "" } else { " " };
                let right = if after.starts_with(char::is_whitespace) { "" } else { " " };
                format!("{left}{text}{right}")
            }
            Self::Respell { word, meant } => {
                let typed = labelled.trim_matches('\'');
                let needs_quotes = meant.contains(|c: char| c.is_whitespace() || PUNCTUATION.contains(c));
                match typed == word {
                    true if needs_quotes || typed != labelled => format!("'{meant}'"),
                    true => meant.clone(),
                    // PuzzleScript ignores letter case, and reports its words in lower case.
                    false if typed.to_lowercase() == *word => authors_spelling(source, meant).to_owned(),
                    false => return None,
                }
            }
            Self::Rewrite { title, back, old, new } => {
                let start = label.start.checked_sub(*back)?;
                let edit =
                    Edit { title: (*title).to_owned(), span: start..start + old.len(), text: new.clone() };
                return source.get(start..)?.starts_with(old).then_some(edit);
            }
            Self::Direct(direction) => {
                let at = place_for_directions(before)?;
                return Some(Edit {
                    title: format!("Write `({direction})`"),
                    span: at..at,
                    text: format!(" ({direction})"),
                });
            }
            Self::Indent(spaces) => {
                let line = source[last_line_start(before)..].trim_start_matches('\u{feff}');
                let span = source.len() - line.len()..source.len() - line.trim_start().len();
                let title = if spaces.is_empty() { "Remove the indentation" } else { "Indent this line" };
                return Some(Edit { title: title.to_owned(), span, text: (*spaces).to_owned() });
            }
        };
        let title = match text.trim() {
            "" => format!("Remove `{labelled}`"),
            written => format!("Write `{written}`"),
        };
        Some(Edit { title: super::wording::printable(&title), span: label.clone(), text })
    }
}

#[cfg(feature = "lsp")]
fn last_line_start(text: &str) -> usize {
    text.rfind(['\n', '\r']).map_or(0, |at| at + 1)
}

/// The first word of the source that has a capital and is `word` in lower case, or else `word`.
#[cfg(feature = "lsp")]
fn authors_spelling<'s>(source: &'s str, word: &'s str) -> &'s str {
    source.split_whitespace().find(|it| *it != word && it.to_lowercase() == word).unwrap_or(word)
}

/// Where the directions go in a text that ends before a pattern: ahead of the loops, or else ahead of the colon.
#[cfg(feature = "lsp")]
fn place_for_directions(before: &str) -> Option<usize> {
    let head = before.trim_end().strip_suffix(':')?;
    let line = last_line_start(head);
    // A `for` in the rule's words, or in an earlier step, begins no loop of this pattern.
    let own = head[line..].rfind([':', '"']).map_or(line, |at| line + at + 1);
    let at = head[own..].find(" for ").map_or(head.len(), |loops| own + loops);
    // In both cases the statement may have a list already.
    let began_above = own == line && head[own..at].trim().is_empty();
    (!began_above && !head[..at].ends_with("mirrored)")).then_some(at)
}
