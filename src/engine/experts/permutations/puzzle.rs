//! A permutation puzzle in terms of its pieces.
//!
//! Each move becomes a table from a piece's pose to its pose after the move. A node is turned back into a general
//! state only to test a goal or a `never`.

use super::move_pruning;
use crate::engine::analysis::pruning_automaton::PruningAutomaton;
use crate::engine::facts::Facts;
use crate::engine::search::Halt;
use crate::engine::task::tokens::generators::Generators;
use crate::engine::task::tokens::orbits::Tokens;
use crate::language::model::{Cost, State};

pub const MAX_PIECES: usize = 40;

const MAX_MOVES: usize = 128;

/// The puzzle in terms of its pieces.
pub struct PiecePuzzle<'a> {
    pub facts: &'a Facts<'a>,
    pub tokens: &'a Tokens,
    pub costs: Vec<Cost>,
    /// The pose of a piece after a move, at `moved[move][piece * poses + pose]`.
    pub moved: Vec<Vec<u8>>,
    /// The most poses that any piece has.
    pub poses: usize,
    pub automaton: PruningAutomaton,
    pub start: [u8; MAX_PIECES],
}

impl<'a> PiecePuzzle<'a> {
    /// Returns `None` if there are too many pieces, poses or moves.
    pub fn new(facts: &'a Facts<'a>, generators: &Generators) -> Option<Self> {
        let tokens = &**facts.tokens().filter(|tokens| tokens.are_pieces())?;
        let poses = tokens.kinds.iter().map(|kind| kind.looks.len()).max()?;
        let cells = facts.compiled.cell_count();
        if tokens.len() > MAX_PIECES || poses.max(cells) > 256 || generators.moves.len() > MAX_MOVES {
            return None;
        }
        let mut moved = vec![vec![0; tokens.len() * poses]; generators.moves.len()];
        let mut start = [0; MAX_PIECES];
        for (number, kind) in tokens.kinds.iter().enumerate() {
            let values = &facts.compiled.start.values;
            // Each piece of the kind starts in one of the poses whose symbols are on the board.
            let start_poses = tokens.poses(number).filter(|(_, cells, symbols)| {
                cells.iter().map(|&cell| values[cell]).eq(symbols.iter().copied())
            });
            for (piece, (pose, ..)) in kind.tokens.clone().zip(start_poses) {
                start[piece] = pose as u8;
                for (table, poses_after) in moved.iter_mut().zip(&kind.moved) {
                    for (entry, &after) in table[piece * poses..].iter_mut().zip(poses_after) {
                        *entry = after as u8;
                    }
                }
            }
        }
        let automaton = move_pruning::automaton(generators, !facts.relaxed().model.nevers.is_empty());
        let costs = generators.moves.iter().map(|generator| generator.cost).collect();
        Some(Self { facts, tokens, costs, moved, poses, automaton, start })
    }

    pub fn state(&self, node: &Node) -> State {
        let mut state = self.facts.compiled.start.clone();
        for (number, kind) in self.tokens.kinds.iter().enumerate() {
            let orbit = self.tokens.orbit_of(number);
            for pose in node.poses[kind.tokens.clone()].iter().map(|&pose| usize::from(pose)) {
                let symbols = kind.looks[pose].iter().flatten();
                for (&cell, &symbol) in orbit.slots[pose >> orbit.twist_bits].iter().zip(symbols) {
                    state.values[cell] = symbol;
                }
            }
        }
        state
    }

    pub fn is_forbidden(&self, node: &Node) -> Result<bool, Halt> {
        let model = &self.facts.relaxed().model;
        if model.nevers.is_empty() {
            return Ok(false);
        }
        model
            .broken_never(&self.state(node))
            .map(|never| never.is_some())
            .map_err(|error| Halt::Fault(Box::new(error.state)))
    }
}

#[derive(Clone, Copy)]
pub struct Node {
    pub poses: [u8; MAX_PIECES],
    pub g: Cost,
    /// The state of the move-pruning automaton.
    pub automaton_state: u32,
    pub depth: u16,
    /// The move that led here.
    pub by: u8,
    /// Its `h` is 0, so it may be a goal.
    pub may_be_goal: bool,
}
