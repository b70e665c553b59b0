//! IDA* (Korf, 1985) on all cores, for any tree whose nodes can be expanded in batches.
//!
//! This file chooses the bound of each pass, and `pass` makes the pass. Where costs vary there are many
//! values of `f`, and passes that took them one at a time would hardly grow. So the bound may skip some, by
//! an increment that adapts until each pass is several times as large as the last.

use foldhash::HashMap;

use super::pass::{Pass, SearchTree};
use super::{Resumable, Threads};
use crate::engine::budget::Limit;
use crate::engine::search::{Ending, Guarantee, Halt, Meter};
use crate::language::model::Cost;

/// A pass repays an order for its subtrees once the one before it has generated this many nodes.
const MIN_ORDERED_NODES: u64 = 3000;

/// The same for threads. They race in the last pass, so only a search that stays below this is the same on every run.
const MIN_PARALLEL_NODES: u64 = 20_000;

/// It starts from the meter's bound, below which there must be no solution, and yields after each pass.
pub struct ParallelIdaStar<'a> {
    tree: Box<dyn AnyTree + 'a>,
    schedule: Schedule,
}

#[derive(Default)]
struct Schedule {
    /// How far the bound goes past the least `f` that was over it, or `None` if it may not skip any.
    increment: Option<Cost>,
    /// The nodes generated in the last whole pass.
    last_pass: u64,
    /// How many times as large that pass was as the one before.
    growth: u64,
    /// The last pass was made in another tree, so it says little about the next.
    is_stale: bool,
    /// How deep it went below each state near the root.
    depths: HashMap<u64, usize>,
}

/// A [`TreeAndPass`] with the type of its nodes erased, so that one tree can take over from another.
trait AnyTree {
    fn resume(
        &mut self,
        schedule: &mut Schedule,
        threads: &Threads,
        meter: &mut Meter,
    ) -> Result<Ending, Halt>;

    /// The nodes generated in this pass.
    fn generated(&self) -> u64;
}

struct TreeAndPass<'a, N> {
    tree: Box<dyn SearchTree<Node = N> + 'a>,
    pass: Option<Pass<N>>,
}

impl<'a> ParallelIdaStar<'a> {
    pub fn new(tree: impl SearchTree + 'a, may_skip_bounds: bool) -> Self {
        let tree = Box::new(TreeAndPass { tree: Box::new(tree), pass: None });
        Self { tree, schedule: Schedule { increment: may_skip_bounds.then_some(0), ..Schedule::default() } }
    }

    /// Goes on in another tree of the same puzzle, on the same schedule. An unfinished pass starts again.
    pub fn continue_as(&mut self, other: Self) {
        self.tree = other.tree;
        self.schedule.is_stale = true;
    }

    /// About how many more nodes the coming pass will generate.
    pub fn foreseen(&self) -> u64 {
        let Schedule { last_pass, growth, is_stale, .. } = self.schedule;
        let expected = if is_stale { 0 } else { last_pass.saturating_mul(growth.clamp(1, 16)) };
        expected.saturating_sub(self.tree.generated())
    }
}

impl Resumable for ParallelIdaStar<'_> {
    fn resume(&mut self, threads: &Threads, meter: &mut Meter) -> Result<Ending, Halt> {
        self.tree.resume(&mut self.schedule, threads, meter)
    }
}

impl Schedule {
    fn thread_count(&self) -> usize {
        if self.last_pass < MIN_PARALLEL_NODES { 1 } else { usize::MAX }
    }

    fn record_pass(&mut self, generated: u64) {
        if !self.is_stale {
            self.growth = generated / self.last_pass.max(1);
            self.increment = self.increment.map(|increment| match self.growth {
                0..3 => increment.saturating_mul(2) | 1,
                3..8 => increment,
                _ => increment / 2,
            });
        }
        self.is_stale = false;
        self.last_pass = generated;
    }
}

impl<N: Clone + Send + Sync> AnyTree for TreeAndPass<'_, N> {
    fn resume(
        &mut self,
        schedule: &mut Schedule,
        threads: &Threads,
        meter: &mut Meter,
    ) -> Result<Ending, Halt> {
        let tree = &*self.tree;
        let pass = match &mut self.pass {
            Some(pass) => pass,
            None => {
                let Some((root, h)) = tree.root()? else { return Ok(Ending::Exhausted) };
                meter.raise_bound(h)?;
                let bound = meter.bound.saturating_add(schedule.increment.unwrap_or(0)).min(meter.ceiling);
                meter.open_iteration(bound);
                let pass = self.pass.insert(Pass::from_root(tree, root, meter.bound..=bound, meter)?);
                if schedule.last_pass >= MIN_ORDERED_NODES {
                    pass.order_by(tree, &schedule.depths);
                }
                pass
            }
        };
        pass.search(tree, threads, schedule.thread_count(), meter)?;

        if let Some((cost, mut path)) = pass.best.take() {
            // The subtree that holds the goal is split again and again, until the path ends at the goal itself.
            meter.allow(u64::MAX);
            while let Some(end) = path.last()
                && tree.goal_cost(end)?.is_none()
            {
                let mut narrower = Pass::from_end_of(tree, path, cost, meter)?;
                narrower.search(tree, threads, schedule.thread_count(), meter)?;
                (_, path) = narrower.best.ok_or(Limit::Incomplete)?;
            }
            return Ok(Ending::Found(tree.moves_through(&path), Guarantee::LeastCost));
        }
        let seen = pass.counts;
        schedule.depths = self.pass.take().map(|pass| pass.into_depths(tree)).unwrap_or_default();
        if seen.least_over == Cost::MAX {
            return Ok(Ending::Exhausted);
        }
        schedule.record_pass(seen.stats.generated);
        meter.bound = seen.least_over;
        Err(Halt::Yielded)
    }

    fn generated(&self) -> u64 {
        self.pass.as_ref().map_or(0, |pass| pass.counts.stats.generated)
    }
}
