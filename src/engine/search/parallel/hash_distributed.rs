//! Hash-distributed A*, or HDA* (Kishimoto, Fukunaga and Botea, 2009).
//!
//! The hash of a state says which *partition* owns it. Each partition has its own tree and frontier, and only
//! one thread works on it at a time, so no state is ever locked.
//!
//! Unlike the published method, this one works in synchronous rounds. First each partition expands some of
//! its states of the least priority, and puts every child in a mailbox for its owner. Then the mailboxes are
//! exchanged, and each partition stores what it received. So states are taken in order of priority, and the
//! first goal is optimal.

use std::hash::Hash;

use super::Threads;
use crate::engine::budget::{Budget, Lease, Limit, Stats};
use crate::engine::search::arena::StateId;
use crate::engine::search::frontier::Frontier;
use crate::engine::search::tree::{Link, Tree, path_to};
use crate::engine::search::{Edge, Expansion, Halt, Meter, Priority, Space, Storable, Ties, shard_of};
use crate::language::model::{Cost, MoveId};

/// A round expands at most the number of states expanded so far, divided by this. The round that finds the
/// goal is mostly wasted, and this keeps the waste small.
const ROUND_DIVISOR: u64 = 32;

/// One thread has no other to wait for, so its rounds need only be long enough to fetch states ahead.
const SINGLE_THREAD_ROUND: u64 = 256;

/// The most bytes of children that a partition sends in a round.
const MAX_SENT_BYTES: usize = 1 << 20;

/// A phase with fewer children than this takes less time than waking a thread.
const MIN_PARALLEL_NODES: u64 = 2000;

/// Every partition has a mailbox for every other, so with more of them the rounds of a narrow search would be
/// slow.
const MAX_PARTITIONS: usize = 16;

/// How many states are fetched from memory at once.
const LOOKAHEAD: usize = 16;

/// A space that threads can share. It is a trait object, so that the search is compiled once for each size of
/// state and not once for each space.
pub type DynSpace<'a, State> = dyn Space<State = State> + Sync + 'a;

/// A state's number in its partition, times the number of partitions, plus its partition.
pub type Address = usize;

pub struct HashDistributedSearch<State> {
    partitions: Vec<Partition<State>>,
    priority: Priority,
    ties: Ties,
    expanded: u64,
    generated_last_round: u64,
    /// In a bidirectional search, the cheapest state that this half has found in the opposite one.
    pub meeting: Option<Meeting>,
}

/// A state that both halves of a bidirectional search have reached. The cheapest comes first in order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Meeting {
    /// The cost of the solution through the state.
    pub cost: Cost,
    /// Its address in this half.
    pub own: Address,
    /// Its address in the other half.
    pub opposite: Address,
}

// The alignment keeps two partitions from sharing a cache line, since each is written by its own thread.
#[repr(align(128))]
struct Partition<State> {
    tree: Tree<State>,
    frontier: Frontier,
    /// Children, by the partition that they go to or, after the exchange, that they came from.
    mailboxes: Vec<Vec<Message<State>>>,
    expansion: Expansion<State>,
    /// The states that this round stored, or found a cheaper path to.
    stored: Vec<StateId>,
    stats: Stats,
    /// A goal that was taken, or what went wrong.
    outcome: Result<Option<StateId>, Halt>,
    /// The cheapest meeting of this round.
    meeting: Option<Meeting>,
    memory: Lease,
}

/// A child, on its way to the partition that owns it.
struct Message<State> {
    state: State,
    parent: Address,
    by: u32,
    depth: u32,
    g: Cost,
    /// [`NO_ESTIMATE`], unless the child came with one.
    h: Cost,
}

const NO_ESTIMATE: Cost = Cost::MAX;

impl<State: Storable + Eq + Hash + Send + Sync> HashDistributedSearch<State> {
    pub fn new(threads: &Threads, priority: Priority, ties: Ties, budget: &Budget) -> Result<Self, Limit> {
        let partitions = threads.count().min(MAX_PARTITIONS);
        let partition = |_| {
            Ok(Partition {
                tree: Tree::new(budget)?,
                frontier: Frontier::new(ties),
                mailboxes: (0..partitions).map(|_| Vec::new()).collect(),
                expansion: Expansion::default(),
                stored: Vec::new(),
                stats: Stats::default(),
                outcome: Ok(None),
                meeting: None,
                memory: budget.empty_lease(),
            })
        };
        let partitions = (0..partitions).map(partition).collect::<Result<_, Limit>>()?;
        Ok(Self { partitions, priority, ties, expanded: 0, generated_last_round: 0, meeting: None })
    }

    pub fn add_roots(
        &mut self,
        roots: Vec<State>,
        space: &DynSpace<State>,
        opposite: Option<&Self>,
        meter: &mut Meter,
    ) -> Result<(), Halt> {
        meter.stats.generated += roots.len() as u64;
        for state in roots {
            let owner = shard_of(&state, self.partitions.len());
            self.partitions[owner].mailboxes[0].push(Message {
                state,
                parent: 0,
                by: 0,
                depth: 0,
                g: 0,
                h: NO_ESTIMATE,
            });
        }
        self.receive(space, opposite, &Threads::new(1), 1, meter)
    }

