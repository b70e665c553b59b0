//! Making a solution cheaper, by plan neighbourhood graph search (Nakhost and Müller, 2010).
//!
//! The states near the solution are listed by breadth-first search, and the cheapest way through those is taken.

use super::confirm::replay;
use crate::engine::budget::Limit;
use crate::engine::search::{Graph, Halt, Space, Walk};
use crate::engine::solver::spaces::PackedSpace;
use crate::engine::solver::{EarlyExit, Request, Solution};
use crate::engine::successors::{PackedState, with_words};
use crate::language::model::{Cost, MoveId};

/// It looks again around each cheaper solution, but no more often than this.
const MAX_ROUNDS: usize = 4;

/// It takes a fraction of the effort that went into finding the solution, which was to generate so many states.
pub fn shorten(request: &Request, solution: &mut Solution, generated: u64) -> Result<(), EarlyExit> {
    let [least, most] = request.options.effort.shortening;
    let effort = (generated / 64).clamp(least, most) as usize / request.facts.layout().words.div_ceil(4);
    let most_moves = request.options.limits.max_depth.unwrap_or(usize::MAX);
    for _ in 0..MAX_ROUNDS {
        let nearby =
            with_words!(request.facts.layout().words, W => cheapest_nearby::<W>(request, solution, effort));
        let moves = match nearby {
            Ok(Some((cost, moves))) if cost < request.measure(solution) && moves.len() <= most_moves => moves,
            Ok(_) | Err(Halt::Limit(Limit::Memory | Limit::States)) => break,
            Err(halt) => return Err(halt.into()),
        };
        *solution = Solution::new(&request.facts, moves, false);
        replay(request, solution).map_err(EarlyExit::Error)?;
    }
    Ok(())
}

fn cheapest_nearby<W: PackedState>(
    request: &Request,
    solution: &Solution,
    effort: usize,
) -> Result<Option<(Cost, Vec<MoveId>)>, Halt> {
    let facts = &request.facts;
    let space = PackedSpace::<W>::plain(facts);
    let mut state = facts.compiled.start.clone();
    let mut path = vec![space.start()];
    for &id in &solution.moves {
        let _ = facts.compiled.advance(&mut state, id);
        path.push(facts.layout().pack(&state));
    }
    let mut edges = Vec::new();
    space.successors(&path[0], &mut edges)?;
    // However long the solution is, all of it must be in the graph.
    let most_arrows = effort + 4 * path.len() * (edges.len() + 2);

    let successors = |state: &W, edges: &mut _| space.successors(state, edges);
    let graph = Graph::new(Walk::new(path, &successors, &facts.budget)?, most_arrows, &facts.budget)?;
    let is_goal = |&id: &usize| space.is_goal(&graph.states.get(id)) == Ok(true);
    let ways = graph.arrows.ways_to(&(0..graph.states.len()).filter(is_goal).collect::<Vec<_>>());
    let Some(from_start) = ways[0] else { return Ok(None) };
    let arrows = std::iter::successors(from_start.first, |arrow| ways[arrow.to as usize]?.first);
    Ok(Some((from_start.cost, arrows.map(|arrow| arrow.by as MoveId).collect())))
}
