//! An exercise with its worked answers, on a lecturer's graph or on a seeded one where the strategies really differ.
//!
//! A seeded graph comes from rejection sampling: random maps are drawn and searched with each strategy, until one
//! passes all the tests.

use std::ops::{ControlFlow, RangeInclusive};

use itertools::Itertools;
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use serde::{Deserialize, Serialize};

use super::road_map::RoadMap;
use super::{Conventions, Student, Textbook};
use crate::app::puzzle::Puzzle;
use crate::app::record::result::path;
use crate::app::view::watch::recording::{Allowance, Recording};
use crate::app::view::watch::table;
use crate::app::view::watch::trace::one_line;
use crate::engine::search::Ties;
use crate::engine::solver::Options;
use crate::engine::solver::Strategy::{self, AStar, Backtrack, Bfs, Dfs, Greedy, IdaStar, Iddfs, Rbfs, Ucs};
use crate::language::compile::Setup;
use crate::language::error::{Error, Problem};
use crate::language::model::Cost;

/// The sizes of graph that are offered. With fewer nodes five strategies can hardly differ, and with more the letters
/// run out.
pub const NODE_COUNTS: RangeInclusive<usize> = 5..=26;

pub const USUAL_QUESTIONS: [Strategy; 5] = [Bfs, Dfs, Ucs, Greedy, AStar];

/// The strategies whose every step follows from what a sheet says.
pub const TRACEABLE: [Strategy; 9] = [Bfs, Dfs, Ucs, Greedy, AStar, Backtrack, Iddfs, IdaStar, Rbfs];

const MAX_ATTEMPTS: usize = 20_000;

/// No question takes more steps than this.
const MAX_STEPS: usize = 500;

/// After so many maps on which a question is too long, the fault is taken to lie with the question.
const MAX_TOO_LONG: usize = 20;

/// What a sheet asks, and under which conventions.
#[derive(Clone, Serialize, Deserialize)]
pub struct Assignment {
    pub questions: Vec<Strategy>,
    #[serde(flatten)]
    pub conventions: Conventions,
}

pub struct Quiz {
    /// Where the nodes of a seeded graph lie.
    pub road_map: Option<RoadMap>,
    pub puzzle: Puzzle,
    pub conventions: Conventions,
    pub questions: Vec<Question>,
}

/// One strategy's search.
pub struct Question {
    pub options: Options,
    pub recording: Recording,
    pub taken: Vec<String>,
    /// The path that it finds, and its cost.
    pub solution: Option<(Vec<String>, Cost)>,
}

impl Assignment {
    /// A sheet must have one right answer, so ties go alphabetically unless something else is required.
    pub fn new(questions: Vec<Strategy>, given: Conventions) -> Self {
        let ties =
            given.ties.or(given.textbook.and_then(Textbook::required_ties)).or(Some(Ties::Alphabetical));
        Self { questions, conventions: Conventions { ties, ..given } }
    }

    pub fn on_graph(&self, puzzle: Puzzle) -> Result<Quiz, Error> {
        let questions = self.worked(&puzzle)?.map_err(too_long)?;
        Ok(Quiz { road_map: None, puzzle, conventions: self.conventions, questions })
    }

    /// An exercise on a random map. A student's depends on the seed and on their own name alone.
    pub fn on_random_map(&self, seed: u64, size: usize, student: Option<&Student>) -> Result<Quiz, Error> {
        let mut random = ChaCha8Rng::seed_from_u64(seed);
        let mut title = format!("Search exercise {seed}");
        if let Some(student) = student {
            random.set_stream(student.number());
            // With the seed, a student could make their own key.
            title = "Search exercise".to_owned();
        }
        let mut too_long_count = 0;
        for _ in 0..MAX_ATTEMPTS {
            let Some(road_map) = RoadMap::random(size, &mut random) else { continue };
            let puzzle = Puzzle::compile("quiz.pz", &road_map.rule_file(&title), &Setup::default())?;
            if !tells_strategies_apart(&puzzle)? {
                continue;
            }
            match self.worked(&puzzle)? {
                Ok(questions) if have_own_orders(&questions) => {
                    return Ok(Quiz {
                        road_map: Some(road_map),
                        puzzle,
                        conventions: self.conventions,
                        questions,
                    });
                }
                Ok(_) => {}
                Err(strategy) if too_long_count == MAX_TOO_LONG => return Err(too_long(strategy).into()),
                Err(_) => too_long_count += 1,
            }
        }
        Err(Problem::new("no exercise was found on which the strategies differ")
            .hint("try more `--nodes`")
            .into())
    }

