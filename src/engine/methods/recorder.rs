//! The observer of a watched search. It turns packed nodes into [`Event`]s of plain states.
//!
//! The searches do not number their nodes, so the recorder does. It knows a node again by its state, its depth and its cost.

use foldhash::HashMap;

use super::algorithm::Algorithm;
use crate::engine::budget::Stats;
use crate::engine::facts::Facts;
use crate::engine::search;
use crate::engine::search::{Fate, Halt, Observer, Pruner, Repeats, Ties};
use crate::engine::solver::label::Label;
use crate::engine::solver::spaces::{Memory, PackedSpace, WatchedState};
use crate::engine::solver::step::Meeting;
use crate::engine::solver::{Event, FRONTIER_SHOWN, Node, Request, Step, Strategy, Successor, Watcher};
use crate::engine::successors::WideState;
use crate::language::model::{Cost, MoveId};

pub struct Recorder<'a, 'w> {
    facts: &'a Facts<'a>,
    space: &'a PackedSpace<'a, WideState>,
    /// Successors are generated in the order of their moves.
    is_in_move_order: bool,
    keeps_closed_set: bool,
    /// Equal nodes may wait together, and are then taken in the order in which they came.
    queues_equals: bool,
    label: Label,
    /// `None` once it has seen enough.
    watcher: Option<Watcher<'w>>,
    /// The ids under which each state was kept, the earliest first.
    kept: HashMap<WideState, Vec<(NodeKey, u64)>>,
    next_id: u64,
    step: Option<Step>,
    /// The step's moves as the task numbers them, which is the order of their generation.
    order: Vec<MoveId>,
}

/// What tells the nodes of one state apart.
#[derive(Clone, Copy, PartialEq, Eq)]
struct NodeKey {
    backward: bool,
    depth: usize,
    g: Cost,
}

impl NodeKey {
    fn to(node: &search::Node<WatchedState>, backward: bool) -> Self {
        Self { backward, depth: node.depth, g: node.g }
    }
}

impl<'a, 'w> Recorder<'a, 'w> {
    pub fn new(
        request: &'a Request<'a>,
        space: &'a PackedSpace<'a, WideState>,
        algorithm: &Algorithm,
        label: Label,
        watcher: Watcher<'w>,
    ) -> Self {
        Self {
            keeps_closed_set: algorithm.memory() != Memory::Path
                && !matches!(request.options.repeats, Repeats::Tree | Repeats::Path),
            facts: &request.facts,
            space,
            is_in_move_order: request.options.ties != Ties::Alphabetical,
            queues_equals: request.options.repeats == Repeats::Tree
                && matches!(
                    algorithm,
                    Algorithm::Bfs | Algorithm::Ucs | Algorithm::Greedy | Algorithm::AStar
                ),
            label,
            watcher: Some(watcher),
            kept: HashMap::default(),
            next_id: 0,
            step: None,
            order: Vec::new(),
        }
    }

    /// Sends the last step, if it found a goal. One that a limit cut short is left out, since its frontier is unknown.
    pub fn finish(&mut self, stats: &Stats) {
        if let Some(step) = self.step.take().filter(|step| step.is_goal || step.generates_goal()) {
            self.send(Event::Step(Step { stats: *stats, ..step }));
        }
    }

    fn send(&mut self, event: Event) {
        if self.watcher.as_mut().is_some_and(|watcher| watcher(event).is_break()) {
            self.watcher = None;
        }
    }

    fn new_node(&mut self, node: &search::Node<WatchedState>, kept_by: Option<bool>) -> Node {
        let id = self.next_id;
        self.next_id += 1;
        if let Some(backward) = kept_by {
            let ids = self.kept.entry(node.state.real()).or_default();
            let key = NodeKey::to(node, backward);
            ids.retain(|known| self.queues_equals || known.0 != key);
            ids.push((key, id));
        }
        self.plain(node, id)
    }

    /// The ids of the kept nodes that equal this one.
    fn ids_of(&self, node: &search::Node<WatchedState>, backward: bool) -> impl Iterator<Item = u64> {
        let key = NodeKey::to(node, backward);
        let kept = self.kept.get(&node.state.real()).into_iter().flatten();
        kept.filter(move |known| known.0 == key).map(|known| known.1)
    }

