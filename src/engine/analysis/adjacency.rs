//! A heuristic for moves that carry whole runs of symbols: neighbours that the goal keeps apart.
//!
//! Turning over a run parts the neighbours at its ends and no others, so each move mends only a few
//! wrong pairs, however many symbols it displaces.

use foldhash::HashSet;

use crate::engine::task::tokens::generators::permutation;
use crate::engine::task::views::Exact;
use crate::language::model::{Cost, State, Value, Var};

const MAX_WORK: usize = 4_000_000;

pub struct Adjacency {
    /// Neighbouring cells.
    pub bonds: Vec<(Var, Var)>,
    /// The pairs of symbols that are neighbours in the goal, in both orders.
    pub good_pairs: HashSet<(Value, Value)>,
    /// Cells whose being wrong also counts as a wrong pair, as if the goal's symbol were bonded to the table.
    pub anchors: Vec<(Var, Value)>,
    /// No move mends more pairs than this, or costs less than `least_cost`.
    pub most_mended: usize,
    pub least_cost: Cost,
}

/// `None` unless every move only rearranges cells, and some move keeps more pairs than it parts.
pub fn adjacency(exact: &Exact, goal: &State) -> Option<Adjacency> {
    let model = &exact.model;
    let cells = exact.model.cell_count();
    let bonds: Vec<(Var, Var)> = (0..cells)
        .flat_map(|cell| {
            model.board.neighbours(cell).filter(move |&other| other > cell).map(move |other| (cell, other))
        })
        .collect();
    if bonds.len().saturating_mul(model.moves.len()) > MAX_WORK {
        return None;
    }
    let bonded: HashSet<(Var, Var)> =
        bonds.iter().flat_map(|&(first, second)| [(first, second), (second, first)]).collect();
    let mut parted = Vec::new();
    let mut keeps_runs = false;
    for the_move in model.moves.iter() {
        let goes_to = permutation(model, the_move)?;
        let count = bonds
            .iter()
            .filter(|&&(first, second)| !bonded.contains(&(goes_to[first], goes_to[second])))
            .count();
        keeps_runs |= the_move.writes.len() > count;
        parted.push(count);
    }
    let most_mended = parted.iter().copied().max().filter(|_| keeps_runs)?.max(1);

    let mut anchors = Vec::new();
    for cell in (0..cells).rev() {
        let disturbs = |id: &usize| model.moves[*id].write_to(cell).is_some();
        if (0..parted.len()).filter(disturbs).all(|id| parted[id] < most_mended) {
            for id in (0..parted.len()).filter(disturbs) {
                parted[id] += 1;
            }
            anchors.push((cell, goal.values[cell]));
        }
    }
    Some(Adjacency {
        good_pairs: bonded.iter().map(|&(first, second)| (goal.values[first], goal.values[second])).collect(),
        least_cost: model.moves.iter().map(|the_move| exact.least_cost(the_move)).min()?,
        bonds,
        anchors,
        most_mended,
    })
}
