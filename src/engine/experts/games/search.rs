//! Best-first width search (Lipovetzky and Geffner, 2017) over the macro moves of a game.
//!
//! A key is a *walk* if it changes nothing relevant but a lone player. That is found by trying it. To expand a state, the
//! search plays every walk from it, and its children are the results of all other keys on the way. Of the states on a walk it
//! keeps only fingerprints.
//!
//! Several queues take turns, since each fails on games of its own (Röger and Helmert, 2010).

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use foldhash::HashSet;

use super::estimate::Estimator;
use super::relevance::relevant_objects;
use crate::engine::budget::{Lease, Limit, Stats};
use crate::engine::search::{Ending, Guarantee, Halt, Meter, NoveltyTable, Work};
use crate::engine::solver::label::Label;
use crate::engine::solver::method::{Decline, Method, Offer, Role, Solver, Turn, require};
use crate::engine::solver::spaces::Progress;
use crate::engine::solver::{Answer, EarlyExit, Request, Strategy, Watcher};
use crate::engine::successors::{KeyPlayer, PackedState, WideState};
use crate::engine::task::object_reach::ObjectReach;
use crate::language::model::MoveId;
use crate::language::model::turn::{Movement, Object};

pub struct KeySearch;

impl Method for KeySearch {
    fn name(&self) -> &'static str {
        "Width search over walks"
    }

    fn offer<'a>(&self, request: &'a Request<'a>) -> Result<Offer<'a>, Decline> {
        let (facts, model) = (&request.facts, request.facts.compiled);
        let level = model.game().ok_or("it is not a PuzzleScript game")?;
        require(request.options.limits.max_depth.is_none(), "it would not keep within the depth limit")?;
        let reach = ObjectReach::new(&level.program, level.grid(&model.start));
        let player = KeyPlayer::new(level, &model.start, facts.layout());
        let start = facts.start::<WideState>().as_slice().to_vec();
        let relevant = relevant_objects(&reach);
        let mask = |has: &dyn Fn(Object) -> bool| {
            let mut mask = vec![0; start.len()];
            for object in level.program.objects().filter(|&object| has(object)) {
                for bit in reach.cells[usize::from(object)].ones().filter_map(|cell| player.bit(object, cell)) {
                    mask[bit / 64] |= 1 << (bit % 64);
                }
            }
            mask
        };
        let key = |id: MoveId| Some((id, model.follow_ups.stages[model.moves[id].stages[0]].key?));
        let mut solver = KeySolver {
            request,
            keys: (0..model.moves.len()).filter_map(key).collect(),
            relevant: mask(&|object| relevant.contains(object.into())),
            of_players: mask(&|object| level.program.is_player(object)),
            player_parts: level.program.filters[level.program.player].0.len() as u32,
            max_walk: 4 * model.cell_count(),
            estimator: Estimator::new(&reach, &player, start.len()),
            novelty: NoveltyTable::new(facts.layout(), &vec![0; start.len()], &facts.budget)?,
            seen: HashSet::default(),
            nodes: vec![Node { parent: 0, first_key: 0, depth: 0, is_expanded: false }],
            paths: Vec::new(),
            queues: Default::default(),
            expansions: 0,
            walk: Walk::default(),
            has_ended: false,
            memory: facts.budget.empty_lease(),
            states: start,
            player,
            tune: std::env::var("TUNE").unwrap_or("0123".into()).bytes().map(|b| (b - b'0') as usize).collect(),
            random: 1,
        };
        solver.novelty = NoveltyTable::new(facts.layout(), &solver.states.iter().zip(&solver.relevant).map(|(a, b)| a & b).collect::<Vec<_>>(), &facts.budget)?;
        solver.seen.insert(solver.fingerprint(&solver.states));
        solver.queues.iter_mut().for_each(|q| q.push(Reverse((0, 0))));
        let reason = "it takes a plain walk as part of one move, and tries first what is new or near to winning";
        Ok(Offer::new(Role::Satisficing, reason, solver))
    }
}

