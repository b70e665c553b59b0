//! The heuristic that a search really uses.
//!
//! It starts as the one that was asked for. Pattern databases are added to it as the search goes on: each state that is
//! generated earns some work toward larger tables, so that building them never takes much longer than the search itself.

use std::sync::Arc;

use super::heuristic_choice::HeuristicChoice;
use super::{EarlyExit, Request};
use crate::engine::budget::Limit;
use crate::engine::heuristic::pdb::{Databases, Planner, Tables};
use crate::engine::heuristic::{Heuristic, LowerBound, bounds, inadmissible};
use crate::engine::search::Work;
use crate::engine::successors::PackedState;
use crate::language::error::Problem;

/// One search's hold on the puzzle's tables.
pub struct GrowingTables<'a> {
    request: &'a Request<'a>,
    tables: Tables<'a>,
    pub in_use: Arc<Databases>,
}

impl<'a> GrowingTables<'a> {
    /// It begins with the tables that are paid for, or with some in any case if they were asked for.
    /// `None` if the puzzle has none.
    pub fn new(request: &'a Request<'a>) -> Result<Option<Self>, EarlyExit> {
        Self::open(request, request.heuristic_choice()? == HeuristicChoice::Databases)
    }

    /// For a method that is of little use without tables.
    pub fn with_first_tables(request: &'a Request<'a>) -> Result<Option<Self>, EarlyExit> {
        Self::open(request, true)
    }

    fn open(request: &'a Request<'a>, needs_tables: bool) -> Result<Option<Self>, EarlyExit> {
        let insists = request.heuristic_choice()? == HeuristicChoice::Databases;
        let planner = match Planner::new(&request.facts) {
            Ok(planner) => planner,
            Err(why) if insists => {
                let problem = Problem::new(format!("this puzzle has no pattern databases: {why}"));
                return Err(problem.hint("use `--heuristic auto`").into());
            }
            Err(_) => return Ok(None),
        };
        let tables = Tables::new(planner, request.cached_tables(), request.options.effort.tables);
        if needs_tables {
            tables.begin(&request.threads, &request.facts.budget)?;
        }
        let mut subscription = Self { request, tables, in_use: Arc::default() };
        subscription.renew(0)?;
        Ok(Some(subscription))
    }

    pub fn pay(&self, work: Work) {
        self.tables.earn(work);
    }

    /// Takes the largest tables that are paid for, counting `foreseen` work, and says whether they are new.
    pub fn renew(&mut self, foreseen: Work) -> Result<bool, Limit> {
        self.tables.improve(foreseen, &self.request.threads, &self.request.facts.budget)?;
        let older = std::mem::replace(&mut self.in_use, self.tables.latest());
        Ok(!Arc::ptr_eq(&older, &self.in_use))
    }

    pub fn bound<W: PackedState>(&self) -> LowerBound<'a, W> {
        let facts = &self.request.facts;
        let uses_mirror = self.request.prune.symmetry && self.in_use.tokens.is_some();
        let mirror = uses_mirror.then(|| facts.symmetries().relabelled.first()).flatten();
        self.in_use.clone().bound(facts, mirror)
    }
}

pub struct Guidance<'a, W> {
    /// The heuristic, short of any tables.
    base: Heuristic<'a, W>,
    pub tables: Option<GrowingTables<'a>>,
}

impl<'a, W: PackedState> Guidance<'a, W> {
    pub fn none() -> Self {
        Self::fixed(Heuristic::Bound(LowerBound::zero()))
    }

    pub fn fixed(base: Heuristic<'a, W>) -> Self {
        Self { base, tables: None }
    }

    /// Just what was asked for: `auto` means the bounds that need no tables.
    pub fn as_asked(request: &'a Request<'a>) -> Result<Self, EarlyExit> {
        let facts = &request.facts;
        let too_large = || {
            Problem::new("this puzzle has too many cells and symbols to tabulate their distances")
                .hint("write a `heuristic` in the file, or use `--heuristic zero`")
        };
        let wanted = request.heuristic_choice()?;
        let base = match wanted {
            HeuristicChoice::Zero => Heuristic::Bound(LowerBound::zero()),
            HeuristicChoice::Auto | HeuristicChoice::Databases => Heuristic::Bound(bounds::quick(facts)),
            HeuristicChoice::Metric(metric) => {
                Heuristic::Bound(bounds::metric(facts, metric).ok_or_else(too_large)?)
            }
            HeuristicChoice::Authors(index) => Heuristic::Inadmissible(inadmissible::authors(facts, index)),
        };
        Ok(Self {
            base,
            tables: if wanted == HeuristicChoice::Databases { GrowingTables::new(request)? } else { None },
        })
    }

    /// The same, but `auto` takes in tables too.
    pub fn strongest(request: &'a Request<'a>) -> Result<Self, EarlyExit> {
        let asked = Self::as_asked(request)?;
        Ok(if request.heuristic_choice()? == HeuristicChoice::Auto {
            Self { tables: GrowingTables::new(request)?, ..asked }
        } else {
            asked
        })
    }

    /// Takes the larger of this bound and its own from now on. An inadmissible heuristic stays as it is.
    pub fn add_bound(&mut self, bound: LowerBound<'a, W>) {
        if let Heuristic::Bound(base) = &mut self.base {
            *base = base.clone().or_larger(bound);
        }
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
    pub fn work_per_state(&self) -> Work {
        self.tables.as_ref().map_or(0, |tables| {
            25 * tables.in_use.sums.iter().map(|sum| sum.tables.len() as Work).sum::<Work>()
        })
    }

    pub fn pay(&self, work: Work) {
        if let Some(tables) = &self.tables {
            tables.pay(work);
        }
    }

    /// A stronger heuristic, if larger tables are paid for by now.
    pub fn renew(&mut self, foreseen: Work) -> Result<Option<Heuristic<'a, W>>, Limit> {
        let is_new = self.tables.as_mut().map_or(Ok(false), |tables| tables.renew(foreseen))?;
        Ok(is_new.then(|| self.heuristic()))
    }
}
