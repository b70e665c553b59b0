//! Turning what an observer is told into [`Event`]s of plain states.

use std::hash::{Hash, Hasher};

use foldhash::HashMap;

use super::space::PackedSpace;
use super::task::Task;
use super::{Event, FRONTIER_SHOWN, Node, Step, Strategy, Successor, Watcher};
use crate::model::{Cost, MoveId};
use crate::packed::{Wide, Words};
use crate::search::{self, Edge, Fate, Halt, Observer, Pruner, Reversible, Space, Stats, Storable};

/// A state as it was really reached. It equals its mirror images, if the search merges those.
#[derive(Clone)]
pub struct Sighting {
    /// The words of its representative, and then its own.
    words: Vec<u64>,
}

impl Sighting {
    fn real(&self) -> Wide {
        Wide::from_slice(&self.words[self.words.len() / 2..])
    }
}

impl Storable for Sighting {
    fn words(&self) -> &[u64] {
        &self.words
    }

    fn from_words(words: &[u64]) -> Self {
        Self { words: words.to_vec() }
    }

    fn key(words: &[u64]) -> &[u64] {
        &words[..words.len() / 2]
    }
}

impl PartialEq for Sighting {
    fn eq(&self, other: &Self) -> bool {
        Self::key(&self.words) == Self::key(&other.words)
    }
}

impl Eq for Sighting {}

impl Hash for Sighting {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        Self::key(&self.words).hash(hasher);
    }
}

/// The same space, in which each child on show is what its move really makes of its parent.
pub struct Watched<'a>(pub &'a PackedSpace<'a, Wide>);

impl Watched<'_> {
    pub fn sighting(&self, real: Wide) -> Sighting {
        Sighting { words: [self.0.representative(real.clone()).as_slice(), real.as_slice()].concat() }
    }

    fn sighted(&self, edges: Vec<Edge<Wide>>) -> impl Iterator<Item = Edge<Sighting>> {
        edges.into_iter().map(|Edge { by, cost, state }| Edge { by, cost, state: self.sighting(state) })
    }
}

impl Space for Watched<'_> {
    type State = Sighting;

    fn start(&self) -> Sighting {
        self.sighting(self.0.start.clone())
    }

    fn is_goal(&self, state: &Sighting) -> Result<bool, Halt> {
        self.0.is_goal(&state.real())
    }

    fn successors(&self, state: &Sighting, edges: &mut Vec<Edge<Sighting>>) -> Result<(), Halt> {
        let mut real = Vec::new();
        self.0.real_successors(&state.real(), &mut real)?;
        edges.extend(self.sighted(real));
        Ok(())
    }

    fn estimate(&self, state: &Sighting) -> Result<Option<Cost>, Halt> {
        self.0.estimate(&state.real())
    }

    fn rules_out(&self, state: &Sighting) -> Option<Pruner> {
        self.0.rules_out(&state.real())
    }

    fn is_redundant(&self, first: MoveId, second: MoveId) -> bool {
        self.0.is_redundant(first, second)
    }

    fn state_bytes(&self) -> usize {
        // The recorder keeps each state once more.
        3 * self.0.state_bytes()
    }
}

impl Reversible for Watched<'_> {
    fn predecessors(&self, state: &Sighting, edges: &mut Vec<Edge<Sighting>>) {
        let mut real = Vec::new();
        self.0.predecessors(&state.real(), &mut real);
        edges.extend(self.sighted(real));
    }
}

pub struct Recorder<'a, 'w> {
    task: &'a Task<'a>,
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
    pub fn new(task: &'a Task<'a>, strategy: Strategy, watcher: Watcher<'w>) -> Self {
        Self {
            task,
            strategy,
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
            state: self.task.layout.unpack(&node.state.real()),
            depth: node.depth,
            g: node.g,
            h: node.h,
        }
    }
}

impl Observer<Sighting> for Recorder<'_, '_> {
    fn began(&mut self, bound: Option<Cost>) {
        self.kept.clear();
        self.send(Event::Begin { strategy: self.strategy, bound });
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
        let only_its_image_was = !self.kept.contains_key(&node.state.real()) && self.task.prune.symmetry;
        let fate = if fate == Fate::Seen && only_its_image_was && self.strategy != Strategy::Beam {
            Fate::Pruned(Pruner::Symmetry)
        } else {
            fate
        };
        let node = self.new_node(node, matches!(fate, Fate::Kept | Fate::Reopened).then_some(step.backward));
        let position = self.order.partition_point(|&earlier| earlier <= by);
        self.order.insert(position, by);
        step.successors.insert(position, Successor { by: self.task.simple.origins[by], node, fate });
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
