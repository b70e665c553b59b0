//! Parallel breadth-first search of every reachable state, one layer at a time.
//!
//! Threads take blocks of the current layer, expand them in batches, and put the new states in blocks of the
//! next. No paths are kept.
//!
//! Old layers are forgotten where that is safe, as in frontier search (Korf and others, 2005). If every move
//! can be undone, a successor can only have been seen in the last two layers. If all paths to a state have
//! the same length, it can have been seen in none.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use itertools::Itertools;

use super::census::{Census, MAX_FARTHEST};
use super::sharded_set::ShardedSet;
use crate::engine::analysis::invariants::parity_pair;
use crate::engine::analysis::move_pruning::Redundancy;
use crate::engine::budget::{Limit, Stats};
use crate::engine::search::Halt;
use crate::engine::search::parallel::Queue;
use crate::engine::solver::{EarlyExit, Request};
use crate::engine::successors::{
    BLOCK_STATES, Batch, Block, ConservedSymbols, Expander, GeneralExpander, LayerBuilder, MarkerExpander,
    Mirror, PackedState, StateCounts, TwoWordState, VisitedSet, WideState, WordSet, word_expander,
};

use crate::language::model::State;

/// Smaller sets of visited states are not worth emptying.
const MIN_STATES_TO_FORGET: usize = 1 << 14;

type Layer<W> = Vec<Block<W>>;

/// The earlier layers in which a successor may already have been seen.
#[derive(Clone, Copy, PartialEq)]
enum DuplicateScope {
    None,
    LastTwo,
    Any,
}

/// One thread's share of the work on a layer.
struct Share<W> {
    /// The new states that it found.
    next: Layer<W>,
    /// The blocks that it expanded, if they are to be kept.
    expanded: Layer<W>,
    counts: StateCounts,
}

struct BreadthFirst<'a, W> {
    request: &'a Request<'a>,
    mirror: Option<&'a Mirror>,
    expander: Box<dyn Expander<W> + 'a>,
    visited: Box<dyn VisitedSet<W> + 'a>,
    generated: AtomicU64,
    stored: AtomicU64,
    expanded: AtomicU64,
    depth: usize,
}

/// Fills in the census as far as it gets.
pub fn explore(request: &Request, mirror: Option<&Mirror>, census: &mut Census) -> Result<(), EarlyExit> {
    let (layout, budget) = (request.facts.layout(), &request.facts.budget);
    let _leases = (0..request.threads.count())
        .map(|_| request.memory_for_successors())
        .collect::<Result<Vec<_>, _>>()?;
    let general = GeneralExpander { generator: request.facts.generator(), mirror };
    match layout.words {
        1 => {
            let expander = fast_expander(request, mirror).unwrap_or(Box::new(general));
            BreadthFirst::new(request, mirror, expander, Box::new(word_set(request, mirror)?)).run(census)
        }
        2 => BreadthFirst::new(
            request,
            mirror,
            Box::new(general),
            Box::new(ShardedSet::<TwoWordState>::new(budget)?),
        )
        .run(census),
        _ => BreadthFirst::new(
            request,
            mirror,
            Box::new(general),
            Box::new(ShardedSet::<WideState>::new(budget)?),
        )
        .run(census),
    }
}

/// An expander for states of one word, if the moves are simple enough.
fn fast_expander<'a>(
    request: &'a Request,
    mirror: Option<&'a Mirror>,
) -> Option<Box<dyn Expander<u64> + 'a>> {
    let facts = &request.facts;
    let exact = facts.exact().ok()?;
    let is_redundant = |first, second| {
        request.prune.moves
            && matches!(facts.move_pairs().pair(first, second), Redundancy::Undoes | Redundancy::Merges)
    };
    if mirror.is_none()
        && let Some(expander) =
            MarkerExpander::new(facts.generator(), &exact.model, facts.counts(), &is_redundant)
    {
        return Some(Box::new(expander));
    }
    word_expander(facts.generator(), mirror, &is_redundant)
}

