//! The solver as an oracle: the questions that a designer's tools ask about a puzzle.
//!
//! An [`Oracle`] is a puzzle with the limits that hold for all the questions together. Variants of it, with another
//! start, fewer moves or a share of the time, are cheap to make. Each answer is proved, or else the limit that left
//! it open is returned.

use std::time::Duration;

use web_time::Instant;

use crate::app::puzzle::Puzzle;
use crate::engine::budget::{Budget, Limit, Limits};
use crate::engine::experts::sat::only_fills_cells;
use crate::engine::solver::{Answer, EarlyExit, Options, Outcome, Request, bug};
use crate::language::error::Error;
use crate::language::model::{Cost, EvaluationError, Model, MoveId, Playthrough, State};

/// Why a question has no answer.
#[derive(Debug)]
pub enum NoAnswer {
    Limit(Limit),
    Error(Error),
}

impl From<Limit> for NoAnswer {
    fn from(limit: Limit) -> Self {
        Self::Limit(limit)
    }
}

impl From<Error> for NoAnswer {
    fn from(error: Error) -> Self {
        Self::Error(error)
    }
}

/// An answer, or the limit that left the question open.
pub type Decided<T> = Result<T, Limit>;

/// Passes an error on, and keeps a limit as a result.
pub fn decided<T>(result: Result<T, NoAnswer>) -> Result<Decided<T>, Error> {
    match result {
        Ok(answer) => Ok(Ok(answer)),
        Err(NoAnswer::Limit(limit)) => Ok(Err(limit)),
        Err(NoAnswer::Error(error)) => Err(error),
    }
}

/// A solution that has been replayed on the plain model.
#[derive(Clone, Debug)]
pub struct Route {
    pub moves: Vec<MoveId>,
    pub cost: Cost,
    /// The moves that cost something, in ascending order.
    pub paid: Vec<MoveId>,
}

impl Route {
    /// `None` unless the moves lead from the model's start to a goal.
    pub fn replay(model: &Model, moves: Vec<MoveId>) -> Option<Self> {
        let mut play = Playthrough::new(model, model.start.clone());
        let mut total: Cost = 0;
        let mut paid = Vec::new();
        for &id in &moves {
            if id >= model.moves.len() {
                return None;
            }
            let cost = play.advance(id).ok()??;
            total = total.checked_add(cost)?;
            if cost > 0 {
                paid.push(id);
            }
        }
        paid.sort_unstable();
        if !model.is_goal(play.state()).ok()? {
            return None;
        }
        Some(Self { moves, cost: total, paid })
    }
}

/// One puzzle, and the limits for all that is asked of it.
#[derive(Clone)]
pub struct Oracle {
    pub puzzle: Puzzle,
    pub options: Options,
}

impl Oracle {
    /// The clock runs from now, unless it was running already.
    pub fn new(puzzle: &Puzzle, options: &Options) -> Self {
        let mut options = options.clone();
        options.limits.since.get_or_insert_with(Instant::now);
        options.effort.idle_rules = [0, 0];
        Self { puzzle: puzzle.clone(), options }
    }

    pub fn model(&self) -> &Model {
        &self.puzzle.model
    }

    pub fn with(&self, puzzle: Puzzle) -> Self {
        Self { puzzle, options: self.options.clone() }
    }

    pub fn starting_from(&self, state: State) -> Self {
        self.with(self.puzzle.starting_from(state))
    }

    /// The same oracle with one of `parts` equal shares of the time that is left.
    pub fn sharing_time(&self, parts: usize) -> Self {
        match self.budget().time_left() {
            Some(left) => self.with_time_limit(left.div_f64(parts.max(1) as f64)),
            None => self.clone(),
        }
    }

    pub fn with_time_limit(&self, most: Duration) -> Self {
        let time = Some(self.budget().time_left().map_or(most, |left| left.min(most)));
        self.limited(Limits { time, since: Some(Instant::now()), ..self.options.limits.clone() })
    }

    pub fn with_state_limit(&self, most: u64) -> Self {
        self.limited(Limits { max_states: Some(most), ..self.options.limits.clone() })
    }

    /// The same oracle with this limit on states, unless the user has set one.
    pub fn with_default_state_limit(&self, most: u64) -> Self {
        self.with_state_limit(self.options.limits.max_states.unwrap_or(most))
    }

    fn limited(&self, limits: Limits) -> Self {
        Self { puzzle: self.puzzle.clone(), options: Options { limits, ..self.options.clone() } }
    }

    pub fn budget(&self) -> Budget {
        Budget::new(&self.options.limits, &self.options.control)
    }

    /// Runs work on the plain model, which does not look at the clock itself, and stops it when the time is up.
    pub fn within_time<T>(&self, work: impl FnOnce() -> Result<T, NoAnswer>) -> Result<T, NoAnswer> {
        let budget = self.budget();
        budget.check_time()?;
        budget.enforce(work)?
    }

    pub fn with_facts<T>(&self, work: impl FnOnce(&Request) -> Result<T, EarlyExit>) -> Result<T, NoAnswer> {
        self.budget().check_time()?;
        Ok(self.puzzle.within_limits(&self.options, work)??)
    }

    pub fn solve(&self) -> Result<Answer, Error> {
        self.puzzle.solve(&self.options)
    }

    /// The cheapest solution in an answer, or `None` if it proves that there is none.
    pub fn cheapest_in(&self, answer: &Answer) -> Result<Option<Route>, NoAnswer> {
        match &answer.outcome {
            Outcome::Solved(solution) if solution.optimal => Ok(Some(self.route(solution.moves.clone())?)),
            Outcome::Solved(_) => Err(Limit::Incomplete.into()),
            Outcome::Unsolvable(_) => Ok(None),
            Outcome::Stopped(limit) => Err((*limit).into()),
        }
    }

    pub fn cheapest(&self) -> Result<Option<Route>, NoAnswer> {
        self.cheapest_in(&self.solve()?)
    }

    /// Some solution that costs no more than this, or `None` if there is proved to be none.
    pub fn solution_within(&self, cost: Cost) -> Result<Option<Vec<MoveId>>, NoAnswer> {
        self.budget().check_time()?;
        let options = Options { threshold: Some(cost), any: cost == Cost::MAX, ..self.options.clone() };
        let answer = self.puzzle.solve(&options)?;
        match (answer.solution().filter(|solution| solution.cost <= cost), &answer.outcome) {
            (Some(solution), _) => Ok(Some(solution.moves.clone())),
            (None, Outcome::Unsolvable(_)) => Ok(None),
            (None, _) if answer.lower_bound > cost => Ok(None),
            (None, Outcome::Stopped(limit)) => Err((*limit).into()),
            (None, Outcome::Solved(_)) => Err(Limit::Incomplete.into()),
        }
    }

    /// Replays moves that were found to be a solution. It is a bug if they are not one.
    pub fn route(&self, moves: Vec<MoveId>) -> Result<Route, Error> {
        Route::replay(self.model(), moves).ok_or_else(|| bug("a path that is no solution").into())
    }

    pub fn successors(&self, state: &State) -> Result<Vec<(MoveId, State, Cost)>, Error> {
        self.with_source(self.model().successors(state))
    }

    pub fn with_source<T>(&self, result: Result<T, EvaluationError>) -> Result<T, Error> {
        result.map_err(|fault| self.puzzle.blame(&fault))
    }

    /// Whether every move only fills blanks, as in a sudoku.
    pub fn only_fills_cells(&self) -> Result<bool, NoAnswer> {
        self.with_facts(|request| Ok(only_fills_cells(&request.facts)))
    }
}
