//! Counting the paths to each state one layer at a time, on all cores.
//!
//! A layer is a set of hash tables, into which its states are split by hash. Each step has two phases. First
//! threads *filter* the tables: a goal adds its paths to the solutions, a dead end is dropped, and the other
//! states are kept. Then they *expand* those, and add each one's paths to its successors in the next layer's
//! tables.

use std::sync::{Mutex, PoisonError};

use itertools::Itertools;
use num_bigint::BigUint;

use super::solutions::Solutions;
use super::table::{PathTable, RecordLayout, add_to, shard_of};
use crate::engine::analysis::transpositions::has_no_parallel_moves;
use crate::engine::budget::Lease;
use crate::engine::search::parallel::Queue;
use crate::engine::search::{Halt, Space};
use crate::engine::solver::Request;
use crate::engine::solver::spaces::PackedSpace;
use crate::engine::successors::{
    Batch, Expander, GeneralExpander, Mirror, PackedState, StateCounts, VisitedSet,
};

/// Enough that threads seldom want the same table, and few enough that each table fills huge pages.
const SHARDS_PER_THREAD: usize = 8;

/// The words that a thread gathers for a table before it takes the lock.
const BUFFER_WORDS: usize = 1024;

/// How many states are filtered at once, and how many are expanded between two checks of the budget.
const CHUNK_STATES: usize = 512;

/// Makes an expander that is quicker than the general one, if the puzzle allows.
pub type FastExpander<'a, W> =
    &'a dyn for<'m> Fn(&'m Request, Option<&'m Mirror>) -> Option<Box<dyn Expander<W> + 'm>>;

/// What is kept of one table.
struct Filtered {
    /// The records of the states that are to be expanded, end to end.
    records: Vec<u64>,
    /// The paths to all of those.
    paths: BigUint,
    solutions: Solutions,
    _memory: Lease,
}

struct PathCounter<'a, W> {
    request: &'a Request<'a>,
    space: &'a PackedSpace<'a, W>,
    expander: Box<dyn Expander<W> + 'a>,
    /// Whether different moves from one state always lead to different states. If so, the expander gives
    /// representatives. If not, it gives real states, which must be deduplicated first: two moves to the same
    /// state are one step of a solution, but two to mirror images are two.
    has_no_parallel_moves: bool,
    visited: Option<&'a dyn VisitedSet<W>>,
}

/// The solutions of each length that has any, shortest first. With `visited`, a state counts only in the
/// first layer that has it, so only shortest paths are counted.
pub fn solutions_by_length<'a, W: PackedState>(
    request: &'a Request<'a>,
    space: &'a PackedSpace<'a, W>,
    fast_expander: FastExpander<W>,
    visited: Option<&'a dyn VisitedSet<W>>,
    max_length: usize,
) -> Result<Vec<Solutions>, Halt> {
    let _leases = (0..request.threads.count())
        .map(|_| request.memory_for_successors())
        .collect::<Result<Vec<_>, _>>()?;
    let has_no_parallel_moves = request.facts.exact().is_ok_and(has_no_parallel_moves);
    let mirror = space.reduction.mirror().filter(|_| has_no_parallel_moves);
    let expander = fast_expander(request, mirror)
        .unwrap_or(Box::new(GeneralExpander { generator: space.generator, mirror }));
    PathCounter { request, space, expander, has_no_parallel_moves, visited }.run(max_length)
}

