//! The loop itself. Every child is written to the stack, but kept only if it is within the bound, so there
//! is no branch to mispredict.

use std::marker::PhantomData;
use std::sync::Arc;

use itertools::Itertools;

use super::board::Board;
use super::gauge::{Gauge, ROOM};
use super::rails::Rails;
use super::tray::Tray;
use crate::analysis::trades::Slot;
use crate::model::{Cost, MoveId};
use crate::packed::accelerated;
use crate::search::parallel::{Descent, Expanded, Tally};
use crate::search::{Halt, Limit};

/// The highest bound, in moves of the dearest kind. A longer solution is out of any reach, and the tables
/// give more only where they see no way home.
const LONGEST: Cost = 250;

/// The highest bound, in units, under which every `f` fits 16 bits.
const HIGHEST: Cost = 7000;

pub struct Tree<'a, B, G> {
    tray: Arc<Tray<'a>>,
    rails: Arc<Rails>,
    gauge: G,
    most_steps: usize,
    highest_bound: Cost,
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
        Self { most_steps: rails.most_steps(), highest_bound, tray, rails, gauge, board: PhantomData }
    }

    fn holes(&self, board: B) -> Vec<Slot> {
        (0..self.tray.start.len() as Slot).filter(|&slot| board.get(slot) == self.tray.hole).collect()
    }

    #[inline(always)]
    fn expand_within(
        &self,
        batch: &[Node<B, G::Reading>],
        bound: i16,
        stack: &mut [Node<B, G::Reading>],
        mut len: usize,
        tally: &mut Tally,
    ) -> Result<Expanded, Halt> {
        let (tray, rails, gauge) = (&*self.tray, &*self.rails, &self.gauge);
        let (prices, hole, tables) = (&*tray.prices, tray.hole, gauge.tables());
        let has_loose_never = tray.trades.has_loose_never;
        let mut generated = 0;
        let mut deepest = 0;
        // Less one, so that a node within the bound counts as a huge number.
        let mut least_excess = i16::MAX.cast_unsigned();
        let mut goal = None;
        for (position, node) in batch.iter().enumerate() {
            if gauge.needed(&node.reading) == 0 && tray.is_goal(node.board)? {
                goal = Some((position, node.g as Cost * tray.unit));
                break;
            } else if has_loose_never && tray.is_forbidden(node.board)? {
                continue;
            }
            let depth = node.depth + 1;
            deepest = deepest.max(depth);
            for step in rails.steps(node.route) {
                let tile = node.board.get(step.to);
                let price = prices[step.edge as usize][tile as usize % ROOM];
                let is_real = price != 0;
                let board = node.board.flip(step.to, tile ^ hole).flip(step.from, tile ^ hole);
                let reading = gauge.shift(tables, node.reading, tile, step.to, step.from);
                let g = node.g + i16::from(price);
                let excess = g + gauge.needed(&reading) - bound;
                generated += u64::from(is_real);
                least_excess =
                    least_excess.min((excess - 1).cast_unsigned() | u16::from(is_real).wrapping_sub(1));
                stack[len] = Node { board, reading, route: step.next, g, depth };
                len += usize::from(is_real & (excess <= 0));
            }
        }
        tally.stats.generated += generated;
        tally.stats.max_depth = tally.stats.max_depth.max(deepest.into());
        if least_excess < i16::MAX.cast_unsigned() {
            tally.least_over = tally
                .least_over
                .min((bound as Cost + Cost::from(least_excess) + 1).saturating_mul(tray.unit));
        }
        Ok(Expanded { len, goal })
    }
}

impl<B: Board, G: Gauge> Descent for Tree<'_, B, G> {
    type Node = Node<B, G::Reading>;

    fn root(&self) -> Result<Option<(Self::Node, Cost)>, Halt> {
        let board = B::of(self.tray.start.iter().copied());
        let reading = self.gauge.read(&self.tray.start);
        let h = (self.gauge.needed(&reading) as Cost).saturating_mul(self.tray.unit);
        Ok(Some((Node { board, reading, route: self.rails.fresh(&self.holes(board)), g: 0, depth: 0 }, h)))
    }

    fn goal_cost(&self, node: &Self::Node) -> Result<Option<Cost>, Halt> {
        let is_goal = self.gauge.needed(&node.reading) == 0 && self.tray.is_goal(node.board)?;
        Ok(is_goal.then(|| node.g as Cost * self.tray.unit))
    }

    fn expand(
        &self,
        batch: &[Self::Node],
        bound: Cost,
        stack: &mut Vec<Self::Node>,
        len: usize,
        tally: &mut Tally,
    ) -> Result<Expanded, Halt> {
        let bound = if self.tray.unit == 1 { bound } else { bound / self.tray.unit };
        if bound > self.highest_bound {
            return Err(Limit::Incomplete.into());
        }
        let room = len + batch.len() * self.most_steps + 1;
        if stack.len() < room {
            stack.resize(room, batch[0]);
        }
        accelerated(
            #[inline(always)]
            || self.expand_within(batch, bound as i16, stack, len, tally),
        )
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
        self.tray.trades.moves_along(&self.tray.facts.simple.model, steps)
    }
}
