//! Corrected copies of a text whose statements begin with a mistyped keyword or an indent.
//!
//! A copy maps its spans back to the original, so that the problems found in it point at the author's own text.

use super::keyword::{intended_keyword, is_keyword};
use super::limits::code;
use super::spelling::first_word;
use super::tree::{File, Unread};
use crate::language::model::Span;

pub struct CorrectedText {
    pub text: String,
    /// Where each change ends, in this text and in the original.
    ends: Vec<(usize, usize)>,
}

impl CorrectedText {
    /// `changes` are in the text's order.
    fn new<'c>(original: &str, changes: impl IntoIterator<Item = (Span, &'c str)>) -> Option<Self> {
        let mut corrected = Self { text: String::new(), ends: Vec::new() };
        let mut copied = 0;
        for (span, replacement) in changes {
            corrected.text += &original[copied..span.start];
            corrected.text += replacement;
            corrected.ends.push((corrected.text.len(), span.end));
            copied = span.end;
        }
        corrected.text += &original[copied..];
        (!corrected.ends.is_empty()).then_some(corrected)
    }

    pub fn changes(&self) -> usize {
        self.ends.len()
    }

    /// Where a part of this text lies in the original.
    pub fn original(&self, span: &Span) -> Span {
        let position = |at: usize| {
            let passed = self.ends.partition_point(|&(end, _)| end <= at);
            let (end, original_end) = self.ends[..passed].last().copied().unwrap_or_default();
            let latest = self.ends.get(passed).map_or(usize::MAX, |&(_, end)| end);
            (at - end + original_end).min(latest)
        };
        position(span.start)..position(span.end)
    }
}

/// With an indented first statement in the first column, and so each one that lines up under it.
pub fn correct_first_indent(text: &str) -> Option<CorrectedText> {
    let (first, _) = code(text).find(|(_, c)| !c.is_whitespace() && *c != '\u{feff}')?;
    let mut offset = text[..first].trim_end_matches(|c: char| c.is_whitespace() && !"\n\r".contains(c)).len();
    let indent = &text[offset..first];
    let mut changes = Vec::new();
    for line in text[offset..].split_inclusive(['\n', '\r']) {
        if !line.starts_with(char::is_whitespace) && !line.starts_with("//") {
            break;
        }
        let begins_statement =
            |rest: &str| rest.starts_with(char::is_alphabetic) && intended_keyword(rest).is_some();
        if changes.is_empty() || line.strip_prefix(indent).is_some_and(begins_statement) {
            changes.push((offset..offset + indent.len(), ""));
        }
        offset += line.len();
    }
    CorrectedText::new(text, changes).filter(|_| !indent.is_empty())
}

/// With the nearest keyword in place of each mistyped one.
pub fn correct_keywords(text: &str, file: &File) -> Option<CorrectedText> {
    let change = |unread: &Unread| {
        Some((unread.offset..unread.offset + first_word(unread.text).len(), unread.mistyped_keyword()?))
    };
    CorrectedText::new(text, file.unread.iter().filter_map(change))
}

impl Unread<'_> {
    /// The keyword that its first word is a typo of.
    pub fn mistyped_keyword(&self) -> Option<&'static str> {
        let word = first_word(self.text);
        self.keyword.filter(|&keyword| is_keyword(keyword) && keyword != word && word != "else")
    }
}
