//! Counting solutions, by dynamic programming: the paths to a state are the sum of those to its parents.
//!
//! A solution is a sequence of states that ends at its first goal. `layers` counts the shortest solutions,
//! and all of them if every path to a state has the same length. Otherwise `graph` counts them in topological
//! order. If a state can recur, no total is given.
//!
//! Under symmetry, a representative holds the paths to all the states of its orbit together, so the totals
//! are those of the real puzzle.
//!
//! Pagoda functions drop the states that can reach no goal, once exploring has visited enough states to repay the
//! search for them.

mod graph;
mod layers;
mod solutions;
mod table;

use num_bigint::BigUint;

use super::census::{Census, Endings, Orders};
use super::explore::word_set;
use super::sharded_set::ShardedSet;
use crate::engine::analysis::transpositions::states_fix_their_moves;
use crate::engine::heuristic::{Heuristic, LowerBound};
use crate::engine::search::Halt;
use crate::engine::solver::Request;
use crate::engine::solver::spaces::{PackedSpace, Reduction};
use crate::engine::successors::{PackedState, TwoWordState, VisitedSet, WideState, word_expander};
use layers::FastExpander;
use solutions::Solutions;

/// Adds the counts of solutions to a census, which must be complete.
pub fn count_solutions(request: &Request, census: &mut Census) -> Result<(), Halt> {
    let budget = &request.facts.budget;
    match request.facts.layout().words {
        1 => {
            let visited = word_set(request, Reduction::<u64>::for_census(request).mirror())?;
            let fast_expander: FastExpander<u64> =
                &|request, mirror| word_expander(request.facts.generator(), mirror, &|_, _| false);
            count(request, fast_expander, &visited, census)
        }
        2 => count(request, &|_, _| None, &ShardedSet::<TwoWordState>::new(budget)?, census),
        _ => count(request, &|_, _| None, &ShardedSet::<WideState>::new(budget)?, census),
    }
}

fn count<W: PackedState>(
    request: &Request,
    fast_expander: FastExpander<W>,
    visited: &dyn VisitedSet<W>,
    census: &mut Census,
) -> Result<(), Halt> {
    let is_graded = request.facts.is_graded();
    let reduction =
        if census.goal_states > 0 && census.stats.visited >= request.options.effort.count_with_pagodas {
            Reduction::for_solutions(request)?
        } else {
            Reduction::for_census(request)
        };
    let space = PackedSpace::<W>::new(&request.facts, Heuristic::Bound(LowerBound::zero()), reduction);
    let by_length = match census.fewest_moves {
        None => Vec::new(),
        // No state lies in two layers, so every solution is met, and none need be remembered.
        Some(_) if is_graded => {
            layers::solutions_by_length(request, &space, fast_expander, None, census.depth())?
        }
        Some(moves) => layers::solutions_by_length(request, &space, fast_expander, Some(visited), moves)?,
    };
    let shortest = by_length.first().map(|solutions| solutions.paths.clone()).unwrap_or_default();
    census.shortest_solutions = Some(shortest.to_string());

    let all = if is_graded {
        let mut all = Solutions::default();
        for solutions in by_length {
            all += solutions;
        }
        Some(all)
    } else if census.depth() > 0 && request.facts.move_pairs().reversible {
        // A move and its undoing make a cycle.
        None
    } else {
        graph::solutions_in_graph(request, &space)?
    };
    if let Some(all) = all {
        let length = census.fewest_moves.filter(|_| all.paths == shortest);
        census.endings = Some(Endings {
            positions: all.ends,
            symmetries: space.reduction.mirror().map_or(1, |mirror| mirror.others() + 1),
            up_to_symmetry: all.representatives,
            orders: orders(request, &all, length),
        });
        census.solutions = Some(all.paths.to_string());
    }
    Ok(())
}

/// `length` is that of every solution, if they have only one.
fn orders(request: &Request, all: &Solutions, length: Option<usize>) -> Orders {
    if all.paths == all.ends.into() {
        return Orders::One;
    }
    if !request.facts.exact().is_ok_and(states_fix_their_moves) {
        return Orders::Unknown;
    }
    // No goal state is reached by more than `moves!` orders, so this total means that each is reached by all.
    let has_every_order =
        |&moves: &usize| (1..=moves).map(BigUint::from).product::<BigUint>() * all.ends == all.paths;
    length.filter(has_every_order).map_or(Orders::Some, |moves| Orders::Every { moves })
}
