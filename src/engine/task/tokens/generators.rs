//! Puzzles in which every move is a fixed permutation of the cells. The moves are the generators of a group.
//!
//! Cells that every generator keeps together form a block system, which finds the pieces of a twisty puzzle from its
//! stickers alone.

use foldhash::HashMap;
use itertools::Itertools;

use super::flow::Flow;
use crate::engine::task::views::Exact;
use crate::language::model::{Condition, Cost, Model, Move, Var};

/// The most moves times cells.
const MAX_WORK: usize = 1 << 20;

pub struct Generators {
    /// One for each move.
    pub moves: Vec<Permutation>,
    /// Short of a `never`, every move can always be made, at just that cost, and changes nothing else.
    pub is_exact: bool,
}

pub struct Permutation {
    /// Where each cell's symbol goes.
    pub goes_to: Vec<Var>,
    /// What the move costs at least.
    pub cost: Cost,
}

impl Generators {
    pub fn find(exact: &Exact) -> Option<Self> {
        let model = &exact.model;
        let cells = model.cell_count();
        if model.moves.is_empty() || model.moves.len().saturating_mul(cells) > MAX_WORK {
            return None;
        }
        let generator = |the_move| {
            Some(Permutation { goes_to: permutation(model, the_move)?, cost: exact.least_cost(the_move) })
        };
        let is_free = |the_move: &Move| {
            the_move.tests.is_empty()
                && the_move.guard == Condition::TRUE
                && the_move.cost.as_number().is_some_and(|cost| cost >= 0)
                && the_move.writes.iter().all(|write| model.is_cell(write.var))
        };
        Some(Self {
            moves: model.moves.iter().map(generator).collect::<Option<_>>()?,
            is_exact: model.moves.iter().all(is_free),
        })
    }

    /// The cells that move, in sets that always travel together, such as the stickers of a cube's corner.
    pub fn blocks(&self) -> Vec<Vec<Var>> {
        let cells = self.moves[0].goes_to.len();
        let moved_by = |cell: Var| {
            self.moves.iter().map(|generator| usize::from(generator.goes_to[cell] != cell)).collect()
        };
        let mut blocks = number_alike((0..cells).map(moved_by));
        // Cells part when some move takes them to different blocks.
        loop {
            let fate = |cell: Var| {
                let images = self.moves.iter().map(|generator| blocks[generator.goes_to[cell]]);
                images.chain([blocks[cell]]).collect()
            };
            let finer = number_alike((0..cells).map(fate));
            if finer == blocks {
                break;
            }
            crate::language::checkpoint::spend(cells * self.moves.len());
            blocks = finer;
        }
        self.moving_cells().into_group_map_by(|&cell| blocks[cell]).into_values().sorted_unstable().collect()
    }

    pub fn moving_cells(&self) -> impl Iterator<Item = Var> + '_ {
        (0..self.moves[0].goes_to.len())
            .filter(|&cell| self.moves.iter().any(|generator| generator.goes_to[cell] != cell))
    }
}

/// Equal lists get equal numbers, in the order of their first appearance.
fn number_alike(lists: impl Iterator<Item = Vec<usize>>) -> Vec<usize> {
    let mut numbers = HashMap::default();
    let number = |list| {
        let next = numbers.len();
        *numbers.entry(list).or_insert(next)
    };
    lists.map(number).collect()
}

/// Where each cell's symbol goes, if the move carries whatever it finds, and loses and makes nothing.
pub fn permutation(model: &Model, the_move: &Move) -> Option<Vec<Var>> {
    let flow = Flow::of(model, the_move);
    if !flow.conserves_tokens() || flow.transfers.iter().any(|transfer| transfer.symbol.is_some()) {
        return None;
    }
    let mut goes_to: Vec<Var> = model.cells().collect();
    for transfer in flow.transfers {
        goes_to[transfer.from] = transfer.to;
    }
    Some(goes_to)
}
