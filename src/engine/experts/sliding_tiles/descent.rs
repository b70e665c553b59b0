//! The loop itself. All children are worked out first, and those within the bound are picked out after, so
//! that no branch is mispredicted and no child waits for the lookups of another.

use std::marker::PhantomData;
use std::sync::Arc;

use itertools::Itertools;

use super::board::{Board, ROOM};
use super::gauge::Gauge;
use super::rails::{MOST_STEPS, Rails};
use super::tray::Tray;
use crate::engine::budget::Limit;
use crate::engine::search::Halt;
use crate::engine::search::parallel::{Expanded, PassStats, SearchTree};
use crate::engine::successors::accelerated;
use crate::engine::task::tokens::sliding_tiles::Slot;
use crate::language::model::{Cost, MoveId};

/// The highest bound, in moves of the dearest kind. A longer solution is out of any reach, and the tables
/// give more only where they see no way home.
const LONGEST: Cost = 250;

/// The highest bound, in units, under which every `f` fits 16 bits.
const HIGHEST: Cost = 7000;

/// The children that are worked out at once, so that they can be marked in one word.
const MOST_CHILDREN: usize = 64;

pub struct Tree<'a, B, G> {
    tray: Arc<Tray<'a>>,
    rails: Arc<Rails>,
    gauge: G,
    highest_bound: Cost,
    nodes_at_once: usize,
    board: PhantomData<B>,
}

#[derive(Clone, Copy)]
pub struct Node<B, R> {
    board: B,
    reading: R,
    /// The state of the automaton of routes.
    route: u16,
    g: i16,
    depth: u16,
}

impl<'a, B: Board, G: Gauge> Tree<'a, B, G> {
    pub fn new(tray: Arc<Tray<'a>>, rails: Arc<Rails>, gauge: G) -> Self {
        let dearest = tray.prices.iter().flatten().max().map_or(1, |&price| Cost::from(price));
        let highest_bound = HIGHEST.min(LONGEST * dearest);
        Self {
            nodes_at_once: MOST_CHILDREN / rails.most_steps.max(1),
            highest_bound,
            tray,
            rails,
            gauge,
            board: PhantomData,
        }
    }

    fn holes(&self, board: B) -> Vec<Slot> {
        (0..self.tray.start.len() as Slot).filter(|&slot| board.get(slot) == self.tray.hole).collect()
    }

    /// The nodes must have no more than [`MOST_CHILDREN`] steps in all. It gives the stack's new length.
    #[inline(always)]
    fn expand_all(
        &self,
        nodes: &[Node<B, G::Reading>],
        bound: i16,
        stack: &mut [Node<B, G::Reading>],
        len: usize,
        tally: &mut PassStats,
    ) -> usize {
        // Each child as its step, over its parent's position. The entries past a node's own are overwritten.
        let mut moves = [0; MOST_CHILDREN + MOST_STEPS];
        let mut count = 0;
        for (node, position) in nodes.iter().zip(0..) {
            let (first, steps) = self.rails.spans[node.route as usize];
            let first = first << 8 | position;
            moves[count % MOST_CHILDREN..][..MOST_STEPS]
                .iter_mut()
                .zip(0..)
                .for_each(|(entry, nth)| *entry = first + (nth << 8));
            count += steps as usize;
        }

        let gauge = &self.gauge;
        let tables = gauge.tables();
        let prices = &*self.tray.prices;
        let hole = self.tray.hole;
        let steps = &self.rails.steps[..];
        let children: &mut [_; MOST_CHILDREN] = stack[len..].first_chunk_mut().expect("there is room");
        // How far each child's `f` is over the bound. A move that cannot be made counts as the most.
        let mut excesses = [i16::MAX; MOST_CHILDREN];
        for ((child, excess), &entry) in children.iter_mut().zip(&mut excesses).zip(&moves[..count]) {
            let node = &nodes[usize::from(entry as u8)];
            let step = steps[entry as usize >> 8];
            let tile = node.board.get(step.to);
            let price = prices[step.edge as usize][tile as usize % ROOM];
            let board = node.board.flip(step.to, tile ^ hole).flip(step.from, tile ^ hole);
            let reading = gauge.shift(tables, node.reading, tile, step);
            let g = node.g + i16::from(price);
            *excess =
                std::hint::select_unpredictable(price == 0, i16::MAX, g + gauge.needed(&reading) - bound);
            *child = Node { board, reading, route: step.next, g, depth: node.depth + 1 };
        }

        // These loops have a fixed length, and become a few vector instructions. Less one, an excess that is
        // within the bound is a huge unsigned number.
        tally.stats.generated +=
            u64::from(excesses.iter().map(|&excess| u16::from(excess < i16::MAX)).sum::<u16>());
        let least_excess =
            excesses.iter().map(|excess| (excess - 1).cast_unsigned()).fold(i16::MAX as u16 - 1, u16::min)
                as i16
                + 1;
        if least_excess < i16::MAX {
            tally.least_over =
                tally.least_over.min(((bound + least_excess) as Cost).saturating_mul(self.tray.unit));
        }
        let mut within = excesses
            .iter()
            .enumerate()
            .fold(0_u64, |within, (child, &excess)| within | u64::from(excess <= 0) << child);
        let mut kept = 0;
        while within != 0 {
            children[kept % MOST_CHILDREN] = children[within.trailing_zeros() as usize % MOST_CHILDREN];
            kept += 1;
            within &= within - 1;
        }
        len + kept
    }
}

