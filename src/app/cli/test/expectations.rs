//! Holds a file's `expect` lines against what the engine finds.

use indexmap::IndexMap;
use itertools::Itertools;
use serde::Serialize;

use crate::app::cli::puzzle_args::Chosen;
use crate::app::puzzle::Puzzle;
use crate::app::view::report::opening::statement;
use crate::app::view::report::words::stopped_by;
use crate::engine::budget::{Budget, Limit};
use crate::engine::enumerate::Census;
use crate::engine::solver::{Options, Outcome};
use crate::language::error::{Error, plural};
use crate::language::model::{Decimal, Expectation, Fact};

#[derive(Serialize)]
pub struct TestResult {
    pub line: usize,
    pub expect: String,
    pub status: Status,
    pub found: String,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash, Serialize)]
#[serde(into = "&str")]
pub enum Status {
    Passed,
    Failed,
    /// A limit was met, or the method proves too little.
    Undecided,
}

impl From<Status> for &str {
    fn from(status: Status) -> Self {
        match status {
            Status::Passed => "passed",
            Status::Failed => "failed",
            Status::Undecided => "undecided",
        }
    }
}

/// One result for each line, in file order. Each level is explored once for each setting of the params.
pub fn check_all(
    lines: &[Expectation],
    puzzle: &Puzzle,
    chosen: &Chosen,
    options: &Options,
) -> Result<Vec<TestResult>, Error> {
    let mut settings: IndexMap<_, Vec<&Expectation>> = IndexMap::new();
    for line in lines {
        settings
            .entry((line.level, line.params.iter().cloned().sorted_unstable().collect_vec()))
            .or_default()
            .push(line);
    }
    let source = puzzle.source();

    let mut results = Vec::new();
    for ((level, params), expectations) in settings {
        let compile = || match level {
            Some(number) => chosen.on_level(&puzzle.levels()[number - 1], &params),
            None if params.is_empty() => Ok(puzzle.clone()),
            None => chosen.with_params(&params),
        };
        let variant = match Budget::new(&options.limits, &options.control).enforce(compile) {
            Ok(compiled) => Ok(compiled?),
            Err(limit) => Err(limit),
        };
        let counts = |line: &&Expectation| matches!(line.fact, Fact::Solutions | Fact::ShortestSolutions);
        let options = Options { count_solutions: expectations.iter().any(counts), ..options.clone() };
        let mut census = None;
        for expectation in expectations {
            let (status, found) = match (&variant, expectation.fact, &mut census) {
                (Err(limit), ..) => undecided(*limit),
                (Ok(variant), Fact::Moves | Fact::Cost | Fact::Unsolvable, _) => {
                    by_solving(variant, expectation, &options)?
                }
                (Ok(variant), Fact::GoalStates, _) => variant
                    .count_goal_states(&options)?
                    .map_or_else(undecided, |count| compare(expectation, &count.to_string())),
                (_, _, Some(census)) => by_counting(census, expectation),
                (Ok(variant), _, census) => {
                    by_counting(census.insert(variant.explore(&options)?), expectation)
                }
            };
            let (line, _) = source.locate(expectation.span.start);
            let expect = statement(puzzle, &expectation.span);
            results.push(TestResult { line, expect, status, found });
        }
    }
    results.sort_by_cached_key(|result| result.line);
    Ok(results)
}

fn by_solving(puzzle: &Puzzle, expected: &Expectation, options: &Options) -> Result<(Status, String), Error> {
    let fewest_moves = expected.fact == Fact::Moves;
    let denied = expected.fact == Fact::Unsolvable;
    let options = Options { fewest_moves, any: options.any || denied, ..options.clone() };
    Ok(match puzzle.solve(&options)?.outcome {
        Outcome::Stopped(limit) => undecided(limit),
        Outcome::Unsolvable(_) => (passed_if(denied), "there is no solution".to_owned()),
        Outcome::Solved(solution) if denied => {
            (Status::Failed, format!("there is a solution of {}", plural(solution.moves.len(), "move")))
        }
        Outcome::Solved(solution) => {
            let number = if fewest_moves {
                Decimal::whole(solution.moves.len() as u64)
            } else {
                puzzle.model.decimal(solution.cost)
            };
            if solution.optimal {
                compare(expected, &number.to_string())
            } else {
                let beats_it = Decimal::read(&expected.number).ok().is_none_or(|least| number < least);
                let status = if beats_it { Status::Failed } else { Status::Undecided };
                (status, format!("found {number}, without a proof that it is the least"))
            }
        }
    })
}

fn by_counting(census: &Census, expected: &Expectation) -> (Status, String) {
    if let Some(limit) = census.stopped {
        return undecided(limit);
    }
    let number = match expected.fact {
        Fact::Solutions => census.solutions.clone(),
        Fact::ShortestSolutions => census.shortest_solutions.clone(),
        Fact::Depth => Some(census.depth().to_string()),
        _ => Some(census.states().to_string()),
    };
    match number {
        Some(number) => compare(expected, &number),
        None => (Status::Failed, "that count is undefined, since a state can recur".to_owned()),
    }
}

fn compare(expected: &Expectation, number: &str) -> (Status, String) {
    (passed_if(expected.number == number), format!("found {number}"))
}

fn undecided(limit: Limit) -> (Status, String) {
    (Status::Undecided, stopped_by(limit).to_owned())
}

fn passed_if(holds: bool) -> Status {
    if holds { Status::Passed } else { Status::Failed }
}