    /// Every question with its answer, or else the first strategy that takes too many steps.
    fn worked(&self, puzzle: &Puzzle) -> Result<Result<Vec<Question>, Strategy>, Error> {
        let mut questions = Vec::new();
        for &strategy in &self.questions {
            let question = Question::ask(puzzle, strategy, self.conventions)?;
            if question.recording.is_cut {
                return Ok(Err(strategy));
            }
            questions.push(question);
        }
        Ok(Ok(questions))
    }
}

impl Default for Assignment {
    fn default() -> Self {
        Self::new(USUAL_QUESTIONS.to_vec(), Conventions::default())
    }
}

fn too_long(strategy: Strategy) -> Problem {
    Problem::new(format!(
        "`{}` takes more than {MAX_STEPS} steps, which is too many to trace",
        strategy.name()
    ))
    .hint("leave it out of `--ask`, or take a smaller graph; a tree search may go round a cycle for ever")
}

/// Whether, under the usual conventions, each strategy takes the states in an order of its own, only those that
/// should find the cheapest way do, and the heuristic saves A* a step.
fn tells_strategies_apart(puzzle: &Puzzle) -> Result<bool, Error> {
    let conventions = Assignment::default().conventions;
    let ask = |strategy| Question::ask(puzzle, strategy, conventions);
    let (astar, greedy) = (ask(AStar)?, ask(Greedy)?);
    if greedy.cost() == astar.cost() {
        return Ok(false);
    }
    let (bfs, dfs, ucs) = (ask(Bfs)?, ask(Dfs)?, ask(Ucs)?);
    Ok(bfs.cost() > ucs.cost()
        && dfs.cost() > ucs.cost()
        && dfs.solution != bfs.solution
        && astar.taken.len() < ucs.taken.len()
        && have_own_orders(&[bfs, dfs, ucs, greedy, astar]))
}

/// The other strategies often agree with one of the usual five, as backtracking does with depth-first search.
fn have_own_orders(questions: &[Question]) -> bool {
    let usual = questions.iter().filter(|question| USUAL_QUESTIONS.contains(&question.options.strategy));
    usual.map(|question| &question.taken).all_unique()
}

impl Question {
    fn ask(puzzle: &Puzzle, strategy: Strategy, conventions: Conventions) -> Result<Self, Error> {
        let model = &puzzle.model;
        let options = conventions.options(strategy, Options { threads: Some(1), ..Options::default() });
        let mut recording = Recording::new(Allowance::new(MAX_STEPS, usize::MAX));
        let answer = puzzle.watch(&options, &mut |event| {
            recording.keep(model, &event);
            if !recording.is_cut {
                return ControlFlow::Continue(());
            }
            options.control.stop();
            ControlFlow::Break(())
        })?;
        let names = |moves| path(model, moves).map(|state| one_line(model, &state)).collect();
        Ok(Self {
            taken: table::rows(&recording).map(|row| one_line(model, row.taken())).collect(),
            solution: answer.solution().map(|solution| (names(&solution.moves), solution.cost)),
            options,
            recording,
        })
    }

    fn cost(&self) -> Option<Cost> {
        self.solution.as_ref().map(|(_, cost)| *cost)
    }
}
