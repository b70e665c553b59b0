//! One request: the facts of a puzzle and what was asked of it, with the errors that can end it.
//!
//! Every method reads the puzzle through the request's facts, which translate the compiled model into a task on first use.

use std::any::Any;
use std::sync::{Arc, OnceLock};

use super::heuristic_choice::HeuristicChoice;
use super::{Options, Prune, Solution, Strategy, TableCache};
use crate::engine::analysis::distances::Metric;
use crate::engine::analysis::pagoda::Pagodas;
use crate::engine::analysis::potential::FixedLength;
use crate::engine::budget::{Budget, Lease, Limit};
use crate::engine::facts::{Adjustment, Facts};
use crate::engine::heuristic::pdb::SharedTables;
use crate::engine::search::parallel::Threads;
use crate::engine::search::{Halt, Weight};

use crate::engine::task::type_map::TypeMap;
use crate::language::error::{Problem, nearest};
use crate::language::model::{Cost, Decimal, EvaluationError, Model};

/// Why a request has no answer at all.
#[derive(Debug)]
pub enum SolveError {
    /// The request does not fit the puzzle.
    Request(Problem),
    Evaluation(EvaluationError),
}

/// Whatever ends a method early.
#[derive(Debug)]
pub enum EarlyExit {
    Halt(Halt),
    Error(SolveError),
}

impl<T: Into<Halt>> From<T> for EarlyExit {
    fn from(halt: T) -> Self {
        Self::Halt(halt.into())
    }
}

impl From<Problem> for EarlyExit {
    fn from(problem: Problem) -> Self {
        Self::Error(SolveError::Request(problem))
    }
}

pub struct Request<'a> {
    pub facts: Facts<'a>,
    pub options: &'a Options,
    pub prune: Prune,
    pub weight: Weight,
    pub threads: Threads,
    table_cache: &'a TableCache,
    successor_memory: OnceLock<Lease>,
}

impl<'a> Request<'a> {
    pub fn new(
        compiled: &'a Model,
        options: &'a Options,
        table_cache: &'a TableCache,
    ) -> Result<Self, SolveError> {
        let budget = Budget::new(&options.limits, &options.control);
        let weight = options
            .check_conventions()
            .and_then(|()| options.checked_weight())
            .map_err(SolveError::Request)?;
        let ranks = ranks(compiled, &options.order).map_err(SolveError::Request)?;
        let adjustment = Adjustment { ranks, counts_moves: options.fewest_moves };
        Ok(Self {
            facts: Facts::new(compiled, &table_cache.tasks, adjustment, budget),
            options,
            // No reduction can see into the turn of a game, and looking for one takes time.
            prune: if compiled.game().is_some() { Prune::NONE } else { options.pruning() },
            weight,
            threads: Threads::new(options.thread_count()),
            table_cache,
            successor_memory: OnceLock::new(),
        })
    }

    pub fn heuristic_choice(&self) -> Result<HeuristicChoice, Problem> {
        let Options { heuristic, strategy, .. } = self.options;
        let model = self.facts.compiled;
        // What is derived from a graph is the exact answer, which would leave a named search nothing to show.
        let own = model.heuristics.first().filter(|_| model.graph.is_some() && strategy.uses_heuristic());
        let wanted =
            HeuristicChoice::named(heuristic.as_deref().or(own.map(|own| own.name.as_str())), model)?;
        let is_used = *strategy == Strategy::Auto || strategy.uses_heuristic();
        // The search on bit planes derives the distance from the patterns, and says so itself if there is none.
        let is_manhattan = wanted == HeuristicChoice::Metric(Metric::Manhattan) && !model.moves.is_lifted();
        if is_used && is_manhattan && !self.facts.steps_on_a_grid() {
            return Err(no_manhattan_distance());
        }
        Ok(wanted)
    }

    /// What the search keeps low: a solution's cost, or its length.
    pub fn measure(&self, solution: &Solution) -> Cost {
        if self.options.fewest_moves { solution.moves.len() as Cost } else { solution.cost }
    }

    /// A value of [`Self::measure`], as the author would write it.
    pub fn shown(&self, measure: Cost) -> Decimal {
        if self.options.fewest_moves { Decimal::whole(measure) } else { self.facts.compiled.decimal(measure) }
    }

    /// The place for tables of this type, which the boards of one puzzle share.
    pub fn cached_tables<T: Any + Default + Send + Sync>(&self) -> Arc<T> {
        self.table_cache.place_for(&self.facts, self.options)
    }

    /// Whether the puzzle is large, and its other boards have had pattern databases built already.
    pub fn has_large_tables(&self) -> bool {
        self.table_cache.any(SharedTables::are_built)
            && self.facts.most_states() > self.options.effort.small_space
    }

