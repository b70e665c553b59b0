//! A text as its author must have meant it, where a statement begins wrongly.

use super::keyword::{intended_keyword, is_keyword};
use super::limits::code;
use super::spelling::first_word;
use super::tree::{File, Unread};
use crate::language::model::Span;

pub struct Mended {
    pub text: String,
    /// Where each change ends, in this text and in the original.
    ends: Vec<(usize, usize)>,
}

impl Mended {
    /// `changes` are in the text's order.
    fn new<'c>(original: &str, changes: impl IntoIterator<Item = (Span, &'c str)>) -> Option<Self> {
        let mut mended = Self { text: String::new(), ends: Vec::new() };
        let mut copied = 0;
        for (span, replacement) in changes {
            mended.text += &original[copied..span.start];
            mended.text += replacement;
            mended.ends.push((mended.text.len(), span.end));
            copied = span.end;
        }
        mended.text += &original[copied..];
        (!mended.ends.is_empty()).then_some(mended)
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
pub fn mend_first_indent(text: &str) -> Option<Mended> {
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
    Mended::new(text, changes).filter(|_| !indent.is_empty())
}

/// With the nearest keyword in place of each mistyped one.
pub fn mend_keywords(text: &str, file: &File) -> Option<Mended> {
    let change = |unread: &Unread| {
        Some((unread.offset..unread.offset + first_word(unread.text).len(), unread.mistyped_keyword()?))
    };
    Mended::new(text, file.unread.iter().filter_map(change))
}

impl Unread<'_> {
    /// The keyword that its first word is a typo of.
    pub fn mistyped_keyword(&self) -> Option<&'static str> {
        let word = first_word(self.text);
        self.keyword.filter(|&keyword| is_keyword(keyword) && keyword != word && word != "else")
    }
}
