//! The two steps of every way of solving: a [`Method`] decides whether it suits a request, and a [`Solver`] does the work.
//!
//! A solver works in turns, so that the portfolio can run several on one thread and share the time out between them.

use super::heuristic_choice::HeuristicChoice;
pub use super::label::Label;
use super::{Answer, EarlyExit, Request, Watcher};
use crate::engine::search::{Meter, Work};
use crate::engine::task::Obstacle;
use crate::language::model::Cost;

/// A way of solving. It looks at the facts, and declines or offers to run.
pub trait Method: Sync {
    /// What `explain` calls it.
    fn name(&self) -> &'static str;

    fn offer<'a>(&self, request: &'a Request<'a>) -> Result<Offer<'a>, Decline>;
}

/// When a method is asked.
#[derive(Clone, Copy)]
pub enum When {
    AtOnce,
    /// At once. If it offers, only these are left to ask.
    Expert(&'static [Entry]),
    /// At once, if the search is being watched.
    Watched,
    /// At once, or a little later if a preferred solver is running.
    Soon,
    /// A little later, since it takes long to set up, and only if no preferred solver is running.
    UnlessPreferred,
    /// At once if any solution will do, and otherwise when the cheapest proves hard to find.
    ForAnySolution,
    /// When an expert has not settled the puzzle soon.
    IfSlow,
    /// When all others have given up.
    AfterAll,
}

/// One line of a plan.
pub type Entry = (When, &'static dyn Method);

/// Why a method does not offer to run.
pub enum Decline {
    /// It does not suit this puzzle, or what was asked for.
    Because(Obstacle),
    /// The whole run must end.
    EarlyExit(EarlyExit),
}

impl From<&'static str> for Decline {
    fn from(reason: &'static str) -> Self {
        Self::Because(reason.into())
    }
}

impl From<Obstacle> for Decline {
    fn from(obstacle: Obstacle) -> Self {
        Self::Because(obstacle)
    }
}

impl From<EarlyExit> for Decline {
    fn from(exit: EarlyExit) -> Self {
        Self::EarlyExit(exit)
    }
}

impl From<crate::engine::budget::Limit> for Decline {
    fn from(limit: crate::engine::budget::Limit) -> Self {
        Self::EarlyExit(limit.into())
    }
}

impl From<crate::language::error::Problem> for Decline {
    fn from(problem: crate::language::error::Problem) -> Self {
        Self::EarlyExit(problem.into())
    }
}

/// A solver that is ready to run.
pub struct Offer<'a> {
    pub role: Role,
    /// Why it suits the puzzle, for a person.
    pub reason: &'static str,
    pub solver: Box<dyn Solver + 'a>,
}

impl<'a> Offer<'a> {
    pub fn new(role: Role, reason: &'static str, solver: impl Solver + 'a) -> Self {
        Self { role, reason, solver: Box::new(solver) }
    }
}

/// How a solver takes part in the portfolio.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// It runs alone for a short while. If that settles nothing, the plan goes on.
    Probe,
    /// It runs alone, and the plan ends with it.
    Final,
    /// It has recognised the puzzle's whole structure, so the general methods are not asked.
    Expert,
    /// It is made for this kind of puzzle, and gets most of the time.
    Preferred,
    /// It seeks the cheapest solution, and gets most of the time while its lower bound is the highest or rises fastest.
    Optimal,
    /// An optimal solver that is never much slower than plain search, and so always keeps a fair share of the time.
    Baseline,
    /// It finds solutions that need not be the cheapest.
    Satisficing,
    /// A satisficing solver that builds a solution in a known amount of work, however deep the puzzle is.
    Constructive,
    /// A satisficing solver whose solutions are so long that another gets a turn before one of them is taken.
    LastResort,
}

/// A method at work.
pub trait Solver {
    /// What a result calls it. This can change as it runs, when it takes a stronger heuristic.
    fn label(&self) -> Label;

    /// Works until it has an answer, or for about as long as the meter allows. It pauses with
    /// `Halt::Yielded`, and gives up with `Limit::Incomplete`.
    fn turn(&mut self, meter: &mut Meter, watcher: &mut Option<Watcher>) -> Result<Turn, EarlyExit>;

    /// The work of generating one state.
    fn work_per_state(&self) -> Work {
        100
    }

    /// A cost that no solution is below, given the bound that its turns left on the meter.
    fn proves(&self, _bound: Cost) -> Cost {
        0
    }

    /// Whether it seems to have met most of the states that there are.
    fn has_seen_most_states(&self) -> bool {
        false
    }
}

/// The answer with which a turn ends.
pub enum Turn {
    /// The run ends with this answer.
    Final(Answer),
    /// A solution that others may yet better, or prove the cheapest.
    Provisional(Answer),
}

/// Declines unless the condition holds.
pub fn require(condition: bool, otherwise: &'static str) -> Result<(), Decline> {
    if condition { Ok(()) } else { Err(otherwise.into()) }
}

pub fn require_depth_follows_cost(request: &Request) -> Result<(), Decline> {
    require(
        !request.depth_conflicts_with_cost(),
        "moves differ in cost, so it would not keep within the depth limit",
    )
}

pub fn require_move_pruning(request: &Request) -> Result<(), Decline> {
    require(request.prune.moves, "move pruning is switched off")
}

pub fn require_free_choice(request: &Request) -> Result<(), Decline> {
    require(request.heuristic_choice()?.is_open(), "another heuristic was asked for")
}

/// What an expert's parts need: its switch, a free choice of heuristic, and a puzzle that repays the analysis.
pub fn require_expert_parts(request: &Request, is_switched_on: bool) -> Result<(), Decline> {
    require_switch_and_choice(request, is_switched_on)?;
    require_large(request)?;
    require(request.facts.has_safe_goals(), "the goal may fail to compute")
}

fn require_switch_and_choice(request: &Request, is_switched_on: bool) -> Result<(), Decline> {
    require(is_switched_on, "it is switched off")?;
    require(request.heuristic_choice()? == HeuristicChoice::Auto, "a heuristic was asked for")
}

fn require_large(request: &Request) -> Result<(), Decline> {
    require(request.facts.most_states() > request.options.effort.small_puzzle_states, "the puzzle is small")
}

/// An expert's own search also needs to be free in the order and the number of its moves.
pub fn require_expert(request: &Request, is_switched_on: bool) -> Result<(), Decline> {
    require_expert_of_any_goal(request, is_switched_on)?;
    require(request.facts.has_safe_goals(), "the goal may fail to compute")
}

/// The same, for a search that deals with a goal that fails to compute.
pub fn require_expert_of_any_goal(request: &Request, is_switched_on: bool) -> Result<(), Decline> {
    require_free_expert(request, is_switched_on)?;
    require_large(request)
}

/// The part of that which depends on the options alone.
pub fn require_free_expert(request: &Request, is_switched_on: bool) -> Result<(), Decline> {
    require_switch_and_choice(request, is_switched_on)?;
    require(request.options.order.is_empty(), "an order of the rules was asked for")?;
    require(request.options.limits.max_depth.is_none(), "it would not keep within the depth limit")
}
