//! The questions that a page asks about a game played by hand.

use std::collections::HashMap;

use itertools::Itertools;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::Job;
use super::gesture::Gesture;
use super::source::Source;
use crate::app::puzzle::Puzzle;
use crate::app::view::watch::advice::{Advice, advise};
use crate::app::view::watch::move_view::{MoveView, frames_between};
use crate::app::view::watch::scene::{CostView, StateView, stop_sentence};
use crate::engine::budget::Budget;
use crate::language::error::{Error, Problem};
use crate::language::model::{Cost, Model, MoveId, State};

const LONGEST_GAME: usize = 10_000;
const MOST_LEGAL_MOVES: usize = 20_000;

/// A page names a position by the moves that lead to it, so it can name no unreachable one.
#[derive(Deserialize)]
pub struct Game {
    source: Source,
    played: Vec<MoveId>,
    #[serde(default)]
    patient: bool,
    /// Whether the page needs what each of the moves did, to number a trail.
    #[serde(default)]
    retrace: bool,
}

#[derive(Serialize)]
struct LegalMove {
    #[serde(flatten)]
    view: MoveView,
    #[serde(flatten)]
    gesture: Gesture,
}

impl Game {
    fn puzzle(&self, job: &Job) -> Result<Puzzle, Error> {
        if self.played.len() > LONGEST_GAME {
            return Err(Problem::new(format!("a game has at most {LONGEST_GAME} moves")).into());
        }
        job.engine.puzzle(&self.source)
    }
}

/// Where the moves lead from a state, and what they cost.
fn replay(puzzle: &Puzzle, mut state: State, played: &[MoveId]) -> Result<(State, Cost), Error> {
    let mut total: Cost = 0;
    for &id in played {
        let cost = (id < puzzle.model.moves.len()).then(|| puzzle.model.advance(&mut state, id)).transpose();
        let cost = cost.map_err(|mishap| puzzle.blame(&mishap))?.flatten();
        let cost =
            cost.ok_or_else(|| Problem::new("the game holds a move that is not legal").hint("restart it"))?;
        total = total.saturating_add(cost);
    }
    Ok((state, total))
}

/// One move can take any time, if it has follow-ups.
fn in_time<T>(job: &Job, work: impl FnOnce() -> Result<T, Error>) -> Result<T, Error> {
    Budget::new(&job.options.limits, &job.options.control).enforce(work).map_err(|limit| {
        Problem::new(format!("The moves could not be worked out. {}", stop_sentence(limit)))
    })?
}

pub fn position(job: &Job, game: Game) -> Result<Value, Error> {
    let puzzle = game.puzzle(job)?;
    in_time(job, || describe_position(&puzzle, &game))
}

fn describe_position(puzzle: &Puzzle, Game { played, retrace, .. }: &Game) -> Result<Value, Error> {
    let model = &puzzle.model;
    let (earlier, last) = played.split_at(played.len().saturating_sub(1));
    let (before, earlier_cost) = replay(puzzle, puzzle.start(), earlier)?;
    let (state, last_cost) = replay(puzzle, before.clone(), last)?;
    let blame = |mishap| puzzle.blame(&mishap);
    let is_goal = model.is_goal(&state).map_err(blame)?;
    let legal = model.legal_moves(&state).take(if is_goal { 0 } else { MOST_LEGAL_MOVES });
    let describe = |made: (MoveId, State, Cost)| LegalMove {
        view: MoveView::new(model, &state, &made),
        gesture: Gesture::new(model, &model.moves[made.0], &state, &made.1),
    };
    let moves: Vec<_> = legal.map_ok(describe).try_collect().map_err(blame)?;
    Ok(json!({
        "state": StateView::new(model, &state),
        "before": StateView::new(model, &before),
        "between": last.first().and_then(|&id| frames_between(model, &before, id)).unwrap_or_default(),
        "made": MoveView::along(model, if *retrace { played } else { &[] }),
        "moves": moves,
        "cost": CostView::from(earlier_cost.saturating_add(last_cost)),
        "goal": is_goal,
    }))
}

pub fn advice(job: &Job, game: Game) -> Result<Advice, Error> {
    let puzzle = game.puzzle(job)?;
    let (state, _) = in_time(job, || replay(&puzzle, puzzle.start(), &game.played))?;
    advise(&puzzle, &state, game.patient, &job.options)
}

/// A game, and the edited rules that it should go on under.
#[derive(Deserialize)]
pub struct Edit {
    game: Game,
    source: Source,
}

/// As many of a game's moves as the edited rules allow. An edit may renumber them, so they go by their labels.
pub fn carry(job: &Job, Edit { game, source }: Edit) -> Result<Vec<MoveId>, Error> {
    let legal =
        |puzzle: Puzzle| in_time(job, || replay(&puzzle, puzzle.start(), &game.played)).map(|_| puzzle);
    let Ok(before) = game.puzzle(job).and_then(legal) else { return Ok(Vec::new()) };
    let before = before.model;
    let after = job.engine.puzzle(&source)?.model;
    let start = |model: &Model| (model.describe_state(&model.start), model.marked_picture(&model.start));
    if start(&before) != start(&after) {
        return Ok(Vec::new());
    }
    let ids: HashMap<_, _> = (0..after.moves.len()).map(|id| (after.describe_move(id), id)).collect();
    let carried = game.played.iter().scan(after.start.clone(), |state, &played| {
        let id = *ids.get(&before.describe_move(played))?;
        (*state, _) = after.apply(state, id).ok()??;
        Some(id)
    });
    in_time(job, || Ok(carried.collect()))
}
