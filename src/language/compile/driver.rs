//! The entry points: parse a rule file, and compile it for one setup.
//!
//! A compilation that fails is tried again on a corrected copy of the text, so that the report names the likely cause
//! and not its effects.

use super::assemble::assemble;
use super::parsed_file::ParsedFile;
use super::quota::Quota;
use super::recovery;
use super::setup::{Rejection, Setup};
use crate::language::error::{Error, Problem, SourceText};
use crate::language::model::Model;
use crate::language::syntax;
use std::sync::Arc;

impl<'s> ParsedFile<'s> {
    pub fn parse(source: &'s Arc<SourceText>) -> Result<Self, Error> {
        match syntax::parse(&source.text) {
            Ok(file) => Ok(Self::new(source, file)),
            Err(problem) => Err(Error::in_source(source, recovery::past_first_indent(source, problem))),
        }
    }

    pub fn compile(&self, setup: &Setup) -> Result<(Model, Vec<Problem>), Error> {
        let quota = Quota::default();
        // How a level's lines were taken may be the cause of its fault.
        let with_notes = |mut error: Error| {
            let notes = setup.level.iter().flat_map(|level| &level.text.notes);
            error.problems.extend(notes.map(Problem::warning));
            error
        };
        if let Some(problems) = recovery::past_mistyped_keywords(self, setup) {
            return Err(Error::in_source(self.source, in_file_order(problems)));
        }
        match assemble(self, setup, &quota) {
            Ok((model, mut warnings)) => {
                // Looking through the whole file for each of its levels would take the square of their number.
                if setup.level.is_none()
                    && let Some(Lints { found, remaining }) = self.lints(setup, &quota)
                    && remaining.is_empty()
                {
                    warnings.extend(found.into_iter().map(|lint| Problem { is_warning: true, ..lint }));
                }
                Ok((model, in_file_order(warnings)))
            }
            Err(Rejection::InSetup(error)) => Err(with_notes(error)),
            Err(Rejection::InFile(problems)) => {
                // The likely mistakes are to blame only if correcting them leaves fewer problems.
                let problems = match self.lints(setup, &quota) {
                    Some(Lints { found, remaining }) if remaining.len() < problems.len() => {
                        [found, remaining].concat()
                    }
                    _ => problems,
                };
                let problems = recovery::blame_arrows(&self.file, problems);
                Err(with_notes(Error::in_source(self.source, in_file_order(problems))))
            }
        }
    }

    fn lints(&self, setup: &Setup, quota: &Quota) -> Option<Lints> {
        // A graph's lines are read strictly, and its nodes may be called `start` or `goal`.
        if quota.is_spent() || self.file.graph.is_some() {
            return None;
        }
        let (found, text) = syntax::correct_lints(&self.source.text);
        if found.is_empty() {
            return None;
        }
        let corrected = Arc::new(SourceText { name: self.source.name.clone(), text });
        let remaining = match ParsedFile::parse(&corrected).map(|book| assemble(&book, setup, quota)) {
            Ok(Err(Rejection::InFile(problems))) => problems,
            Ok(_) => Vec::new(),
            Err(error) => error.problems,
        };
        Some(Lints { found, remaining })
    }
}

/// Likely mistakes in a text that parses, such as a `#` comment.
struct Lints {
    found: Vec<Problem>,
    /// The problems that the file still has once those are corrected.
    remaining: Vec<Problem>,
}

fn in_file_order(mut problems: Vec<Problem>) -> Vec<Problem> {
    problems.sort_by_cached_key(|problem| problem.label.as_ref().map_or(usize::MAX, |(span, _)| span.start));
    problems
}
