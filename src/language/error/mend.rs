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
                // PuzzleScript reports its words in lower case.
                if labelled.trim_matches('\'').to_lowercase() != word.to_lowercase() {
                    return None;
                }
                let needs_quotes = meant.contains(|c: char| c.is_whitespace() || PUNCTUATION.contains(c));
                if needs_quotes || labelled.starts_with('\'') { format!("'{meant}'") } else { meant.clone() }
            }
            Self::Direct(direction) => {
                let head = before.trim_end().strip_suffix(':')?;
                let line = head.rfind(['\n', '\r']).map_or(0, |at| at + 1);
                let own = head[line..].rfind([':', '"']).map_or(line, |at| line + at + 1);
                let at = head[own..].find(" for ").map_or(head.len(), |loops| own + loops);
                if head[own..at].trim().is_empty() && own == line || head[..at].ends_with("mirrored)") {
                    return None;
                }
                return Some(Edit {
                    title: format!("Write `({direction})`"),
                    span: at..at,
                    text: format!(" ({direction})"),
                });
            }
            Self::Indent(spaces) => {
                let start = before.rfind(['\n', '\r']).map_or(0, |at| at + 1);
                let line = source[start..].trim_start_matches('\u{feff}');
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
