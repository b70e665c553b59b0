//! Bidirectional search as a method: uniform-cost search from the start and from the goals, on all cores.
//!
//! It needs a list of the goal states, and moves that can be run backward.

use crate::engine::analysis::goal_states::goal_states;
use crate::engine::facts::Facts;
use crate::engine::search::parallel::{Bidirectional, Resumable};
use crate::engine::search::{Meter, Work};
use crate::engine::solver::label::Label;
use crate::engine::solver::method::{
    Decline, Method, Offer, Role, Solver, Turn, require, require_depth_follows_cost,
};
use crate::engine::solver::spaces::{Memory, PackedSpace, Reduction};
use crate::engine::solver::{EarlyExit, Request, Strategy, Watcher};
use crate::engine::successors::{PackedState, with_words};
use crate::language::error::Problem;
use crate::language::model::{Cost, State};

/// A backward search starts from no more goal states than this.
const MAX_GOALS: usize = 20_000;

const INSTEAD: &str = "use `--strategy bfs`, `ucs` or `astar`, which only search forward";

pub struct BidirectionalSearch;

/// The goal states, or why the search cannot start from them.
pub fn goals(facts: &Facts) -> Result<Vec<State>, Problem> {
    facts
        .exact()
        .map_err(|why| Problem::new(format!("bidirectional search cannot run: {why}")).hint(INSTEAD))?;
    goal_states(facts.relaxed(), facts.counts(), MAX_GOALS).ok_or_else(|| {
        Problem::new("bidirectional search needs a list of the goal states, and this goal allows too many")
            .hint(format!("give a goal picture without `?`, or {INSTEAD}"))
    })
}

pub fn reversible<W: PackedState>(space: PackedSpace<W>) -> Result<PackedSpace<W>, Problem> {
    space.reversible().map_err(|problem| problem.hint(INSTEAD))
}

impl Method for BidirectionalSearch {
    fn name(&self) -> &'static str {
        "Bidirectional search"
    }

    fn offer<'a>(&self, request: &'a Request<'a>) -> Result<Offer<'a>, Decline> {
        let facts = &request.facts;
        require(
            matches!(request.options.strategy, Strategy::Auto | Strategy::Bidirectional),
            "another strategy was named",
        )?;
        require_depth_follows_cost(request)?;
        facts.exact()?;
        let goals = goals(facts).or(Err("the goal allows too many states to list"))?;
        let reason =
            "the goal states can be listed and the moves run backward, so each half goes only half as deep";
        with_words!(facts.layout().words, W => {
            let mut space = PackedSpace::<W>::plain(facts).reversible().or(Err("a rule cannot be run backward"))?;
            space.reduction = Reduction::for_search(request, Memory::Bidirectional)?;
            let goals = goals.iter().map(|goal| facts.layout().pack(goal)).collect();
            Ok(Offer::new(Role::Optimal, reason, BidirectionalSolver { request, space, goals, search: None }))
        })
    }
}

struct BidirectionalSolver<'a, W: PackedState> {
    request: &'a Request<'a>,
    space: PackedSpace<'a, W>,
    /// Until the search begins.
    goals: Vec<W>,
    search: Option<Bidirectional<PackedSpace<'a, W>>>,
}

impl<W: PackedState> Solver for BidirectionalSolver<'_, W> {
    fn label(&self) -> Label {
        Label { strategy: Strategy::Bidirectional, heuristic: None }
    }

    fn turn(&mut self, meter: &mut Meter, _: &mut Option<Watcher>) -> Result<Turn, EarlyExit> {
        let Request { facts, threads, .. } = self.request;
        let search = match &mut self.search {
            Some(search) => search,
            none => {
                let goals = std::mem::take(&mut self.goals);
                none.insert(Bidirectional::new(
                    self.space.clone(),
                    goals,
                    facts.least_step(),
                    threads,
                    meter,
                )?)
            }
        };
        Ok(Turn::Final(self.space.answer(search.resume(threads, meter)?)?))
    }

    /// Where a move forgets what it overwrites, most backward moves are guesses that come to nothing.
    fn work_per_state(&self) -> Work {
        let facts = &self.request.facts;
        let backward_moves = facts.backward().map_or(0, |backward| backward.forward.len());
        const GUESSES_PER_STATE: usize = 8;
        self.space.work_per_state()
            * (1 + backward_moves / facts.move_count().max(1) / GUESSES_PER_STATE) as Work
    }

    fn proves(&self, bound: Cost) -> Cost {
        bound
    }
}
