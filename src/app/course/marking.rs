//! Finding the first step of a hand trace that a strategy does not allow, and checking its path and cost.

use itertools::Itertools;

use super::any_ties::AnyTies;
use super::script::Script;
use super::solutions::Solutions;
use crate::app::import::answer_sheet::Section;
use crate::app::puzzle::Puzzle;
use crate::app::view::watch::trace::one_line;
use crate::engine::budget::Limit;
use crate::engine::search::Halt;
use crate::engine::solver::Options;
use crate::language::error::{Error, alternatives};
use crate::language::model::{Cost, Model, State};

/// So many of the states that could have been taken are named.
const NAMED: usize = 4;

#[derive(Debug)]
pub enum Verdict {
    Right,
    Wrong {
        /// From 1. There is none if every step is right, and the path or the cost is not.
        step: Option<usize>,
        message: String,
    },
    /// With the reason why the answer is neither right nor wrong.
    Unread(String),
    Stopped(Limit),
}

/// A state that waits, with the number that ranks it.
#[derive(Clone)]
pub struct Waiting {
    pub state: State,
    pub rank: Option<(&'static str, Cost)>,
}

/// A search that follows an answer, step by step.
pub trait Referee {
    /// At most so many of the states that may be taken now. There are none once the search has ended.
    fn choices(&self, most: usize) -> Vec<Waiting>;

    fn allows(&self, state: &State) -> bool;

    /// Why this state is not allowed, if there is more to say.
    fn objection(&self, state: &State) -> Option<String>;

    /// For a state that is allowed.
    fn take(&mut self, state: &State) -> Result<(), Halt>;

    /// A goal that ended the search as it was generated. An answer may name it, or not.
    fn generated_goal(&self) -> Option<&State>;

    /// For a search that has ended.
    fn solutions(&self) -> &Solutions;
}

/// Unless `ties_are_given`, any way of breaking ties will do.
pub fn mark(
    puzzle: &Puzzle,
    options: &Options,
    ties_are_given: bool,
    answer: &Section,
) -> Result<Verdict, Error> {
    if let Some(reason) = &answer.unread {
        return Ok(Verdict::Unread(reason.clone()));
    }
    let model = &puzzle.model;
    let marked = if ties_are_given {
        match Script::of(puzzle, options, answer.states.len() + 1)? {
            Ok(mut script) => puzzle.within_limits(options, |_| Ok(judge(model, &mut script, answer)?))?,
            Err(limit) => Err(limit),
        }
    } else {
        puzzle.within_limits(options, |request| Ok(judge(model, &mut AnyTies::new(request)?, answer)?))?
    };
    Ok(marked.unwrap_or_else(Verdict::Stopped))
}

fn judge(model: &Model, referee: &mut impl Referee, answer: &Section) -> Result<Verdict, Halt> {
    if let Some((index, message)) = first_slip(model, referee, &answer.states)? {
        return Ok(match answer.doubts.iter().find(|doubt| doubt.steps.contains(&index)) {
            Some(doubt) => Verdict::Unread(doubt.reason.clone()),
            None => {
                Verdict::Wrong { step: Some(index + 1), message: format!("Step {}: {message}", index + 1) }
            }
        });
    }
    // The claims that are certain come first, since an untrue one of those settles the mark.
    let claims = answer.claims.iter().sorted_by_key(|claim| !claim.is_certain).collect_vec();
    let facts = claims.iter().map(|claim| &claim.fact).collect_vec();
    Ok(match referee.solutions().first_untrue(model, &facts) {
        None => Verdict::Right,
        Some((index, message)) if claims[index].is_certain => Verdict::Wrong { step: None, message },
        Some((index, _)) => Verdict::Unread(format!(
            "line {} has a path or a number that is not the solution's, and may mean something else",
            claims[index].line
        )),
    })
}

/// The index of the first step that is not allowed or is missing, and what should stand there.
fn first_slip(
    model: &Model,
    referee: &mut impl Referee,
    states: &[State],
) -> Result<Option<(usize, String)>, Halt> {
    let mut goal_may_follow = true;
    for (index, state) in states.iter().enumerate() {
        if referee.allows(state) {
            referee.take(state)?;
            continue;
        }
        let name = one_line(model, state);
        if let Some(choices) = named_choices(model, referee) {
            let objection =
                referee.objection(state).map(|reason| format!(", which {reason}")).unwrap_or_default();
            return Ok(Some((index, format!("{choices} should be taken, not {name}{objection}."))));
        }
        if !goal_may_follow || referee.generated_goal() != Some(state) {
            return Ok(Some((index, format!("The search has ended, so {name} is not taken."))));
        }
        goal_may_follow = false;
    }
    let fault = if states.is_empty() { "names no state" } else { "ends too soon" };
    let missing = named_choices(model, referee);
    Ok(missing.map(|choices| (states.len(), format!("The answer {fault}. {choices} should be taken."))))
}

/// Such as `A or B (f=7)`, or `None` if the search has ended.
fn named_choices(model: &Model, referee: &impl Referee) -> Option<String> {
    let choices = referee.choices(NAMED + 1);
    let rank = choices.first()?.rank.map(|(name, value)| format!(" ({name}={value})")).unwrap_or_default();
    let names = choices.iter().take(NAMED).map(|choice| one_line(model, &choice.state));
    let others = (choices.len() > NAMED).then(|| "another that ties".to_owned());
    Some(alternatives(names.chain(others)) + &rank)
}
