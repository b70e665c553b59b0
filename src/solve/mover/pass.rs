//! One pass of IDA* for a mover, on all threads.
//!
//! The top of the tree is split into subtrees, which threads take in turn. Within one, a few nodes at a
//! time come off the stack, and every child is written to it but kept only if it is within the bound.
//! So there is no branch to mispredict, and the table lookups of different nodes overlap.

use std::sync::Mutex;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use super::board::{Board, Tile};
use super::gauge::Gauge;
use super::routes::{Routes, Step};
use crate::analysis::mover::Slot;
use crate::packed::accelerated;
use crate::search::{Halt, Limit, Meter, Stats};
use crate::solve::parallel::{Queue, on_threads};

const SUBTREES: usize = 512;
const BATCH: usize = 16;

/// Nodes that a thread expands between two reports.
const REPORT_EVERY: u64 = 1 << 15;

pub enum Finish {
    /// The slots that the mover steps to.
    Found(Vec<Slot>),
    /// By how much the bound must rise to let another node in, if there is one.
    Over(Option<i16>),
}

pub struct Pass<'a, B, G> {
    pub routes: &'a Routes,
    pub gauge: &'a G,
    pub mover: Tile,
    pub goal: B,
    pub bound: i16,
    pub threads: usize,
}

#[derive(Clone, Copy)]
struct Node<B, R> {
    board: B,
    reading: R,
    /// The state of the automaton of routes.
    route: u32,
    /// The moves that the bound still allows.
    left: i16,
}

/// What one thread has seen since its last report.
#[derive(Clone, Copy)]
struct Work {
    generated: u64,
    visited: u64,
    expanded: u64,
    least_left: i16,
    /// The least excess over the bound, less one. A node within it counts as a huge number.
    least_excess: u16,
}

impl Work {
    const NONE: Self =
        Self { generated: 0, visited: 0, expanded: 0, least_left: i16::MAX, least_excess: i16::MAX as u16 };
}

/// A node, and the way to it.
type Subtree<B, R> = (Node<B, R>, Vec<Slot>);

struct Shared<'a> {
    meter: Mutex<(&'a mut Meter, u16)>,
    done: AtomicBool,
}

