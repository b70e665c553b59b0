//! One pass of IDA* on all cores, by tree splitting.
//!
//! The top of the tree is expanded breadth-first into some hundreds of subtrees, which threads take in turn.
//! Each is searched depth-first, but a batch of nodes at a time comes off the stack, so that their table
//! lookups overlap. Nodes do not know their parents: a subtree only says whether it holds a goal, and the
//! path there is found by splitting that subtree again.
//!
//! The subtrees that went deepest in the last pass came nearest to a goal, so they are searched first (Powley and Korf,
//! 1991). That shortens the final pass, which is the largest.
//!
//! The bound may be above the optimal cost. So a solution lowers it, and the pass goes on as a branch and
//! bound.

use std::ops::RangeInclusive;
use std::sync::{Mutex, MutexGuard, PoisonError};

use foldhash::HashMap;

use super::Threads;
use crate::engine::budget::{Limit, Stats};
use crate::engine::search::{Halt, Meter};
use crate::language::model::{Cost, MoveId};

const MIN_SUBTREES: usize = 512;
const BATCH_NODES: usize = 16;

/// Nodes that a thread generates between two reports.
const REPORT_EVERY: u64 = 1 << 14;

/// Beyond this depth it gives up. A tree so deep is narrow, and would take a pass for every few nodes.
const MAX_DEPTH: usize = 1000;

/// A tree of paths, with a heuristic that never overestimates.
pub trait SearchTree: Sync {
    type Node: Clone + Send + Sync;

    /// The start and its `h`, or `None` if no goal can be reached.
    fn root(&self) -> Result<Option<(Self::Node, Cost)>, Halt>;

    /// The node's `g`, if it is a goal.
    fn goal_cost(&self, node: &Self::Node) -> Result<Option<Cost>, Halt>;

    /// Writes each node's children whose `f` is within the bound to the stack, from `len` on, and stops at
    /// a node that is a goal. What lies on the stack past its length means nothing.
    fn expand(
        &self,
        batch: &[Self::Node],
        bound: Cost,
        stack: &mut Vec<Self::Node>,
        len: usize,
        counts: &mut PassStats,
    ) -> Result<Expanded, Halt>;

    /// A number that tells the node's state from others, if subtrees are to be ordered.
    fn fingerprint(&self, _node: &Self::Node) -> Option<u64> {
        None
    }

    /// The moves that lead from the root through these nodes.
    fn moves_through(&self, nodes: &[Self::Node]) -> Vec<MoveId>;
}

pub struct Expanded {
    /// The stack's new length.
    pub len: usize,
    /// The position in the batch of a goal, and its cost.
    pub goal: Option<(usize, Cost)>,
}

/// What a thread has seen since its last report.
#[derive(Clone, Copy)]
pub struct PassStats {
    pub stats: Stats,
    /// The least `f` that was over the bound, or `Cost::MAX`.
    pub least_over: Cost,
}

impl Default for PassStats {
    fn default() -> Self {
        Self { stats: Stats::default(), least_over: Cost::MAX }
    }
}

struct Subtree<N> {
    /// The position of its root in the top of the tree.
    root: usize,
    /// What is left to search.
    stack: Vec<N>,
}

pub struct Pass<N> {
    /// Nodes whose `f` is higher are cut off. Each solution that is found lowers it to just below its own
    /// cost.
    bound: Cost,
    /// No solution costs less.
    lower_bound: Cost,
    /// The nodes that splitting has made, each with the position of its parent. The root is first, and is its own parent.
    top: Vec<(N, usize)>,
    /// For each of those that is the root of a subtree, the greatest depth that its search has reached.
    deepest: Vec<usize>,
    /// The subtrees that are left, with the next one last.
    subtrees: Vec<Subtree<N>>,
    /// The cost of the cheapest solution so far, and the path to the subtree that holds it.
    pub best: Option<(Cost, Vec<N>)>,
    pub counts: PassStats,
}