    /// A node that was kept earlier, or else a root. Of equal ones, it is the first that is not `listed` yet.
    fn known_node(&mut self, node: &search::Node<WatchedState>, backward: bool, listed: &[Node]) -> Node {
        let is_listed = |id: &u64| self.queues_equals && listed.iter().any(|other| other.id == *id);
        let id = self.ids_of(node, backward).find(|id| !is_listed(id));
        match id {
            Some(id) => self.plain(node, id),
            None => self.new_node(node, Some(backward)),
        }
    }

    fn plain(&self, node: &search::Node<WatchedState>, id: u64) -> Node {
        Node {
            id,
            state: self.facts.layout().unpack(&node.state.real()),
            depth: node.depth,
            g: node.g,
            // A weight, or what was backed up, shows in `f` alone.
            h: node.h.map(|h| self.space.heuristic.estimate(&node.state.real()).ok().flatten().unwrap_or(h)),
            f: node.h.map(|_| node.f()),
        }
    }
}

impl Observer<WatchedState> for Recorder<'_, '_> {
    fn began(&mut self, bound: Option<Cost>) {
        self.kept.clear();
        let Label { strategy, heuristic } = self.label.clone();
        self.send(Event::Begin { strategy, heuristic, bound, keeps_closed_set: self.keeps_closed_set });
    }

    fn took(&mut self, node: &search::Node<WatchedState>, is_goal: bool, backward: bool) {
        if self.watcher.is_none() {
            return;
        }
        let taken = self.known_node(node, backward, &[]);
        if self.queues_equals {
            self.kept.entry(node.state.real()).or_default().retain(|known| known.1 != taken.id);
        }
        let (successors, frontier) = (Vec::new(), Vec::new());
        self.step = Some(Step {
            taken,
            is_goal,
            backward,
            successors,
            frontier,
            frontier_size: 0,
            meeting: None,
            stats: Stats::default(),
        });
        self.order.clear();
    }

    fn generated(&mut self, node: &search::Node<WatchedState>, fate: Fate) {
        let (Some(mut step), Some(by)) = (self.step.take(), node.by) else { return };
        let only_its_image_was =
            !self.kept.contains_key(&node.state.real()) && self.space.reduction.merges_images();
        let fate = if fate == Fate::Seen && only_its_image_was && self.label.strategy != Strategy::Beam {
            Fate::Pruned(Pruner::Symmetry)
        } else {
            fate
        };
        let node = self.new_node(node, fate.joins_frontier().then_some(step.backward));
        let position = self.order.partition_point(|&earlier| earlier <= by || !self.is_in_move_order);
        self.order.insert(position, by);
        step.successors.insert(position, Successor { by: self.facts.origin(by), node, fate });
        self.step = Some(step);
    }

    fn met(&mut self, twin: impl FnOnce() -> search::Node<WatchedState>) {
        let Some(mut step) = self.step.take() else { return };
        let twin = twin();
        step.meeting =
            step.successors.iter().map(|next| &next.node).max_by_key(|node| node.id).map(|latest| Meeting {
                successor: latest.id,
                twin: self.ids_of(&twin, !step.backward).next(),
                cost: latest.g.saturating_add(twin.g),
            });
        self.step = Some(step);
    }

    fn stepped(
        &mut self,
        frontier: impl Iterator<Item = search::Node<WatchedState>>,
        size: usize,
        stats: &Stats,
    ) -> Result<(), Halt> {
        if let Some(mut step) = self.step.take() {
            for node in frontier.take(FRONTIER_SHOWN) {
                let node = self.known_node(&node, step.backward, &step.frontier);
                step.frontier.push(node);
            }
            step.frontier_size =
                if step.frontier.len() < FRONTIER_SHOWN { step.frontier.len() } else { size };
            self.send(Event::Step(Step { stats: *stats, ..step }));
        }
        if self.watcher.is_some() { Ok(()) } else { Err(Halt::Yielded) }
    }
}
