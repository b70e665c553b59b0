//! The questions that the page asks. They are internal, and change with the page.

use std::ops::ControlFlow;

use itertools::Itertools;
use serde::de::{DeserializeOwned, IgnoredAny};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::source::{PageSetup, Source, problem_views};
use super::{Job, game, harder, levels, link, review, saving};
use crate::app::design;
use crate::app::puzzle::Puzzle;
use crate::app::view::watch::events::{Notation, cut};
use crate::app::view::watch::recording::PAGE_ALLOWANCE;
use crate::app::view::watch::scene::{AnswerView, StateView, scene, stop_sentence};
use crate::engine::solver::{Options, Outcome, Strategy};
use crate::language::compile::Setup;
use crate::language::error::{Error, Problem};
use crate::language::gallery;
use crate::language::model::State;

pub const LONGEST_SOLUTION: usize = 250_000;

#[derive(Clone, Copy)]
pub enum Kind {
    Quick,
    Search,
}

pub struct Question {
    pub kind: Kind,
    work: Box<dyn FnOnce(&Job) + Send>,
}

#[derive(Debug, thiserror::Error)]
pub enum Misread {
    #[error("there is no such question")]
    Route,
    #[error("the question cannot be read: {0}")]
    Question(#[from] serde_json::Error),
}

#[derive(Serialize)]
#[serde(tag = "event", rename = "done")]
struct Done<T> {
    reply: T,
}

pub fn read(route: &str, json: &str) -> Result<Question, Misread> {
    use Kind::{Quick, Search};
    match route {
        "opening" => Question::new(json, Quick, opening),
        "gallery" => Question::new(json, Quick, exhibits),
        "compile" => Question::new(json, Quick, compile),
        "levels" => Question::new(json, Quick, levels::list),
        "save" => Question::new(json, Quick, save),
        "share" => Question::new(json, Quick, link::share),
        "link" => Question::new(json, Quick, link::open),
        "position" => Question::new(json, Quick, game::position),
        "carry" => Question::new(json, Quick, game::carry),
        "level" => Question::new(json, Quick, harder::as_level),
        "advice" => Question::new(json, Search, game::advice),
        "random" => Question::new(json, Search, random),
        "solve" => Question::new(json, Search, solve),
        "watch" => Question::new(json, Search, watch),
        "explore" => Question::new(json, Search, explore),
        "review" => Question::new(json, Search, review::review),
        "harder" => Question::new(json, Search, harder::search),
        _ => Err(Misread::Route),
    }
}

impl Question {
    fn new<Asked: DeserializeOwned + Send + 'static, Reply: Serialize + 'static>(
        json: &str,
        kind: Kind,
        answer: fn(&Job, Asked) -> Result<Reply, Error>,
    ) -> Result<Self, Misread> {
        let asked = serde_json::from_str(json)?;
        let work = move |job: &Job| match answer(job, asked) {
            Ok(reply) => job.send(&Done { reply }),
            Err(error) => job.refuse(&error),
        };
        Ok(Self { kind, work: Box::new(work) })
    }

    /// The last line that it sends is the reply or a refusal.
    pub fn answer(self, job: &Job) {
        (self.work)(job);
    }
}

fn opening(job: &Job, _: IgnoredAny) -> Result<Value, Error> {
    let opening = &job.engine.opening;
    let name = levels::file_name(&opening.rules);
    let describe =
        |strategy: Strategy| json!({"name": strategy.name(), "informed": strategy.uses_heuristic()});
    let strategies: Vec<_> = Strategy::all().map(describe).collect();
    let puzzle = json!({"name": name, "text": opening.rules.text, "setup": PageSetup::from(opening)});
    Ok(json!({
        "strategies": strategies,
        "puzzle": puzzle,
        "asked": opening.was_asked,
        "withheld": job.engine.withholds_puzzle,
        "run": job.engine.run,
    }))
}

fn exhibits(_: &Job, _: IgnoredAny) -> Result<Vec<Value>, Error> {
    let exhibit = |(name, text)| {
        let puzzle = Puzzle::compile(name, text, &Setup::default())?;
        Ok(json!({"name": format!("{name}.pz"), "text": text, "scene": scene(&puzzle)}))
    };
    gallery::all().map(exhibit).collect()
}

fn compile(job: &Job, source: Source) -> Result<Value, Error> {
    let puzzle = job.engine.puzzle(&source)?;
    let warnings = problem_views(Some(&puzzle.source), &puzzle.notes_and_warnings());
    Ok(json!({"scene": scene(&puzzle), "warnings": warnings}))
}

fn save(job: &Job, mut source: Source) -> Result<String, Error> {
    if source.setup.has_board_of_file() {
        // The file holds that level already, and looking at it is no change.
        source.setup.level = None;
    }
    saving::with_setup(&job.engine.puzzle(&source)?, &job.engine.setup(&source)?)
}

#[derive(Deserialize)]
struct Shuffle {
    source: Source,
    seed: u64,
}

fn random(job: &Job, Shuffle { source, seed }: Shuffle) -> Result<StateView, Error> {
    let puzzle = job.engine.puzzle(&source)?;
    let model = &puzzle.model;
    let cells = puzzle.model.cell_count();
    // A drawn start keeps the file's counters, so only a board that goes with them will do.
    let count = if model.counters.is_empty() { 2 } else { 32 };
    let boards = design::random_boards(&puzzle, count, seed, &job.options)?
        .map_err(|limit| Problem::new(stop_sentence(limit)))?;
    let suits = |board: &&State| {
        **board != model.start
            && model.can_spell(board)
            && board.values[cells..] == model.start.values[cells..]
    };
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
        Ok((job.engine.puzzle(&self.source)?, options))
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
    // Only a graph shows the solution itself.
    let view = if puzzle.model.graph.is_some() { AnswerView::new } else { AnswerView::without_moves };
    Ok(view(&puzzle.model, &answer))
}

fn explore(job: &Job, source: Source) -> Result<Value, Error> {
    let puzzle = job.engine.puzzle(&source)?;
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
