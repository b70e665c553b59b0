//! A tree and its frontier, split between threads by the hash of the state.
//!
//! A round has two phases. Each thread expands some of its states of least priority, and posts every
//! child to its owner. Then each stores what it was sent. So no state is ever locked.

use super::Threads;
use crate::engine::budget::{Budget, Lease, Limit, Stats};
use crate::engine::search::arena::StateId;
use crate::engine::search::frontier::Frontier;
use crate::engine::search::tree::{Link, Tree, path_to};
use crate::engine::search::{Edge, Halt, Meter, Priority, Storable, Ties, shard_of};
use crate::language::model::{Cost, MoveId};

/// A round expands at most this fraction of what was expanded before, since the last is mostly wasted.
const ROUND_SHARE: u64 = 32;

/// One thread has no other to wait for, so its rounds need only be long enough to fetch states ahead.
const LONE_ROUND: u64 = 256;

/// The most bytes of children that a thread posts in a round.
const MOST_POSTED: usize = 1 << 20;

/// A phase with fewer children than this takes less time than waking a thread.
const WORTH_SHARING: u64 = 2000;

/// Every shard has mail for every other, so with more the rounds of a narrow search would be slow.
const MOST_SHARDS: usize = 16;

/// How many states are fetched from memory at once.
const LOOKAHEAD: usize = 16;

/// How a wavefront grows.
pub trait Spread<State>: Sync {
    /// Whether the search ends on taking this state, which waited under `h`.
    fn is_goal(&self, state: &State, h: Cost) -> Result<bool, Halt>;

    fn children(&self, state: &State, successors: &mut Successors<State>) -> Result<(), Halt>;

    fn estimate(&self, state: &State) -> Result<Option<Cost>, Halt>;
}

/// What comes of expanding a state.
pub struct Successors<State> {
    /// The estimate under which the state waited.
    pub h: Cost,
    pub edges: Vec<Edge<State>>,
    /// One for each edge, or none if each child is to be estimated once it is known to be new.
    pub estimates: Vec<Cost>,
    /// A higher estimate, under which the state is to wait again.
    pub again: Option<Cost>,
}

/// A state's number in its shard, times the number of shards, plus its shard.
pub type Address = usize;

pub struct HashDistributedSearch<State> {
    shards: Vec<Shard<State>>,
    priority: Priority,
    ties: Ties,
    expanded: u64,
    generated_last_round: u64,
    /// The cheapest state that is known to the opposite wavefront too: the cost through it, and its
    /// address in each.
    pub meeting: Option<(Cost, Address, Address)>,
}

// Apart in the cache, since each is written by its own thread.
#[repr(align(128))]
struct Shard<State> {
    tree: Tree<State>,
    frontier: Frontier,
    /// Children by the shard that they go to or, once delivered, that they came from.
    mail: Vec<Vec<Letter<State>>>,
    successors: Successors<State>,
    /// The states that this round gave a new way.
    stored: Vec<StateId>,
    stats: Stats,
    /// A goal that was taken, or what went wrong.
    news: Result<Option<StateId>, Halt>,
    meeting: Option<(Cost, StateId, StateId)>,
    memory: Lease,
}

struct Letter<State> {
    state: State,
    parent: Address,
    by: u32,
    depth: u32,
    g: Cost,
    /// [`UNESTIMATED`], unless the child came with one.
    h: Cost,
}

const UNESTIMATED: Cost = Cost::MAX;

impl<State: Storable + Send + Sync> HashDistributedSearch<State> {
    pub fn new(threads: &Threads, priority: Priority, ties: Ties, budget: &Budget) -> Result<Self, Limit> {
        let shards = threads.count().min(MOST_SHARDS);
        let shard = |_| {
            Ok(Shard {
                tree: Tree::new(budget)?,
                frontier: Frontier::new(ties),
                mail: (0..shards).map(|_| Vec::new()).collect(),
                successors: Successors { h: 0, edges: Vec::new(), estimates: Vec::new(), again: None },
                stored: Vec::new(),
                stats: Stats::default(),
                news: Ok(None),
                meeting: None,
                memory: budget.empty_lease(),
            })
        };
        let shards = (0..shards).map(shard).collect::<Result<_, Limit>>()?;
        Ok(Self { shards, priority, ties, expanded: 0, generated_last_round: 0, meeting: None })
    }

    pub fn plant(
        &mut self,
        roots: Vec<State>,
        spread: &dyn Spread<State>,
        opposite: Option<&Self>,
        meter: &mut Meter,
    ) -> Result<(), Halt> {
        meter.stats.generated += roots.len() as u64;
        for state in roots {
            let owner = shard_of(&state, self.shards.len());
            self.shards[owner].mail[0].push(Letter {
                state,
                parent: 0,
                by: 0,
                depth: 0,
                g: 0,
                h: UNESTIMATED,
            });
        }
        self.store_mail(spread, opposite, &Threads::new(1), 1, meter)
    }

