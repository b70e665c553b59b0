//! The compiler's errors and warnings as a page shows them.

use serde::Serialize;

use super::source::EDITOR_FILE;
use crate::language::error::{Problem, SourceText};

const MAX_PROBLEMS: usize = 50;

/// The command line's flags as hints name them, each with what a page has in its place.
const CONTROLS: [(&str, &str); 8] = [
    ("with `--start` and `--goal`", "in Set up"),
    ("with `--goal`", "in Set up"),
    ("with `--level`", "above the tabs"),
    ("`--set`", "the params in Set up"),
    ("leave out `--strategy`", "choose Automatic"),
    (", as in `--strategy bfs`", ""),
    ("`--strategy ", "the strategy `"),
    ("`--heuristic ", "the heuristic `"),
];

/// A hint in the page's terms, unless only the command line can follow it.
fn hint_for_page(hint: &str) -> Option<String> {
    let hint = CONTROLS.iter().fold(hint.to_owned(), |hint, (flag, control)| hint.replace(flag, control));
    (!hint.contains("`rulesolve ")).then_some(hint)
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Problem"))]
pub struct ProblemView {
    message: String,
    hint: Option<String>,
    warning: bool,
    /// Only a problem in the editor's own text has a place.
    place: Option<Place>,
}

/// A range of the editor's text, in the UTF-16 units that a page counts.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Place {
    from: usize,
    to: usize,
    label: String,
}

impl ProblemView {
    /// The first of the problems that were found in `source`.
    pub fn all(source: Option<&SourceText>, problems: &[Problem]) -> Vec<Self> {
        let editor_text =
            source.filter(|source| source.name == EDITOR_FILE).map(|source| source.text.as_str());
        problems.iter().take(MAX_PROBLEMS).map(|problem| Self::new(editor_text, problem)).collect()
    }

    fn new(editor_text: Option<&str>, problem: &Problem) -> Self {
        let place = editor_text.zip(problem.label.as_ref()).map(|(text, (span, label))| {
            let units = |bytes| text[..text.floor_char_boundary(bytes)].encode_utf16().count();
            Place { from: units(span.start), to: units(span.end), label: label.clone() }
        });
        Self {
            message: problem.message.clone(),
            hint: problem.hint.as_deref().and_then(hint_for_page),
            warning: problem.is_warning,
            place,
        }
    }
}
