//! One problem, cut down to what is safe and useful to show.
//!
//! miette is given a single clipped line, because it prints control characters as they are, counts
//! columns in bytes and panics far into a long line.

use std::fmt;

use itertools::Itertools;
use miette::{
    Diagnostic, LabeledSpan, MietteError, MietteSpanContents, Severity, SourceCode, SourceSpan, SpanContents,
};

use super::problem::Problem;
use super::source::SourceText;
use super::wording::printable;
use crate::language::model::Span;

/// Characters of a source line: before the label, under it, and in all.
const MAX_BEFORE: usize = 70;
const MAX_LABELLED: usize = 60;
const MAX_LINE: usize = 140;

/// Messages quote users' words, which can be of any length.
const MAX_WORD: usize = 120;
const MAX_PROSE: usize = 2_000;

#[derive(Clone, Debug, thiserror::Error)]
#[error("{message}")]
pub struct Excerpt {
    message: String,
    hint: Option<String>,
    is_warning: bool,
    line: Option<Line>,
}

#[derive(Clone, Debug)]
struct Line {
    file: String,
    number: usize,
    column: usize,
    text: String,
    labelled: Span,
    label: String,
}

impl Excerpt {
    pub fn new(problem: &Problem, source: Option<&SourceText>) -> Self {
        Self {
            message: prose(&problem.message),
            hint: problem.hint.as_deref().map(prose),
            is_warning: problem.is_warning,
            line: source
                .zip(problem.label.as_ref())
                .map(|(source, (span, label))| Line::new(source, span, label)),
        }
    }

    /// Such as `pegline.pz:3:14`.
    pub fn position(&self) -> Option<String> {
        self.line.as_ref().map(|line| format!("{}:{}:{}", line.file, line.number, line.column))
    }
}

impl Line {
    /// A span of several lines is cut to its first.
    fn new(source: &SourceText, span: &Span, label: &str) -> Self {
        let (number, column) = source.locate(span.start);
        let (before, rest) = source.text.split_at(source.text.floor_char_boundary(span.start));
        let before = before.rsplit(['\n', '\r']).next().unwrap_or_default().trim_start_matches('\u{feff}');
        let rest = rest.split(['\n', '\r']).next().unwrap_or_default();
        let length = head(&rest[..rest.ceil_char_boundary(span.len())], MAX_LABELLED).len();
        let shown = |text: &str| printable(&text.replace('\t', " "));

        let kept = before.char_indices().rev().nth(MAX_BEFORE).map_or(0, |(at, c)| at + c.len_utf8());
        let mut text = shown(&format!("{}{}", if kept > 0 { "…" } else { "" }, &before[kept..]));
        let start = text.len();
        text += &shown(&rest[..length]);
        let labelled = start..text.len();
        text += &shown(&clip(rest[length..].trim_end(), MAX_LINE - text.chars().count()));
        if labelled.is_empty() {
            text.push(' ');
        }
        Self { file: prose(&source.name), number, column, text, labelled, label: prose(label) }
    }
}

/// A problem without its source line: the message, the label and the hint, each on a line of its own.
#[cfg(feature = "lsp")]
pub fn plain_report(problem: &Problem) -> String {
    let label = problem.label.as_ref().map(|(_, label)| label).filter(|label| !label.is_empty());
    let hint = problem.hint.as_ref().map(|hint| format!("help: {hint}"));
    [Some(&problem.message), label, hint.as_ref()].into_iter().flatten().map(|part| prose(part)).join("\n")
}

fn head(text: &str, characters: usize) -> &str {
    text.char_indices().nth(characters).map_or(text, |(end, _)| &text[..end])
}

fn clip(text: &str, characters: usize) -> String {
    let kept = head(text, characters);
    format!("{kept}{}", if kept.len() < text.len() { "…" } else { "" })
}

fn prose(text: &str) -> String {
    let line = |line: &str| printable(&line.split(' ').map(|word| clip(word, MAX_WORD)).join(" "));
    clip(&text.lines().map(line).join("\n"), MAX_PROSE)
}

impl SourceCode for Line {
    fn read_span<'a>(
        &'a self,
        _span: &SourceSpan,
        _lines_before: usize,
        _lines_after: usize,
    ) -> Result<Box<dyn SpanContents<'a> + 'a>, MietteError> {
        let file = self.file.clone();
        let bytes = self.text.as_bytes();
        let whole = (0..bytes.len()).into();
        Ok(Box::new(MietteSpanContents::new_named(file, bytes, whole, self.number - 1, self.column - 1, 1)))
    }
}

impl Diagnostic for Excerpt {
    fn severity(&self) -> Option<Severity> {
        Some(if self.is_warning { Severity::Warning } else { Severity::Error })
    }

    fn help(&self) -> Option<Box<dyn fmt::Display + '_>> {
        Some(Box::new(self.hint.as_ref()?))
    }

    fn source_code(&self) -> Option<&dyn SourceCode> {
        Some(self.line.as_ref()?)
    }

    fn labels(&self) -> Option<Box<dyn Iterator<Item = LabeledSpan> + '_>> {
        let line = self.line.as_ref()?;
        let label = Some(line.label.clone()).filter(|label| !label.is_empty());
        Some(Box::new(std::iter::once(LabeledSpan::new_with_span(label, line.labelled.clone()))))
    }
}