    /// Where to keep what holds for every start, if the puzzle is a level of a pack.
    pub fn pack_findings(&self) -> Option<&'a TypeMap> {
        self.table_cache.of_pack.as_ref()
    }

    /// `None` if the options rule them out, or if they cannot help.
    pub fn pagodas(&self) -> Result<Option<&Pagodas>, Limit> {
        let is_futile = self.options.strategy == Strategy::Auto && self.is_plainly_cyclic();
        (self.prune.pagoda && !is_futile).then(|| self.facts.pagodas()).transpose()
    }

    /// The length of every solution, if it is fixed and the methods may make use of that.
    pub fn fixed_length(&self) -> Result<Option<&FixedLength>, Limit> {
        let may_use =
            self.heuristic_choice().is_ok_and(HeuristicChoice::is_open) && !self.is_plainly_cyclic();
        Ok(if may_use { self.facts.fixed_length()?.as_ref().ok() } else { None })
    }

    /// Whether it is quickly seen that the moves lead in circles, so that nothing keeps rising or falling.
    fn is_plainly_cyclic(&self) -> bool {
        self.facts.sliding_tiles().is_some_and(|sliding_tiles| sliding_tiles.is_two_way())
            || self.facts.generators().is_some_and(|generators| generators.is_exact)
    }

    /// The states that a short search may generate.
    pub fn short_search(&self) -> u64 {
        self.options.effort.short_search / (self.facts.layout().words as u64).div_ceil(4)
    }

    /// Whether the depth limit can rule out the cheapest way to a state, and leave a costlier one.
    pub fn depth_conflicts_with_cost(&self) -> bool {
        self.options.limits.max_depth.is_some() && self.facts.step_cost().is_none()
    }

    /// The memory for one state's successors, which on a huge board with many moves is itself huge.
    pub fn memory_for_successors(&self) -> Result<Lease, Limit> {
        const NEGLIGIBLE: usize = 16 << 20;
        let facts = &self.facts;
        facts.budget.lease((facts.move_count() * 8 * facts.layout().words).saturating_sub(NEGLIGIBLE))
    }

    /// Holds that memory from now on.
    pub fn hold_memory_for_successors(&self) -> Result<(), Limit> {
        if self.successor_memory.get().is_none() {
            let _ = self.successor_memory.set(self.memory_for_successors()?);
        }
        Ok(())
    }

    /// Runs `work`, and stops it by force if it overruns the budget.
    pub fn within_budget<T>(&self, work: impl FnOnce() -> Result<T, EarlyExit>) -> Result<T, EarlyExit> {
        self.facts.budget.enforce(work)?
    }

    /// The limit that stopped the work, or else the failure.
    pub fn account_for(&self, exit: EarlyExit) -> Result<Limit, SolveError> {
        match exit {
            EarlyExit::Error(failure) => Err(failure),
            EarlyExit::Halt(Halt::Limit(limit)) => Ok(limit),
            EarlyExit::Halt(Halt::Yielded) => Ok(Limit::Incomplete),
            EarlyExit::Halt(Halt::Fault(state)) => {
                let model = self.facts.compiled;
                let in_heuristic = || match self.heuristic_choice() {
                    Ok(HeuristicChoice::Authors(index)) => model.estimate(index, &state).err(),
                    _ => None,
                };
                let in_move = || model.successors(&state).err();
                let mishap = in_heuristic()
                    .or(model.broken_never(&state).err())
                    .or(model.is_goal(&state).err())
                    .or_else(in_move);
                Err(mishap.map_or_else(
                    || disagreement("a fault that the plain model does not have"),
                    SolveError::Evaluation,
                ))
            }
        }
    }
}

/// The fast engine and the plain model differ, which is a bug and must never pass as an answer.
pub fn disagreement(what: &str) -> SolveError {
    SolveError::Request(bug(what))
}

pub fn no_manhattan_distance() -> Problem {
    Problem::new(
        "this puzzle has no `manhattan` distance, since its tokens do not step from cell to cell of a grid",
    )
    .hint("`distance` is derived from the moves, whatever they are")
}

pub fn bug(found: &str) -> Problem {
    Problem::new(format!("the search found {found}"))
        .hint("this is a bug in rulesolve; `--strategy ucs` may avoid it")
}

/// For each rule, its place in an order that has the named rules first. It is empty if none is named.
fn ranks(model: &Model, order: &[String]) -> Result<Vec<usize>, Problem> {
    let names = || model.rules.iter().map(|rule| rule.name.as_str());
    let mut ranks = vec![order.len(); if order.is_empty() { 0 } else { model.rules.len() }];
    for (rank, name) in order.iter().enumerate() {
        let Some(rule) = names().position(|known| known == name) else {
            let hint = match nearest(name, names()) {
                Some(known) => format!("did you mean `{known}`?"),
                None => format!("the rules are {}", names().take(20).collect::<Vec<_>>().join(", ")),
            };
            return Err(
                Problem::new(format!("the order names `{name}`, but no rule has that name")).hint(hint)
            );
        };
        if std::mem::replace(&mut ranks[rule], rank) != order.len() {
            return Err(Problem::new(format!("the order names `{name}` twice")).hint("name each rule once"));
        }
    }
    Ok(ranks)
}
