//! One pass of IDA*, on all cores.
//!
//! The top of the tree is split into subtrees, which threads take in turn. Within one, a batch of nodes
//! at a time comes off the stack, so that their table lookups overlap. Nodes do not know their parents:
//! a subtree only says whether it holds a goal, and the way there is found by splitting it again.

use std::ops::RangeInclusive;
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::Threads;
use crate::engine::budget::{Limit, Stats};
use crate::engine::search::{Halt, Meter};
use crate::language::model::{Cost, MoveId};

const SUBTREES: usize = 512;
const BATCH: usize = 16;

/// Nodes that a thread generates between two reports.
const REPORT_EVERY: u64 = 1 << 14;

/// Beyond this depth it gives up, since the ways to the subtrees grow with its square.
const DEEPEST: usize = 1000;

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
        tally: &mut PassStats,
    ) -> Result<Expanded, Halt>;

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
    /// The nodes below the root of the tree, down to the subtree's own.
    way: Vec<N>,
    /// What is left to search.
    stack: Vec<N>,
}

pub struct Pass<N> {
    /// It falls below the cost of each solution that is found.
    bound: Cost,
    /// No solution costs less.
    floor: Cost,
    /// The next comes last.
    subtrees: Vec<Subtree<N>>,
    /// The cost of the cheapest solution so far, and the way to the subtree that holds it.
    pub best: Option<(Cost, Vec<N>)>,
    pub tally: PassStats,
}

impl<N: Clone + Send + Sync> Pass<N> {
    /// A pass for the cheapest solution within `costs`. None may cost less.
    pub fn from_root(
        descent: &dyn SearchTree<Node = N>,
        root: N,
        costs: RangeInclusive<Cost>,
        meter: &mut Meter,
    ) -> Result<Self, Halt> {
        let mut pass = Self::new(costs);
        let stats = Stats { generated: 1, visited: 1, ..Stats::default() };
        pass.report(PassStats { stats, ..PassStats::default() }, meter)?;
        match descent.goal_cost(&root)? {
            Some(cost) => pass.note_solution(cost, &[]),
            None => pass.split(descent, Subtree { way: Vec::new(), stack: vec![root] }, meter)?,
        }
        Ok(pass)
    }

    /// A pass through the subtree that is known to hold the cheapest solution.
    pub fn from_end_of(
        descent: &dyn SearchTree<Node = N>,
        way: Vec<N>,
        cost: Cost,
        meter: &mut Meter,
    ) -> Result<Self, Halt> {
        let mut pass = Self::new(cost..=cost);
        let stack = way.last().cloned().into_iter().collect();
        pass.split(descent, Subtree { way, stack }, meter)?;
        Ok(pass)
    }

    fn new(costs: RangeInclusive<Cost>) -> Self {
        let (floor, bound) = costs.into_inner();
        Self { bound, floor, subtrees: Vec::new(), best: None, tally: PassStats::default() }
    }

    fn is_settled(&self) -> bool {
        self.best.as_ref().is_some_and(|(cost, _)| *cost <= self.floor)
    }

    fn note_solution(&mut self, cost: Cost, way: &[N]) {
        if self.best.as_ref().is_none_or(|(best, _)| cost < *best) {
            self.best = Some((cost, way.to_vec()));
            self.bound = cost.saturating_sub(1);
        }
    }

    fn report(&mut self, tally: PassStats, meter: &mut Meter) -> Result<(), Halt> {
        self.tally.least_over = self.tally.least_over.min(tally.least_over);
        self.tally.stats.generated += tally.stats.generated;
        meter.add_to_iteration(tally.stats)?;
        if tally.stats.max_depth > DEEPEST {
            Err(Limit::Incomplete.into())
        } else {
            Ok(meter.budget.check()?)
        }
    }

    /// Expands whole layers, until there are enough subtrees.
    fn split(
        &mut self,
        descent: &dyn SearchTree<Node = N>,
        whole: Subtree<N>,
        meter: &mut Meter,
    ) -> Result<(), Halt> {
        let mut layer = vec![whole];
        let mut children = Vec::new();
        while (1..SUBTREES).contains(&layer.len()) && !self.is_settled() {
            let mut tally = PassStats::default();
            let mut next = Vec::new();
            let bound = self.bound;
            for parent in &layer {
                let len = descent.expand(&parent.stack, bound, &mut children, 0, &mut tally)?.len;
                tally.stats.expanded += 1;
                tally.stats.visited += len as u64;
                for child in &children[..len] {
                    let way = [&parent.way[..], std::slice::from_ref(child)].concat();
                    match descent.goal_cost(child)? {
                        Some(cost) => self.note_solution(cost, &way),
                        None => next.push(Subtree { way, stack: vec![child.clone()] }),
                    }
                }
            }
            self.report(tally, meter)?;
            layer = next;
        }
        layer.reverse();
        self.subtrees = layer;
        Ok(())
    }

    /// After [`Halt::Yielded`], the subtrees hold just what is left.
    pub fn search(
        &mut self,
        descent: &dyn SearchTree<Node = N>,
        threads: &Threads,
        sharing: usize,
        meter: &mut Meter,
    ) -> Result<(), Halt> {
        let sharing = sharing.min(self.subtrees.len());
        let shared = Mutex::new(Shared { pass: self, meter, halt: None });
        threads.each(sharing, || {
            if let Err(halt) = search_subtrees(descent, &shared) {
                let kept = &mut lock(&shared).halt;
                *kept = kept.take().filter(|earlier| *earlier != Halt::Yielded).or(Some(halt));
            }
        });
        let Shared { pass, halt, .. } = shared.into_inner().unwrap_or_else(PoisonError::into_inner);
        halt.filter(|_| !pass.is_settled()).map_or(Ok(()), Err)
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
    descent: &dyn SearchTree<Node = N>,
    shared: &Mutex<Shared<N>>,
) -> Result<(), Halt> {
    let mut stack = Vec::new();
    let mut batch = Vec::new();
    loop {
        let (mut subtree, bound) = {
            let Shared { pass, meter, halt } = &mut *lock(shared);
            if pass.is_settled() || pass.subtrees.is_empty() || halt.is_some() {
                return Ok(());
            }
            meter.check()?;
            (pass.subtrees.pop().expect("one is left"), pass.bound)
        };
        let mut len = subtree.stack.len();
        stack.splice(..len.min(stack.len()), subtree.stack.drain(..));

        let mut tally = PassStats::default();
        let mut solution = None;
        while len > 0 && tally.stats.generated < REPORT_EVERY && solution.is_none() {
            let below = len.saturating_sub(BATCH);
            stack[below..len].clone_into(&mut batch);
            let expanded = descent.expand(&batch, bound, &mut stack, below, &mut tally)?;
            len = expanded.len;
            if let Some((position, cost)) = expanded.goal {
                stack.truncate(len);
                stack.extend_from_slice(&batch[position + 1..]);
                len = stack.len();
                solution = Some(cost);
            } else {
                tally.stats.expanded += batch.len() as u64;
                tally.stats.visited += (len - below) as u64;
            }
        }

        let Shared { pass, meter, .. } = &mut *lock(shared);
        if let Some(cost) = solution {
            pass.note_solution(cost, &subtree.way);
        }
        if len > 0 {
            subtree.stack.extend_from_slice(&stack[..len]);
            pass.subtrees.push(subtree);
        }
        pass.report(tally, meter)?;
    }
}
