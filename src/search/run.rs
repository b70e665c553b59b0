//! The steps that all algorithms share, with the counting, the limits and the observer in one place.

use super::{Edge, Fate, Halt, Meter, Node, Observer, Pruner, Space};
use crate::budget::{Lease, Limit};
use crate::model::Cost;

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
        let memory = meter.budget.empty_lease();
        let check_every = 8192 / space.state_bytes() as u64;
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
        self.meter.check_every(self.check_every)?;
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