impl<B: Board, G: Gauge> SearchTree for Tree<'_, B, G> {
    type Node = Node<B, G::Reading>;

    fn root(&self) -> Result<Option<(Self::Node, Cost)>, Halt> {
        let board = B::of(self.tray.start.iter().copied());
        let reading = self.gauge.read(&self.tray.start);
        let h = (self.gauge.needed(&reading) as Cost).saturating_mul(self.tray.unit);
        Ok(Some((Node { board, reading, route: self.rails.fresh(&self.holes(board)), g: 0, depth: 0 }, h)))
    }

    #[inline(always)]
    fn goal_cost(&self, node: &Self::Node) -> Result<Option<Cost>, Halt> {
        let is_goal = self.gauge.needed(&node.reading) == 0 && self.tray.is_goal(node.board)?;
        Ok(is_goal.then(|| node.g as Cost * self.tray.unit))
    }

    fn expand(
        &self,
        batch: &[Self::Node],
        bound: Cost,
        stack: &mut Vec<Self::Node>,
        mut len: usize,
        tally: &mut PassStats,
    ) -> Result<Expanded, Halt> {
        let bound = if self.tray.unit == 1 { bound } else { bound / self.tray.unit };
        if bound > self.highest_bound {
            return Err(Limit::Incomplete.into());
        }
        let tray = &*self.tray;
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
        if tray.trades.has_loose_never {
            for node in open {
                if !tray.is_forbidden(node.board)? {
                    allowed.push(*node);
                }
            }
            open = &allowed;
        }
        let deepest = open.iter().map(|node| node.depth + 1).max().unwrap_or(0);
        tally.stats.max_depth = tally.stats.max_depth.max(deepest.into());
        for nodes in open.chunks(self.nodes_at_once) {
            if stack.len() < len + MOST_CHILDREN {
                stack.resize(len + MOST_CHILDREN, nodes[0]);
            }
            len = accelerated(
                #[inline(always)]
                || self.expand_all(nodes, bound as i16, stack, len, tally),
            );
        }
        Ok(Expanded { len, goal })
    }

    fn moves_through(&self, nodes: &[Self::Node]) -> Vec<MoveId> {
        let start = B::of(self.tray.start.iter().copied());
        let holes =
            [start].into_iter().chain(nodes.iter().map(|node| node.board)).map(|board| self.holes(board));
        let only_in =
            |some: &[Slot], others: &[Slot]| some.iter().copied().find(|slot| !others.contains(slot));
        let steps = holes
            .tuple_windows()
            .filter_map(|(before, after)| only_in(&before, &after).zip(only_in(&after, &before)));
        self.tray.trades.moves_along(&self.tray.facts.relaxed.model, steps)
    }
}
