//! Best-first width search (Lipovetzky and Geffner, 2017) over the macro moves of a game.
//!
//! A key is a *walk* if it changes nothing relevant but a lone player. That is found by trying it. To expand a state, the
//! search plays every walk from it, and its children are the results of all other keys on the way. Of the states on a walk it
//! keeps only fingerprints.
//!
//! Three queues take turns, since each fails on games of its own (Röger and Helmert, 2010). All put novelty first. They differ
//! in whether it is measured among states at the same distance, and in whether ties go to the nearest or to the shallowest.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use foldhash::HashSet;

use super::estimate::{Estimate, Estimator};
use super::relevance::relevant_objects;
use crate::engine::budget::{Budget, Lease, Limit, Stats};
use crate::engine::search::{Halt, Meter, NoveltyTable};
use crate::engine::successors::{KeyPlayer, Layout, PackedState, WideState};
use crate::engine::task::object_reach::ObjectReach;
use crate::language::model::turn::{Movement, Object};
use crate::language::model::{GameLevel, MoveId, State};

const QUEUES: usize = 3;

/// The steps that an unmet condition counts for, beside its distance.
const UNMET_WEIGHT: u64 = 3;

/// A state at the end of a macro move.
struct Node {
    parent: u32,
    /// The macro moves from the start.
    depth: u32,
    /// Where the keys from its parent begin in [`WalkSearch::paths`].
    first_key: usize,
    is_expanded: bool,
}

/// The states that plain walks reach from the one that is being expanded, which is the first.
#[derive(Default)]
struct Walk {
    states: Vec<u64>,
    /// For each, the position of the one before it, and the key between them.
    links: Vec<(usize, u8)>,
}

pub struct WalkSearch<'a> {
    layout: &'a Layout,
    player: KeyPlayer,
    keys: Vec<(MoveId, Movement)>,
    /// The bits of the relevant objects, and those of the players.
    relevant: Vec<u64>,
    of_players: Vec<u64>,
    /// How many objects make one player.
    player_parts: u32,
    /// The most states of one walk. Any more become nodes.
    max_walk: usize,
    estimator: Estimator,
    novelty: NoveltyTable,
    seen: HashSet<u64>,
    nodes: Vec<Node>,
    /// The states of the nodes, one after another.
    states: Vec<u64>,
    /// The moves of each node in turn, from the last to the first.
    paths: Vec<u8>,
    /// Each has every node that waits, under a priority of its own.
    queues: [BinaryHeap<Reverse<(u32, u32)>>; QUEUES],
    expansions: usize,
    walk: Walk,
    memory: Lease,
}

impl<'a> WalkSearch<'a> {
    /// `keys` has each move with its key.
    pub fn new(
        level: &GameLevel,
        start: &State,
        keys: Vec<(MoveId, Movement)>,
        layout: &'a Layout,
        budget: &Budget,
    ) -> Result<Self, Limit> {
        let program = &level.program;
        let reach = ObjectReach::new(program, level.grid(start));
        let player = KeyPlayer::new(level, start, layout);
        let bits_of = |has: &dyn Fn(Object) -> bool| {
            let mut mask = vec![0; layout.words];
            for object in program.objects().filter(|&object| has(object)) {
                for bit in reach.cells[usize::from(object)].ones().filter_map(|cell| player.bit(object, cell))
                {
                    mask[bit / 64] |= 1 << (bit % 64);
                }
            }
            mask
        };
        let relevant = relevant_objects(&reach);
        let relevant = bits_of(&|object| relevant.contains(object.into()));
        let start = layout.pack::<WideState>(start).as_slice().to_vec();
        let facts_of_start: Vec<u64> = start.iter().zip(&relevant).map(|(word, mask)| word & mask).collect();
        let mut search = Self {
            layout,
            keys,
            relevant,
            of_players: bits_of(&|object| program.is_player(object)),
            player_parts: program.filters[program.player].0.len() as u32,
            max_walk: 4 * level.drawn.extent.cell_count(),
            estimator: Estimator::new(&reach, &player, layout.words),
            novelty: NoveltyTable::new(layout, &facts_of_start, budget)?,
            seen: HashSet::default(),
            nodes: vec![Node { parent: 0, first_key: 0, depth: 0, is_expanded: false }],
            paths: Vec::new(),
            queues: std::array::from_fn(|_| BinaryHeap::from([Reverse((0, 0))])),
            expansions: 0,
            walk: Walk::default(),
            memory: budget.empty_lease(),
            states: start,
            player,
        };
        search.seen.insert(search.fingerprint(&search.states));
        Ok(search)
    }

    fn fingerprint(&self, state: &[u64]) -> u64 {
        state.iter().zip(&self.relevant).fold(0x243f_6a88_85a3_08d3, |hash, (word, mask)| {
            let product = u128::from(hash ^ (word & mask)) * 0x9e37_79b9_7f4a_7c15;
            product as u64 ^ (product >> 64) as u64
        })
    }

