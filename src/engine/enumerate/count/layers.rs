//! Counting the paths to each state one layer at a time, on all cores.
//!
//! Threads *spread* a layer's paths over its successors, in tables that they lock one at a time. Then they
//! *sift* each table for the states from which a solution can go on.

use std::sync::{Mutex, PoisonError};

use itertools::Itertools;
use num_bigint::BigUint;

use super::table::{PathTable, Shape, add_to, shard_of};
use super::{Quick, Solutions};
use crate::engine::analysis::footprints::moves_lead_apart;
use crate::engine::budget::Lease;
use crate::engine::search::parallel::Queue;
use crate::engine::search::{Halt, Space};
use crate::engine::solver::Request;
use crate::engine::solver::spaces::PackedSpace;
use crate::engine::successors::{Batch, Expander, GeneralExpander, Tally, Visited, Words};

/// Enough that threads seldom want the same table, and few enough that each table fills huge pages.
const SHARDS_PER_THREAD: usize = 8;

/// The words that a thread gathers for a table before it takes the lock.
const PARCEL: usize = 1024;

/// The states that are sifted at once, and that are spread between two looks at the budget.
const RUN: usize = 512;

/// What was sifted from one table.
struct Part {
    /// Those of the states that go on, end to end.
    records: Vec<u64>,
    /// The paths to all of those.
    paths: BigUint,
    solutions: Solutions,
    _memory: Lease,
}

struct Count<'a, W> {
    request: &'a Request<'a>,
    space: &'a PackedSpace<'a, W>,
    expander: Box<dyn Expander<W> + 'a>,
    /// If so the expander gives representatives. If not it gives real states, since two moves to the same one
    /// are one step of a solution, and two to mirror images are two.
    moves_lead_apart: bool,
    visited: Option<&'a dyn Visited<W>>,
}

/// The solutions of each length that has any, shortest first. With `visited`, only those that make no detour.
pub fn solutions_by_length<'a, W: Words>(
    request: &'a Request<'a>,
    space: &'a PackedSpace<'a, W>,
    quick: Quick<W>,
    visited: Option<&'a dyn Visited<W>>,
    longest: usize,
) -> Result<Vec<Solutions>, Halt> {
    let _room = (0..request.threads.count())
        .map(|_| request.memory_for_successors())
        .collect::<Result<Vec<_>, _>>()?;
    let moves_lead_apart = request.facts.exact.as_ref().is_some_and(moves_lead_apart);
    let mirror = space.reduction.mirror().filter(|_| moves_lead_apart);
    let expander =
        quick(request, mirror).unwrap_or(Box::new(GeneralExpander { generator: space.generator, mirror }));
    Count { request, space, expander, moves_lead_apart, visited }.run(longest)
}

