//! IDA* on all cores, for any tree whose nodes can be expanded in batches.

use super::pass::{Pass, SearchTree};
use super::{Resumable, Threads};
use crate::engine::budget::Limit;
use crate::engine::search::{Ending, Guarantee, Halt, Meter};
use crate::language::model::Cost;

/// A pass repays threads once the one before it has generated this many nodes.
const WORTH_SHARING: u64 = 20_000;

/// It starts from the meter's bound, below which there must be no solution, and yields after each pass.
pub struct ParallelIdaStar<'a> {
    tree: Box<dyn Passes + 'a>,
    pace: Pace,
}

#[derive(Default)]
struct Pace {
    /// How far the bound leaps past the least `f` that went over it. Where costs differ there are many
    /// values of `f`, and passes that took them one at a time would hardly grow.
    leap: Option<Cost>,
    /// The nodes generated in the last whole pass, and how many times those of the one before.
    last_pass: u64,
    growth: u64,
    /// The last pass was made in another tree, so it says little about the next.
    is_stale: bool,
}

/// A tree and the pass that is under way, whatever their nodes are.
trait Passes {
    fn resume(&mut self, pace: &mut Pace, threads: &Threads, meter: &mut Meter) -> Result<Ending, Halt>;

    /// The nodes generated in this pass.
    fn generated(&self) -> u64;
}

struct Tree<'a, N> {
    descent: Box<dyn SearchTree<Node = N> + 'a>,
    pass: Option<Pass<N>>,
}

impl<'a> ParallelIdaStar<'a> {
    pub fn new(descent: impl SearchTree + 'a, may_leap: bool) -> Self {
        let tree = Box::new(Tree { descent: Box::new(descent), pass: None });
        Self { tree, pace: Pace { leap: may_leap.then_some(0), ..Pace::default() } }
    }

    /// Goes on in another tree of the same puzzle, at the same pace. An unfinished pass starts again.
    pub fn continue_as(&mut self, other: Self) {
        self.tree = other.tree;
        self.pace.is_stale = true;
    }

    /// About how many more nodes the coming pass will generate.
    pub fn foreseen(&self) -> u64 {
        let Pace { last_pass, growth, is_stale, .. } = self.pace;
        let expected = if is_stale { 0 } else { last_pass.saturating_mul(growth.clamp(1, 16)) };
        expected.saturating_sub(self.tree.generated())
    }
}

impl Resumable for ParallelIdaStar<'_> {
    fn resume(&mut self, threads: &Threads, meter: &mut Meter) -> Result<Ending, Halt> {
        self.tree.resume(&mut self.pace, threads, meter)
    }
}

impl Pace {
    fn sharing(&self) -> usize {
        if self.last_pass < WORTH_SHARING { 1 } else { usize::MAX }
    }

    fn record_pass(&mut self, generated: u64) {
        if !std::mem::take(&mut self.is_stale) {
            self.growth = generated / self.last_pass.max(1);
            self.leap = self.leap.map(|leap| match self.growth {
                0..3 => leap.saturating_mul(2) | 1,
                3..8 => leap,
                _ => leap / 2,
            });
        }
        self.last_pass = generated;
    }
}

impl<N: Clone + Send + Sync> Passes for Tree<'_, N> {
    fn resume(&mut self, pace: &mut Pace, threads: &Threads, meter: &mut Meter) -> Result<Ending, Halt> {
        let descent = &*self.descent;
        let pass = match &mut self.pass {
            Some(pass) => pass,
            None => {
                let Some((root, h)) = descent.root()? else { return Ok(Ending::Exhausted) };
                meter.raise_bound(h)?;
                let bound = meter.bound.saturating_add(pace.leap.unwrap_or(0)).min(meter.ceiling);
                meter.open_iteration(bound);
                self.pass.insert(Pass::from_root(descent, root, meter.bound..=bound, meter)?)
            }
        };
        pass.search(descent, threads, pace.sharing(), meter)?;

        if let Some((cost, mut way)) = pass.best.take() {
            meter.allow(u64::MAX);
            while let Some(end) = way.last()
                && descent.goal_cost(end)?.is_none()
            {
                let mut closer = Pass::from_end_of(descent, way, cost, meter)?;
                closer.search(descent, threads, pace.sharing(), meter)?;
                way = closer.best.ok_or(Limit::Incomplete)?.1;
            }
            return Ok(Ending::Found(descent.moves_through(&way), Guarantee::LeastCost));
        }
        let seen = pass.tally;
        self.pass = None;
        if seen.least_over == Cost::MAX {
            return Ok(Ending::Exhausted);
        }
        pace.record_pass(seen.stats.generated);
        meter.bound = seen.least_over;
        Err(Halt::Yielded)
    }

    fn generated(&self) -> u64 {
        self.pass.as_ref().map_or(0, |pass| pass.tally.stats.generated)
    }
}