    /// Searches until it reaches a won state, and gives the moves to that. It can go on after a pause.
    pub fn resume(&mut self, meter: &mut Meter) -> Result<Vec<MoveId>, Halt> {
        if KeyPlayer::is_won(&self.states) {
            return Ok(Vec::new());
        }
        loop {
            meter.check_now_and_then()?;
            let queue = &mut self.queues[self.expansions % QUEUES];
            let Reverse((_, node)) = queue.pop().ok_or(Limit::Incomplete)?;
            if std::mem::replace(&mut self.nodes[node as usize].is_expanded, true) {
                continue;
            }
            self.expansions += 1;
            let mut work =
                Stats { max_depth: self.nodes[node as usize].depth as usize + 1, ..Stats::default() };
            let won = self.expand(node as usize, &mut work)?;
            let queued: usize = self.queues.iter().map(BinaryHeap::capacity).sum();
            self.memory.cover(
                8 * (self.states.capacity() + queued)
                    + 16 * self.seen.capacity()
                    + self.nodes.capacity() * size_of::<Node>()
                    + self.paths.capacity(),
            )?;
            meter.add(work)?;
            if let Some(won) = won {
                return Ok(self.moves_to(won));
            }
        }
    }

    fn expand(&mut self, node: usize, work: &mut Stats) -> Result<Option<usize>, Halt> {
        let words = self.relevant.len();
        let origin = WideState::from_slice(&self.states[node * words..][..words]);
        let (mut child, mut masked) = (origin.clone(), [origin.clone(), origin.clone()]);
        let (origin, child) = (origin.as_slice(), child.words_mut());
        let players = origin.iter().zip(&self.of_players).map(|(word, mask)| (word & mask).count_ones());
        let has_one_player = players.sum::<u32>() <= self.player_parts;
        self.walk.states.clear();
        self.walk.states.extend_from_slice(origin);
        self.walk.links.clear();
        self.walk.links.push((0, 0));
        let mut position = 0;
        while position < self.walk.links.len() {
            work.expanded += 1;
            for index in 0..self.keys.len() {
                let (id, key) = self.keys[index];
                child.copy_from_slice(&self.walk.states[position * words..][..words]);
                match self.player.press(key, child) {
                    Ok(true) => work.generated += 1,
                    Ok(false) => continue,
                    Err(_) => {
                        let state = self.layout.unpack(&WideState::from_slice(child));
                        return Err(Halt::Fault(Box::new(state)));
                    }
                }
                let link = (position, id as u8);
                if KeyPlayer::is_won(child) {
                    return Ok(Some(self.add_node(node, link, child)));
                }
                if !self.seen.insert(self.fingerprint(child)) {
                    continue;
                }
                work.visited += 1;
                let is_kept = |word: usize| {
                    (origin[word] ^ child[word]) & self.relevant[word] & !self.of_players[word] == 0
                };
                if has_one_player && self.walk.links.len() < self.max_walk && (0..words).all(is_kept) {
                    self.walk.states.extend_from_slice(child);
                    self.walk.links.push(link);
                } else {
                    let added = self.add_node(node, link, child);
                    for (masked, state) in masked.iter_mut().zip([&*child, origin]) {
                        for (word, kept) in masked.words_mut().iter_mut().enumerate() {
                            *kept = state[word] & self.relevant[word];
                        }
                    }
                    self.enqueue(added, masked[0].as_slice(), masked[1].as_slice());
                }
            }
            position += 1;
        }
        Ok(None)
    }

    fn add_node(&mut self, parent: usize, (mut position, key): (usize, u8), state: &[u64]) -> usize {
        let depth = self.nodes[parent].depth + 1;
        self.nodes.push(Node {
            parent: parent as u32,
            depth,
            first_key: self.paths.len(),
            is_expanded: false,
        });
        self.states.extend_from_slice(state);
        self.paths.push(key);
        while position > 0 {
            let (before, key) = self.walk.links[position];
            self.paths.push(key);
            position = before;
        }
        self.nodes.len() - 1
    }

    /// The states have only their relevant objects.
    fn enqueue(&mut self, node: usize, state: &[u64], parent: &[u64]) {
        let Estimate { unmet, distance, is_stranded } = self.estimator.estimate(state);
        let estimate = (UNMET_WEIGHT * unmet + distance).min((1 << 24) - 1) as u32;
        let fine = self.novelty.measure(state, parent, [unmet, distance]);
        let coarse = self.novelty.measure(state, parent, [unmet, u64::MAX]);
        let by_depth = (unmet.min(4095) as u32) << 12 | self.nodes[node].depth.min(4095);
        let priorities = [(coarse, estimate), (coarse, by_depth), (fine, estimate)];
        for (queue, (novelty, tie)) in self.queues.iter_mut().zip(priorities) {
            let priority = u32::from(is_stranded) << 30 | u32::from(novelty) << 24 | tie;
            queue.push(Reverse((priority, node as u32)));
        }
    }

    fn moves_to(&self, mut node: usize) -> Vec<MoveId> {
        let mut moves = Vec::new();
        while node > 0 {
            let end = self.nodes.get(node + 1).map_or(self.paths.len(), |next| next.first_key);
            moves.extend(self.paths[self.nodes[node].first_key..end].iter().map(|&id| MoveId::from(id)));
            node = self.nodes[node].parent as usize;
        }
        moves.reverse();
        moves
    }
}
