//! A seeded exercise on which the strategies really differ.
//!
//! It uses rejection sampling: random maps are drawn and searched with each strategy, until one passes all the tests.

use std::ops::RangeInclusive;

use itertools::Itertools;
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use super::road_map::RoadMap;
use crate::app::puzzle::Puzzle;
use crate::app::record::result::path;
use crate::app::view::watch::recording::{PAGE_ALLOWANCE, Recording};
use crate::app::view::watch::table;
use crate::app::view::watch::trace::one_line;
use crate::engine::search::Ties;
use crate::engine::solver::{Options, Strategy};
use crate::language::compile::Setup;
use crate::language::error::{Error, Problem};
use crate::language::model::Cost;

/// The sizes of graph that are offered. With fewer nodes five strategies can hardly differ, and with more the letters
/// run out.
pub const NODE_COUNTS: RangeInclusive<usize> = 5..=26;

const MAX_ATTEMPTS: usize = 20_000;

pub struct Quiz {
    pub road_map: RoadMap,
    pub puzzle: Puzzle,
    /// Breadth-first, depth-first, uniform-cost, greedy and A*.
    pub questions: [Question; 5],
}

/// One strategy's search, with ties broken alphabetically.
pub struct Question {
    pub strategy: Strategy,
    pub recording: Recording,
    pub taken: Vec<String>,
    pub path: Vec<String>,
    pub cost: Cost,
}

pub fn quiz(seed: u64, size: usize) -> Result<Quiz, Error> {
    let mut random = ChaCha8Rng::seed_from_u64(seed);
    for _ in 0..MAX_ATTEMPTS {
        let Some(road_map) = RoadMap::random(size, &mut random) else { continue };
        let puzzle = Puzzle::compile("quiz.pz", &road_map.rule_file(seed), &Setup::default())?;
        if let Some(questions) = distinguishing_questions(&puzzle)? {
            return Ok(Quiz { road_map, puzzle, questions });
        }
    }
    Err(Problem::new("no exercise was found on which the strategies differ")
        .hint("try more `--nodes`")
        .into())
}

/// `None` unless each strategy takes the states in an order of its own, only those that should find the cheapest
/// way do, and the heuristic saves A* a step.
fn distinguishing_questions(puzzle: &Puzzle) -> Result<Option<[Question; 5]>, Error> {
    let ask = |strategy| Question::ask(puzzle, strategy);
    let (astar, greedy) = (ask(Strategy::AStar)?, ask(Strategy::Greedy)?);
    if greedy.cost == astar.cost {
        return Ok(None);
    }
    let (bfs, dfs, ucs) = (ask(Strategy::Bfs)?, ask(Strategy::Dfs)?, ask(Strategy::Ucs)?);
    let are_distinguished = bfs.cost > ucs.cost
        && dfs.cost > ucs.cost
        && dfs.path != bfs.path
        && astar.taken.len() < ucs.taken.len();
    let questions = [bfs, dfs, ucs, greedy, astar];
    if !are_distinguished || !questions.iter().map(|question| &question.taken).all_unique() {
        return Ok(None);
    }
    Ok(Some(questions))
}

impl Question {
    fn ask(puzzle: &Puzzle, strategy: Strategy) -> Result<Self, Error> {
        let model = &puzzle.model;
        let options = Options { strategy, ties: Ties::Alphabetical, threads: Some(1), ..Options::default() };
        let mut recording = Recording::new(PAGE_ALLOWANCE);
        let answer = puzzle.watch(&options, &mut |event| {
            recording.keep(model, &event);
            std::ops::ControlFlow::Continue(())
        })?;
        let solution = answer.solution().expect("every town has a way to the goal");
        Ok(Self {
            strategy,
            taken: table::rows(&recording).map(|row| one_line(model, row.taken())).collect(),
            path: path(model, &solution.moves).map(|state| one_line(model, &state)).collect(),
            cost: solution.cost,
            recording,
        })
    }
}
