//! The search tree of a sliding-tile puzzle, and the inner loop of IDA* over it.
//!
//! Nodes are expanded in batches. All their children are worked out first, and those within the bound are picked out
//! afterwards. That way no branch is mispredicted, and the table lookups of different children overlap.

use std::hash::BuildHasher;
use std::marker::PhantomData;
use std::sync::Arc;

use foldhash::fast::FixedState;
use itertools::Itertools;

use super::board::{Board, CAPACITY};
use super::heuristic::IncrementalHeuristic;
use super::move_pruning::{MAX_STEPS, MoveAutomaton};
use super::puzzle::TilePuzzle;
use crate::engine::budget::Limit;
use crate::engine::search::Halt;
use crate::engine::search::parallel::{Expanded, PassStats, SearchTree};
use crate::engine::successors::accelerated;
use crate::engine::task::tokens::sliding_tiles::Slot;
use crate::language::model::{Cost, MoveId};

/// The highest bound, in moves of the most costly kind. No longer solution is within reach of the search, and the
/// tables give higher values only for dead ends.
const MAX_BOUND_IN_MOVES: Cost = 250;

/// The highest bound, in units, under which every `f` fits 16 bits.
const MAX_BOUND_IN_UNITS: Cost = 7000;

/// The children that are worked out at once, so that they can be marked in one word.
const MAX_CHILDREN: usize = 64;

pub struct Tree<'a, B, G> {
    puzzle: Arc<TilePuzzle<'a>>,
    automaton: Arc<MoveAutomaton>,
    heuristic: G,
    highest_bound: Cost,
    nodes_at_once: usize,
    board: PhantomData<B>,
}

#[derive(Clone, Copy)]
pub struct Node<B, R> {
    board: B,
    evaluation: R,
    /// The state of the move-pruning automaton.
    automaton_state: u16,
    g: i16,
    depth: u16,
}

impl<'a, B: Board, G: IncrementalHeuristic> Tree<'a, B, G> {
    pub fn new(puzzle: Arc<TilePuzzle<'a>>, automaton: Arc<MoveAutomaton>, heuristic: G) -> Self {
        let max_move_cost = puzzle.costs_in_units.iter().flatten().max().map_or(1, |&cost| Cost::from(cost));
        let highest_bound = MAX_BOUND_IN_UNITS.min(MAX_BOUND_IN_MOVES * max_move_cost);
        Self {
            nodes_at_once: MAX_CHILDREN / automaton.most_steps.max(1),
            highest_bound,
            puzzle,
            automaton,
            heuristic,
            board: PhantomData,
        }
    }

    fn holes(&self, board: B) -> Vec<Slot> {
        (0..self.puzzle.start.len() as Slot).filter(|&slot| board.get(slot) == self.puzzle.hole).collect()
    }

    /// Pushes the children that are within the bound, and returns the stack's new length. The nodes must have no more
    /// than [`MAX_CHILDREN`] steps in all.
    #[inline(always)]
    fn expand_all(
        &self,
        nodes: &[Node<B, G::Evaluation>],
        bound: i16,
        stack: &mut [Node<B, G::Evaluation>],
        len: usize,
        pass: &mut PassStats,
    ) -> usize {
        // An entry names a child: its step in the high bits, and its parent's position in the low byte. Every node
        // writes `MAX_STEPS` entries, to avoid a branch, and the next node overwrites those that are spare.
        let mut moves = [0; MAX_CHILDREN + MAX_STEPS];
        let mut count = 0;
        for (node, position) in nodes.iter().zip(0..) {
            let (first, steps) = self.automaton.spans[node.automaton_state as usize];
            let first = first << 8 | position;
            for (entry, nth) in moves[count % MAX_CHILDREN..][..MAX_STEPS].iter_mut().zip(0..) {
                *entry = first + (nth << 8);
            }
            count += steps as usize;
        }

        let heuristic = &self.heuristic;
        let tables = heuristic.tables();
        let costs_in_units = &*self.puzzle.costs_in_units;
        let hole = self.puzzle.hole;
        let steps = &self.automaton.steps[..];
        let children: &mut [_; MAX_CHILDREN] = stack[len..].first_chunk_mut().expect("there is room");
        // How far each child's `f` is over the bound. A move that cannot be made counts as the most.
        let mut excesses = [i16::MAX; MAX_CHILDREN];
        for ((child, excess), &entry) in children.iter_mut().zip(&mut excesses).zip(&moves[..count]) {
            let node = &nodes[usize::from(entry as u8)];
            let step = steps[entry as usize >> 8];
            let tile = node.board.get(step.to);
            let cost = costs_in_units[step.edge as usize][tile as usize % CAPACITY];
            let board = node.board.flip(step.to, tile ^ hole).flip(step.from, tile ^ hole);
            let evaluation = heuristic.update(tables, node.evaluation, tile, step);
            let g = node.g + i16::from(cost);
            *excess = std::hint::select_unpredictable(
                cost == 0,
                i16::MAX,
                g + heuristic.value(&evaluation) - bound,
            );
            *child = Node { board, evaluation, automaton_state: step.next, g, depth: node.depth + 1 };
        }

        // These loops have a fixed length, and become a few vector instructions. Subtracting 1 turns an excess
        // that is within the bound into a huge unsigned number, so the minimum ignores it.
        pass.stats.generated +=
            u64::from(excesses.iter().map(|&excess| u16::from(excess < i16::MAX)).sum::<u16>());
        let least_excess =
            excesses.iter().map(|excess| (excess - 1).cast_unsigned()).fold(i16::MAX as u16 - 1, u16::min)
                as i16
                + 1;
        if least_excess < i16::MAX {
            pass.least_over =
                pass.least_over.min(((bound + least_excess) as Cost).saturating_mul(self.puzzle.unit));
        }
        let mut within = excesses
            .iter()
            .enumerate()
            .fold(0_u64, |within, (child, &excess)| within | u64::from(excess <= 0) << child);
        let mut kept = 0;
        while within != 0 {
            children[kept % MAX_CHILDREN] = children[within.trailing_zeros() as usize % MAX_CHILDREN];
            kept += 1;
            within &= within - 1;
        }
        len + kept
    }
}