pub fn word_set<'a>(request: &'a Request, mirror: Option<&Mirror>) -> Result<WordSet<'a>, Limit> {
    WordSet::new(
        request.facts.layout(),
        conserved_symbols(request, mirror),
        request.threads.count() > 1,
        &request.facts.budget,
    )
}

fn conserved_symbols(request: &Request, mirror: Option<&Mirror>) -> Option<ConservedSymbols> {
    let facts = &request.facts;
    let only_permutes = facts.counts().iter().all(Option::is_some)
        && facts.layout().live_vars().all(|var| facts.compiled.is_cell(var));
    if !only_permutes {
        return None;
    }
    let start = facts.start();
    let uses_parity = request.prune.invariants && mirror.is_none();
    let parity_pair = if uses_parity { parity_pair(facts.relaxed(), &facts.budget) } else { None };
    Some(ConservedSymbols { start, parity_pair })
}
impl<'a, W: PackedState> BreadthFirst<'a, W> {
    fn new(
        request: &'a Request<'a>,
        mirror: Option<&'a Mirror>,
        expander: Box<dyn Expander<W> + 'a>,
        visited: Box<dyn VisitedSet<W> + 'a>,
    ) -> Self {
        let [generated, stored, expanded] = [1, 1, 0].map(AtomicU64::new);
        Self { request, mirror, expander, visited, generated, stored, expanded, depth: 0 }
    }

    fn run(mut self, census: &mut Census) -> Result<(), EarlyExit> {
        let result = self.request.within_budget(|| Ok(self.visit_layers(census)?));
        census.stats = self.stats();
        result
    }

    fn visit_layers(&mut self, census: &mut Census) -> Result<(), Halt> {
        let facts = &self.request.facts;
        let mut batch = Batch::new();
        batch.push(facts.layout().pack(&facts.compiled.start));
        self.visited.insert_batch(&mut batch)?;
        let mut first = self.layer_builder();
        first.add(&batch)?;
        let mut layer: Layer<W> = first.into_blocks().collect();
        let mut previous = Layer::new();
        let mut previous_size = 1;
        // Finding the scope takes an analysis, which a small puzzle never needs.
        let mut scope = None;

        loop {
            let size: usize = layer.iter().map(|block| block.states.len()).sum();
            let growth = (size as f64 / previous_size as f64).min(4.0);
            let expected = (size as f64 * growth) as usize;
            let held = self.visited.reclaimable_states();
            if held >= MIN_STATES_TO_FORGET {
                match *scope.get_or_insert_with(|| self.duplicate_scope()) {
                    DuplicateScope::None => self.remember_only(&[], expected)?,
                    // The set must hold mostly older states, or adding these two layers again would not pay.
                    DuplicateScope::LastTwo if !previous.is_empty() && held > 3 * (size + previous_size) => {
                        self.remember_only(&[&previous, &layer], size + previous_size + 4 * expected)?;
                    }
                    _ => {}
                }
            }
            // Expanding frees the layer, and only then is it known whether this was the last.
            let first_states = layer.iter().flat_map(|block| &block.states).take(BLOCK_STATES);
            let sample = first_states.k_smallest(MAX_FARTHEST).cloned().collect_vec();
            previous.clear();
            let keep = scope == Some(DuplicateScope::LastTwo) && self.visited.reclaimable_states() > 0;

            let blocks = Queue::new(std::mem::take(&mut layer).into_iter());
            let shares = match self.request.threads.count().min(size.div_ceil(4 * BLOCK_STATES)) {
                1 => vec![self.expand_blocks(&blocks, keep, &mut batch)],
                threads => self
                    .request
                    .threads
                    .each(threads, &|| self.expand_blocks(&blocks, keep, &mut Batch::new())),
            };
            let mut counts = StateCounts::default();
            for share in shares {
                let share = share?;
                layer.extend(share.next);
                previous.extend(share.expanded);
                counts += share.counts;
            }
            layer.sort_by_cached_key(|block| block.region);

            census.layers.push(counts.states);
            census.goal_states += counts.goals;
            census.dead_ends += counts.dead_ends;
            if counts.goals > 0 && census.fewest_moves.is_none() {
                census.fewest_moves = Some(self.depth);
            }
            if layer.is_empty() || facts.budget.limits.max_depth == Some(self.depth) {
                census.farthest = self.real_states(&sample);
                return if layer.is_empty() { Ok(()) } else { Err(Limit::Depth.into()) };
            }
            self.depth += 1;
            previous_size = size;
        }
    }