    pub fn least_priority(&self) -> Option<Cost> {
        self.partitions.iter().filter_map(|partition| partition.frontier.least_priority()).min()
    }

    pub fn frontier_size(&self) -> usize {
        self.partitions.iter().map(|partition| partition.frontier.len()).sum()
    }

    pub fn size(&self) -> usize {
        self.partitions.iter().map(|partition| partition.tree.len()).sum()
    }

    /// The moves from a root.
    pub fn path_to(&self, address: Address) -> Vec<MoveId> {
        let partitions = self.partitions.len();
        path_to(address, |address| self.partitions[address % partitions].tree.link(address / partitions))
    }

    /// Makes one round, and returns the address of a goal if it takes one.
    pub fn advance(
        &mut self,
        space: &DynSpace<State>,
        opposite: Option<&Self>,
        threads: &Threads,
        meter: &mut Meter,
    ) -> Result<Option<Address>, Halt> {
        let Some(least) = self.least_priority() else { return Ok(None) };
        let partitions = self.partitions.len();
        let quota = self.expanded / ROUND_DIVISOR / partitions as u64 + 1;
        let quota = if partitions == 1 { quota.min(SINGLE_THREAD_ROUND) } else { quota };
        let priority = self.priority;
        let thread_count = |generated| if generated < MIN_PARALLEL_NODES { 1 } else { partitions };
        threads.for_each(
            thread_count(self.generated_last_round),
            &mut self.partitions,
            |index, partition| {
                partition.outcome = partition.expand(index, priority, least, quota, space);
            },
        );
        self.generated_last_round = self.partitions.iter().map(|partition| partition.stats.generated).sum();
        self.expanded += self.partitions.iter().map(|partition| partition.stats.expanded).sum::<u64>();
        if let Some(goal) = self.collect_outcomes(meter)? {
            return Ok(Some(goal));
        }
        self.exchange_mailboxes();
        self.receive(space, opposite, threads, thread_count(self.generated_last_round), meter)?;
        Ok(None)
    }

    /// Orders the frontier by a new heuristic.
    pub fn reestimate(
        &mut self,
        space: &DynSpace<State>,
        threads: &Threads,
        meter: &mut Meter,
    ) -> Result<(), Halt> {
        let (priority, ties) = (self.priority, self.ties);
        threads.for_each(usize::MAX, &mut self.partitions, |_, partition| {
            partition.outcome = partition.reestimate(priority, ties, space).map(|()| None);
        });
        self.collect_outcomes(meter).map(drop)
    }

    fn exchange_mailboxes(&mut self) {
        for later in 1..self.partitions.len() {
            let (earlier, rest) = self.partitions.split_at_mut(later);
            for (index, partition) in earlier.iter_mut().enumerate() {
                std::mem::swap(&mut partition.mailboxes[later], &mut rest[0].mailboxes[index]);
            }
        }
    }

    fn receive(
        &mut self,
        space: &DynSpace<State>,
        opposite: Option<&Self>,
        threads: &Threads,
        thread_count: usize,
        meter: &mut Meter,
    ) -> Result<(), Halt> {
        let priority = self.priority;
        threads.for_each(thread_count, &mut self.partitions, |index, partition| {
            // Both halves use one hash function, so a state has the same partition in each.
            let opposite = opposite.map(|opposite| &opposite.partitions[index].tree);
            partition.outcome = partition.receive(index, priority, space, opposite).map(|()| None);
        });
        let meetings = self.partitions.iter_mut().filter_map(|partition| partition.meeting.take());
        self.meeting = meetings.chain(self.meeting).min();
        self.collect_outcomes(meter).map(drop)
    }

    /// Adds each partition's work to the meter, and returns the first error or else the first goal.
    fn collect_outcomes(&mut self, meter: &mut Meter) -> Result<Option<Address>, Halt> {
        let partitions = self.partitions.len();
        let mut goal = None;
        for (index, partition) in self.partitions.iter_mut().enumerate() {
            meter.add(std::mem::take(&mut partition.stats))?;
            let outcome = std::mem::replace(&mut partition.outcome, Ok(None));
            if let Some(id) = outcome?
                && goal.is_none()
            {
                goal = Some(id * partitions + index);
            }
        }
        Ok(goal)
    }
}

