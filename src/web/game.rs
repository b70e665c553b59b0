//! The questions that a page asks about a game played by hand.

use std::collections::HashMap;

use itertools::Itertools;
use serde::Deserialize;
use serde_json::{Value, json};

use super::jobs::Job;
use super::source::Source;
use crate::error::{Error, Problem};
use crate::model::{Cost, MoveId, State};
use crate::puzzle::Puzzle;
use crate::watch::advice::{Advice, advise};
use crate::watch::scene::{CostView, MoveView, StateView};

const LONGEST_GAME: usize = 10_000;
const MOST_LEGAL_MOVES: usize = 20_000;

/// A page names a position by the moves that lead to it, so it can name no unreachable one.
#[derive(Deserialize)]
pub struct Game {
    source: Source,
    played: Vec<MoveId>,
    #[serde(default)]
    patient: bool,
}

impl Game {
    fn replay(&self, job: &Job) -> Result<(Puzzle, State, Cost), Error> {
        if self.played.len() > LONGEST_GAME {
            return Err(Problem::new(format!("a game has at most {LONGEST_GAME} moves")).into());
        }
        let puzzle = job.server.last_compiled.get(&self.source)?;
        let mut state = puzzle.model.start.clone();
        let mut total = 0 as Cost;
        for &id in &self.played {
            let made = (id < puzzle.model.moves.len()).then(|| puzzle.model.apply(&state, id)).transpose();
            let made = made.map_err(|mishap| puzzle.blame(&mishap))?.flatten();
            let (next, cost) = made
                .ok_or_else(|| Problem::new("the game holds a move that is not legal").hint("restart it"))?;
            (state, total) = (next, total.saturating_add(cost));
        }
        Ok((puzzle, state, total))
    }
}

pub fn position(job: &Job, game: Game) -> Result<Value, Error> {
    let (puzzle, state, cost) = game.replay(job)?;
    let model = &puzzle.model;
    let blame = |mishap| puzzle.blame(&mishap);
    let is_goal = model.is_goal(&state).map_err(blame)?;
    let legal = model.legal_moves(&state).take(if is_goal { 0 } else { MOST_LEGAL_MOVES });
    let moves: Vec<_> =
        legal.map_ok(|made| MoveView::new(model, &state, &made)).try_collect().map_err(blame)?;
    Ok(
        json!({"state": StateView::new(model, &state), "moves": moves, "cost": CostView::from(cost), "goal": is_goal}),
    )
}

pub fn advice(job: &Job, game: Game) -> Result<Advice, Error> {
    let (puzzle, state, _) = game.replay(job)?;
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
    let Ok((before, ..)) = game.replay(job) else { return Ok(Vec::new()) };
    let before = before.model;
    let after = job.server.last_compiled.get(&source)?.model;
    if before.describe_state(&before.start) != after.describe_state(&after.start) {
        return Ok(Vec::new());
    }
    let ids: HashMap<_, _> = (0..after.moves.len()).map(|id| (after.describe_move(id), id)).collect();
    let carried = game.played.iter().scan(after.start.clone(), |state, &played| {
        let id = *ids.get(&before.describe_move(played))?;
        (*state, _) = after.apply(state, id).ok()??;
        Some(id)
    });
    Ok(carried.collect())
}
