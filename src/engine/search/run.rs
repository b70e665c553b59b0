//! The steps that all the textbook algorithms share.
//!
//! Counting, limits, conventions and the observer are all handled here, so that each algorithm's own loop
//! stays as short as it is in a book.

use super::{Conventions, Edge, Fate, GoalTest, Halt, Meter, Node, Observer, Pruner, Space};
use crate::engine::budget::{Lease, Limit};
use crate::language::model::{Cost, MoveId};

/// One search in progress.
pub struct Run<'a, S: Space, O> {
    pub space: &'a S,
    pub meter: &'a mut Meter,
    pub observer: &'a mut O,
    pub conventions: Conventions<'a, S::State>,
    edges: Vec<Edge<S::State>>,
    /// The child that ended the last expansion by being a goal.
    goal: Option<Node<S::State>>,
    /// The limit that was met in the middle of this step, and that ends the search once the step is shown.
    limit_met: Option<Limit>,
    memory: Lease,
    /// How many states are generated between two looks at the clock.
    check_every: u64,
}

impl<'a, S: Space, O: Observer<S::State>> Run<'a, S, O> {
    pub fn new(space: &'a S, meter: &'a mut Meter, observer: &'a mut O) -> Self {
        let memory = meter.budget.empty_lease();
        let check_every = 8192 / space.state_bytes() as u64;
        Self {
            space,
            meter,
            observer,
            conventions: Conventions::USUAL,
            edges: Vec::new(),
            goal: None,
            limit_met: None,
            memory,
            check_every,
        }
    }

    /// Generates the start.
    pub fn begin(&mut self, bound: Option<Cost>) -> Result<Node<S::State>, Halt> {
        self.observer.began(bound);
        self.meter.stats.generated += 1;
        self.meter.stats.note_frontier(1);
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

    /// Generates a node's children, less those that an analysis rules out. If goals are tested now, it stops at the
    /// first, which is left for [`Self::generated_goal`].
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
        if let Some(spell) = self.conventions.spell {
            self.edges.sort_by_cached_key(|edge| spell(&edge.state));
        }
        if self.conventions.goal_test == GoalTest::Generate {
            self.set_goal_aside(node)?;
        }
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

    #[cold]
    fn set_goal_aside(&mut self, parent: &Node<S::State>) -> Result<(), Halt> {
        for position in 0..self.edges.len() {
            if self.space.is_goal(&self.edges[position].state)? {
                self.goal = self.edges.drain(position..).next().map(|edge| parent.child(edge));
                self.meter.stats.generated += 1;
                self.meter.stats.max_depth = self.meter.stats.max_depth.max(parent.depth + 1);
                break;
            }
        }
        Ok(())
    }

    /// The move to a goal, if the last expansion generated one and that ends the search.
    #[inline]
    pub fn generated_goal(&mut self) -> Option<MoveId> {
        let goal = self.goal.take().filter(|_| self.limit_met.is_none())?;
        self.observer.generated(&goal, Fate::Goal);
        goal.by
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

    /// Counts a child as stored, and says whether the state limit leaves room for it. If not, the caller stores no
    /// more children and ends the step as usual, so that a watcher sees the states that still wait.
    pub fn visit_child(&mut self) -> bool {
        self.limit_met = self.visit().err();
        self.limit_met.is_none()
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
        self.meter.stats.note_frontier(frontier_size);
        self.observer.stepped(frontier, frontier_size, &self.meter.stats)?;
        match self.limit_met {
            Some(limit) => Err(limit.into()),
            None => Ok(self.memory.cover(bytes)?),
        }
    }
}

/// The fate of a state from which the heuristic sees no way to a goal.
pub const DEAD_END: Fate = Fate::Pruned(Pruner::Heuristic);

/// Lowers a running minimum.
pub fn keep_least(least: &mut Option<Cost>, cost: Cost) {
    *least = Some(least.map_or(cost, |least| least.min(cost)));
}