    pub fn least_priority(&self) -> Option<Cost> {
        self.shards.iter().filter_map(|shard| shard.frontier.least_priority()).min()
    }

    pub fn frontier_size(&self) -> usize {
        self.shards.iter().map(|shard| shard.frontier.len()).sum()
    }

    pub fn size(&self) -> usize {
        self.shards.iter().map(|shard| shard.tree.len()).sum()
    }

    /// The moves from a root.
    pub fn path_to(&self, address: Address) -> Vec<MoveId> {
        let shards = self.shards.len();
        path_to(address, |address| self.shards[address % shards].tree.link(address / shards))
    }

    /// One round. It gives the address of a goal, if it takes one.
    pub fn advance(
        &mut self,
        spread: &dyn Spread<State>,
        opposite: Option<&Self>,
        threads: &Threads,
        meter: &mut Meter,
    ) -> Result<Option<Address>, Halt> {
        let Some(least) = self.least_priority() else { return Ok(None) };
        let shards = self.shards.len();
        let quota = self.expanded / ROUND_SHARE / shards as u64 + 1;
        let quota = if shards == 1 { quota.min(LONE_ROUND) } else { quota };
        let priority = self.priority;
        let sharing = |generated| if generated < WORTH_SHARING { 1 } else { shards };
        threads.for_each(sharing(self.generated_last_round), &mut self.shards, |index, shard| {
            shard.news = shard.expand(index, (priority, least), quota, spread);
        });
        self.generated_last_round = self.shards.iter().map(|shard| shard.stats.generated).sum();
        self.expanded += self.shards.iter().map(|shard| shard.stats.expanded).sum::<u64>();
        if let Some(goal) = self.collect_news(meter)? {
            return Ok(Some(goal));
        }
        self.deliver();
        self.store_mail(spread, opposite, threads, sharing(self.generated_last_round), meter)?;
        Ok(None)
    }

    /// Orders the frontier by a new heuristic.
    pub fn reestimate(
        &mut self,
        spread: &dyn Spread<State>,
        threads: &Threads,
        meter: &mut Meter,
    ) -> Result<(), Halt> {
        let (priority, ties) = (self.priority, self.ties);
        threads.for_each(usize::MAX, &mut self.shards, |_, shard| {
            shard.news = shard.reestimate(priority, ties, spread).map(|()| None);
        });
        self.collect_news(meter).map(drop)
    }

    fn deliver(&mut self) {
        for later in 1..self.shards.len() {
            let (earlier, rest) = self.shards.split_at_mut(later);
            for (index, shard) in earlier.iter_mut().enumerate() {
                std::mem::swap(&mut shard.mail[later], &mut rest[0].mail[index]);
            }
        }
    }

    fn store_mail(
        &mut self,
        spread: &dyn Spread<State>,
        opposite: Option<&Self>,
        threads: &Threads,
        sharing: usize,
        meter: &mut Meter,
    ) -> Result<(), Halt> {
        let priority = self.priority;
        threads.for_each(sharing, &mut self.shards, |index, shard| {
            let opposite = opposite.map(|opposite| &opposite.shards[index].tree);
            shard.news = shard.store_mail(priority, spread, opposite).map(|()| None);
        });
        let shards = self.shards.len();
        for (index, shard) in self.shards.iter_mut().enumerate() {
            let met = shard
                .meeting
                .take()
                .map(|(cost, own, twin)| (cost, own * shards + index, twin * shards + index));
            self.meeting = self.meeting.into_iter().chain(met).min();
        }
        self.collect_news(meter).map(drop)
    }

    fn collect_news(&mut self, meter: &mut Meter) -> Result<Option<Address>, Halt> {
        let shards = self.shards.len();
        let mut goal = None;
        for (index, shard) in self.shards.iter_mut().enumerate() {
            meter.add(std::mem::take(&mut shard.stats))?;
            goal = goal.or(std::mem::replace(&mut shard.news, Ok(None))?.map(|id| id * shards + index));
        }
        Ok(goal)
    }
}

