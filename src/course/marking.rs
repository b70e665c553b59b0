//! Finding the first step of a hand trace that a strategy does not allow.

use std::ops::ControlFlow;

use itertools::Itertools;

use super::any_ties::AnyTies;
use crate::budget::Limit;
use crate::error::{Error, Problem, alternatives};
use crate::formats::answer_sheet::Section;
use crate::model::{Cost, Model, State};
use crate::puzzle::Puzzle;
use crate::report::words::stopped_by;
use crate::search::{Fate, Halt};
use crate::solve::{Event, Options, Outcome, Step};
use crate::watch::trace::{one_line, priority};

/// So many of the states that could have been taken are named.
const NAMED: usize = 4;

pub struct Slip {
    /// From 1.
    pub step: usize,
    pub message: String,
}

/// A state that waits, with the number that ranks it.
#[derive(Clone)]
pub struct Waiting {
    pub state: State,
    pub rank: Option<(&'static str, Cost)>,
}

/// A search that follows an answer, step by step.
pub trait Referee {
    /// The states that may be taken now. There are none once the search has ended.
    fn choices(&self) -> Vec<Waiting>;

    /// Why this state is not among them, if there is more to say.
    fn objection(&self, state: &State) -> Option<String>;

    /// For one of the choices.
    fn take(&mut self, state: &State) -> Result<(), Halt>;

    /// A goal that ended the search as it was generated. An answer may name it, or not.
    fn generated_goal(&self) -> Option<State>;
}

/// `None` if the answer is right. Unless `ties_are_given`, any way of breaking ties will do.
pub fn mark(
    puzzle: &Puzzle,
    options: &Options,
    ties_are_given: bool,
    answer: &Section,
) -> Result<Option<Slip>, Error> {
    let model = &puzzle.model;
    let marked = if ties_are_given {
        let mut script = Script::of(puzzle, options, answer.states.len() + 1)?;
        puzzle.within_limits(options, |_| Ok(first_slip(model, &mut script, answer)?))?
    } else {
        puzzle.within_limits(options, |task| Ok(first_slip(model, &mut AnyTies::new(task)?, answer)?))?
    };
    marked.map_err(|limit| {
        Problem::new(format!("the answer could not be marked: {}", stopped_by(limit))).into()
    })
}

fn first_slip(model: &Model, referee: &mut impl Referee, answer: &Section) -> Result<Option<Slip>, Halt> {
    let slip = |index: usize, message| Ok(Some(Slip { step: index + 1, message }));
    let mut goal_may_follow = true;
    for (index, state) in answer.states.iter().enumerate() {
        let choices = referee.choices();
        let name = one_line(model, state);
        if choices.iter().any(|choice| choice.state == *state) {
            referee.take(state)?;
        } else if !choices.is_empty() {
            let objection =
                referee.objection(state).map(|objection| format!(", which {objection}")).unwrap_or_default();
            return slip(
                index,
                format!("{} should be taken, not {name}{objection}.", named(model, &choices)),
            );
        } else if !std::mem::take(&mut goal_may_follow) || referee.generated_goal().as_ref() != Some(state) {
            return slip(index, format!("The search has ended, so {name} is not taken."));
        }
    }
    let choices = referee.choices();
    let next = (!choices.is_empty()).then(|| format!(" {} should be taken.", named(model, &choices)));
    match (&answer.unreadable, next) {
        (Some(_), None) if answer.may_be_closing => Ok(None),
        (Some(why), next) => slip(answer.states.len(), format!("Here {why}.{}", next.unwrap_or_default())),
        (None, Some(next)) if answer.states.is_empty() => {
            slip(0, format!("The answer names no state.{next}"))
        }
        (None, Some(next)) => slip(answer.states.len(), format!("The answer ends too soon.{next}")),
        (None, None) => Ok(None),
    }
}

/// Such as `A or B (f=7)`.
fn named(model: &Model, choices: &[Waiting]) -> String {
    let names = choices.iter().map(|choice| one_line(model, &choice.state)).unique().collect_vec();
    let others = (names.len() > NAMED).then(|| "another that ties".to_owned());
    let rank = choices[0].rank.map(|(name, value)| format!(" ({name}={value})")).unwrap_or_default();
    alternatives(names.into_iter().take(NAMED).chain(others)) + &rank
}

/// The steps that the engine itself takes.
struct Script {
    steps: Vec<(Waiting, Step)>,
    taken: usize,
}

impl Script {
    fn of(puzzle: &Puzzle, options: &Options, most_steps: usize) -> Result<Self, Error> {
        // A watched search would go on to its end.
        let options = Options { control: Default::default(), ..options.clone() };
        let mut steps = Vec::new();
        let answer = puzzle.watch(&options, &mut |event| {
            if let Event::Step(step) = event {
                let rank = priority(options.strategy, &step.taken);
                steps.push((Waiting { state: step.taken.state.clone(), rank }, step));
            }
            if steps.len() < most_steps {
                return ControlFlow::Continue(());
            }
            options.control.stop();
            ControlFlow::Break(())
        })?;
        match answer.outcome {
            _ if steps.is_empty() => {
                Err(Problem::new("no search is made, so there are no steps to mark").into())
            }
            Outcome::Stopped(limit)
                if steps.len() < most_steps && !matches!(limit, Limit::Depth | Limit::Incomplete) =>
            {
                Err(Problem::new(format!("the answer could not be marked: {}", stopped_by(limit))).into())
            }
            _ => Ok(Self { steps, taken: 0 }),
        }
    }
}

impl Referee for Script {
    fn choices(&self) -> Vec<Waiting> {
        self.steps.get(self.taken).map(|(waiting, _)| waiting.clone()).into_iter().collect()
    }

    fn objection(&self, state: &State) -> Option<String> {
        let (_, last) = &self.steps[self.taken.checked_sub(1)?];
        if last.frontier.iter().any(|node| node.state == *state) {
            return Some("waits behind it".to_owned());
        }
        self.steps[..self.taken]
            .iter()
            .any(|(taken, _)| taken.state == *state)
            .then(|| "was taken already".to_owned())
    }

    fn take(&mut self, _: &State) -> Result<(), Halt> {
        self.taken += 1;
        Ok(())
    }

    fn generated_goal(&self) -> Option<State> {
        let (_, last) = self.steps.last()?;
        last.successors.iter().find(|next| next.fate == Fate::Goal).map(|next| next.node.state.clone())
    }
}
