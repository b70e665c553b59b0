//! From the heuristic that was asked for to the one that a search uses, with tables that grow as it works.

use std::sync::Arc;

use super::heuristic_choice::Wanted;
use super::{Setback, Task};
use crate::engine::budget::Limit;
use crate::engine::heuristic::pdb::{Databases, Planner, Tables};
use crate::engine::heuristic::{Heuristic, LowerBound, bounds, inadmissible};
use crate::engine::search::Work;
use crate::engine::successors::Words;
use crate::language::error::Problem;

/// One search's hold on the puzzle's tables.
pub struct Subscription<'a> {
    task: &'a Task<'a>,
    tables: Tables<'a>,
    pub in_use: Arc<Databases>,
}

impl<'a> Subscription<'a> {
    /// It begins with the tables that are paid for, or with some in any case if they were asked for.
    /// `None` if the puzzle has none.
    pub fn new(task: &'a Task<'a>) -> Result<Option<Self>, Setback> {
        Self::open(task, task.wanted()? == Wanted::Databases)
    }

    /// For a method that is of little use without tables.
    pub fn with_first_tables(task: &'a Task<'a>) -> Result<Option<Self>, Setback> {
        Self::open(task, true)
    }

    fn open(task: &'a Task<'a>, needs_tables: bool) -> Result<Option<Self>, Setback> {
        let insists = task.wanted()? == Wanted::Databases;
        let planner = match Planner::new(&task.facts) {
            Ok(planner) => planner,
            Err(why) if insists => {
                let problem = Problem::new(format!("this puzzle has no pattern databases: {why}"));
                return Err(problem.hint("use `--heuristic auto`").into());
            }
            Err(_) => return Ok(None),
        };
        let tables = Tables::new(planner, task.shelved(), task.options.effort.tables);
        if needs_tables {
            tables.begin(&task.threads, &task.facts.budget)?;
        }
        let mut subscription = Self { task, tables, in_use: Arc::default() };
        subscription.renew(0)?;
        Ok(Some(subscription))
    }

    pub fn pay(&self, work: Work) {
        self.tables.earn(work);
    }

    /// Takes the largest tables that are paid for, counting `foreseen` work, and says whether they are new.
    pub fn renew(&mut self, foreseen: Work) -> Result<bool, Limit> {
        self.tables.improve(foreseen, &self.task.threads, &self.task.facts.budget)?;
        let older = std::mem::replace(&mut self.in_use, self.tables.latest());
        Ok(!Arc::ptr_eq(&older, &self.in_use))
    }

    pub fn bound<W: Words>(&self) -> LowerBound<'a, W> {
        let facts = &self.task.facts;
        let uses_mirror = self.task.prune.symmetry && self.in_use.tokens.is_some();
        let mirror = uses_mirror.then(|| facts.symmetries().relabelled.first()).flatten();
        self.in_use.clone().bound(facts, mirror)
    }
}

pub struct Guidance<'a, W> {
    /// The heuristic, short of any tables.
    base: Heuristic<'a, W>,
    pub tables: Option<Subscription<'a>>,
}

impl<'a, W: Words> Guidance<'a, W> {
    pub fn none() -> Self {
        Self::fixed(Heuristic::Bound(LowerBound::zero()))
    }

    pub fn fixed(base: Heuristic<'a, W>) -> Self {
        Self { base, tables: None }
    }

    /// Just what was asked for: `auto` means the bounds that need no tables.
    pub fn as_asked(task: &'a Task<'a>) -> Result<Self, Setback> {
        let facts = &task.facts;
        let too_large = || {
            Problem::new("this puzzle has too many cells and symbols to tabulate their distances")
                .hint("write a `heuristic` in the file, or use `--heuristic zero`")
        };
        let wanted = task.wanted()?;
        let base = match wanted {
            Wanted::Zero => Heuristic::Bound(LowerBound::zero()),
            Wanted::Auto | Wanted::Databases => Heuristic::Bound(bounds::quick(facts)),
            Wanted::Metric(metric) => Heuristic::Bound(bounds::metric(facts, metric).ok_or_else(too_large)?),
            Wanted::Authors(index) => Heuristic::Ranking(inadmissible::authors(facts, index)),
        };
        Ok(Self { base, tables: if wanted == Wanted::Databases { Subscription::new(task)? } else { None } })
    }

    /// The same, but `auto` takes in tables too.
    pub fn strongest(task: &'a Task<'a>) -> Result<Self, Setback> {
        let asked = Self::as_asked(task)?;
        Ok(if task.wanted()? == Wanted::Auto {
            Self { tables: Subscription::new(task)?, ..asked }
        } else {
            asked
        })
    }

    pub fn heuristic(&self) -> Heuristic<'a, W> {
        match (&self.base, &self.tables) {
            (Heuristic::Bound(base), Some(tables)) => {
                Heuristic::Bound(base.clone().or_larger(tables.bound()))
            }
            (base, _) => base.clone(),
        }
    }

    /// The work that looking a state up in the tables adds.
    pub fn price(&self) -> Work {
        self.tables.as_ref().map_or(0, |tables| {
            25 * tables.in_use.sums.iter().map(|sum| sum.tables.len() as Work).sum::<Work>()
        })
    }

    pub fn pay(&self, work: Work) {
        self.tables.iter().for_each(|tables| tables.pay(work));
    }

    /// A stronger heuristic, if larger tables are paid for by now.
    pub fn renew(&mut self, foreseen: Work) -> Result<Option<Heuristic<'a, W>>, Limit> {
        let is_new = self.tables.as_mut().map_or(Ok(false), |tables| tables.renew(foreseen))?;
        Ok(is_new.then(|| self.heuristic()))
    }
}
