//! Visiting every reachable state, layer by layer, on all cores.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use itertools::Itertools;

use super::Census;
use super::sharded_set::ShardedSet;
use crate::engine::analysis::invariants::twins;
use crate::engine::analysis::move_pruning::Pair;
use crate::engine::budget::{Limit, Stats};
use crate::engine::facts::Facts;
use crate::engine::search::Halt;
use crate::engine::search::parallel::Queue;
use crate::engine::solver::{EarlyExit, Request};
use crate::engine::successors;
use crate::engine::successors::{
    BLOCK, Batch, Block, Expander, Gatherer, GeneralExpander, MarkerExpander, Mirror, Rearranging, Tally,
    Visited, Wide, WordSet, Words, word_expander,
};

/// Smaller sets of visited states are not worth emptying.
const WORTH_FORGETTING: usize = 1 << 14;

const FARTHEST_SHOWN: usize = 4;

type Layer<W> = Vec<Block<W>>;

/// Which earlier layers a new state can be in.
#[derive(Clone, Copy, PartialEq)]
enum Recurrence {
    None,
    LastTwo,
    Any,
}

struct Sweep<'a, W> {
    request: &'a Request<'a>,
    mirror: Option<&'a Mirror>,
    expander: Box<dyn Expander<W> + 'a>,
    visited: Box<dyn Visited<W> + 'a>,
    generated: AtomicU64,
    stored: AtomicU64,
    expanded: AtomicU64,
    depth: usize,
}

/// Fills in the census as far as it gets.
pub fn explore(request: &Request, mirror: Option<&Mirror>, census: &mut Census) -> Result<(), EarlyExit> {
    let Facts { layout, budget, .. } = &request.facts;
    let _room = (0..request.threads.count())
        .map(|_| request.memory_for_successors())
        .collect::<Result<Vec<_>, _>>()?;
    let general = GeneralExpander { generator: request.facts.generator(), mirror };
    match layout.words {
        1 => {
            let expander = quick_expander(request, mirror).unwrap_or(Box::new(general));
            Sweep::new(request, mirror, expander, Box::new(word_set(request, mirror)?)).run(census)
        }
        2 => Sweep::new(
            request,
            mirror,
            Box::new(general),
            Box::new(ShardedSet::<successors::Pair>::new(budget)?),
        )
        .run(census),
        _ => Sweep::new(request, mirror, Box::new(general), Box::new(ShardedSet::<Wide>::new(budget)?))
            .run(census),
    }
}

/// An expander for states of one word, if the moves are simple enough.
fn quick_expander<'a>(
    request: &'a Request,
    mirror: Option<&'a Mirror>,
) -> Option<Box<dyn Expander<u64> + 'a>> {
    let facts = &request.facts;
    let exact = facts.exact.as_ref()?;
    let revisits = |first, second| {
        request.prune.moves && matches!(facts.sequences().pair(first, second), Pair::Undoes | Pair::Merges)
    };
    if mirror.is_none()
        && let Some(expander) =
            MarkerExpander::new(facts.generator(), &exact.model, facts.counts(), &revisits)
    {
        return Some(Box::new(expander));
    }
    word_expander(facts.generator(), mirror, &revisits)
}

pub fn word_set<'a>(request: &'a Request, mirror: Option<&Mirror>) -> Result<WordSet<'a>, Limit> {
    WordSet::new(
        &request.facts.layout,
        rearranging(request, mirror),
        request.threads.count() > 1,
        &request.facts.budget,
    )
}

fn rearranging(request: &Request, mirror: Option<&Mirror>) -> Option<Rearranging> {
    let facts = &request.facts;
    let rearranges = facts.counts().iter().all(Option::is_some)
        && facts.layout.live_vars().all(|var| facts.compiled.is_cell(var));
    let uses_parity = request.prune.invariants && mirror.is_none();
    rearranges.then(|| Rearranging {
        start: facts.start(),
        twins: uses_parity.then(|| twins(&facts.relaxed, &facts.budget)).flatten(),
    })
}

impl<'a, W: Words> Sweep<'a, W> {
    fn new(
        request: &'a Request<'a>,
        mirror: Option<&'a Mirror>,
        expander: Box<dyn Expander<W> + 'a>,
        visited: Box<dyn Visited<W> + 'a>,
    ) -> Self {
        let [generated, stored, expanded] = [1, 1, 0].map(AtomicU64::new);
        Self { request, mirror, expander, visited, generated, stored, expanded, depth: 0 }
    }

    fn run(mut self, census: &mut Census) -> Result<(), EarlyExit> {
        let result = self.request.within_budget(|| Ok(self.sweep(census)?));
        census.stats = self.stats();
        result
    }

