//! When to build larger tables: once the search has done enough work to pay for them.
//!
//! So an easy board never waits for tables that only a hard one needs, and a hard one spends a fixed
//! share of its time on them. The boards of one puzzle pool their work, and share the tables.
//!
//! Tables grow sooner if IDA* foresees a long pass. Cost partitioning is kept only while it gives a quarter more, on
//! average, than one table alone.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex, PoisonError, TryLockError};

use super::databases::{Databases, Sum, Table};
use super::plan::{PlannedSum, Planner};
use crate::engine::budget::{Budget, Limit};
use crate::engine::search::Work;
use crate::engine::search::parallel::Threads;

/// The settings that say how fast tables grow.
#[derive(Clone, Copy, Debug)]
pub struct Growth {
    /// The most entries in each of the first tables, and in any.
    pub first_size: u64,
    pub last_size: u64,
    /// What may be spent on tables before the search has earned anything.
    pub credit: Work,
    /// What may be spent on new tables, for each 100 units of the search's work.
    pub percent: u64,
}

/// Each plan is for tables of this many times the size.
const SIZE_FACTOR: u64 = 4;

/// The tables and the record of work, which all boards of one puzzle share.
#[derive(Default)]
pub struct SharedTables {
    /// The work that all searches have done so far.
    earned: AtomicU64,
    latest: Mutex<Arc<Databases>>,
    /// Held while tables are built.
    progress: Mutex<Progress>,
}

impl SharedTables {
    pub fn are_built(&self) -> bool {
        !self.latest.lock().unwrap_or_else(PoisonError::into_inner).is_empty()
    }
}

#[derive(Default)]
struct Progress {
    /// The plans that follow the latest tables, as far as they have been worked out.
    ahead: Vec<Vec<PlannedSum>>,
    /// The size of the last of those.
    planned_size: u64,
    /// Whether a sum that splits the costs of moves has proved weaker than a table alone.
    splitting_loses: bool,
    /// Whether larger tables have failed to fit in memory.
    is_full: bool,
}

/// One search's handle on the shared tables.
pub struct Tables<'a> {
    planner: Planner<'a>,
    shared: Arc<SharedTables>,
    growth: Growth,
}

impl<'a> Tables<'a> {
    pub fn new(planner: Planner<'a>, shared: Arc<SharedTables>, growth: Growth) -> Self {
        Self { planner, shared, growth }
    }

    pub fn latest(&self) -> Arc<Databases> {
        self.shared.latest.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }

    /// Records work that the search has done, which pays for larger tables.
    pub fn earn(&self, work: Work) {
        self.shared.earned.fetch_add(work, Relaxed);
    }

    /// Builds the first tables, whatever they cost, if there are none yet.
    pub fn begin(&self, threads: &Threads, budget: &Budget) -> Result<(), Limit> {
        let progress = &mut *self.shared.progress.lock().unwrap_or_else(PoisonError::into_inner);
        if self.latest().is_empty() {
            self.build_within(progress, (self.growth.first_size, Work::MAX), threads, budget)?;
        }
        Ok(())
    }

    /// Builds the largest tables that are paid for, counting the work that is `foreseen`. It does nothing
    /// while another board's search is building them.
    pub fn improve(&self, foreseen: Work, threads: &Threads, budget: &Budget) -> Result<(), Limit> {
        let progress = &mut *match self.shared.progress.try_lock() {
            Ok(progress) => progress,
            Err(TryLockError::Poisoned(poisoned)) => poisoned.into_inner(),
            Err(TryLockError::WouldBlock) => return Ok(()),
        };
        let latest = self.latest();
        // Tables that are k times as large make the foreseen work about k times smaller, and the sum of the
        // two is least near their geometric mean.
        let built: Work = latest
            .sums
            .iter()
            .flat_map(|sum| {
                sum.tables.iter().map(|table| self.planner.work(&table.pattern, sum.partitioning))
            })
            .sum();
        let advance = (2.0 * (foreseen as f64 * built as f64).sqrt()) as Work;
        let max_work = (self.shared.earned.load(Relaxed) / 100)
            .saturating_mul(self.growth.percent)
            .saturating_add(advance);
        let limits = if latest.is_empty() && max_work < self.growth.credit {
            (self.growth.first_size, self.growth.credit)
        } else {
            (self.growth.last_size, max_work)
        };
        self.build_within(progress, limits, threads, budget)
    }

