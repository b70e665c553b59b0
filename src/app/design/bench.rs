//! The questions that a designer's tools put to the solver.

use std::time::Duration;

use web_time::Instant;

use crate::app::puzzle::Puzzle;
use crate::engine::budget::{Budget, Limit, Limits};
use crate::engine::experts::exact_cover::only_fills_blanks;
use crate::engine::solver::{Answer, EarlyExit, Options, Outcome, Request, bug};
use crate::language::error::Error;
use crate::language::model::{Cost, EvaluationError, Model, MoveId, State};

/// Why a question has no answer.
#[derive(Debug)]
pub enum Stop {
    Limit(Limit),
    Error(Error),
}

impl From<Limit> for Stop {
    fn from(limit: Limit) -> Self {
        Self::Limit(limit)
    }
}

impl From<Error> for Stop {
    fn from(error: Error) -> Self {
        Self::Error(error)
    }
}

/// An answer, or the limit that left the question open.
pub type Decided<T> = Result<T, Limit>;

/// Passes an error on, and keeps a limit as a result.
pub fn decided<T>(result: Result<T, Stop>) -> Result<Decided<T>, Error> {
    match result {
        Ok(answer) => Ok(Ok(answer)),
        Err(Stop::Limit(limit)) => Ok(Err(limit)),
        Err(Stop::Error(error)) => Err(error),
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
        let mut state = model.start.clone();
        let mut total: Cost = 0;
        let mut paid = Vec::new();
        for &id in &moves {
            model.moves.get(id)?;
            let cost = model.advance(&mut state, id).ok()??;
            total = total.checked_add(cost)?;
            if cost > 0 {
                paid.push(id);
            }
        }
        paid.sort_unstable();
        model.is_goal(&state).ok()?.then_some(Self { moves, cost: total, paid })
    }
}

/// One puzzle, and the limits for all that is asked of it.
#[derive(Clone)]
pub struct Bench {
    pub puzzle: Puzzle,
    pub options: Options,
}

impl Bench {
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

    /// With one of so many equal parts of the time that is left.
    pub fn sharing_time(&self, parts: usize) -> Self {
        let left = self.budget().time_left();
        left.map_or_else(|| self.clone(), |left| self.with_most_time(left.div_f64(parts.max(1) as f64)))
    }

    pub fn with_most_time(&self, most: Duration) -> Self {
        let time = Some(self.budget().time_left().map_or(most, |left| left.min(most)));
        self.limited(Limits { time, since: Some(Instant::now()), ..self.options.limits.clone() })
    }

    pub fn with_most_states(&self, most: u64) -> Self {
        self.limited(Limits { max_states: Some(most), ..self.options.limits.clone() })
    }

    /// With this limit on states, unless the user has set one.
    pub fn with_default_states(&self, most: u64) -> Self {
        self.with_most_states(self.options.limits.max_states.unwrap_or(most))
    }

    fn limited(&self, limits: Limits) -> Self {
        Self { puzzle: self.puzzle.clone(), options: Options { limits, ..self.options.clone() } }
    }

    pub fn budget(&self) -> Budget {
        Budget::new(&self.options.limits, &self.options.control)
    }

    /// Runs work on the plain model, which stops only by force.
    pub fn in_time<T>(&self, work: impl FnOnce() -> Result<T, Stop>) -> Result<T, Stop> {
        let budget = self.budget();
        budget.check_time()?;
        budget.enforce(work)?
    }

    pub fn with_facts<T>(&self, work: impl FnOnce(&Request) -> Result<T, EarlyExit>) -> Result<T, Stop> {
        self.budget().check_time()?;
        Ok(self.puzzle.within_limits(&self.options, work)??)
    }

    pub fn solve(&self) -> Result<Answer, Error> {
        self.puzzle.solve(&self.options)
    }

    /// The cheapest solution in an answer, or `None` if it proves that there is none.
    pub fn cheapest_in(&self, answer: &Answer) -> Result<Option<Route>, Stop> {
        match &answer.outcome {
            Outcome::Solved(solution) if solution.optimal => Ok(Some(self.route(solution.moves.clone())?)),
            Outcome::Solved(_) => Err(Limit::Incomplete.into()),
            Outcome::Unsolvable(_) => Ok(None),
            Outcome::Stopped(limit) => Err((*limit).into()),
        }
    }

    pub fn cheapest(&self) -> Result<Option<Route>, Stop> {
        self.cheapest_in(&self.solve()?)
    }

    /// Some solution that costs no more than this, or `None` if there is proved to be none.
    pub fn solution_within(&self, cost: Cost) -> Result<Option<Vec<MoveId>>, Stop> {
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

    /// For moves that were found to be a solution.
    pub fn route(&self, moves: Vec<MoveId>) -> Result<Route, Error> {
        Route::replay(self.model(), moves).ok_or_else(|| bug("a path that is no solution").into())
    }

    pub fn successors(&self, state: &State) -> Result<Vec<(MoveId, State, Cost)>, Error> {
        self.blaming(self.model().successors(state))
    }

    pub fn blaming<T>(&self, result: Result<T, EvaluationError>) -> Result<T, Error> {
        result.map_err(|mishap| self.puzzle.blame(&mishap))
    }

    /// Whether every move only fills blanks, as in a sudoku.
    pub fn only_fills_blanks(&self) -> Result<bool, Stop> {
        self.with_facts(|request| Ok(only_fills_blanks(&request.facts)))
    }
}