impl<State: Storable + Eq + Hash> Partition<State> {
    /// Expands up to `quota` states of priority `least`, and stops early at a goal, which it returns. `index`
    /// is this partition's own.
    fn expand(
        &mut self,
        index: usize,
        priority: Priority,
        least: Cost,
        quota: u64,
        space: &DynSpace<State>,
    ) -> Result<Option<StateId>, Halt> {
        let partitions = self.mailboxes.len();
        let mut sent_bytes = 0;
        while self.stats.expanded < quota
            && sent_bytes < MAX_SENT_BYTES
            && self.frontier.least_priority() == Some(least)
        {
            if let Some(ahead) = self.frontier.peek(LOOKAHEAD) {
                self.tree.prefetch_stored(ahead);
            }
            let Some((_, id)) = self.frontier.pop() else { break };
            let link = self.tree.link(id);
            // The entry is stale if its state has since been expanded, or queued under another priority.
            let Some(h) = link.open_h.filter(|_| priority.of(link) == least) else { continue };
            let state = self.tree.states.get(id);
            if space.is_goal_given(&state, h)? {
                self.tree.set_link(id, Link { open_h: None, ..link });
                return Ok(Some(id));
            }
            self.expansion.h = h;
            self.expansion.by = (link.depth > 0).then_some(link.by);
            space.expand(&state, &mut self.expansion)?;
            let Expansion { edges, estimates, again, .. } = &mut self.expansion;
            let link = Link { open_h: again.take(), ..link };
            self.tree.set_link(id, link);
            if link.open_h.is_some() {
                self.frontier.push(priority.of(link), link.depth, id);
            }
            self.stats.expanded += 1;
            self.stats.generated += edges.len() as u64;
            self.stats.max_depth = self.stats.max_depth.max(link.depth + usize::from(!edges.is_empty()));
            sent_bytes += edges.len() * (size_of::<Message<State>>() + size_of_val(state.words()));
            let mut estimates = estimates.drain(..);
            for Edge { by, cost, state } in edges.drain(..) {
                self.mailboxes[shard_of(&state, partitions)].push(Message {
                    state,
                    parent: id * partitions + index,
                    by: by as u32,
                    depth: link.depth as u32 + 1,
                    g: link.g.saturating_add(cost),
                    h: estimates.next().unwrap_or(NO_ESTIMATE),
                });
            }
        }
        Ok(None)
    }

    /// Stores the children in the mailboxes. A child's slot in the index is prefetched well ahead, and then the
    /// stored state that the slot seems to name.
    fn receive(
        &mut self,
        index: usize,
        priority: Priority,
        space: &DynSpace<State>,
        opposite: Option<&Tree<State>>,
    ) -> Result<(), Halt> {
        for sender in 0..self.mailboxes.len() {
            let mut messages = std::mem::take(&mut self.mailboxes[sender]);
            for (position, message) in messages.iter().enumerate() {
                if let Some(ahead) = messages.get(position + LOOKAHEAD) {
                    self.tree.states.prefetch(&ahead.state);
                }
                if let Some(near) = messages.get(position + LOOKAHEAD / 2)
                    && let Some(likely) = self.tree.states.guess(&near.state)
                {
                    self.tree.prefetch_stored(likely);
                }
                self.store(message, priority, space)?;
            }
            messages.clear();
            self.mailboxes[sender] = messages;
        }
        if let Some(opposite) = opposite {
            self.look_for_meeting(index, opposite);
        }
        self.stored.clear();
        Ok(self.memory.cover(self.frontier.bytes())?)
    }

    #[inline]
    fn store(
        &mut self,
        message: &Message<State>,
        priority: Priority,
        space: &DynSpace<State>,
    ) -> Result<(), Halt> {
        let Message { ref state, parent, by, depth, g, h } = *message;
        let lookup = self.tree.look_up(state);
        if lookup.known.is_some_and(|known| !priority.g || self.tree.link(known).g <= g) {
            return Ok(());
        }
        let h = if h == NO_ESTIMATE { space.estimate_unless_ruled_out(state)? } else { Some(h) };
        if h.is_none() {
            return Ok(());
        }
        let link =
            Link { parent, by: by as MoveId, depth: depth as usize, g, open_h: None, alternative: None }
                .queued(h);
        let id = self.tree.store(lookup, state, link)?;
        self.stats.visited += u64::from(lookup.known.is_none());
        self.frontier.push(priority.of(link), link.depth, id);
        self.stored.push(id);
        Ok(())
    }

    fn look_for_meeting(&mut self, index: usize, opposite: &Tree<State>) {
        let partitions = self.mailboxes.len();
        for (position, &id) in self.stored.iter().enumerate() {
            if let Some(&ahead) = self.stored.get(position + LOOKAHEAD) {
                opposite.states.prefetch(&self.tree.states.get(ahead));
            }
            if let Some(counterpart) = opposite.find(&self.tree.states.get(id)) {
                let met = Meeting {
                    cost: self.tree.link(id).g.saturating_add(opposite.link(counterpart).g),
                    own: id * partitions + index,
                    opposite: counterpart * partitions + index,
                };
                self.meeting = Some(self.meeting.map_or(met, |best| best.min(met)));
            }
        }
    }

    fn reestimate(&mut self, priority: Priority, ties: Ties, space: &DynSpace<State>) -> Result<(), Halt> {
        self.frontier = Frontier::new(ties);
        for id in 0..self.tree.len() {
            crate::language::checkpoint::spend(1);
            let link = self.tree.link(id);
            if link.open_h.is_none() {
                continue;
            }
            match space.estimate_unless_ruled_out(&self.tree.states.get(id))? {
                Some(h) => {
                    let link = link.queued(Some(h));
                    self.tree.set_link(id, link);
                    self.frontier.push(priority.of(link), link.depth, id);
                }
                None => self.tree.set_link(id, Link { open_h: None, ..link }),
            }
        }
        Ok(())
    }
}