    /// The first few of the states that some representatives stand for.
    fn real_states(&self, representatives: &[W]) -> Vec<State> {
        let mut states = Vec::new();
        for state in representatives {
            match self.mirror {
                Some(mirror) => states.extend(mirror.images(state)),
                None => states.push(state.clone()),
            }
        }
        states
            .into_iter()
            .unique()
            .take(MAX_FARTHEST)
            .map(|state| self.request.facts.layout().unpack(&state))
            .collect()
    }
    fn duplicate_scope(&self) -> DuplicateScope {
        if self.request.facts.is_graded() {
            DuplicateScope::None
        } else if self.request.facts.move_pairs().reversible {
            DuplicateScope::LastTwo
        } else {
            DuplicateScope::Any
        }
    }

    fn remember_only(&mut self, layers: &[&Layer<W>], expected: usize) -> Result<(), Limit> {
        self.visited.reset(expected)?;
        let mut batch = Batch::new();
        for block in layers.iter().copied().flatten() {
            batch.clear();
            for state in &block.states {
                batch.push(state.clone());
            }
            self.visited.insert_batch(&mut batch)?;
        }
        Ok(())
    }

    /// Takes blocks and expands them until none is left. Each is then freed, unless `keep` is set.
    fn expand_blocks(
        &self,
        blocks: &Queue<impl Iterator<Item = Block<W>>>,
        keep: bool,
        batch: &mut Batch<W>,
    ) -> Result<Share<W>, Halt> {
        let mut next = self.layer_builder();
        let mut expanded = Layer::new();
        let mut counts = StateCounts::default();
        while let Some(block) = blocks.next() {
            if let Err(halt) = self.expand_block(&block, batch, &mut next, &mut counts) {
                blocks.close();
                return Err(halt);
            }
            if keep {
                expanded.push(block);
            }
        }
        Ok(Share { next: next.into_blocks().collect(), expanded, counts })
    }
    fn expand_block(
        &self,
        block: &Block<W>,
        batch: &mut Batch<W>,
        next: &mut LayerBuilder<W>,
        counts: &mut StateCounts,
    ) -> Result<(), Halt> {
        let (budget, mut from) = (&self.request.facts.budget, 0);
        while from < block.states.len() {
            budget.check()?;
            batch.clear();
            let (states, tags) = (&block.states[from..], &block.tags[from..]);
            let fault = |position: usize| {
                Halt::Fault(Box::new(self.request.facts.layout().unpack(&states[position])))
            };
            let taken = self.expander.expand(states, tags, batch, counts).map_err(fault)?;
            from += taken;
            self.expanded.fetch_add(taken as u64, Relaxed);
            self.generated.fetch_add(batch.states().len() as u64, Relaxed);
            self.visited.insert_batch(batch)?;
            let new = batch.states().len() as u64;
            let stored = self.stored.fetch_add(new, Relaxed) + new;
            if stored > budget.limits.max_states.unwrap_or(u64::MAX) {
                return Err(Limit::States.into());
            }
            next.add(batch)?;
        }
        budget.control.publish(&self.stats());
        Ok(())
    }

    fn layer_builder(&self) -> LayerBuilder<'a, W> {
        LayerBuilder::new(self.request.facts.layout().words, &self.request.facts.budget)
    }

    fn stats(&self) -> Stats {
        let visited =
            self.stored.load(Relaxed).min(self.request.facts.budget.limits.max_states.unwrap_or(u64::MAX));
        let [generated, expanded] = [&self.generated, &self.expanded].map(|counter| counter.load(Relaxed));
        Stats { generated, visited, expanded, max_depth: self.depth, ..Stats::default() }
    }
}
