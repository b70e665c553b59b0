//! Turning what an observer is told into [`Event`]s of plain states.

use foldhash::HashMap;

use super::Repeats;
use super::methods::algorithm::Algorithm;
use super::spaces::{Memory, PackedSpace, Sighting};
use super::{Event, FRONTIER_SHOWN, Node, Step, Strategy, Successor, Task, Ties, Watcher};
use crate::budget::Stats;
use crate::facts::Facts;
use crate::model::{Cost, MoveId};
use crate::packed::Wide;
use crate::search::{self, Fate, Halt, Observer, Pruner};

pub struct Recorder<'a, 'w> {
    facts: &'a Facts<'a>,
    space: &'a PackedSpace<'a, Wide>,
    /// Successors are generated in the order of their moves.
    is_in_move_order: bool,
    keeps_closed_set: bool,
    strategy: Strategy,
    /// `None` once it has seen enough.
    watcher: Option<Watcher<'w>>,
    /// The id under which a state was last kept at each depth, by the half of the search that kept it.
    kept: HashMap<Wide, Vec<(bool, usize, u64)>>,
    next_id: u64,
    step: Option<Step>,
    /// The step's moves as the simplified model numbers them, which is the order of their generation.
    order: Vec<MoveId>,
}

impl<'a, 'w> Recorder<'a, 'w> {
    pub fn new(
        task: &'a Task<'a>,
        space: &'a PackedSpace<'a, Wide>,
        algorithm: &Algorithm,
        watcher: Watcher<'w>,
    ) -> Self {
        Self {
            keeps_closed_set: algorithm.memory() != Memory::Path && task.options.repeats != Repeats::Tree,
            facts: &task.facts,
            space,
            is_in_move_order: task.options.ties != Ties::Alphabetical,
            strategy: algorithm.strategy(),
            watcher: Some(watcher),
            kept: HashMap::default(),
            next_id: 0,
            step: None,
            order: Vec::new(),
        }
    }

    /// Sends the step that is under way, if any.
    pub fn finish(&mut self, stats: &Stats) {
        if let Some(step) = self.step.take() {
            self.send(Event::Step(Step { stats: *stats, ..step }));
        }
    }

    fn send(&mut self, event: Event) {
        if self.watcher.as_mut().is_some_and(|watcher| watcher(event).is_break()) {
            self.watcher = None;
        }
    }

    fn new_node(&mut self, node: &search::Node<Sighting>, kept_by: Option<bool>) -> Node {
        let id = self.next_id;
        self.next_id += 1;
        if let Some(backward) = kept_by {
            let ids = self.kept.entry(node.state.real()).or_default();
            ids.retain(|known| (known.0, known.1) != (backward, node.depth));
            ids.push((backward, node.depth, id));
        }
        self.plain(node, id)
    }

    /// A node that was kept earlier, or else a root.
    fn known_node(&mut self, node: &search::Node<Sighting>, backward: bool) -> Node {
        let ids = self.kept.get(&node.state.real()).into_iter().flatten();
        match ids.into_iter().find(|known| (known.0, known.1) == (backward, node.depth)) {
            Some(&(.., id)) => self.plain(node, id),
            None => self.new_node(node, Some(backward)),
        }
    }

    fn plain(&self, node: &search::Node<Sighting>, id: u64) -> Node {
        Node {
            id,
            state: self.facts.layout.unpack(&node.state.real()),
            depth: node.depth,
            g: node.g,
            // A weight, or what was backed up, shows in `f` alone.
            h: node.h.map(|h| self.space.heuristic.estimate(&node.state.real()).ok().flatten().unwrap_or(h)),
            f: node.h.map(|_| node.f()),
        }
    }
}

impl Observer<Sighting> for Recorder<'_, '_> {
    fn began(&mut self, bound: Option<Cost>) {
        self.kept.clear();
        self.send(Event::Begin { strategy: self.strategy, bound, keeps_closed_set: self.keeps_closed_set });
    }

    fn took(&mut self, node: &search::Node<Sighting>, is_goal: bool, backward: bool) {
        if self.watcher.is_none() {
            return;
        }
        let taken = self.known_node(node, backward);
        let (successors, frontier) = (Vec::new(), Vec::new());
        self.step = Some(Step {
            taken,
            is_goal,
            backward,
            successors,
            frontier,
            frontier_size: 0,
            stats: Stats::default(),
        });
        self.order.clear();
    }

    fn generated(&mut self, node: &search::Node<Sighting>, fate: Fate) {
        let (Some(mut step), Some(by)) = (self.step.take(), node.by) else { return };
        let only_its_image_was =
            !self.kept.contains_key(&node.state.real()) && self.space.reduction.merges_images();
        let fate = if fate == Fate::Seen && only_its_image_was && self.strategy != Strategy::Beam {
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

    fn stepped(
        &mut self,
        frontier: impl Iterator<Item = search::Node<Sighting>>,
        size: usize,
        stats: &Stats,
    ) -> Result<(), Halt> {
        if let Some(mut step) = self.step.take() {
            step.frontier =
                frontier.take(FRONTIER_SHOWN).map(|node| self.known_node(&node, step.backward)).collect();
            step.frontier_size =
                if step.frontier.len() < FRONTIER_SHOWN { step.frontier.len() } else { size };
            self.step = Some(step);
            self.finish(stats);
        }
        if self.watcher.is_some() { Ok(()) } else { Err(Halt::Yielded) }
    }
}
