//! A list of problems together with the text that they point into, and how it is printed.

use super::excerpt::Excerpt;
#[cfg(feature = "fronts")]
use super::problem::Input;
use super::problem::Problem;
use super::source::SourceText;
use super::wording::plural;
use miette::{Diagnostic, GraphicalReportHandler, GraphicalTheme, LabeledSpan, Severity, SourceCode};
use std::fmt;
use std::sync::{Arc, OnceLock};

/// Readers stop looking after this many problems.
pub const MAX_PROBLEMS: usize = 100;

const MAX_SHOWN: usize = 10;

/// One or more things that are wrong with the input.
///
/// `Display` gives one line about the first of them, and [`render`](Self::render) gives them all in
/// full. It is also a [`miette::Diagnostic`].
#[derive(Clone)]
pub struct Error {
    pub(crate) source: Option<Arc<SourceText>>,
    pub(crate) problems: Vec<Problem>,
    excerpts: OnceLock<Vec<Excerpt>>,
}

impl Error {
    pub(crate) fn in_source(source: &Arc<SourceText>, problems: Vec<Problem>) -> Self {
        Self { source: Some(source.clone()), problems, excerpts: OnceLock::new() }
    }

    /// The input that the first problem is about.
    #[cfg(feature = "fronts")]
    pub(crate) fn input(&self) -> Input {
        self.problems.first().map_or(Input::File, |problem| problem.input)
    }

    /// The problems with their source lines, labels and hints, safe to print on a terminal.
    pub fn render(&self, colour: bool) -> String {
        let theme = if colour { GraphicalTheme::unicode() } else { GraphicalTheme::unicode_nocolor() };
        let handler = GraphicalReportHandler::new_themed(theme).with_width(100).with_wrap_lines(false);
        let mut reports = Vec::new();
        for excerpt in self.excerpts() {
            let mut report = String::new();
            handler.render_report(&mut report, excerpt).expect("an excerpt holds its label");
            reports.push(report);
        }
        if let Some(hidden @ 1..) = self.problems.len().checked_sub(MAX_SHOWN) {
            let about = if self.problems.len() >= MAX_PROBLEMS { "at least " } else { "" };
            reports.push(format!("  ... and {about}{hidden} more\n"));
        }
        reports.join("\n")
    }

    fn excerpts(&self) -> &[Excerpt] {
        let excerpt = |problem| Excerpt::new(problem, self.source.as_deref());
        self.excerpts.get_or_init(|| self.problems.iter().take(MAX_SHOWN).map(excerpt).collect())
    }
}

impl From<Problem> for Error {
    fn from(problem: Problem) -> Self {
        Self { source: None, problems: vec![problem], excerpts: OnceLock::new() }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(first) = self.excerpts().first() else { return Ok(()) };
        if let Some(position) = first.position() {
            write!(f, "{position}: ")?;
        }
        write!(f, "{first}")?;
        match self.problems.len() - 1 {
            0 => Ok(()),
            others => write!(f, " (and {})", plural(others, "more problem")),
        }
    }
}

/// The full report, since this is what `unwrap` and a `main` that returns an error print.
impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "\n{}", self.render(false))
    }
}

impl std::error::Error for Error {}

impl Diagnostic for Error {
    fn severity(&self) -> Option<Severity> {
        self.excerpts().first()?.severity()
    }

    fn help(&self) -> Option<Box<dyn fmt::Display + '_>> {
        self.excerpts().first()?.help()
    }

    fn source_code(&self) -> Option<&dyn SourceCode> {
        self.excerpts().first()?.source_code()
    }

    fn labels(&self) -> Option<Box<dyn Iterator<Item = LabeledSpan> + '_>> {
        self.excerpts().first()?.labels()
    }

    fn related(&self) -> Option<Box<dyn Iterator<Item = &dyn Diagnostic> + '_>> {
        Some(Box::new(self.excerpts().iter().skip(1).map(|excerpt| excerpt as &dyn Diagnostic)))
    }
}