impl<N: Clone + Send + Sync> Pass<N> {
    /// A pass for the cheapest solution within `costs`. None may cost less.
    pub fn from_root(
        tree: &dyn SearchTree<Node = N>,
        root: N,
        costs: RangeInclusive<Cost>,
        meter: &mut Meter,
    ) -> Result<Self, Halt> {
        let mut pass = Self::new(vec![(root, 0)], costs);
        let stats = Stats { generated: 1, visited: 1, ..Stats::default() };
        pass.report(PassStats { stats, ..PassStats::default() }, meter)?;
        match tree.goal_cost(&pass.top[0].0)? {
            Some(cost) => pass.note_solution(cost, 0),
            None => pass.split(tree, meter)?,
        }
        Ok(pass)
    }

    /// A pass through the subtree that is known to hold the cheapest solution.
    pub fn from_end_of(
        tree: &dyn SearchTree<Node = N>,
        path: Vec<N>,
        cost: Cost,
        meter: &mut Meter,
    ) -> Result<Self, Halt> {
        // The root is not on the path, and is never read, so the path's first node stands in for it.
        let nodes = path.first().cloned().into_iter().chain(path);
        let top = nodes.enumerate().map(|(position, node)| (node, position.saturating_sub(1))).collect();
        let mut pass = Self::new(top, cost..=cost);
        pass.split(tree, meter)?;
        Ok(pass)
    }

    fn new(top: Vec<(N, usize)>, costs: RangeInclusive<Cost>) -> Self {
        let (lower_bound, bound) = costs.into_inner();
        Self {
            bound,
            lower_bound,
            top,
            deepest: Vec::new(),
            subtrees: Vec::new(),
            best: None,
            counts: PassStats::default(),
        }
    }

    fn has_optimum(&self) -> bool {
        self.best.as_ref().is_some_and(|(cost, _)| *cost <= self.lower_bound)
    }

    /// `last` is the position in the top of the goal, or of the subtree that holds it.
    fn note_solution(&mut self, cost: Cost, last: usize) {
        if self.best.as_ref().is_none_or(|(best, _)| cost < *best) {
            let upward = std::iter::successors(Some(last), |&position| Some(self.top[position].1));
            let mut path: Vec<N> = upward
                .take_while(|&position| position > 0)
                .map(|position| self.top[position].0.clone())
                .collect();
            path.reverse();
            self.best = Some((cost, path));
            self.bound = cost.saturating_sub(1);
        }
    }

    fn report(&mut self, counts: PassStats, meter: &mut Meter) -> Result<(), Halt> {
        self.counts.least_over = self.counts.least_over.min(counts.least_over);
        self.counts.stats.generated += counts.stats.generated;
        meter.add_to_iteration(counts.stats)?;
        if counts.stats.max_depth > MAX_DEPTH {
            Err(Limit::Incomplete.into())
        } else {
            Ok(meter.budget.check()?)
        }
    }

    /// Expands whole layers below the last node of the top, until there are enough subtrees.
    fn split(&mut self, tree: &dyn SearchTree<Node = N>, meter: &mut Meter) -> Result<(), Halt> {
        let mut layer = Vec::from_iter(self.top.len().checked_sub(1));
        let mut children = Vec::new();
        while (1..MIN_SUBTREES).contains(&layer.len()) && !self.has_optimum() {
            let mut counts = PassStats::default();
            let bound = self.bound;
            for parent in std::mem::take(&mut layer) {
                let batch = std::slice::from_ref(&self.top[parent].0);
                let len = tree.expand(batch, bound, &mut children, 0, &mut counts)?.len;
                counts.stats.expanded += 1;
                counts.stats.visited += len as u64;
                for child in &children[..len] {
                    let position = self.top.len();
                    self.top.push((child.clone(), parent));
                    match tree.goal_cost(child)? {
                        Some(cost) => self.note_solution(cost, position),
                        None => layer.push(position),
                    }
                }
            }
            self.report(counts, meter)?;
        }
        let subtree = |&root: &usize| Subtree { root, stack: vec![self.top[root].0.clone()] };
        self.subtrees = layer.iter().rev().map(subtree).collect();
        self.deepest = vec![0; self.top.len()];
        Ok(())
    }

