//! Of the states that the start reaches, those farthest from a goal.
//!
//! All those states are listed with their distances. They are then tried from the farthest down, until some can be
//! printed as starts that keep their distance.

use super::oracle::{Decided, NoAnswer, Oracle, decided};
use super::printed::cost_as_printed;
use super::state_graph::StateGraph;
use crate::app::puzzle::Puzzle;
use crate::engine::solver::Options;
use crate::language::compile::Rulebook;
use crate::language::error::Error;
use crate::language::model::{Cost, State};

/// The default limit on states. They take about 2 GB with their moves, and a hopeless request ends within seconds.
const MAX_STATES: u64 = 20_000_000;

pub struct Hardest {
    /// The least cost of solving each.
    pub distance: Cost,
    pub boards: Vec<State>,
    pub reachable: usize,
    /// The distance of a farther state that no picture can show with its marks.
    pub unspelled: Option<Cost>,
    /// How many states, at least as far, were left out because as starts they would change the rules and their distance.
    pub unconfirmed: usize,
}

/// `None` if the start reaches no goal.
pub fn hardest(
    puzzle: &Puzzle,
    book: &Rulebook,
    options: &Options,
) -> Result<Decided<Option<Hardest>>, Error> {
    let oracle = Oracle::new(puzzle, options).with_default_state_limit(MAX_STATES);
    decided(
        StateGraph::build(&oracle).and_then(|graph| oracle.within_time(|| farthest(&oracle, book, &graph))),
    )
}

fn farthest(oracle: &Oracle, book: &Rulebook, graph: &StateGraph) -> Result<Option<Hardest>, NoAnswer> {
    let Some(least) = graph.distance(0) else { return Ok(None) };
    let ids = graph.farthest_first(least);
    let mut unspelled = None;
    let mut unconfirmed = 0;
    for layer in ids.chunk_by(|&one, &other| graph.distance(one) == graph.distance(other)) {
        let mut boards = Vec::new();
        let mut distance = 0;
        for &id in layer {
            let board = graph.state(id);
            if !oracle.model().can_spell(&board) {
                unspelled = unspelled.max(graph.distance(id));
                continue;
            }
            distance = oracle.starting_from(board.clone()).route(graph.way_from(id))?.cost;
            if cost_as_printed(oracle, book, &board, distance)? == Some(distance) {
                boards.push(board);
            } else {
                unconfirmed += 1;
            }
        }
        if !boards.is_empty() {
            let unspelled = unspelled.filter(|&farthest| farthest > distance);
            return Ok(Some(Hardest { distance, boards, reachable: graph.len(), unspelled, unconfirmed }));
        }
    }
    Ok(None)
}
