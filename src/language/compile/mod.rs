//! Names, boards, loops and directions, expanded into a model.
//!
//! A `rulebook` is the parsed file. For one start, `assemble` takes the statements in order. `resolve` turns a rule into a `template`, whose expressions
//! are `formula`s. `ground` then goes through its loops, directions and places, and makes a move at each.

mod assemble;
mod available;
mod bounds;
mod compiler;
mod declarations;
mod drawing;
mod folding;
mod formula;
mod given;
mod goal;
mod graph;
mod ground;
mod level;
mod level_data;
mod looks;
mod marks;
mod misfit;
mod mishap;
mod names;
mod nevers;
mod oddities;
mod outside;
mod pieces;
mod quota;
mod recovery;
mod resolve;
mod restart;
mod rulebook;
mod rules;
mod start;
mod stickers;
mod template;
mod vocabulary;
mod warnings;

use std::sync::Arc;

use assemble::{Rejection, assemble};
pub use level::Level;
pub use misfit::missing_cell;
pub use mishap::describe_mishap;
#[cfg(feature = "fronts")]
pub use pieces::{Outline, outline_of, spelled_pieces};
use quota::Quota;
#[cfg(any(feature = "fronts", test))]
pub use restart::read_state;
pub use restart::{can_restart, read_start, restart};
pub use rulebook::Rulebook;

use crate::language::error::{Error, Problem, SourceText};
use crate::language::model::Model;
use crate::language::syntax;
pub use crate::language::syntax::MAX_FILE_BYTES;

/// What to change about a rule file as it is compiled.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Setup {
    /// Values that replace those of the file's params.
    pub params: Vec<(String, i64)>,
    /// A picture that replaces the start, and brings its own size unless the file's `board` fixes one. In a puzzle
    /// of several rows, one row is folded or refused, unless it ends with `/`.
    pub start: Option<String>,
    /// A picture that replaces every goal.
    pub goal: Option<String>,
    /// A level in place of the file's default, with its marks and any goals, params and counters.
    /// `start` and `goal` win over it.
    pub level: Option<Level>,
}

#[cfg(test)]
pub fn compile(source: &Arc<SourceText>, setup: &Setup) -> Result<(Model, Vec<Problem>), Error> {
    Rulebook::parse(source)?.compile(setup)
}

impl Rulebook<'_> {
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

#[cfg(test)]
mod tests;