impl<B: Board, G: Gauge> Pass<'_, B, G> {
    pub fn run(&self, tiles: &[Tile], meter: &mut Meter) -> Result<Finish, Halt> {
        let route = tiles.iter().position(|&tile| tile == self.mover).unwrap_or(0) as u32;
        let mut root = (
            Node {
                board: B::of(tiles.iter().copied()),
                reading: self.gauge.read(tiles),
                route,
                left: self.bound,
            },
            Vec::new(),
        );
        let shared =
            Shared { meter: Mutex::new((meter, Work::NONE.least_excess)), done: AtomicBool::new(false) };
        self.report(&mut Work { generated: 1, visited: 1, ..Work::NONE }, &shared)?;
        // A subtree only says whether it holds the goal, so the way there is found by splitting it again.
        while root.0.board != self.goal {
            let subtrees = self.split(root, &shared)?;
            let Some(holder) = self.search_all(subtrees, &shared)? else {
                let least_excess = shared.meter.lock().expect("no thread panics").1;
                return Ok(Finish::Over(i16::try_from(least_excess + 1).ok()));
            };
            root = holder;
        }
        Ok(Finish::Found(root.1))
    }

    #[inline(always)]
    fn child(&self, node: &Node<B, G::Reading>, step: Step, work: &mut Work) -> (Node<B, G::Reading>, bool) {
        let tile = node.board.get(step.to);
        let board = node.board.flip(step.to, tile ^ self.mover).flip(step.from, tile ^ self.mover);
        let (reading, left) = (self.gauge.shift(node.reading, tile, step.to, step.from), node.left - 1);
        let excess = G::moves_needed(&reading) - left;
        work.generated += u64::from(step.is_real);
        work.least_excess =
            work.least_excess.min((excess - 1).cast_unsigned() | u16::from(step.is_real).wrapping_sub(1));
        (Node { board, reading, route: step.next, left }, step.is_real & (excess <= 0))
    }

    /// Whole layers, until there are enough nodes or one is the goal.
    fn split(
        &self,
        root: Subtree<B, G::Reading>,
        shared: &Shared,
    ) -> Result<Vec<Subtree<B, G::Reading>>, Halt> {
        let (mut layer, mut work) = (vec![root], Work::NONE);
        while (1..SUBTREES).contains(&layer.len()) {
            for (node, way) in std::mem::take(&mut layer) {
                (work.expanded, work.least_left) = (work.expanded + 1, node.left);
                for &step in &self.routes.steps[node.route as usize] {
                    if let (child, true) = self.child(&node, step, &mut work) {
                        layer.push((child, [&way[..], &[step.to]].concat()));
                    }
                }
            }
            work.visited += layer.len() as u64;
            self.report(&mut work, shared)?;
            if let Some(goal) = layer.iter().position(|(node, _)| node.board == self.goal) {
                return Ok(vec![layer.swap_remove(goal)]);
            }
        }
        Ok(layer)
    }

    fn search_all(
        &self,
        subtrees: Vec<Subtree<B, G::Reading>>,
        shared: &Shared,
    ) -> Result<Option<Subtree<B, G::Reading>>, Halt> {
        let threads = self.threads.min(subtrees.len());
        let queue = Queue::new(subtrees.into_iter());
        shared.done.store(false, Relaxed);
        let share = || {
            let (mut stack, mut work) = (Vec::new(), Work::NONE);
            while let Some(subtree) = queue.next() {
                let found = accelerated(
                    #[inline(always)]
                    || self.search(subtree.0, &mut stack, &mut work, shared),
                );
                if found != Ok(false) {
                    queue.close();
                    shared.done.store(true, Relaxed);
                    // The goal is found, whatever limit this last report meets.
                    let _ = self.report(&mut work, shared);
                    return found.map(|_| Some(subtree));
                }
            }
            self.report(&mut work, shared).map(|()| None)
        };
        on_threads(threads, share)
            .into_iter()
            .filter_map(Result::transpose)
            .min_by_key(Result::is_err)
            .transpose()
    }

    #[inline(always)]
    fn search(
        &self,
        root: Node<B, G::Reading>,
        stack: &mut Vec<Node<B, G::Reading>>,
        total: &mut Work,
        shared: &Shared,
    ) -> Result<bool, Halt> {
        let (rows, row_length) = (&self.routes.rows[..], self.routes.row_length);
        // Each level of the tree leaves at most one batch's children on the stack.
        stack.resize((self.bound as usize + 2) * BATCH * row_length.max(1), root);
        stack[0] = root;
        let (stack, mut len, mut batch, mut work) = (&mut stack[..], 1, [root; BATCH], *total);
        while len > 0 {
            let taken = len.min(BATCH);
            len -= taken;
            batch.copy_from_slice(&stack[len..len + BATCH]);
            let below = len;
            for node in &batch[..taken] {
                if node.board == self.goal {
                    *total = work;
                    return Ok(true);
                }
                work.least_left = work.least_left.min(node.left);
                for &step in &rows[node.route as usize * row_length..][..row_length] {
                    let (child, is_kept) = self.child(node, step, &mut work);
                    stack[len] = child;
                    len += usize::from(is_kept);
                }
            }
            work.expanded += taken as u64;
            work.visited += (len - below) as u64;
            if work.expanded >= REPORT_EVERY {
                self.report(&mut { work }, shared)?;
                work = Work::NONE;
                if shared.done.load(Relaxed) {
                    break;
                }
            }
        }
        *total = work;
        Ok(false)
    }

    fn report(&self, work: &mut Work, shared: &Shared) -> Result<(), Halt> {
        let work = std::mem::replace(work, Work::NONE);
        let (meter, least_excess) = &mut *shared.meter.lock().expect("no thread panics");
        *least_excess = work.least_excess.min(*least_excess);
        let Stats { generated, visited, expanded, max_depth, .. } = &mut meter.stats;
        *generated += work.generated;
        *visited += work.visited;
        *expanded += work.expanded;
        *max_depth =
            usize::try_from((self.bound + 1).saturating_sub(work.least_left)).unwrap_or(0).max(*max_depth);
        if let Some(most) = meter.budget.limits.max_states.filter(|most| *visited > *most) {
            *visited = most;
            return Err(Limit::States.into());
        }
        meter.check()
    }
}
