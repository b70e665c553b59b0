//! What a designer wants to know of a level, each answer with a proof or else left open.
//!
//! A review finds the least cost, a second solution at that cost, the pieces and rules that are needless, the
//! earliest fatal move, and the share of states that are dead ends. A small state graph answers most of these at
//! once. Without one, each takes searches of its own.

mod fork;
mod needless;
mod pitfalls;

use std::time::Duration;

pub use fork::Fork;
pub use needless::Needless;
pub use pitfalls::{FatalMove, Lost};

use super::oracle::{Decided, Oracle, Route, decided};
use super::pieces::Piece;
use super::state_graph::StateGraph;
use super::uniqueness::find_alternative;
use super::walls::frame;
use crate::app::puzzle::Puzzle;
use crate::engine::budget::Limit;
use crate::engine::experts::sat::only_fills_cells;
use crate::engine::solver::{Answer, Options, Request};
use crate::language::compile::Rulebook;
use crate::language::error::Error;

/// Unless the user says how many states to list, a review gives up on them after this long.
const LISTING_TIME: Duration = Duration::from_secs(5);

pub struct Review {
    /// The solver's answer, with any proof that there is no solution.
    pub answer: Answer,
    pub verdict: Verdict,
}

pub enum Verdict {
    Solvable(Box<Findings>),
    Unsolvable,
    /// Not even the least cost is known.
    Open(Limit),
}

pub struct Findings {
    pub solution: Route,
    /// Another solution that is as cheap, and makes other moves.
    pub alternative: Decided<Option<Route>>,
    pub only_fills_cells: bool,
    pub pieces: Needless<Piece>,
    /// For each cell, whether it belongs to the outer wall.
    frame: Vec<bool>,
    /// The needless rules, by their positions in the model.
    pub rules: Needless<usize>,
    pub lost: Decided<Lost>,
    pub fatal: Decided<Option<FatalMove>>,
    /// Whether the limit on states was the user's, and not the review's own.
    is_limited_by_user: bool,
}

impl Findings {
    /// The needless pieces that are not of the outer wall.
    pub fn needless_inside(&self) -> impl Iterator<Item = &Piece> {
        self.pieces.proved.iter().filter(|piece| self.frame.get(piece.cells[0]) != Some(&true))
    }
}

impl Review {
    pub fn findings(&self) -> Option<&Findings> {
        if let Verdict::Solvable(findings) = &self.verdict { Some(findings) } else { None }
    }

    /// A limit that left something open. That there are too many states to list is an answer in itself.
    pub fn limit(&self) -> Option<Limit> {
        let findings = match &self.verdict {
            Verdict::Solvable(findings) => findings,
            Verdict::Unsolvable => return None,
            Verdict::Open(limit) => return Some(*limit),
        };
        let pitfalls =
            [findings.lost.as_ref().err(), findings.fatal.as_ref().err()].into_iter().flatten().copied();
        let mut pitfalls = pitfalls.filter(|&limit| limit != Limit::States || findings.is_limited_by_user);
        let alternative = findings.alternative.as_ref().err().copied();
        alternative.or(findings.pieces.limit).or(findings.rules.limit).or_else(|| pitfalls.next())
    }
}

/// Each question gets a part of the time that is left, so that a hard one does not starve the others.
pub fn review(puzzle: &Puzzle, book: &Rulebook, options: &Options) -> Result<Review, Error> {
    let oracle = Oracle::new(puzzle, options);
    let answer = puzzle.solve(options)?;
    let verdict = match decided(oracle.cheapest_in(&answer))? {
        Ok(Some(solution)) => Verdict::Solvable(Box::new(examine(&oracle, book, solution)?)),
        Ok(None) => Verdict::Unsolvable,
        Err(limit) => Verdict::Open(limit),
    };
    Ok(Review { answer, verdict })
}

fn examine(oracle: &Oracle, book: &Rulebook, solution: Route) -> Result<Findings, Error> {
    let survey = |Request { facts, .. }: &Request| {
        Ok((
            only_fills_cells(facts),
            facts.move_pairs().reversible,
            frame(facts.compiled, &facts.relaxed().domains),
        ))
    };
    // If this meets a limit, so does all that follows.
    let (only_fills_cells, is_reversible, frame) = decided(oracle.with_facts(survey))?.unwrap_or_default();
    // Moves that fill blanks can mostly be made in any order, so each set of a solution's moves is a state.
    let fewest_states =
        if only_fills_cells { 2_u64.saturating_pow(solution.moves.len().min(64) as u32) } else { 1 };
    let list_states = |oracle: Oracle| {
        if oracle.options.limits.max_states < Some(fewest_states) {
            Ok(Err(Limit::States))
        } else {
            decided(StateGraph::build(&oracle))
        }
    };
    let effort = oracle.options.effort;
    let max_states = oracle.options.limits.max_states;
    let small = list_states(
        oracle
            .sharing_time(4)
            .with_state_limit(effort.small_graph_states.min(max_states.unwrap_or(u64::MAX))),
    )?;
    let alternative = decided(find_alternative(&oracle.sharing_time(2), &solution, small.as_ref().ok()))?;
    let fatal = match &small {
        _ if is_reversible => Ok(None),
        Ok(graph) => Ok(FatalMove::in_graph(graph)),
        Err(_) => decided(FatalMove::by_search(&oracle.sharing_time(4)))?,
    };
    let has_few_states =
        small.as_ref().is_ok_and(|graph| graph.len() as u64 <= effort.small_graph_states / 2);
    let baseline = needless::Baseline {
        solution: &solution,
        alternative: &alternative,
        only_fills_cells,
        has_few_states,
    };
    let (pieces, rules) = needless::find(oracle, book, &baseline)?;

    // Listing the states may never end, so it comes last.
    let graph = match small {
        Err(_) if !is_reversible && max_states.is_some() => list_states(oracle.clone())?,
        Err(_) if !is_reversible => {
            let capped = oracle.with_state_limit(effort.review_graph_states).with_time_limit(LISTING_TIME);
            match (list_states(capped)?, oracle.budget().check_time()) {
                (Err(_), Err(users_limit)) => Err(users_limit),
                // The review's own cap on time means only that there are too many states.
                (Err(Limit::Time), Ok(())) => Err(Limit::States),
                (listed, _) => listed,
            }
        }
        small => small,
    };
    let lost = match &graph {
        Err(_) if is_reversible => Ok(Lost::Never),
        graph => graph.as_ref().map(Lost::in_graph).map_err(|&limit| limit),
    };
    let fatal = fatal.or_else(|limit| graph.as_ref().map(FatalMove::in_graph).map_err(|_| limit));
    let is_limited_by_user = max_states.is_some();
    Ok(Findings {
        solution,
        alternative,
        only_fills_cells,
        pieces,
        frame,
        rules,
        lost,
        fatal,
        is_limited_by_user,
    })
}
