//! Of the states that the start reaches, those farthest from a goal.

use super::atlas::Atlas;
use super::bench::{Bench, Decided, Stop, decided};
use crate::error::Error;
use crate::model::{Cost, State};
use crate::puzzle::Puzzle;
use crate::solve::Options;

/// So many states take about 2 GB with their moves. It ends a hopeless request within seconds.
const MOST_STATES: u64 = 20_000_000;

pub struct Hardest {
    /// The least cost of solving each.
    pub distance: Cost,
    pub boards: Vec<State>,
    pub reachable: usize,
    /// The distance of any farther state, which no picture can show with its marks.
    pub unspelled: Option<Cost>,
}

/// `None` if the start reaches no goal.
pub fn hardest(puzzle: &Puzzle, options: &Options) -> Result<Decided<Option<Hardest>>, Error> {
    let bench = Bench::new(puzzle, options).with_default_states(MOST_STATES);
    decided(Atlas::chart(&bench).and_then(|atlas| bench.in_time(|| farthest(&bench, &atlas))))
}

fn farthest(bench: &Bench, atlas: &Atlas) -> Result<Option<Hardest>, Stop> {
    let Some(least) = atlas.distance(0) else { return Ok(None) };
    let ids = atlas.farthest_first(least);
    for layer in ids.chunk_by(|&one, &other| atlas.distance(one) == atlas.distance(other)) {
        let mut boards = Vec::new();
        let mut distance = 0;
        for &id in layer {
            let board = atlas.state(id);
            if bench.model().can_spell(&board) {
                distance = bench.starting_from(board.clone()).route(atlas.way_from(id))?.cost;
                boards.push(board);
            }
        }
        if !boards.is_empty() {
            let unspelled = atlas.distance(ids[0]).filter(|&farthest| farthest > distance);
            return Ok(Some(Hardest { distance, boards, reachable: atlas.len(), unspelled }));
        }
    }
    Ok(None)
}