/// A state at the end of a macro move.
struct Node {
    parent: u32,
    /// The macro moves from the start.
    depth: u32,
    /// Where the keys from its parent begin in [`KeySolver::paths`].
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

struct KeySolver<'a> {
    request: &'a Request<'a>,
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
    queues: [BinaryHeap<Reverse<(u32, u32)>>; 10],
    expansions: usize,
    walk: Walk,
    has_ended: bool,
    memory: Lease,
    tune: Vec<usize>,
    random: u64,
}

impl KeySolver<'_> {
    fn fingerprint(&self, state: &[u64]) -> u64 {
        state.iter().zip(&self.relevant).fold(0x243f_6a88_85a3_08d3, |hash, (word, mask)| {
            let product = u128::from(hash ^ word & mask) * 0x9e37_79b9_7f4a_7c15;
            product as u64 ^ (product >> 64) as u64
        })
    }

    /// Searches until it reaches a won state, and gives the node of that.
    fn search(&mut self, meter: &mut Meter) -> Result<usize, Halt> {
        if KeyPlayer::is_won(&self.states) {
            return Ok(0);
        }
        loop {
            meter.check_now_and_then()?;
            let queue = &mut self.queues[self.tune[self.expansions % self.tune.len()]];
            let Reverse((_, node)) = queue.pop().ok_or(Limit::Incomplete)?;
            if std::mem::replace(&mut self.nodes[node as usize].is_expanded, true) {
                continue;
            }
            self.expansions += 1;
            let mut work = Stats::default();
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
                return Ok(won);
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
                        let state = self.request.facts.layout().unpack(&WideState::from_slice(child));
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
                let is_kept = |word: usize| (origin[word] ^ child[word]) & self.relevant[word] & !self.of_players[word] == 0;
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
        self.nodes.push(Node { parent: parent as u32, depth, first_key: self.paths.len(), is_expanded: false });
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
        let Progress { unmet, distance } = self.estimator.progress(state);
        let estimate = (3 * unmet + distance).min(1 << 20) as u32;
        let depth = self.nodes[node].depth;
        let dead = if unmet >= 100 { 1 << 30 } else { 0 };
        self.random = self.random.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        for q in 0..10 {
            if !self.tune.contains(&q) { continue; }
            let priority = match q {
                0 => u32::from(self.novelty.measure(state, parent, [unmet, distance])) << 24 | estimate,
                1 => estimate,
                2 => u32::from(self.novelty.measure(state, parent, [unmet, 1 << 40])) << 24 | (unmet as u32) << 12 | depth.min(4095),
                3 => 2 * estimate + depth,
                4 => depth,
                5 => u32::from(self.novelty.measure(state, parent, [unmet, 1 << 41])) << 24 | estimate,
                6 => (unmet as u32) << 16 | depth.min(65535),
                7 => estimate + ((self.random >> 40) as u32 % 16),
                8 => u32::from(self.novelty.measure(state, parent, [unmet, distance + (1 << 42)])) << 24 | depth,
                _ => estimate + depth,
            };
            self.queues[q].push(Reverse((priority | dead, node as u32)));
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

impl Solver for KeySolver<'_> {
    fn label(&self) -> Label {
        Label { strategy: Strategy::Bfws, heuristic: None }
    }

    fn turn(&mut self, meter: &mut Meter, _: &mut Option<Watcher>) -> Result<Turn, EarlyExit> {
        if self.has_ended {
            return Err(Limit::Incomplete.into());
        }
        let won = self.search(meter)?;
        self.has_ended = true;
        let answer = Answer::of_compiled(Ending::Found(self.moves_to(won), Guarantee::None), || true, None);
        let is_named = self.request.options.strategy == Strategy::Bfws;
        Ok(if is_named { Turn::Final(answer) } else { Turn::Provisional(answer) })
    }

    fn work_per_state(&self) -> Work {
        40 + 20 * self.relevant.len() as Work
    }
}
