//! Best-first width search (Lipovetzky and Geffner, 2017) over the macro moves of a game.
//!
//! Several queues take turns, since each fails on games of its own (Röger and Helmert, 2010):
//!
//! | First by | Then by |
//! |---|---|
//! | Novelty among states with as many unmet conditions | The estimate |
//! | The same | Unmet conditions, and depth |
//! | Novelty among states at the same distance too | The estimate |
//! | Depth | |
//! | How many earlier states had the same estimate and depth, as in type-based exploration (Xie et al., 2014) | |

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use foldhash::HashMap;

use super::estimate::{Estimate, Estimator};
use super::relevance::relevant_objects;
use super::slice::slice;
use super::walks::Walker;
use crate::engine::budget::{Budget, Lease, Limit, Stats};
use crate::engine::search::{Halt, Meter, NoveltyTable};
use crate::engine::successors::{KeyPlayer, Layout, PackedState, WideState};
use crate::engine::task::domains::of_game;
use crate::engine::task::object_reach::ObjectReach;
use crate::language::model::turn::Movement;
use crate::language::model::{GameLevel, State};

const QUEUES: usize = 5;

/// A priority has 24 bits for what breaks the ties of novelty.
const MAX_TIE: u32 = (1 << 24) - 1;

/// The steps that an unmet condition counts for, beside its distance.
const UNMET_WEIGHT: u64 = 3;

/// One walk in so many is played in full, to test the predictions. So is each from a state with a new fact, since that is
/// where an object far away may first make a difference.
const AUDIT_EVERY: usize = 64;

/// A state at the end of a macro move.
struct Node {
    parent: u32,
    /// The macro moves from the start.
    depth: u32,
    /// Where the keys from its parent begin in [`WalkSearch::paths`].
    first_key: usize,
    has_new_fact: bool,
    is_expanded: bool,
}

pub struct WalkSearch {
    walker: Walker,
    estimator: Estimator,
    novelty: NoveltyTable,
    nodes: Vec<Node>,
    /// The states of the nodes, one after another.
    states: Vec<u64>,
    /// The keys of each node in turn, from the last to the first.
    paths: Vec<Movement>,
    /// Each has every node that waits, under a priority of its own.
    queues: [BinaryHeap<Reverse<(u32, u32)>>; QUEUES],
    expansions: usize,
    /// How many nodes have had each estimate and depth.
    types: HashMap<(u32, u32), u32>,
    memory: Lease,
}

impl WalkSearch {
    /// With `takes_shortcuts` it searches the game's slice and predicts steps, so the keys that it finds may fail to win.
    pub fn new(
        level: &GameLevel,
        start: &State,
        keys: Vec<Movement>,
        takes_shortcuts: bool,
        budget: &Budget,
    ) -> Result<Self, Limit> {
        let sliced = takes_shortcuts.then(|| slice(level, start));
        let level = sliced.as_ref().unwrap_or(level);
        let layout = Layout::new(&of_game(level, start));
        let reach = ObjectReach::new(&level.program, level.grid(start));
        let player = KeyPlayer::new(level, start, &layout);
        let estimator = Estimator::new(&reach, &player);
        let relevant = if takes_shortcuts { relevant_objects(&reach) } else { reach.may_exist.clone() };
        let walker = Walker::new(&reach, player, keys, &relevant, takes_shortcuts);
        let start = layout.pack::<WideState>(start).as_slice().to_vec();
        let facts_of_start: Vec<u64> =
            start.iter().zip(&walker.relevant).map(|(word, mask)| word & mask).collect();
        Ok(Self {
            walker,
            estimator,
            novelty: NoveltyTable::new(&layout, &facts_of_start, budget)?,
            nodes: vec![Node { parent: 0, first_key: 0, depth: 0, has_new_fact: true, is_expanded: false }],
            states: start,
            paths: Vec::new(),
            queues: std::array::from_fn(|_| BinaryHeap::from([Reverse((0, 0))])),
            expansions: 0,
            types: HashMap::default(),
            memory: budget.empty_lease(),
        })
    }