impl<State: Storable> Shard<State> {
    fn expand(
        &mut self,
        index: usize,
        (priority, least): (Priority, Cost),
        quota: u64,
        spread: &dyn Spread<State>,
    ) -> Result<Option<StateId>, Halt> {
        let shards = self.mail.len();
        let mut posted = 0;
        while self.stats.expanded < quota
            && posted < MOST_POSTED
            && self.frontier.least_priority() == Some(least)
        {
            if let Some(ahead) = self.frontier.peek(LOOKAHEAD) {
                self.tree.prefetch_stored(ahead);
            }
            let Some((_, id)) = self.frontier.pop() else { break };
            let link = self.tree.link(id);
            let Some(h) = link.waiting.filter(|_| priority.of(link) == least) else { continue };
            let state = self.tree.states.get(id);
            if spread.is_goal(&state, h)? {
                self.tree.relink(id, Link { waiting: None, ..link });
                return Ok(Some(id));
            }
            self.successors.h = h;
            spread.children(&state, &mut self.successors)?;
            let Successors { edges, estimates, again, .. } = &mut self.successors;
            let link = Link { waiting: again.take(), ..link };
            self.tree.relink(id, link);
            if link.waiting.is_some() {
                self.frontier.push(priority.of(link), link.depth, id);
            }
            self.stats.expanded += 1;
            self.stats.generated += edges.len() as u64;
            self.stats.max_depth = self.stats.max_depth.max(link.depth + usize::from(!edges.is_empty()));
            posted += edges.len() * (size_of::<Letter<State>>() + size_of_val(state.words()));
            let mut estimates = estimates.drain(..);
            for Edge { by, cost, state } in edges.drain(..) {
                self.mail[shard_of(&state, shards)].push(Letter {
                    state,
                    parent: id * shards + index,
                    by: by as u32,
                    depth: link.depth as u32 + 1,
                    g: link.g.saturating_add(cost),
                    h: estimates.next().unwrap_or(UNESTIMATED),
                });
            }
        }
        Ok(None)
    }

    fn store_mail(
        &mut self,
        priority: Priority,
        spread: &dyn Spread<State>,
        opposite: Option<&Tree<State>>,
    ) -> Result<(), Halt> {
        for sender in 0..self.mail.len() {
            let mut letters = std::mem::take(&mut self.mail[sender]);
            for (position, letter) in letters.iter().enumerate() {
                if let Some(ahead) = letters.get(position + LOOKAHEAD) {
                    self.tree.states.prefetch(&ahead.state);
                }
                if let Some(near) = letters.get(position + LOOKAHEAD / 2)
                    && let Some(likely) = self.tree.states.guess(&near.state)
                {
                    self.tree.prefetch_stored(likely);
                }
                self.store(letter, priority, spread)?;
            }
            letters.clear();
            self.mail[sender] = letters;
        }
        opposite.into_iter().for_each(|opposite| self.look_for_meeting(opposite));
        self.stored.clear();
        Ok(self.memory.cover(self.frontier.bytes())?)
    }

    #[inline]
    fn store(
        &mut self,
        letter: &Letter<State>,
        priority: Priority,
        spread: &dyn Spread<State>,
    ) -> Result<(), Halt> {
        let Letter { ref state, parent, by, depth, g, h } = *letter;
        let place = self.tree.place_of(state);
        if place.known.is_some_and(|known| !priority.g || self.tree.link(known).g <= g) {
            return Ok(());
        }
        let h = if h == UNESTIMATED { spread.estimate(state)? } else { Some(h) };
        if h.is_none() {
            return Ok(());
        }
        let link =
            Link { parent, by: by as MoveId, depth: depth as usize, g, waiting: None, rival: None }.queued(h);
        let id = self.tree.store(place, state, link)?;
        self.stats.visited += u64::from(place.known.is_none());
        self.frontier.push(priority.of(link), link.depth, id);
        self.stored.push(id);
        Ok(())
    }

    fn look_for_meeting(&mut self, opposite: &Tree<State>) {
        for (position, &id) in self.stored.iter().enumerate() {
            if let Some(&ahead) = self.stored.get(position + LOOKAHEAD) {
                opposite.states.prefetch(&self.tree.states.get(ahead));
            }
            if let Some(twin) = opposite.find(&self.tree.states.get(id)) {
                let met = (self.tree.link(id).g.saturating_add(opposite.link(twin).g), id, twin);
                self.meeting = Some(self.meeting.map_or(met, |best| best.min(met)));
            }
        }
    }

    fn reestimate(&mut self, priority: Priority, ties: Ties, spread: &dyn Spread<State>) -> Result<(), Halt> {
        self.frontier = Frontier::new(ties);
        for id in 0..self.tree.len() {
            crate::language::checkpoint::spend(1);
            let link = self.tree.link(id);
            if link.waiting.is_some() {
                let h = spread.estimate(&self.tree.states.get(id))?;
                let link = if h.is_some() { link.queued(h) } else { Link { waiting: None, ..link } };
                self.tree.relink(id, link);
                if h.is_some() {
                    self.frontier.push(priority.of(link), link.depth, id);
                }
            }
        }
        Ok(())
    }
}