impl<B: Board, G: IncrementalHeuristic> SearchTree for Tree<'_, B, G> {
    type Node = Node<B, G::Evaluation>;

    fn root(&self) -> Result<Option<(Self::Node, Cost)>, Halt> {
        let board = B::of(self.puzzle.start.iter().copied());
        let evaluation = self.heuristic.evaluate(&self.puzzle.start);
        let h = (self.heuristic.value(&evaluation) as Cost).saturating_mul(self.puzzle.unit);
        Ok(Some((
            Node {
                board,
                evaluation,
                automaton_state: self.automaton.initial_state(&self.holes(board)),
                g: 0,
                depth: 0,
            },
            h,
        )))
    }

    #[inline(always)]
    fn goal_cost(&self, node: &Self::Node) -> Result<Option<Cost>, Halt> {
        let is_goal = self.heuristic.value(&node.evaluation) == 0 && self.puzzle.is_goal(node.board)?;
        Ok(is_goal.then(|| node.g as Cost * self.puzzle.unit))
    }

    fn expand(
        &self,
        batch: &[Self::Node],
        bound: Cost,
        stack: &mut Vec<Self::Node>,
        mut len: usize,
        pass: &mut PassStats,
    ) -> Result<Expanded, Halt> {
        let bound = if self.puzzle.unit == 1 { bound } else { bound / self.puzzle.unit };
        if bound > self.highest_bound {
            return Err(Limit::Incomplete.into());
        }
        let puzzle = &*self.puzzle;
        let mut goal = None;
        let mut open = batch;
        for (position, node) in batch.iter().enumerate() {
            if let Some(cost) = self.goal_cost(node)? {
                goal = Some((position, cost));
                open = &batch[..position];
                break;
            }
        }
        let mut allowed = Vec::new();
        if puzzle.sliding.has_loose_never {
            for node in open {
                if !puzzle.is_forbidden(node.board)? {
                    allowed.push(*node);
                }
            }
            open = &allowed;
        }
        let deepest = open.iter().map(|node| node.depth + 1).max().unwrap_or(0);
        pass.stats.max_depth = pass.stats.max_depth.max(deepest.into());
        for nodes in open.chunks(self.nodes_at_once) {
            if stack.len() < len + MAX_CHILDREN {
                stack.resize(len + MAX_CHILDREN, nodes[0]);
            }
            len = accelerated(
                #[inline(always)]
                || self.expand_all(nodes, bound as i16, stack, len, pass),
            );
        }
        Ok(Expanded { len, goal })
    }

    fn fingerprint(&self, node: &Self::Node) -> Option<u64> {
        Some(FixedState::default().hash_one(node.board))
    }

    /// Nodes do not record their moves, so each is recovered from where the holes were before and after it.
    fn moves_through(&self, nodes: &[Self::Node]) -> Vec<MoveId> {
        let start = B::of(self.puzzle.start.iter().copied());
        let holes =
            [start].into_iter().chain(nodes.iter().map(|node| node.board)).map(|board| self.holes(board));
        let only_in =
            |some: &[Slot], others: &[Slot]| some.iter().copied().find(|slot| !others.contains(slot));
        let steps = holes
            .tuple_windows()
            .filter_map(|(before, after)| only_in(&before, &after).zip(only_in(&after, &before)));
        self.puzzle.sliding.moves_along(&self.puzzle.facts.relaxed().model, steps)
    }
}