    fn sweep(&mut self, census: &mut Census) -> Result<(), Halt> {
        let (mut batch, mut first) = (Batch::new(), self.gatherer());
        batch.push(self.request.facts.layout.pack(&self.request.facts.compiled.start));
        self.visited.admit(&mut batch)?;
        first.add(&batch)?;
        let mut layer: Layer<W> = first.into_blocks().collect();
        let (mut previous, mut previous_size, mut recurrence) = (Vec::new(), 1, None);
        let threads = self.request.threads.count();

        loop {
            let size: usize = layer.iter().map(|block| block.states.len()).sum();
            let expected = (size as f64 * (size as f64 / previous_size as f64).min(4.0)) as usize;
            if self.visited.burden() >= WORTH_FORGETTING {
                match *recurrence.get_or_insert_with(|| self.recurrence()) {
                    Recurrence::None => self.remember_only(&[], expected)?,
                    // The set must have held mostly older states, or adding these again would not pay.
                    Recurrence::LastTwo
                        if !previous.is_empty() && self.visited.burden() > 3 * (size + previous_size) =>
                    {
                        self.remember_only(&[&previous, &layer], size + previous_size + 4 * expected)?;
                    }
                    _ => {}
                }
            }
            let sample = layer
                .iter()
                .flat_map(|block| &block.states)
                .take(BLOCK)
                .k_smallest(FARTHEST_SHOWN)
                .cloned()
                .collect_vec();
            previous.clear();
            let keep = recurrence == Some(Recurrence::LastTwo) && self.visited.burden() > 0;
            let threads = threads.min(size.div_ceil(4 * BLOCK));
            let (blocks, mut tally) = (Queue::new(std::mem::take(&mut layer).into_iter()), Tally::default());
            let shares = match threads {
                1 => vec![self.expand_blocks(&blocks, keep, &mut batch)],
                _ => self
                    .request
                    .threads
                    .each(threads, || self.expand_blocks(&blocks, keep, &mut Batch::new())),
            };
            for share in shares {
                let (next, done, counted) = share?;
                layer.extend(next);
                previous.extend(done);
                tally += counted;
            }

            layer.sort_by_key(|block| block.district);

            census.layers.push(tally.states);
            census.goal_states += tally.goals;
            census.dead_ends += tally.dead_ends;
            census.fewest_moves = census.fewest_moves.or((tally.goals > 0).then_some(self.depth));
            let is_last = layer.is_empty() || self.request.facts.budget.limits.max_depth == Some(self.depth);
            if is_last {
                let images = sample.iter().flat_map(|state| {
                    self.mirror.map_or(vec![state.clone()], |mirror| mirror.images(state).collect())
                });
                census.farthest = images
                    .unique()
                    .take(FARTHEST_SHOWN)
                    .map(|state| self.request.facts.layout.unpack(&state))
                    .collect();
                return if layer.is_empty() { Ok(()) } else { Err(Limit::Depth.into()) };
            }
            (self.depth, previous_size) = (self.depth + 1, size);
        }
    }

    fn recurrence(&self) -> Recurrence {
        if self.request.facts.is_graded() {
            Recurrence::None
        } else if self.request.facts.sequences().reversible {
            Recurrence::LastTwo
        } else {
            Recurrence::Any
        }
    }

    fn remember_only(&mut self, layers: &[&Layer<W>], expected: usize) -> Result<(), Limit> {
        self.visited.forget(expected)?;
        let mut batch = Batch::new();
        for block in layers.iter().copied().flatten() {
            batch.clear();
            block.states.iter().for_each(|state| batch.push(state.clone()));
            self.visited.admit(&mut batch)?;
        }
        Ok(())
    }

    /// One thread's share of a layer: the new states, the blocks it took if it is to `keep` them, and their tally.
    fn expand_blocks(
        &self,
        blocks: &Queue<impl Iterator<Item = Block<W>>>,
        keep: bool,
        batch: &mut Batch<W>,
    ) -> Result<(Layer<W>, Layer<W>, Tally), Halt> {
        let (mut next, mut done, mut tally) = (self.gatherer(), Vec::new(), Tally::default());
        while let Some(block) = blocks.next() {
            self.expand_block(&block, batch, &mut next, &mut tally).inspect_err(|_| blocks.close())?;
            done.extend(keep.then_some(block));
        }
        Ok((next.into_blocks().collect(), done, tally))
    }

    fn expand_block(
        &self,
        block: &Block<W>,
        batch: &mut Batch<W>,
        next: &mut Gatherer<W>,
        tally: &mut Tally,
    ) -> Result<(), Halt> {
        let (budget, mut from) = (&self.request.facts.budget, 0);
        while from < block.states.len() {
            budget.check()?;
            batch.clear();
            let (states, tags) = (&block.states[from..], &block.tags[from..]);
            let fault =
                |position: usize| Halt::Fault(Box::new(self.request.facts.layout.unpack(&states[position])));
            let taken = self.expander.expand(states, tags, batch, tally).map_err(fault)?;
            from += taken;
            self.expanded.fetch_add(taken as u64, Relaxed);
            self.generated.fetch_add(batch.states().len() as u64, Relaxed);
            self.visited.admit(batch)?;
            let new = batch.states().len() as u64;
            if self.stored.fetch_add(new, Relaxed) + new > budget.limits.max_states.unwrap_or(u64::MAX) {
                return Err(Limit::States.into());
            }
            next.add(batch)?;
        }
        budget.control.publish(&self.stats());
        Ok(())
    }

    fn gatherer(&self) -> Gatherer<'a, W> {
        Gatherer::new(self.request.facts.layout.words, &self.request.facts.budget)
    }

    fn stats(&self) -> Stats {
        let visited =
            self.stored.load(Relaxed).min(self.request.facts.budget.limits.max_states.unwrap_or(u64::MAX));
        let [generated, expanded] = [&self.generated, &self.expanded].map(|counter| counter.load(Relaxed));
        Stats { generated, visited, expanded, max_depth: self.depth, ..Stats::default() }
    }
}