    /// Builds the largest plan that keeps within both limits, if there is one that adds a table.
    fn build_within(
        &self,
        progress: &mut Progress,
        (max_entries, max_work): (u64, Work),
        threads: &Threads,
        budget: &Budget,
    ) -> Result<(), Limit> {
        if progress.is_full {
            return Ok(());
        }
        let latest = self.latest();
        let max_entries = max_entries.min(budget.limits.max_states.unwrap_or(u64::MAX));
        let is_paid_for = |plan: &Vec<PlannedSum>| self.work(plan, &latest) <= max_work;
        while progress.ahead.last().is_none_or(is_paid_for) {
            let size = (SIZE_FACTOR * progress.planned_size).max(self.growth.first_size);
            if size > max_entries {
                break;
            }
            let plan = self.planner.plan(size as f64, !progress.splitting_loses);
            progress.planned_size = size;
            if self.work(&plan, &latest) > 0 {
                progress.ahead.push(plan);
            }
        }
        let Some(best) = progress.ahead.iter().rposition(is_paid_for) else { return Ok(()) };
        match self.build(&progress.ahead[best], &latest, threads) {
            Ok(mut databases) => {
                progress.splitting_loses |= drop_losing_split(&mut databases);
                progress.ahead.drain(..=best);
                if progress.splitting_loses {
                    for plan in progress.ahead.iter_mut() {
                        plan.retain(|sum| !sum.partitioning.splits_costs());
                    }
                }
                progress.ahead.retain(|plan| self.work(plan, &databases) > 0);
                *self.shared.latest.lock().unwrap_or_else(PoisonError::into_inner) = Arc::new(databases);
            }
            Err(Limit::Memory) => progress.is_full = true,
            Err(limit) => return Err(limit),
        }
        Ok(())
    }

    /// What it takes to build those tables of a plan that are not `known`.
    fn work(&self, plan: &[PlannedSum], known: &Databases) -> Work {
        let missing = each_table(plan).filter(|&(sum, nth)| find(known, sum, nth).is_none());
        missing
            .map(|(sum, nth)| self.planner.work(&sum.patterns[nth], sum.partitioning))
            .fold(0, Work::saturating_add)
    }

    fn build(&self, plan: &[PlannedSum], known: &Databases, threads: &Threads) -> Result<Databases, Limit> {
        const MIN_PARALLEL_WORK: Work = 500_000;
        let mut jobs: Vec<_> =
            each_table(plan).map(|(sum, nth)| (sum, nth, Ok(find(known, sum, nth)))).collect();
        let max_threads = if self.work(plan, known) < MIN_PARALLEL_WORK { 1 } else { usize::MAX };
        threads.for_each(max_threads, &mut jobs, |_, (sum, nth, table)| {
            if let Ok(None) = table {
                *table = self.planner.build(&sum.patterns[*nth], sum).map(|built| built.map(Arc::new));
            }
        });
        let mut built = jobs.into_iter().map(|(.., table)| table);
        let mut sums = Vec::new();
        for sum in plan {
            let tables = built.by_ref().take(sum.patterns.len()).filter_map(Result::transpose);
            sums.push(Sum { tables: tables.collect::<Result<_, Limit>>()?, partitioning: sum.partitioning });
        }
        sums.retain(|sum| !sum.tables.is_empty());
        Ok(Databases { sums, tokens: self.planner.tokens() })
    }
}

fn each_table(plan: &[PlannedSum]) -> impl Iterator<Item = (&PlannedSum, usize)> {
    plan.iter().flat_map(|sum| (0..sum.patterns.len()).map(move |nth| (sum, nth)))
}

/// The `nth` table of a planned sum, if it has been built already. Where costs are split among patterns of variables,
/// a table's charges depend on the other patterns, so it cannot be used again.
fn find(known: &Databases, sum: &PlannedSum, nth: usize) -> Option<Arc<Table>> {
    let alike = known.sums.iter().filter(|other| other.partitioning == sum.partitioning);
    let mut tables = alike
        .flat_map(|other| &other.tables)
        .filter(|_| known.tokens.is_some() || !sum.partitioning.splits_costs());
    tables.find(|table| table.pattern == sum.patterns[nth]).cloned()
}

/// Drops each sum that splits costs and is not clearly better than the best table alone. Returns whether any was
/// dropped. A table alone gains more from size, so such a sum would lose again later.
fn drop_losing_split(databases: &mut Databases) -> bool {
    // A split takes longer to build and to look up.
    const REQUIRED_GAIN: f64 = 1.25;
    let mean = |sum: &Sum| {
        let (numerator, denominator) = sum.partitioning.scale();
        sum.tables.iter().map(|table| table.entries.mean).sum::<f64>() * numerator as f64 / denominator as f64
    };
    let best_alone =
        databases.sums.iter().filter(|sum| !sum.partitioning.splits_costs()).map(mean).fold(0.0, f64::max);
    let before = databases.sums.len();
    databases.sums.retain(|sum| !sum.partitioning.splits_costs() || mean(sum) > REQUIRED_GAIN * best_alone);
    databases.sums.len() < before
}
