//! Finding the first step of a hand trace that a strategy does not allow, and checking its path and cost.
//!
//! Each state of the answer is offered to a search in turn. The first that the search could not take next is the
//! slip. If the reader of the sheet had a doubt about that very step, the answer is unread and not wrong.

use itertools::Itertools;

use super::any_ties::AnyTies;
use super::checker::{Choice, StepChecker};
use super::fixed_order::FixedOrder;
use crate::app::import::answer_sheet::Section;
use crate::app::puzzle::Puzzle;
use crate::app::view::watch::trace::one_line;
use crate::engine::budget::Limit;
use crate::engine::search::Halt;
use crate::engine::solver::Options;
use crate::language::error::{Error, alternatives};
use crate::language::model::{Model, State};

/// The most states that a message names as those which could have been taken.
const MAX_NAMED: usize = 4;

/// A search that has not ended after so many steps is taken to be that long.
const MAX_COUNTED_STEPS: usize = 10_000;

#[derive(Debug)]
pub enum Verdict {
    Right,
    Wrong {
        /// The first wrong step, counted from 1. There is none if every step is right, but the path or the cost is
        /// not.
        step: Option<usize>,
        message: String,
        /// The share of the search's steps that were right before the slip. It is 0 unless the scheme asks for it.
        share: f64,
    },
    /// The answer is neither right nor wrong, for this reason.
    Unread(String),
    Stopped(Limit),
}

/// What is asked of an answer, besides the search's own options.
#[derive(Clone, Copy, Default)]
pub struct Scheme {
    /// Only the engine's way of breaking ties will do.
    pub fixes_ties: bool,
    /// The answer may end just before the goal is taken.
    pub goal_is_optional: bool,
    /// A wrong answer gets a share of the marks, for which the search must be run to its end.
    pub gives_shares: bool,
}

pub fn mark(puzzle: &Puzzle, options: &Options, scheme: Scheme, answer: &Section) -> Result<Verdict, Error> {
    if let Some(reason) = &answer.unread {
        return Ok(Verdict::Unread(reason.clone()));
    }
    let model = &puzzle.model;
    let marked = if scheme.fixes_ties {
        // One step past the answer may be a goal that it leaves out, and only a second shows that the search ends.
        let steps = answer.states.len() + if scheme.gives_shares { MAX_COUNTED_STEPS } else { 2 };
        match FixedOrder::of(puzzle, options, steps)? {
            Ok(mut fixed_order) => {
                puzzle.within_limits(options, |_| Ok(judge(model, &mut fixed_order, scheme, answer)?))?
            }
            Err(limit) => Err(limit),
        }
    } else {
        puzzle.within_limits(options, |request| {
            Ok(judge(model, &mut AnyTies::new(request)?, scheme, answer)?)
        })?
    };
    Ok(marked.unwrap_or_else(Verdict::Stopped))
}

fn judge(
    model: &Model,
    checker: &mut impl StepChecker,
    scheme: Scheme,
    answer: &Section,
) -> Result<Verdict, Halt> {
    let Followed { taken, slip } = follow(model, checker, scheme, &answer.states)?;
    if let Some((index, message)) = slip {
        if let Some(doubt) = answer.doubts.iter().find(|doubt| doubt.steps.contains(&index)) {
            return Ok(Verdict::Unread(doubt.reason.clone()));
        }
        let share = share(checker, scheme, taken)?;
        return Ok(Verdict::Wrong {
            step: Some(index + 1),
            message: format!("Step {}: {message}", index + 1),
            share,
        });
    }
    // The claims that are certain come first, since an untrue one of those settles the mark.
    let claims = answer.claims.iter().sorted_by_cached_key(|claim| !claim.is_certain).collect_vec();
    let facts = claims.iter().map(|claim| &claim.fact).collect_vec();
    Ok(match checker.solutions().first_untrue(model, &facts) {
        None => Verdict::Right,
        Some((index, message)) if claims[index].is_certain => {
            Verdict::Wrong { step: None, message, share: share(checker, scheme, taken)? }
        }
        Some((index, _)) => Verdict::Unread(format!(
            "line {} has a path or a number that is not the solution's, and may mean something else",
            claims[index].line
        )),
    })
}

/// The share of the whole search that the steps taken so far are. A slip after the last step counts as one more
/// step, so that no wrong answer gets full marks.
fn share(checker: &mut impl StepChecker, scheme: Scheme, right: usize) -> Result<f64, Halt> {
    if !scheme.gives_shares {
        return Ok(0.0);
    }
    let mut left = 0;
    while left < MAX_COUNTED_STEPS
        && let Some(next) = checker.choices(1).pop()
    {
        checker.take(&next.state)?;
        left += 1;
    }
    Ok(right as f64 / (right + left.max(1)) as f64)
}

/// How far a search could follow an answer.
struct Followed {
    /// The search's own steps, which are the same whether or not the answer lists a goal that it may leave out.
    taken: usize,
    /// The index of the first step that is not allowed or is missing, and what should stand there.
    slip: Option<(usize, String)>,
}

fn follow(
    model: &Model,
    checker: &mut impl StepChecker,
    scheme: Scheme,
    states: &[State],
) -> Result<Followed, Halt> {
    let mut taken = 0;
    let mut goal_may_follow = true;
    for (index, state) in states.iter().enumerate() {
        if checker.allows(state) {
            checker.take(state)?;
            taken += 1;
            continue;
        }
        let name = one_line(model, state);
        if let Some(choices) = named_choices(model, checker) {
            let objection =
                checker.objection(state).map(|reason| format!(", which {reason}")).unwrap_or_default();
            let message = format!("{choices} should be taken, not {name}{objection}.");
            return Ok(Followed { taken, slip: Some((index, message)) });
        }
        if !goal_may_follow || checker.generated_goal() != Some(state) {
            let message = format!("The search has ended, so {name} is not taken.");
            return Ok(Followed { taken, slip: Some((index, message)) });
        }
        goal_may_follow = false;
    }
    if scheme.goal_is_optional {
        let is_goal = |choice: &Choice| model.is_goal(&choice.state).unwrap_or(false);
        if let Some(goal) = checker.choices(usize::MAX).into_iter().find(is_goal) {
            checker.take(&goal.state)?;
            taken += 1;
        }
    }
    let fault = if states.is_empty() { "names no state" } else { "ends too soon" };
    let missing = named_choices(model, checker);
    let slip =
        missing.map(|choices| (states.len(), format!("The answer {fault}. {choices} should be taken.")));
    Ok(Followed { taken, slip })
}

/// The states that may be taken now, such as `A or B (f=7)`. `None` if the search has ended.
fn named_choices(model: &Model, checker: &impl StepChecker) -> Option<String> {
    let choices = checker.choices(MAX_NAMED + 1);
    let rank = choices.first()?.rank.map(|(name, value)| format!(" ({name}={value})")).unwrap_or_default();
    let names = choices.iter().take(MAX_NAMED).map(|choice| one_line(model, &choice.state));
    let others = (choices.len() > MAX_NAMED).then(|| "another that ties".to_owned());
    Some(alternatives(names.chain(others)) + &rank)
}
