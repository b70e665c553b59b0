//! The questions that run a search from the start: solve, watch, explore, and find a random solvable board.

use std::ops::ControlFlow;

use serde::{Deserialize, Serialize};

use super::admissibility::check_heuristic;
use super::job::Job;
use super::source::Source;
use crate::app::design;
use crate::app::puzzle::Puzzle;
use crate::app::view::report::words::stop_sentence;
use crate::app::view::watch::answer_view::AnswerView;
use crate::app::view::watch::events::{EventView, event_viewer};
use crate::app::view::watch::recording::PAGE_ALLOWANCE;
use crate::app::view::watch::state_view::StateView;
use crate::engine::solver::{Options, Outcome, Strategy};
use crate::language::error::{Error, Problem};
use crate::language::model::State;

/// A page is sent no solution of more moves than this.
pub const MAX_SOLUTION_LENGTH: usize = 250_000;

#[derive(Deserialize)]
pub struct SearchQuestion {
    source: Source,
    strategy: Strategy,
    heuristic: Option<String>,
    max_depth: Option<usize>,
}

impl SearchQuestion {
    fn prepare(self, job: &Job) -> Result<(Puzzle, Options), Error> {
        let mut options =
            Options { strategy: self.strategy, heuristic: self.heuristic, ..job.options.clone() };
        options.limits.max_depth = self.max_depth;
        Ok((job.engine.puzzle(&self.source)?, options))
    }
}

pub fn solve(job: &Job, question: SearchQuestion) -> Result<AnswerView, Error> {
    let (puzzle, options) = question.prepare(job)?;
    let answer = check_heuristic(job, &puzzle, puzzle.solve(&options)?);
    if matches!(&answer.outcome, Outcome::Solved(solution) if solution.moves.len() > MAX_SOLUTION_LENGTH) {
        let problem =
            Problem::new(format!("a solution was found, but has more than {MAX_SOLUTION_LENGTH} moves"));
        return Err(problem.into());
    }
    Ok(AnswerView::new(&puzzle.model, &answer))
}

/// Sends the search's first events as they happen, and replies with its answer.
pub fn watch(job: &Job, question: SearchQuestion) -> Result<AnswerView, Error> {
    let (puzzle, options) = question.prepare(job)?;
    let model = &puzzle.model;
    let mut allowance = PAGE_ALLOWANCE;
    let mut view = event_viewer(model);
    let answer = puzzle.watch(&options, &mut |event| {
        if !allowance.admits(model, &event) {
            job.send(&EventView::Cut);
            return ControlFlow::Break(());
        }
        job.send(&view(&event));
        ControlFlow::Continue(())
    })?;
    let answer = check_heuristic(job, &puzzle, answer);
    // The Search tab shows the solution itself only on a graph.
    if model.graph.is_some() {
        Ok(AnswerView::new(model, &answer))
    } else {
        Ok(AnswerView::without_moves(model, &answer))
    }
}

/// The reachable states, counted by their distance from the start.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Census"))]
pub struct CensusView {
    layers: Vec<u64>,
    goal_states: u64,
    dead_ends: u64,
    fewest_moves: Option<usize>,
    farthest: Vec<StateView>,
    /// Why there may be more layers.
    stopped: Option<String>,
}

pub fn explore(job: &Job, source: Source) -> Result<CensusView, Error> {
    let puzzle = job.engine.puzzle(&source)?;
    let census = puzzle.explore(&job.options)?;
    Ok(CensusView {
        goal_states: census.goal_states,
        dead_ends: census.dead_ends,
        fewest_moves: census.fewest_moves,
        farthest: census.farthest.iter().map(|state| StateView::new(&puzzle.model, state)).collect(),
        stopped: census.stopped.map(stop_sentence),
        layers: census.layers,
    })
}

#[derive(Deserialize)]
pub struct RandomBoardQuestion {
    source: Source,
    seed: u64,
}

/// A solvable board, other than the start, that Set up can hold as a drawing.
pub fn random_board(
    job: &Job,
    RandomBoardQuestion { source, seed }: RandomBoardQuestion,
) -> Result<StateView, Error> {
    let puzzle = job.engine.puzzle(&source)?;
    let model = &puzzle.model;

    // A drawn start keeps the file's counters, so only a board that goes with them will do.
    let count = if model.counters.is_empty() { 2 } else { 32 };
    let boards = design::random_boards(&puzzle, count, seed, &job.options)?
        .map_err(|limit| Problem::new(stop_sentence(limit)))?;
    let can_be_drawn = |board: &State| {
        model.can_spell(board) && model.counter_values(board).eq(model.counter_values(&model.start))
    };
    match boards.iter().find(|&board| *board != model.start && can_be_drawn(board)) {
        Some(board) => Ok(StateView::new(model, board)),
        None => Err(Problem::new("no other solvable board was found").into()),
    }
}