    /// By the fingerprint of each node of the top, the greatest depth that was reached below it.
    pub fn into_depths(mut self, tree: &dyn SearchTree<Node = N>) -> HashMap<u64, usize> {
        for (position, &(_, parent)) in self.top.iter().enumerate().rev() {
            self.deepest[parent] = self.deepest[parent].max(self.deepest[position]);
        }
        let depths = self.top.iter().zip(self.deepest).rev();
        depths.map_while(|((node, _), depth)| Some((tree.fingerprint(node)?, depth))).collect()
    }

    /// Orders the subtrees by the depths of the last pass.
    pub fn order_by(&mut self, tree: &dyn SearchTree<Node = N>, depths: &HashMap<u64, usize>) {
        let depth = |node| tree.fingerprint(node).and_then(|fingerprint| depths.get(&fingerprint).copied());
        self.subtrees.sort_by_cached_key(|subtree| depth(&self.top[subtree.root].0).unwrap_or(0));
    }

    /// Searches the subtrees. After [`Halt::Yielded`] they hold just what is left, so it can be called again.
    pub fn search(
        &mut self,
        tree: &dyn SearchTree<Node = N>,
        threads: &Threads,
        thread_count: usize,
        meter: &mut Meter,
    ) -> Result<(), Halt> {
        let thread_count = thread_count.min(self.subtrees.len());
        let shared = Mutex::new(Shared { pass: self, meter, halt: None });
        threads.run(thread_count, &|| {
            if let Err(halt) = search_subtrees(tree, &shared) {
                // The first halt is kept, except that any other outranks a mere yield.
                let kept = &mut lock(&shared).halt;
                if matches!(kept, None | Some(Halt::Yielded)) {
                    *kept = Some(halt);
                }
            }
        });
        let Shared { pass, halt, .. } = shared.into_inner().unwrap_or_else(PoisonError::into_inner);
        match halt {
            Some(halt) if !pass.has_optimum() => Err(halt),
            _ => Ok(()),
        }
    }
}

struct Shared<'a, N> {
    pass: &'a mut Pass<N>,
    meter: &'a mut Meter,
    halt: Option<Halt>,
}

fn lock<'m, 'a, N>(shared: &'m Mutex<Shared<'a, N>>) -> MutexGuard<'m, Shared<'a, N>> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}

/// One thread's share of a pass.
fn search_subtrees<N: Clone + Send + Sync>(
    tree: &dyn SearchTree<Node = N>,
    shared: &Mutex<Shared<N>>,
) -> Result<(), Halt> {
    let mut stack = Vec::new();
    let mut batch = Vec::new();
    loop {
        let (mut subtree, bound) = {
            let Shared { pass, meter, halt } = &mut *lock(shared);
            if pass.has_optimum() || pass.subtrees.is_empty() || halt.is_some() {
                return Ok(());
            }
            meter.check()?;
            (pass.subtrees.pop().expect("one is left"), pass.bound)
        };
        let mut len = subtree.stack.len();
        stack.splice(..len.min(stack.len()), subtree.stack.drain(..));

        let mut counts = PassStats::default();
        let mut solution = None;
        while len > 0 && counts.stats.generated < REPORT_EVERY && solution.is_none() {
            let below = len.saturating_sub(BATCH_NODES);
            stack[below..len].clone_into(&mut batch);
            let expanded = tree.expand(&batch, bound, &mut stack, below, &mut counts)?;
            len = expanded.len;
            if let Some((position, cost)) = expanded.goal {
                // The nodes of the batch after the goal were not expanded, so they go back on the stack.
                stack.truncate(len);
                stack.extend_from_slice(&batch[position + 1..]);
                len = stack.len();
                solution = Some(cost);
            } else {
                counts.stats.expanded += batch.len() as u64;
                counts.stats.visited += (len - below) as u64;
            }
        }

        let Shared { pass, meter, .. } = &mut *lock(shared);
        pass.deepest[subtree.root] = pass.deepest[subtree.root].max(counts.stats.max_depth);
        if let Some(cost) = solution {
            pass.note_solution(cost, subtree.root);
        }
        if len > 0 {
            subtree.stack.extend_from_slice(&stack[..len]);
            pass.subtrees.push(subtree);
        }
        pass.report(counts, meter)?;
    }
}
