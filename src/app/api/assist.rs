//! Completion and hover for the page's editor, which counts its text in UTF-16 units.
//!
//! Neither question is ever refused, since the text that they ask about is seldom finished.

use serde::{Deserialize, Serialize};

use super::job::Job;
use super::source::Source;
use crate::app::assist::{self, Hover};
use crate::language::error::Error;

#[derive(Deserialize)]
pub struct Caret {
    source: Source,
    at: usize,
}

impl Caret {
    fn offset(&self) -> usize {
        assist::offset_of_units(&self.source.text, self.at)
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Completions"))]
pub struct CompletionsView {
    /// The range that each item replaces.
    from: usize,
    to: usize,
    items: Vec<CompletionView>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Completion"))]
struct CompletionView {
    text: String,
    kind: &'static str,
    meaning: Option<String>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Hover"))]
pub struct HoverView {
    text: String,
    /// It is a drawing or a statement. Otherwise it is a sentence, with its code in backticks.
    verbatim: bool,
}

pub fn complete(_: &Job, caret: Caret) -> Result<CompletionsView, Error> {
    let text = &caret.source.text;
    let found = assist::complete(text, caret.offset());
    let units = |bytes| text[..bytes].encode_utf16().count();
    let items = found.items.into_iter();
    let items = items.map(|it| CompletionView { text: it.text, kind: it.kind.into(), meaning: it.meaning });
    Ok(CompletionsView { from: units(found.span.start), to: units(found.span.end), items: items.collect() })
}

pub fn hover(job: &Job, caret: Caret) -> Result<Option<HoverView>, Error> {
    let found = assist::hover(&caret.source.text, caret.offset(), &|| job.engine.puzzle(&caret.source).ok());
    Ok(found.map(|hover| match hover {
        Hover::Prose(text) => HoverView { text, verbatim: false },
        Hover::Verbatim(text) => HoverView { text, verbatim: true },
    }))
}
