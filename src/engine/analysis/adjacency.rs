//! The gap heuristic for the pancake puzzle (Helmert, 2010), for any moves that carry whole runs of symbols.
//!
//! A *gap* is a pair of neighbouring symbols that are not neighbours in the goal. Reversing a run separates the
//! neighbours at its ends and no others, so a move closes only a few gaps, however many symbols it displaces. The
//! number of gaps divided by the most that any move can close is therefore an admissible bound on the number of
//! moves.

use foldhash::HashSet;

use crate::engine::task::tokens::generators::permutation;
use crate::engine::task::views::Exact;
use crate::language::model::{Cost, State, Value, Var};

/// The most pairs of neighbours, times moves, that are examined.
const MAX_WORK: usize = 4_000_000;

pub struct Adjacency {
    /// The pairs of neighbouring cells.
    pub neighbour_pairs: Vec<(Var, Var)>,
    /// The pairs of symbols that are neighbours in the goal, in both orders.
    pub goal_pairs: HashSet<(Value, Value)>,
    /// Cells that count as a gap unless they hold this symbol, as the bottom pancake does against the plate.
    pub anchors: Vec<(Var, Value)>,
    /// No move closes more gaps than this.
    pub max_gaps_per_move: usize,
    /// No move costs less than this.
    pub least_cost: Cost,
}

/// Returns `None` unless every move only permutes cells, and some move displaces more symbols than it separates
/// pairs.
pub fn adjacency(exact: &Exact, goal: &State) -> Option<Adjacency> {
    let model = &exact.model;
    let mut neighbour_pairs: Vec<(Var, Var)> = Vec::new();
    for cell in model.cells() {
        neighbour_pairs
            .extend(model.board.neighbours(cell).filter(|&other| other > cell).map(|other| (cell, other)));
    }
    if neighbour_pairs.len().saturating_mul(model.moves.len()) > MAX_WORK {
        return None;
    }
    let neighbours: HashSet<(Var, Var)> =
        neighbour_pairs.iter().flat_map(|&(first, second)| [(first, second), (second, first)]).collect();
    // For each move, the most gaps that it can close.
    let mut gaps_closed = Vec::new();
    let mut keeps_runs = false;
    for the_move in model.moves.iter() {
        let goes_to = permutation(model, the_move)?;
        let count = neighbour_pairs
            .iter()
            .filter(|&&(first, second)| !neighbours.contains(&(goes_to[first], goes_to[second])))
            .count();
        keeps_runs |= the_move.writes.len() > count;
        gaps_closed.push(count);
    }
    if !keeps_runs {
        return None;
    }
    let max_gaps_per_move = gaps_closed.iter().copied().max()?.max(1);

    // A cell becomes an anchor if that lets no move close more gaps than the most so far.
    let mut anchors = Vec::new();
    for cell in model.cells().rev() {
        let disturbs = |id: &usize| model.moves[*id].write_to(cell).is_some();
        if (0..gaps_closed.len()).filter(disturbs).all(|id| gaps_closed[id] < max_gaps_per_move) {
            for id in (0..gaps_closed.len()).filter(disturbs) {
                gaps_closed[id] += 1;
            }
            anchors.push((cell, goal.values[cell]));
        }
    }
    Some(Adjacency {
        goal_pairs: neighbours
            .iter()
            .map(|&(first, second)| (goal.values[first], goal.values[second]))
            .collect(),
        least_cost: model.moves.iter().map(|the_move| exact.least_cost(the_move)).min()?,
        neighbour_pairs,
        anchors,
        max_gaps_per_move,
    })
}