impl<W: PackedState> PathCounter<'_, W> {
    fn run(&self, max_length: usize) -> Result<Vec<Solutions>, Halt> {
        let (facts, threads) = (&self.request.facts, self.request.threads.count());
        let mut layout = RecordLayout { state: facts.layout().words, paths: 1 };
        let mut tables = vec![PathTable::new(layout, 1, &facts.budget)?];
        tables[0].add(&[self.space.start().as_slice(), &[1]].concat(), &facts.budget)?;
        let mut by_length = Vec::new();
        let mut parents = 1;
        for length in 0.. {
            let reached: usize = tables.iter().map(PathTable::len).sum();
            let mut parts = self.in_parallel(tables, |table| self.filter(&table, layout))?;
            let mut solutions = Solutions::default();
            for part in &mut parts {
                solutions += std::mem::take(&mut part.solutions);
            }
            if solutions.ends > 0 {
                by_length.push(solutions);
            }
            let size = parts.iter().map(|part| part.records.len()).sum::<usize>() / layout.len();
            if size == 0 || length == max_length {
                break;
            }

            // No state has more paths than the whole of the next layer.
            let max_paths = parts.iter().map(|part| &part.paths).sum::<BigUint>() * facts.move_count();
            let next =
                RecordLayout { paths: layout.paths.max(max_paths.bits().div_ceil(64) as usize), ..layout };
            let shards =
                size.div_ceil(self.request.options.effort.count_shard).min(SHARDS_PER_THREAD * threads);
            let expected = (size as f64 * (reached as f64 / parents as f64).min(4.0)) as usize / shards;
            let new_table = |_| PathTable::new(next, expected, &facts.budget).map(Mutex::new);
            let shared: Vec<_> = (0..shards).map(new_table).try_collect()?;
            self.in_parallel(parts, |part| self.expand(&part.records, layout, &shared, next))?;
            tables = shared
                .into_iter()
                .map(|table| table.into_inner().unwrap_or_else(PoisonError::into_inner))
                .collect();
            layout = next;
            parents = size;
        }
        Ok(by_length)
    }

    /// Runs the jobs on all threads, and stops at the first that fails. Each job is freed as soon as it is
    /// done.
    fn in_parallel<J: Send, R: Send>(
        &self,
        jobs: Vec<J>,
        work: impl Fn(J) -> Result<R, Halt> + Sync,
    ) -> Result<Vec<R>, Halt> {
        let wanted = jobs.len();
        let queue = Queue::new(jobs.into_iter());
        let take_jobs = || {
            let mut results = Vec::new();
            while let Some(job) = queue.next() {
                let result = work(job);
                if result.is_err() {
                    queue.close();
                }
                results.push(result);
            }
            results
        };
        self.request.threads.each(wanted, &take_jobs).into_iter().flatten().collect()
    }

    fn filter(&self, table: &PathTable, layout: RecordLayout) -> Result<Filtered, Halt> {
        let budget = &self.request.facts.budget;
        let memory = budget.lease(table.len() * layout.len() * size_of::<u64>())?;
        let mut records = Vec::with_capacity(table.len() * layout.len());
        let mut total = vec![0; layout.paths + 1];
        let mut solutions = Solutions::default();
        let mut unread = table.records();
        let mut chunk = Vec::new();
        let mut batch = self.visited.map(|visited| (visited, Batch::new()));
        loop {
            budget.check()?;
            chunk.clear();
            chunk.extend(unread.by_ref().take(CHUNK_STATES));
            if chunk.is_empty() {
                return Ok(Filtered { records, paths: to_big_uint(&total), solutions, _memory: memory });
            }
            if let Some((visited, batch)) = &mut batch {
                batch.clear();
                for record in &chunk {
                    batch.push(W::from_slice(&record[..layout.state]));
                }
                visited.insert_batch(batch)?;
                // The new states are left in the batch in their order, so one pass matches them to their records.
                let mut new = batch.states().iter().peekable();
                chunk.retain(|record| {
                    new.next_if(|state| state.as_slice() == &record[..layout.state]).is_some()
                });
            }
            for record in &chunk {
                let (state, paths) = (W::from_slice(&record[..layout.state]), &record[layout.state..]);
                if self.space.is_goal(&state)? {
                    solutions +=
                        Solutions::ending_in(&state, to_big_uint(paths), self.space.reduction.mirror());
                } else if !self.space.reduction.is_dead(&state) {
                    add_to(&mut total, paths);
                    records.extend_from_slice(record);
                }
            }
        }
    }

    fn expand(
        &self,
        records: &[u64],
        layout: RecordLayout,
        tables: &[Mutex<PathTable>],
        next: RecordLayout,
    ) -> Result<(), Halt> {
        let budget = &self.request.facts.budget;
        let flush = |shard: usize, buffer: &[u64]| {
            tables[shard].lock().unwrap_or_else(PoisonError::into_inner).add(buffer, budget)
        };
        let mut buffers = vec![Vec::new(); tables.len()];
        let mut batch = Batch::new();
        let mut distinct = Vec::new();
        let mut paths = vec![0; next.paths];
        for (index, record) in records.chunks_exact(layout.len()).enumerate() {
            if index % CHUNK_STATES == 0 {
                budget.check()?;
            }
            paths[..layout.paths].copy_from_slice(&record[layout.state..]);
            for successor in
                self.successors(W::from_slice(&record[..layout.state]), &mut batch, &mut distinct)?
            {
                let shard = shard_of(successor.as_slice(), tables.len());
                let buffer = &mut buffers[shard];
                buffer.extend_from_slice(successor.as_slice());
                // For a word or two, a call to copy them costs more than the copying.
                for &word in &paths {
                    buffer.push(word);
                }
                if buffer.len() >= BUFFER_WORDS {
                    flush(shard, buffer)?;
                    buffer.clear();
                }
            }
        }
        for (shard, buffer) in buffers.iter().enumerate() {
            flush(shard, buffer)?;
        }
        Ok(())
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
            .expand(std::slice::from_ref(&state), &[Batch::<W>::UNTAGGED], batch, &mut StateCounts::default())
            .map_err(|_| self.space.fault(&state))?;
        if self.has_no_parallel_moves {
            return Ok(batch.states());
        }
        distinct.clear();
        distinct.extend_from_slice(batch.states());
        distinct.sort_unstable();
        distinct.dedup();
        for state in distinct.iter_mut() {
            *state = self.space.representative(state.clone());
        }
        Ok(distinct)
    }
}

fn to_big_uint(words: &[u64]) -> BigUint {
    BigUint::new(words.iter().flat_map(|&word| [word as u32, (word >> 32) as u32]).collect())
}
