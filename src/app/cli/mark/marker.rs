//! Marks the files of one exercise. Each is read into a section for each strategy, and each section is held against
//! a real search.

use std::path::Path;

use itertools::Itertools;

use super::marks::{Mark, MarkedFile, Part, missing};
use crate::app::course::{self, Conventions, Scheme, Verdict};
use crate::app::import::answer_sheet::{Reader, Section, strategy_in};
use crate::app::import::input_file::{self, ANSWER};
use crate::app::puzzle::Puzzle;
use crate::app::record::result::gist;
use crate::engine::budget::{Budget, Control};
use crate::engine::solver::{Options, Strategy};
use crate::language::error::Error;

/// What holds for every answer of a class.
pub struct Policy {
    /// The strategies to mark. Without a list, they are those that each answer names.
    pub questions: Option<Vec<Strategy>>,
    /// Whether `--strategy` chose the one question, so that a fault in its options is the lecturer's own.
    pub is_chosen: bool,
    pub conventions: Conventions,
    pub gives_shares: bool,
}

pub struct Marker<'a> {
    puzzle: &'a Puzzle,
    reader: Reader<'a>,
    options: Options,
    policy: &'a Policy,
}

impl<'a> Marker<'a> {
    pub fn new(puzzle: &'a Puzzle, options: Options, policy: &'a Policy) -> Self {
        Self { puzzle, reader: Reader::new(&puzzle.model), options, policy }
    }

    /// One student's unreadable file does not stop the marking of the others.
    pub fn mark_file(&self, path: &Path) -> Result<MarkedFile, Error> {
        let file = path.display().to_string();
        let whole = |verdict| Ok(MarkedFile::whole(file.clone(), None, verdict));
        let source = match input_file::read(path, &ANSWER) {
            Ok(source) => source,
            Err(error) if path.is_file() => return whole(Verdict::Unread(gist(&error).to_owned())),
            Err(error) => return Err(error),
        };
        let budget = Budget::new(&self.options.limits, &Control::default());
        let read = budget.check().and_then(|()| budget.enforce(|| self.reader.sections(&source.text)));
        let sections = match read {
            Ok(sections) => sections,
            Err(limit) => return whole(Verdict::Stopped(limit)),
        };
        let is_labelled = sections.iter().any(|section| section.strategy.is_some());
        let questions = self.policy.questions.as_deref();
        // What stands under no strategy is for the only one that was asked for, unless that has a section of its own.
        let only = questions.and_then(|questions| questions.iter().copied().exactly_one().ok());
        let implied = only.or_else(|| strategy_in(path.file_stem()?.to_str()?));
        let implied = implied.filter(|_| sections.iter().all(|section| section.strategy != implied));
        let mut parts = Vec::new();
        for section in &sections {
            let strategy = section.strategy.or(implied);
            if strategy.zip(questions).is_none_or(|(own, questions)| questions.contains(&own)) {
                parts.push(Part { strategy, mark: self.mark_section(section, strategy)? });
            }
        }
        if !parts.is_empty() {
            return Ok(MarkedFile { file, student: None, parts, is_labelled });
        }
        match (sections.iter().find_map(|section| section.unread.clone()), only) {
            (Some(reason), _) => whole(Verdict::Unread(reason)),
            (None, Some(only)) => Ok(MarkedFile::whole(file, Some(only), missing(only))),
            (None, None) => {
                whole(Verdict::Unread("it traces none of the strategies that were asked for".to_owned()))
            }
        }
    }

    fn mark_section(&self, section: &Section, strategy: Option<Strategy>) -> Result<Mark, Error> {
        let Some(strategy) = strategy else {
            let lack = if section.states.is_empty() {
                "it names no state"
            } else {
                "it does not say which strategy it traces"
            };
            let reason = section.unread.as_deref().unwrap_or(lack);
            let mark = Mark::from(Verdict::Unread(reason.to_owned()));
            return Ok(Mark { lacks_strategy: section.unread.is_none(), ..mark });
        };
        if section.strategy.is_none() && section.states.is_empty() && section.unread.is_none() {
            return Ok(Verdict::Unread("it names no state".to_owned()).into());
        }
        let options = self.policy.conventions.options(strategy, self.options.clone());
        let scheme =
            Scheme { gives_shares: self.policy.gives_shares, ..self.policy.conventions.scheme(strategy) };
        let mut mark = Mark::from(match course::mark(self.puzzle, &options, scheme, section) {
            // One student's choice of strategy does not stop the marking of the others.
            Err(error) if !self.policy.is_chosen => Verdict::Unread(gist(&error).to_owned()),
            marked => marked?,
        });
        if let [first, others @ ..] = &section.working[..] {
            let lines =
                others.last().map_or(format!("line {first}"), |last| format!("lines {first} to {last}"));
            mark.message += &format!(" The working in {lines} is not marked.");
            mark.has_note = true;
        }
        Ok(mark)
    }
}
