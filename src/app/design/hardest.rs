//! Of the states that the start reaches, those farthest from a goal.

use super::bench::{Bench, Decided, Stop, decided};
use super::printed::cost_as_printed;
use super::state_graph::StateGraph;
use crate::app::puzzle::Puzzle;
use crate::engine::solver::Options;
use crate::language::compile::Rulebook;
use crate::language::error::Error;
use crate::language::model::{Cost, State};

/// So many states take about 2 GB with their moves. It ends a hopeless request within seconds.
const MOST_STATES: u64 = 20_000_000;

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
    let bench = Bench::new(puzzle, options).with_default_states(MOST_STATES);
    decided(StateGraph::build(&bench).and_then(|graph| bench.in_time(|| farthest(&bench, book, &graph))))
}

fn farthest(bench: &Bench, book: &Rulebook, graph: &StateGraph) -> Result<Option<Hardest>, Stop> {
    let Some(least) = graph.distance(0) else { return Ok(None) };
    let ids = graph.farthest_first(least);
    let mut unspelled = None;
    let mut unconfirmed = 0;
    for layer in ids.chunk_by(|&one, &other| graph.distance(one) == graph.distance(other)) {
        let mut boards = Vec::new();
        let mut distance = 0;
        for &id in layer {
            let board = graph.state(id);
            if !bench.model().can_spell(&board) {
                unspelled = unspelled.max(graph.distance(id));
                continue;
            }
            distance = bench.starting_from(board.clone()).route(graph.way_from(id))?.cost;
            if cost_as_printed(bench, book, &board, distance)? == Some(distance) {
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
