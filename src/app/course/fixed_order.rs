//! The steps that the engine itself takes, for marking against one order.
//!
//! The search is run once and its steps are recorded. An answer must then name the same states in the same order.

use std::ops::ControlFlow;

use super::checker::{Choice, StepChecker};
use super::solutions::Solutions;
use crate::app::puzzle::Puzzle;
use crate::app::view::watch::trace::priority;
use crate::engine::budget::Limit;
use crate::engine::search::{Fate, Halt};
use crate::engine::solver::{Event, Options, Outcome, Step};
use crate::language::error::{Error, Problem};
use crate::language::model::{Model, MoveId, State};

pub struct FixedOrder {
    steps: Vec<(Choice, Step)>,
    taken: usize,
    solutions: Solutions,
}

impl FixedOrder {
    /// Runs the search for up to `max_steps`. The inner error is a limit that stopped it sooner.
    pub fn of(puzzle: &Puzzle, options: &Options, max_steps: usize) -> Result<Result<Self, Limit>, Error> {
        // A watched search would go on to its end.
        let options = Options { control: Default::default(), ..options.clone() };
        let mut steps = Vec::new();
        let answer = puzzle.watch(&options, &mut |event| {
            if let Event::Step(step) = event {
                let rank = priority(&puzzle.model, options.strategy, &step.taken);
                steps.push((Choice { state: step.taken.state.clone(), rank }, step));
            }
            if steps.len() < max_steps {
                return ControlFlow::Continue(());
            }
            options.control.stop();
            ControlFlow::Break(())
        })?;
        let solutions = match answer.outcome {
            Outcome::Stopped(limit)
                if steps.len() < max_steps && !matches!(limit, Limit::Depth | Limit::Incomplete) =>
            {
                return Ok(Err(limit));
            }
            _ if steps.is_empty() => {
                return Err(Problem::new("no search is made, so there are no steps to mark").into());
            }
            Outcome::Solved(solution) => replay(&puzzle.model, &solution.moves),
            _ => Solutions::default(),
        };
        Ok(Ok(Self { steps, taken: 0, solutions }))
    }
}

/// The engine's solution, as the only one that an answer may report.
fn replay(model: &Model, moves: &[MoveId]) -> Solutions {
    let mut solutions = Solutions::default();
    let mut state = model.start.clone();
    let mut visit = solutions.visit(state.clone(), Vec::new());
    for &id in moves {
        let cost =
            model.advance(&mut state, id).ok().flatten().expect("the solution has been replayed before");
        visit = solutions.visit(state.clone(), vec![(visit, cost)]);
    }
    solutions.goal = Some(visit);
    solutions
}

impl StepChecker for FixedOrder {
    fn choices(&self, _: usize) -> Vec<Choice> {
        self.steps.get(self.taken).map(|(choice, _)| choice.clone()).into_iter().collect()
    }

    fn allows(&self, state: &State) -> bool {
        self.steps.get(self.taken).is_some_and(|(choice, _)| choice.state == *state)
    }

    fn objection(&self, state: &State) -> Option<String> {
        let (_, last) = &self.steps[self.taken.checked_sub(1)?];
        if last.frontier.iter().any(|node| node.state == *state) {
            return Some("waits behind it".to_owned());
        }
        let was_taken = self.steps[..self.taken].iter().any(|(taken, _)| taken.state == *state);
        was_taken.then(|| "was taken already".to_owned())
    }

    fn take(&mut self, _: &State) -> Result<(), Halt> {
        self.taken += 1;
        Ok(())
    }

    fn generated_goal(&self) -> Option<&State> {
        let (_, last) = self.steps.last()?;
        last.successors.iter().find(|next| next.fate == Fate::Goal).map(|next| &next.node.state)
    }

    fn solutions(&self) -> &Solutions {
        &self.solutions
    }
}