impl<W: Words> Count<'_, W> {
    fn run(&self, longest: usize) -> Result<Vec<Solutions>, Halt> {
        let (facts, threads) = (&self.request.facts, self.request.threads.count());
        let mut shape = Shape { state: facts.layout.words, paths: 1 };
        let mut tables = vec![PathTable::new(shape, 1, &facts.budget)?];
        tables[0].add(&[self.space.start().as_slice(), &[1]].concat(), &facts.budget)?;
        let mut by_length = Vec::new();
        let mut parents = 1;
        for length in 0.. {
            let met: usize = tables.iter().map(PathTable::len).sum();
            let mut parts = self.share_out(tables, |table| self.sift(&table, shape))?;
            let mut solutions = Solutions::default();
            parts.iter_mut().for_each(|part| solutions += std::mem::take(&mut part.solutions));
            if solutions.ends > 0 {
                by_length.push(solutions);
            }
            let size = parts.iter().map(|part| part.records.len()).sum::<usize>() / shape.len();
            if size == 0 || length == longest {
                break;
            }

            // No state has more paths than the whole of the next layer.
            let most_paths = parts.iter().map(|part| &part.paths).sum::<BigUint>() * facts.move_count();
            let next = Shape { paths: shape.paths.max(most_paths.bits().div_ceil(64) as usize), ..shape };
            let shards =
                size.div_ceil(self.request.options.effort.count_shard).min(SHARDS_PER_THREAD * threads);
            let expected = (size as f64 * (met as f64 / parents as f64).min(4.0)) as usize / shards;
            let new_table = |_| PathTable::new(next, expected, &facts.budget).map(Mutex::new);
            let shared: Vec<_> = (0..shards).map(new_table).try_collect()?;
            self.share_out(parts, |part| self.spread(&part.records, shape, &shared, next))?;
            tables = shared
                .into_iter()
                .map(|table| table.into_inner().unwrap_or_else(PoisonError::into_inner))
                .collect();
            (shape, parents) = (next, size);
        }
        Ok(by_length)
    }

    /// Each job is freed as soon as it is done.
    fn share_out<J: Send, R: Send>(
        &self,
        jobs: Vec<J>,
        work: impl Fn(J) -> Result<R, Halt> + Sync,
    ) -> Result<Vec<R>, Halt> {
        let wanted = jobs.len();
        let queue = Queue::new(jobs.into_iter());
        let take_jobs = || {
            std::iter::from_fn(|| queue.next())
                .map(|job| work(job).inspect_err(|_| queue.close()))
                .collect_vec()
        };
        self.request.threads.each(wanted, take_jobs).into_iter().flatten().collect()
    }

    fn sift(&self, table: &PathTable, shape: Shape) -> Result<Part, Halt> {
        let budget = &self.request.facts.budget;
        let memory = budget.lease(table.len() * shape.len() * size_of::<u64>())?;
        let mut records = Vec::with_capacity(table.len() * shape.len());
        let mut total = vec![0; shape.paths + 1];
        let mut solutions = Solutions::default();
        let mut unsifted = table.records();
        let mut run = Vec::new();
        let mut batch = self.visited.map(|visited| (visited, Batch::new()));
        loop {
            budget.check()?;
            run.clear();
            run.extend(unsifted.by_ref().take(RUN));
            if run.is_empty() {
                return Ok(Part { records, paths: number(&total), solutions, _memory: memory });
            }
            if let Some((visited, batch)) = &mut batch {
                batch.clear();
                run.iter().for_each(|record| batch.push(W::from_slice(&record[..shape.state])));
                visited.admit(batch)?;
                let mut new = batch.states().iter().peekable();
                run.retain(|record| {
                    new.next_if(|state| state.as_slice() == &record[..shape.state]).is_some()
                });
            }
            for record in &run {
                let (state, paths) = (W::from_slice(&record[..shape.state]), &record[shape.state..]);
                if self.space.is_goal(&state)? {
                    solutions += Solutions::ending_in(&state, number(paths), self.space.reduction.mirror());
                } else if !self.space.reduction.is_dead(&state) {
                    add_to(&mut total, paths);
                    records.extend_from_slice(record);
                }
            }
        }
    }

    fn spread(
        &self,
        records: &[u64],
        shape: Shape,
        tables: &[Mutex<PathTable>],
        next: Shape,
    ) -> Result<(), Halt> {
        let budget = &self.request.facts.budget;
        let deliver = |shard: usize, parcel: &[u64]| {
            tables[shard].lock().unwrap_or_else(PoisonError::into_inner).add(parcel, budget)
        };
        let mut parcels = vec![Vec::new(); tables.len()];
        let mut batch = Batch::new();
        let mut distinct = Vec::new();
        let mut paths = vec![0; next.paths];
        for (index, record) in records.chunks_exact(shape.len()).enumerate() {
            if index % RUN == 0 {
                budget.check()?;
            }
            paths[..shape.paths].copy_from_slice(&record[shape.state..]);
            for successor in
                self.successors(W::from_slice(&record[..shape.state]), &mut batch, &mut distinct)?
            {
                let shard = shard_of(successor.as_slice(), tables.len());
                let parcel = &mut parcels[shard];
                parcel.extend_from_slice(successor.as_slice());
                // For a word or two, a call to copy them costs more than the copying.
                paths.iter().for_each(|&word| parcel.push(word));
                if parcel.len() >= PARCEL {
                    deliver(shard, parcel)?;
                    parcel.clear();
                }
            }
        }
        Ok(parcels.iter().enumerate().try_for_each(|(shard, parcel)| deliver(shard, parcel))?)
    }

    /// The representative of each real successor.
    fn successors<'b>(
        &self,
        state: W,
        batch: &'b mut Batch<W>,
        distinct: &'b mut Vec<W>,
    ) -> Result<&'b [W], Halt> {
        batch.clear();
        self.expander
            .expand(std::slice::from_ref(&state), &[Batch::<W>::UNTAGGED], batch, &mut Tally::default())
            .map_err(|_| self.space.fault(&state))?;
        if self.moves_lead_apart {
            return Ok(batch.states());
        }
        distinct.clear();
        distinct.extend_from_slice(batch.states());
        distinct.sort_unstable();
        distinct.dedup();
        distinct.iter_mut().for_each(|state| *state = self.space.representative(state.clone()));
        Ok(distinct)
    }
}

fn number(words: &[u64]) -> BigUint {
    BigUint::new(words.iter().flat_map(|&word| [word as u32, (word >> 32) as u32]).collect())
}
