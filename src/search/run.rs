//! The steps that all algorithms share, with the counting, the limits and the observer in one place.

use super::{Budget, Edge, Fate, Halt, Iteration, Lease, Limit, Node, Observer, Pruner, Space, Stats};
use crate::model::Cost;

/// The work done for one answer, which may take several searches.
#[derive(Debug)]
pub struct Meter {
    pub budget: Budget,
    pub stats: Stats,
    pub iterations: Vec<Iteration>,
    /// The least `f` that the current search has not yet ruled out.
    pub bound: Cost,
    /// The current search yields once this many states have been generated in all.
    pub yield_at: u64,
    next_check: u64,
    /// False for the meter of one thread's part.
    publishes: bool,
}

impl Meter {
    pub fn new(budget: Budget) -> Self {
        Self {
            budget,
            stats: Stats::default(),
            iterations: Vec::new(),
            bound: 0,
            yield_at: u64::MAX,
            next_check: 0,
            publishes: true,
        }
    }

    /// Prepares for a search that may generate `effort` states.
    pub fn allow(&mut self, effort: u64) {
        self.yield_at = self.stats.generated.saturating_add(effort);
        self.iterations.clear();
        self.bound = 0;
    }

    /// Publishes the counters, and fails if the search must stop.
    pub fn check(&mut self) -> Result<(), Halt> {
        if self.publishes {
            self.budget.control.publish(&self.stats);
        }
        self.budget.check()?;
        if self.stats.generated >= self.yield_at { Err(Halt::Yielded) } else { Ok(()) }
    }

    /// A meter for work on another thread, with the effort that is left.
    pub fn part(&self) -> Self {
        let yield_at = self.yield_at.saturating_sub(self.stats.generated);
        Self { yield_at, publishes: false, ..Self::new(self.budget.clone()) }
    }

    /// Adds the work of a part that began at `depth`.
    pub fn absorb(&mut self, part: &Self, depth: usize) {
        self.stats.generated += part.stats.generated;
        self.stats.visited += part.stats.visited;
        self.stats.expanded += part.stats.expanded;
        self.stats.max_depth = self.stats.max_depth.max(depth + part.stats.max_depth);
        self.budget.control.publish(&self.stats);
    }

    /// Records the work done since `before` as one iteration.
    pub fn close_iteration(&mut self, bound: Cost, before: Stats) {
        self.iterations.push(Iteration {
            bound,
            generated: self.stats.generated - before.generated,
            visited: self.stats.visited - before.visited,
            expanded: self.stats.expanded - before.expanded,
        });
    }
}

/// One search in progress.
pub struct Run<'a, S: Space, O> {
    pub space: &'a S,
    pub meter: &'a mut Meter,
    pub observer: &'a mut O,
    edges: Vec<Edge<S::State>>,
    memory: Lease,
    /// How many states are generated between two looks at the clock.
    check_every: u64,
}

impl<'a, S: Space, O: Observer<S::State>> Run<'a, S, O> {
    pub fn new(space: &'a S, meter: &'a mut Meter, observer: &'a mut O) -> Self {
        let (memory, check_every) = (meter.budget.empty_lease(), 8192 / space.state_bytes() as u64);
        Self { space, meter, observer, edges: Vec::new(), memory, check_every }
    }

    /// Generates the start.
    pub fn begin(&mut self, bound: Option<Cost>) -> Result<Node<S::State>, Halt> {
        self.observer.began(bound);
        self.meter.stats.generated += 1;
        self.visit()?;
        Ok(Node::root(self.space.start()))
    }

    /// Takes a node from the frontier, and says whether it is a goal.
    pub fn take(&mut self, node: &Node<S::State>) -> Result<bool, Halt> {
        let is_goal = self.space.is_goal(&node.state)?;
        self.observer.took(node, is_goal, false);
        Ok(is_goal)
    }

    pub fn at_depth_limit(&self, depth: usize) -> bool {
        self.meter.budget.limits.max_depth.is_some_and(|limit| depth >= limit)
    }

    /// Generates a node's children, less those that an analysis rules out.
    pub fn expand(&mut self, node: &Node<S::State>, children: &mut Vec<Node<S::State>>) -> Result<(), Halt> {
        self.expand_by(S::successors, node, children)
    }

    pub fn expand_by(
        &mut self,
        list_moves: impl FnOnce(&S, &S::State, &mut Vec<Edge<S::State>>) -> Result<(), Halt>,
        node: &Node<S::State>,
        children: &mut Vec<Node<S::State>>,
    ) -> Result<(), Halt> {
        if self.meter.stats.generated >= self.meter.next_check {
            self.meter.next_check = self.meter.stats.generated + self.check_every;
            self.meter.check()?;
        }
        list_moves(self.space, &node.state, &mut self.edges)?;
        let stats = &mut self.meter.stats;
        stats.expanded += 1;
        stats.generated += self.edges.len() as u64;
        for edge in self.edges.drain(..) {
            let child = node.child(edge);
            stats.max_depth = stats.max_depth.max(child.depth);
            match self.space.rules_out(&child.state) {
                Some(pruner) => self.observer.generated(&child, Fate::Pruned(pruner)),
                None => children.push(child),
            }
        }
        Ok(())
    }

    /// Works out the node's `h`, and says whether a goal may still be reached from it.
    pub fn estimate(&mut self, node: &mut Node<S::State>) -> Result<bool, Halt> {
        // One expansion of a huge board has children enough to outlast a time limit.
        if self.check_every < 16 {
            self.meter.budget.check()?;
        }
        node.h = self.space.estimate(&node.state)?;
        Ok(node.h.is_some())
    }

    /// Counts a state as stored.
    pub fn visit(&mut self) -> Result<(), Limit> {
        if self.meter.budget.limits.max_states.is_some_and(|limit| self.meter.stats.visited >= limit) {
            return Err(Limit::States);
        }
        self.meter.stats.visited += 1;
        Ok(())
    }

    /// The memory of so many nodes in a list, with the room that the list needs in order to double.
    pub fn bytes_of(&self, nodes: usize) -> usize {
        2 * nodes * (self.space.state_bytes() + size_of::<Node<()>>())
    }

    /// Ends a step, with `bytes` held outside any tree.
    pub fn step(
        &mut self,
        bytes: usize,
        frontier: impl Iterator<Item = Node<S::State>>,
        frontier_size: usize,
    ) -> Result<(), Halt> {
        self.memory.cover(bytes)?;
        self.observer.stepped(frontier, frontier_size, &self.meter.stats)
    }
}

/// The fate of a state from which the heuristic sees no way to a goal.
pub const HOPELESS: Fate = Fate::Pruned(Pruner::Heuristic);
