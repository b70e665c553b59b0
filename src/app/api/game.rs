//! The questions that a page asks about a game played by hand: the position, advice, and what survives an edit.
//!
//! The engine keeps no game. Each question brings the moves played so far, which are replayed from the start.

use std::collections::HashMap;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::gesture::Gesture;
use super::job::Job;
use super::source::Source;
use crate::app::puzzle::Puzzle;
use crate::app::view::report::words::stop_sentence;
use crate::app::view::watch::advice::{Advice, advise};
use crate::app::view::watch::move_view::{Frame, MoveView, frames_between};
use crate::app::view::watch::state_view::{CostView, StateView};
use crate::engine::budget::Budget;
use crate::language::error::{Error, Problem};
use crate::language::model::{Cost, Model, MoveId, State};

const MAX_GAME_LENGTH: usize = 10_000;
const MAX_LEGAL_MOVES: usize = 20_000;
/// The time for finding the least cost of a level that was just won.
const LEAST_COST_TIME: Duration = Duration::from_secs(10);

/// A page names a position by the moves that lead to it, so it can name no unreachable one.
#[derive(Deserialize)]
pub struct Game {
    source: Source,
    played: Vec<MoveId>,
    /// Whether the player has asked for a hint, and so will wait for it.
    #[serde(default)]
    patient: bool,
    /// Whether the page needs what each of the moves did, to number a trail.
    #[serde(default)]
    retrace: bool,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Position {
    state: StateView,
    /// The state before the last move.
    before: StateView,
    /// What the last move's follow-ups passed through.
    between: Vec<Frame>,
    /// The moves that were played, if the page asked to retrace them.
    made: Vec<MoveView>,
    moves: Vec<LegalMove>,
    /// Whether there are more legal moves than a page is sent.
    has_more_moves: bool,
    cost: CostView,
    goal: bool,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct LegalMove {
    #[serde(flatten)]
    view: MoveView,
    #[serde(flatten)]
    gesture: Gesture,
}

impl Game {
    fn puzzle(&self, job: &Job) -> Result<Puzzle, Error> {
        if self.played.len() > MAX_GAME_LENGTH {
            return Err(Problem::new(format!("a game has at most {MAX_GAME_LENGTH} moves")).into());
        }
        job.engine.puzzle(&self.source)
    }
}

/// Where the moves lead from a state, and what they cost.
fn replay(puzzle: &Puzzle, mut state: State, played: &[MoveId]) -> Result<(State, Cost), Error> {
    let mut total: Cost = 0;
    for &id in played {
        let mut cost = None;
        if id < puzzle.model.moves.len() {
            cost = puzzle.model.advance(&mut state, id).map_err(|error| puzzle.blame(&error))?;
        }
        let Some(cost) = cost else {
            return Err(Problem::new("the game holds a move that is not legal").hint("restart it").into());
        };
        total = total.saturating_add(cost);
    }
    Ok((state, total))
}

/// Does the work within the job's limits. Even one move can take any time, if it has follow-ups.
fn in_time<T>(job: &Job, work: impl FnOnce() -> Result<T, Error>) -> Result<T, Error> {
    Budget::new(&job.options.limits, &job.options.control).enforce(work).map_err(|limit| {
        Problem::new(format!("The moves could not be worked out. {}", stop_sentence(limit)))
    })?
}

pub fn position(job: &Job, game: Game) -> Result<Position, Error> {
    let puzzle = game.puzzle(job)?;
    in_time(job, || describe_position(&puzzle, &game))
}

fn describe_position(puzzle: &Puzzle, Game { played, retrace, .. }: &Game) -> Result<Position, Error> {
    let model = &puzzle.model;
    let (earlier, last) = played.split_at(played.len().saturating_sub(1));
    let (before, earlier_cost) = replay(puzzle, puzzle.start(), earlier)?;
    let (state, last_cost) = replay(puzzle, before.clone(), last)?;
    let blame = |error| puzzle.blame(&error);
    let is_goal = model.is_goal(&state).map_err(blame)?;
    let mut moves = Vec::new();
    let mut has_more_moves = false;
    if !is_goal {
        for legal in model.legal_moves(&state) {
            if moves.len() == MAX_LEGAL_MOVES {
                has_more_moves = true;
                break;
            }
            let (id, after, cost) = legal.map_err(blame)?;
            moves.push(LegalMove {
                view: MoveView::new(model, id, cost, &state, &after),
                gesture: Gesture::new(model, &model.moves[id], &state, &after),
            });
        }
    }
    Ok(Position {
        state: StateView::new(model, &state),
        before: StateView::new(model, &before),
        between: last.first().and_then(|&id| frames_between(model, &before, id)).unwrap_or_default(),
        made: if *retrace { MoveView::along(model, played) } else { Vec::new() },
        moves,
        has_more_moves,
        cost: model.decimal(earlier_cost.saturating_add(last_cost)).into(),
        goal: is_goal,
    })
}

pub fn advice(job: &Job, game: Game) -> Result<Advice, Error> {
    let puzzle = game.puzzle(job)?;
    let (state, _) = in_time(job, || replay(&puzzle, puzzle.start(), &game.played))?;
    advise(&puzzle, &state, game.patient, &job.options)
}

/// The least cost of a solution, if that is proved in time.
pub fn least_cost(job: &Job, source: Source) -> Result<Option<CostView>, Error> {
    let puzzle = job.engine.puzzle(&source)?;
    let answer = puzzle.solve(&job.options_within(LEAST_COST_TIME))?;
    let best = answer.solution().filter(|solution| solution.optimal);
    Ok(best.map(|solution| puzzle.model.decimal(solution.cost).into()))
}

/// A game, and the edited rules that it should go on under.
#[derive(Deserialize)]
pub struct Edit {
    game: Game,
    source: Source,
}

/// As many of a game's moves as the edited rules allow. An edit may renumber them, so they go by their labels.
pub fn carry(job: &Job, Edit { game, source }: Edit) -> Result<Vec<MoveId>, Error> {
    let Ok(before) = game.puzzle(job) else { return Ok(Vec::new()) };
    if in_time(job, || replay(&before, before.start(), &game.played)).is_err() {
        return Ok(Vec::new());
    }
    let before = before.model;
    let after = job.engine.puzzle(&source)?.model;
    let start = |model: &Model| (model.describe_state(&model.start), model.marked_picture(&model.start));
    if start(&before) != start(&after) {
        return Ok(Vec::new());
    }
    let ids: HashMap<_, _> = (0..after.moves.len()).map(|id| (after.describe_move(id), id)).collect();
    in_time(job, || {
        let mut state = after.start.clone();
        let mut carried = Vec::new();
        for &played in &game.played {
            let Some(&id) = ids.get(&before.describe_move(played)) else { break };
            let Ok(Some((next, _))) = after.apply(&state, id) else { break };
            carried.push(id);
            state = next;
        }
        Ok(carried)
    })
}
