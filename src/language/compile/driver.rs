//! The entry points: parse a rule file, and compile it for one setup.
//!
//! A compilation that fails is tried again on a corrected copy of the text, so that the report names the likely cause
//! and not its effects.

use super::assemble::assemble;
use super::quota::Quota;
use super::recovery;
use super::rulebook::Rulebook;
use super::setup::{Rejection, Setup};
use crate::language::error::{Error, Problem, SourceText};
use crate::language::model::Model;
use crate::language::syntax;
use std::sync::Arc;

impl<'s> Rulebook<'s> {
    /// What is wrong with single statements or levels is reported when they are compiled.
    pub fn parse(source: &'s Arc<SourceText>) -> Result<Self, Error> {
        match syntax::parse(&source.text) {
            Ok(file) => Ok(Self::new(source, file)),
            Err(problem) => Err(Error::in_source(source, recovery::past_first_indent(source, problem))),
        }
    }

    /// The model, and warnings about it.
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
                let slips = setup.level.is_none().then(|| self.slips(setup, &quota)).flatten();
                let slips =
                    slips.filter(|(_, others)| others.is_empty()).into_iter().flat_map(|(slips, _)| slips);
                warnings.extend(slips.map(|slip| Problem { is_warning: true, ..slip }));
                Ok((model, in_file_order(warnings)))
            }
            Err(Rejection::InSetup(error)) => Err(with_notes(error)),
            Err(Rejection::InFile(problems)) => {
                let slips = self.slips(setup, &quota).filter(|(_, others)| others.len() < problems.len());
                let problems = slips.map_or(problems, |(slips, others)| [slips, others].concat());
                let problems = recovery::blame_arrows(&self.file, problems);
                Err(with_notes(Error::in_source(self.source, in_file_order(problems))))
            }
        }
    }

    /// What look like slips in the text, such as a `#` comment, and the problems that remain if they are mended.
    fn slips(&self, setup: &Setup, quota: &Quota) -> Option<(Vec<Problem>, Vec<Problem>)> {
        // A graph's lines are read strictly, and its nodes may be called `start` or `goal`.
        if quota.is_spent() || self.file.graph.is_some() {
            return None;
        }
        let (slips, text) =
            Some(syntax::mend_slips(&self.source.text)).filter(|(slips, _)| !slips.is_empty())?;
        let mended = Arc::new(SourceText { name: self.source.name.clone(), text });
        match Rulebook::parse(&mended).map(|mended| assemble(&mended, setup, quota)) {
            Ok(Err(Rejection::InFile(others))) => Some((slips, others)),
            Ok(_) => Some((slips, Vec::new())),
            Err(error) => Some((slips, error.problems)),
        }
    }
}

fn in_file_order(mut problems: Vec<Problem>) -> Vec<Problem> {
    problems.sort_by_key(|problem| problem.label.as_ref().map_or(usize::MAX, |(span, _)| span.start));
    problems
}