    /// Searches until it reaches a won state and gives the keys to that, or until no state is left. It can go on after a
    /// pause.
    pub fn resume(&mut self, meter: &mut Meter) -> Result<Option<Vec<Movement>>, Halt> {
        if KeyPlayer::is_won(&self.states) {
            return Ok(Some(Vec::new()));
        }
        loop {
            meter.check_now_and_then()?;
            let Some(Reverse((_, node))) = self.queues[self.expansions % QUEUES].pop() else {
                return Ok(None);
            };
            if std::mem::replace(&mut self.nodes[node as usize].is_expanded, true) {
                continue;
            }
            let mut work =
                Stats { max_depth: self.nodes[node as usize].depth as usize + 1, ..Stats::default() };
            let is_won = self.expand(node as usize, &mut work);
            self.expansions += usize::from(work.expanded > 0);
            let queued: usize = self.queues.iter().map(BinaryHeap::capacity).sum();
            self.memory.cover(
                8 * (self.states.capacity() + queued)
                    + self.walker.bytes()
                    + 16 * self.types.capacity()
                    + self.nodes.capacity() * size_of::<Node>()
                    + self.paths.capacity(),
            )?;
            meter.add(work)?;
            if is_won {
                return Ok(Some(self.keys_to(self.nodes.len() - 1)));
            }
        }
    }

    /// Says whether a child is won, which is then the last node.
    fn expand(&mut self, parent: usize, work: &mut Stats) -> bool {
        let words = self.walker.relevant.len();
        let plays_all = self.nodes[parent].has_new_fact || self.expansions.is_multiple_of(AUDIT_EVERY);
        self.walker.expand(&self.states[parent * words..][..words], plays_all, work);
        let first = self.nodes.len();
        self.states.extend_from_slice(&self.walker.children);
        for &last_key in &self.walker.last_keys {
            self.nodes.push(Node {
                parent: parent as u32,
                depth: self.nodes[parent].depth + 1,
                first_key: self.paths.len(),
                has_new_fact: false,
                is_expanded: false,
            });
            self.paths.extend(self.walker.keys_back_from(last_key));
        }
        let origin = self.relevant_part(parent);
        for node in first..self.nodes.len() {
            self.enqueue(node, self.relevant_part(node).as_slice(), origin.as_slice());
        }
        KeyPlayer::is_won(&self.states[self.states.len() - words..])
    }

    fn relevant_part(&self, node: usize) -> WideState {
        let relevant = &self.walker.relevant;
        let mut state = WideState::from_slice(&self.states[node * relevant.len()..][..relevant.len()]);
        state.words_mut().iter_mut().zip(relevant).for_each(|(word, mask)| *word &= mask);
        state
    }

    /// The states have only their relevant objects.
    fn enqueue(&mut self, node: usize, state: &[u64], parent: &[u64]) {
        let Estimate { unmet, distance, is_stranded } = self.estimator.estimate(state);
        let estimate = (UNMET_WEIGHT * unmet + distance).min(MAX_TIE.into()) as u32;
        let fine = self.novelty.measure(state, parent, [unmet, distance]);
        let coarse = self.novelty.measure(state, parent, [unmet, u64::MAX]);
        self.nodes[node].has_new_fact = coarse == 1;
        let depth = self.nodes[node].depth;
        let by_depth = (unmet.min(4095) as u32) << 12 | depth.min(4095);
        let of_type = self.types.entry((estimate, depth)).or_default();
        *of_type += 1;
        let priorities =
            [(coarse, estimate), (coarse, by_depth), (fine, estimate), (0, depth), (0, *of_type)];
        for (queue, (novelty, tie)) in self.queues.iter_mut().zip(priorities) {
            let priority = u32::from(is_stranded) << 30 | u32::from(novelty) << 24 | tie.min(MAX_TIE);
            queue.push(Reverse((priority, node as u32)));
        }
    }

    fn keys_to(&self, mut node: usize) -> Vec<Movement> {
        let mut keys = Vec::new();
        while node > 0 {
            let end = self.nodes.get(node + 1).map_or(self.paths.len(), |next| next.first_key);
            keys.extend(&self.paths[self.nodes[node].first_key..end]);
            node = self.nodes[node].parent as usize;
        }
        keys.reverse();
        keys
    }
}
