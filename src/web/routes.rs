//! The questions that the page asks. They are internal, and change with the page.

use std::ops::ControlFlow;
use std::path::Path;
use std::sync::Arc;

use axum::extract::State as Shared;
use axum::routing::{MethodRouter, post};
use axum::{Json, Router};
use itertools::Itertools;
use serde::de::{DeserializeOwned, IgnoredAny};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::Server;
use super::jobs::{self, Job, Kind};
use super::source::{PageSetup, Source, problem_views};
use crate::compile::Setup;
use crate::error::{Error, Problem};
use crate::gallery;
use crate::model::{Cost, MoveId, State};
use crate::puzzle::Puzzle;
use crate::solve::{Options, Outcome, Strategy};
use crate::watch::advice::{Advice, advise};
use crate::watch::events::{Notation, cut};
use crate::watch::recording::PAGE_ALLOWANCE;
use crate::watch::scene::{AnswerView, MoveView, StateView, scene, stop_sentence};

const LONGEST_GAME: usize = 10_000;
const MOST_LEGAL_MOVES: usize = 20_000;
const LONGEST_SOLUTION: usize = 250_000;

pub fn all() -> Router<Arc<Server>> {
    Router::new()
        .route("/api/opening", route(Kind::Quick, opening))
        .route("/api/gallery", route(Kind::Quick, exhibits))
        .route("/api/compile", route(Kind::Quick, compile))
        .route("/api/position", route(Kind::Quick, position))
        .route("/api/advice", route(Kind::Search, advice))
        .route("/api/random", route(Kind::Search, random))
        .route("/api/solve", route(Kind::Search, solve))
        .route("/api/watch", route(Kind::Search, watch))
        .route("/api/explore", route(Kind::Search, explore))
}

fn route<Question: DeserializeOwned + Send + 'static, Reply: Serialize + 'static>(
    kind: Kind,
    answer: fn(&Job, Question) -> Result<Reply, Error>,
) -> MethodRouter<Arc<Server>> {
    post(move |Shared(server), Json(question)| async move {
        jobs::start(server, kind, move |job| answer(job, question))
    })
}

fn opening(job: &Job, _: IgnoredAny) -> Result<Value, Error> {
    let opening = &job.server.opening;
    let name = Path::new(&opening.rules.name).file_name().unwrap_or_default().to_string_lossy();
    let strategies =
        Strategy::NAMES.map(|(name, strategy)| json!({"name": name, "informed": strategy.uses_heuristic()}));
    let puzzle = json!({"name": name, "text": opening.rules.text, "setup": PageSetup::from(&opening.setup)});
    Ok(json!({"strategies": strategies, "puzzle": puzzle, "asked": opening.was_asked}))
}

fn exhibits(_: &Job, _: IgnoredAny) -> Result<Vec<Value>, Error> {
    let exhibit = |(name, text)| {
        let puzzle = Puzzle::compile(name, text, &Setup::default())?;
        Ok(json!({"name": format!("{name}.pz"), "text": text, "scene": scene(&puzzle)}))
    };
    gallery::all().map(exhibit).collect()
}

fn compile(job: &Job, source: Source) -> Result<Value, Error> {
    let puzzle = job.server.last_compiled.get(&source)?;
    Ok(json!({"scene": scene(&puzzle), "warnings": problem_views(Some(&puzzle.source), &puzzle.warnings)}))
}

/// A page names a position by the moves that lead to it, so it can name no unreachable one.
#[derive(Deserialize)]
struct Game {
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
        let (mut state, mut total) = (puzzle.model.start.clone(), 0 as Cost);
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

fn position(job: &Job, game: Game) -> Result<Value, Error> {
    let (puzzle, state, cost) = game.replay(job)?;
    let (model, blame) = (&puzzle.model, |mishap| puzzle.blame(&mishap));
    let is_goal = model.is_goal(&state).map_err(blame)?;
    let legal = model.legal_moves(&state).take(if is_goal { 0 } else { MOST_LEGAL_MOVES });
    let moves: Vec<_> =
        legal.map_ok(|made| MoveView::new(model, &state, &made)).try_collect().map_err(blame)?;
    Ok(json!({"state": StateView::new(model, &state), "moves": moves, "cost": cost, "goal": is_goal}))
}

fn advice(job: &Job, game: Game) -> Result<Advice, Error> {
    let (puzzle, state, _) = game.replay(job)?;
    advise(&puzzle, &state, game.patient, &job.options)
}

#[derive(Deserialize)]
struct Shuffle {
    source: Source,
    seed: u64,
}

fn random(job: &Job, Shuffle { source, seed }: Shuffle) -> Result<StateView, Error> {
    let puzzle = job.server.last_compiled.get(&source)?;
    let (model, cells) = (&puzzle.model, puzzle.model.cell_count());
    // A drawn start keeps the file's counters, so only a board that goes with them will do.
    let count = if model.counters.is_empty() { 2 } else { 32 };
    let boards = puzzle
        .random_boards(count, seed, &job.options)?
        .map_err(|limit| Problem::new(stop_sentence(limit)))?;
    let suits =
        |board: &&State| **board != model.start && board.values[cells..] == model.start.values[cells..];
    let board = boards.iter().find(suits).ok_or_else(|| Problem::new("no other solvable board was found"))?;
    Ok(StateView::new(model, board))
}

#[derive(Deserialize)]
struct Search {
    source: Source,
    strategy: Strategy,
    heuristic: Option<String>,
    max_depth: Option<usize>,
}

impl Search {
    fn prepare(self, job: &Job) -> Result<(Puzzle, Options), Error> {
        let mut options =
            Options { strategy: self.strategy, heuristic: self.heuristic, ..job.options.clone() };
        options.limits.max_depth = self.max_depth;
        Ok((job.server.last_compiled.get(&self.source)?, options))
    }
}

fn solve(job: &Job, search: Search) -> Result<AnswerView, Error> {
    let (puzzle, options) = search.prepare(job)?;
    let answer = puzzle.solve(&options)?;
    if matches!(&answer.outcome, Outcome::Solved(solution) if solution.moves.len() > LONGEST_SOLUTION) {
        let problem =
            Problem::new(format!("a solution was found, but has more than {LONGEST_SOLUTION} moves"));
        return Err(problem.hint("the command line shows it").into());
    }
    Ok(AnswerView::new(&puzzle.model, &answer))
}

fn watch(job: &Job, search: Search) -> Result<AnswerView, Error> {
    let (puzzle, options) = search.prepare(job)?;
    let mut allowance = PAGE_ALLOWANCE;
    let answer = puzzle.watch(&options, &mut |event| {
        let is_admitted = allowance.admits(&puzzle.model, &event);
        job.send(&if is_admitted { Notation::Page.event(&puzzle.model, &event) } else { cut() });
        if is_admitted { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    })?;
    Ok(AnswerView::without_moves(&puzzle.model, &answer))
}

fn explore(job: &Job, source: Source) -> Result<Value, Error> {
    let puzzle = job.server.last_compiled.get(&source)?;
    let census = puzzle.explore(&job.options)?;
    Ok(json!({
        "layers": census.layers,
        "goal_states": census.goal_states,
        "dead_ends": census.dead_ends,
        "fewest_moves": census.fewest_moves,
        "farthest": census.farthest.iter().map(|state| StateView::new(&puzzle.model, state)).collect_vec(),
        "stopped": census.stopped.map(stop_sentence),
    }))
}
