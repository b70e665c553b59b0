//! Each fast path, held against the plain model on seeded random puzzles.

mod adventures;
mod experts;
pub mod families;
mod fillings;
mod groups;
mod methods;
mod packs;
mod planes;
mod player;
mod racing;
mod sat;
mod strategies;
mod twin;
mod variants;

use std::fmt::Display;
use std::sync::Arc;

use super::plan::Plan;
use super::schedule;
use crate::engine::heuristic::pdb::Growth;
use crate::engine::solver::effort::Effort;
use crate::engine::solver::method::Method;
use crate::engine::solver::{Answer, Options, Outcome, Prune, Request, SolveError, TableCache};
use crate::language::compile::{Setup, compile};
use crate::language::error::SourceText;
use crate::language::model::{Cost, Model};

pub fn model(text: &str) -> Option<Model> {
    compile(&Arc::new(SourceText::new("test", text)), &Setup::default()).ok().map(|(model, _)| model)
}

pub fn with_request<T>(model: &Model, options: &Options, work: impl FnOnce(&Request) -> T) -> T {
    work(&Request::new(model, options, &TableCache::default()).unwrap())
}

/// `None` if the strategy says that it does not apply.
fn solve(model: &Model, options: &Options) -> Option<Answer> {
    unless_refused(with_request(model, options, |request| schedule::solve(request, None)))
}

/// What one method makes of the puzzle by itself.
pub fn solve_by(method: &'static dyn Method, model: &Model, options: &Options) -> Option<Answer> {
    unless_refused(with_request(model, options, |request| {
        schedule::run(request, Plan::only(request, method), None)
    }))
}

fn unless_refused(answer: Result<Answer, SolveError>) -> Option<Answer> {
    match answer {
        Err(SolveError::Request(problem)) if !problem.message.starts_with("the search found") => None,
        answer => Some(answer.unwrap()),
    }
}

/// Options under which a puzzle of a few hundred states goes through all that a hard one does: every
/// method joins, turns are cut short, and tables grow. The `variety` picks the reductions and the threads.
fn in_miniature(variety: usize) -> Options {
    let effort = Effort {
        short_search: 4,
        idastar_on_one_thread: 8,
        best_first_on_one_thread: 8,
        expert_on_one_thread: 8,
        first_tables_last: 16,
        first_turn: 1000,
        optimal_solvers_join: 1000,
        satisficing_solvers_join: 2000,
        long_automaton_nodes: 50,
        shortening: [50, 200],
        tables: Growth { first_size: 8, last_size: 1 << 12, credit: 1 << 30, percent: 10_000 },
        ..Effort::default()
    };
    let is_on = |bit: usize| variety >> bit & 1 == 0;
    let prune =
        Prune { moves: is_on(0), symmetry: is_on(1), pagoda: is_on(2), exchange: is_on(1), ..Prune::NONE };
    let mut options =
        Options { effort, prune: Some(prune), threads: Some(1 + variety / 8 % 3), ..Options::default() };
    options.limits.max_states = Some(100_000);
    options
}

/// Whether the answer settles the puzzle. Nothing in it may contradict the least cost.
fn settles(answer: &Answer, least_cost: Option<Cost>, context: &dyn Display) -> bool {
    assert!(answer.lower_bound <= least_cost.unwrap_or(Cost::MAX), "{answer:?}{context}");
    match &answer.outcome {
        Outcome::Solved(solution) if solution.optimal => {
            assert_eq!(Some(solution.cost), least_cost, "{answer:?}{context}")
        }
        Outcome::Unsolvable(_) => assert_eq!(None, least_cost, "{answer:?}{context}"),
        _ => return false,
    }
    true
}
