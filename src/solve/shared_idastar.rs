//! IDA* on all cores: each pass is made over subtrees, which threads take in turn.

use std::sync::Mutex;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use super::parallel::{Queue, on_threads};
use super::space::PackedSpace;
use crate::model::{Cost, MoveId};
use crate::packed::Words;
use crate::search::{
    Bound, Edge, Ending, Guarantee, Halt, Meter, Pruner, Run, Space, Unobserved, backtrack_within,
};

const SUBTREES: usize = 512;

/// Splitting stops at this depth even if the tree has not widened.
const DEEPEST_SPLIT: usize = 16;

/// The space, as seen from the end of some first moves.
struct Subtree<'a, W> {
    space: &'a PackedSpace<'a, W>,
    root: W,
    moves: Vec<MoveId>,
    g: Cost,
    /// Set once any thread has an answer.
    settled: &'a AtomicBool,
}

/// Goes on from `meter.bound`, below which there is no solution. It knows no limit on depth or states.
pub fn shared_idastar<W: Words>(
    space: &PackedSpace<W>,
    threads: usize,
    meter: &mut Meter,
) -> Result<Ending, Halt> {
    let settled = AtomicBool::new(false);
    let subtrees = split(Subtree { space, root: space.start(), moves: Vec::new(), g: 0, settled: &settled })?;
    loop {
        let (bound, before) = (meter.bound, meter.stats);
        let (queue, shared) = (Queue::new(subtrees.iter()), Mutex::new(&mut *meter));
        let share = || {
            let mut next_bound = None;
            while let Some(subtree) = queue.next() {
                match subtree.search(bound, &shared) {
                    Ok(Err(over)) => next_bound = next_bound.into_iter().chain(over).min(),
                    // Only the first to end has the answer. The others end because it did.
                    ended if !settled.swap(true, Relaxed) => return Err(ended.map(Result::unwrap_or_default)),
                    _ => break,
                }
            }
            Ok(next_bound)
        };
        let next_bounds: Result<Vec<_>, _> = on_threads(threads, share).into_iter().collect();
        meter.close_iteration(bound, before);
        match next_bounds.map(|bounds| bounds.into_iter().flatten().min()) {
            Err(ended) => return ended.map(|moves| Ending::Found(moves, Guarantee::LeastCost)),
            Ok(Some(next)) => meter.bound = next,
            Ok(None) => return Ok(Ending::Exhausted),
        }
    }
}

fn split<W: Words>(whole: Subtree<W>) -> Result<Vec<Subtree<W>>, Halt> {
    let (space, mut subtrees, mut edges) = (whole.space, vec![whole], Vec::new());
    for _ in 0..DEEPEST_SPLIT {
        if subtrees.len() >= SUBTREES {
            break;
        }
        for subtree in std::mem::take(&mut subtrees) {
            if subtrees.len() >= SUBTREES || space.is_goal(&subtree.root)? {
                subtrees.push(subtree);
                continue;
            }
            subtree.successors(&subtree.root, &mut edges)?;
            subtrees.extend(edges.drain(..).map(|edge| Subtree {
                root: edge.state,
                moves: [&subtree.moves[..], &[edge.by]].concat(),
                g: subtree.g.saturating_add(edge.cost),
                ..subtree
            }));
        }
    }
    Ok(subtrees)
}

impl<W: Words> Subtree<'_, W> {
    /// A solution within the bound, or else the least `f` beyond it.
    fn search(
        &self,
        bound: Cost,
        shared: &Mutex<&mut Meter>,
    ) -> Result<Result<Vec<MoveId>, Option<Cost>>, Halt> {
        let f = self.space.estimate(&self.root)?.map(|h| h.saturating_add(self.g));
        if f.is_none_or(|f| f > bound) {
            return Ok(Err(f));
        }
        let lock = || shared.lock().expect("no thread panics while it holds the meter");
        let mut part = lock().part();
        let pass =
            backtrack_within(&mut Run::new(self, &mut part, &mut Unobserved), Bound::Cost(bound - self.g));
        lock().absorb(&part, self.moves.len());
        let pass = pass?;
        let solution = pass.solution.map(|rest| [&self.moves[..], &rest].concat());
        Ok(solution.ok_or(pass.cheapest_over_bound.map(|f| f.saturating_add(self.g))))
    }
}

impl<W: Words> Space for Subtree<'_, W> {
    type State = W;

    fn start(&self) -> W {
        self.root.clone()
    }

    fn is_goal(&self, state: &W) -> Result<bool, Halt> {
        self.space.is_goal(state)
    }

    fn successors(&self, state: &W, edges: &mut Vec<Edge<W>>) -> Result<(), Halt> {
        if self.settled.load(Relaxed) {
            return Err(Halt::Yielded);
        }
        self.space.successors(state, edges)?;
        // The root is expanded only as the root, since it stays on the path.
        if let Some(&last) = self.moves.last().filter(|_| *state == self.root) {
            edges.retain(|edge| !self.is_redundant(last, edge.by));
        }
        Ok(())
    }

    fn estimate(&self, state: &W) -> Result<Option<Cost>, Halt> {
        self.space.estimate(state)
    }

    fn rules_out(&self, state: &W) -> Option<Pruner> {
        self.space.rules_out(state)
    }

    fn is_redundant(&self, first: MoveId, second: MoveId) -> bool {
        self.space.is_redundant(first, second)
    }

    fn state_bytes(&self) -> usize {
        self.space.state_bytes()
    }
}
