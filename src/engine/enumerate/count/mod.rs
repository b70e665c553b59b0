//! Counting solutions, which are sequences of states that end at their first goal, and where they end.
//!
//! The paths to a representative are those to all its mirror images together, so the totals are real.

mod graph;
mod layers;
mod table;

use std::ops::AddAssign;

use num_bigint::BigUint;

use super::Census;
use super::explore::word_set;
use super::sharded_set::ShardedSet;
use crate::engine::analysis::footprints::states_fix_their_moves;
use crate::engine::heuristic::{Heuristic, LowerBound};
use crate::engine::search::Halt;
use crate::engine::solver::Request;
use crate::engine::solver::spaces::{PackedSpace, Reduction};
use crate::engine::successors::{Expander, Mirror, Pair, Visited, Wide, Words, word_expander};

/// The goal states in which some solution ends.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(not(feature = "fronts"), expect(dead_code, reason = "only the fronts read its fields"))]
pub struct Endings {
    pub positions: u64,
    /// The symmetries that were used, the identity among them.
    pub symmetries: usize,
    /// The positions, with all the images of one counted once.
    pub up_to_symmetry: u64,
    pub orders: Orders,
}

/// How the solutions that end in one position differ.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Orders {
    /// There is only one.
    One,
    /// They are orders of the same moves.
    Some,
    /// They are all the orders of the same moves.
    Every { moves: usize },
    /// They may make different moves.
    Unknown,
}

#[derive(Clone, Default)]
struct Solutions {
    paths: BigUint,
    ends: u64,
    representatives: u64,
}

impl Solutions {
    fn ending_in(goal: &impl Words, paths: BigUint, mirror: Option<&Mirror>) -> Self {
        Self { paths, ends: mirror.map_or(1, |mirror| mirror.orbit_size(goal)), representatives: 1 }
    }
}

impl AddAssign for Solutions {
    fn add_assign(&mut self, other: Self) {
        self.paths += other.paths;
        self.ends += other.ends;
        self.representatives += other.representatives;
    }
}

/// Makes an expander that is quicker than the general one, if the puzzle allows.
type Quick<'a, W> = &'a dyn for<'m> Fn(&'m Request, Option<&'m Mirror>) -> Option<Box<dyn Expander<W> + 'm>>;

/// The census must be complete.
pub fn count_solutions(request: &Request, census: &mut Census) -> Result<(), Halt> {
    let budget = &request.facts.budget;
    match request.facts.layout.words {
        1 => {
            let visited = word_set(request, Reduction::<u64>::for_census(request).mirror())?;
            let quick: Quick<u64> =
                &|request, mirror| word_expander(request.facts.generator(), mirror, &|_, _| false);
            count(request, quick, &visited, census)
        }
        2 => count(request, &|_, _| None, &ShardedSet::<Pair>::new(budget)?, census),
        _ => count(request, &|_, _| None, &ShardedSet::<Wide>::new(budget)?, census),
    }
}

fn count<W: Words>(
    request: &Request,
    quick: Quick<W>,
    visited: &dyn Visited<W>,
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
        Some(_) if is_graded => layers::solutions_by_length(request, &space, quick, None, census.depth())?,
        Some(moves) => layers::solutions_by_length(request, &space, quick, Some(visited), moves)?,
    };
    let shortest = by_length.first().map(|solutions| solutions.paths.clone()).unwrap_or_default();
    census.shortest_solutions = Some(shortest.to_string());

    let all = if is_graded {
        let mut all = Solutions::default();
        by_length.into_iter().for_each(|solutions| all += solutions);
        Some(all)
    } else if census.depth() > 0 && request.facts.sequences().reversible {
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
    if !request.facts.exact.as_ref().is_some_and(states_fix_their_moves) {
        return Orders::Unknown;
    }
    // No end has more than every order, so the total is reached only if each has them all.
    let has_every_order =
        |&moves: &usize| (1..=moves).map(BigUint::from).product::<BigUint>() * all.ends == all.paths;
    length.filter(has_every_order).map_or(Orders::Some, |moves| Orders::Every { moves })
}
