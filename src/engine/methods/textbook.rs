//! The textbook algorithms as methods, on one thread and with the textbook's counts.
//!
//! These loops cannot be paused. One that must share the time with others starts again in each turn, with a larger allowance.

use super::algorithm::Algorithm;
use super::bidirectional;
use super::refute::checked;
use crate::engine::analysis::pagoda;
use crate::engine::budget::Limit;
use crate::engine::search::{GoalTest, Halt, Meter, Repeats, Unobserved, Weight, Work};
use crate::engine::solver::guidance::Guidance;
use crate::engine::solver::label::Label;
use crate::engine::solver::method::{Decline, Method, Offer, Role, Solver, Turn, require};
use crate::engine::solver::spaces::{Memory, PackedSpace, Reduction};
use crate::engine::solver::{Answer, EarlyExit, Outcome, Request, Strategy, Watcher};
use crate::engine::successors::{PackedState, with_words};
use crate::language::model::Cost;

/// A search that cannot pause starts again, with this many times the effort.
const RESTART_GROWTH: u64 = 4;

/// A short search with no reduction, which settles small puzzles before any costly analysis is made.
pub struct ShortSearch;

/// The strategy that the user named.
pub enum Named {
    /// To its end, or until a search on all cores takes over.
    First,
    /// To its end, if that search gave up.
    Again,
}

impl Method for ShortSearch {
    fn name(&self) -> &'static str {
        "A short search"
    }

    fn offer<'a>(&self, request: &'a Request<'a>) -> Result<Offer<'a>, Decline> {
        let reason = "a short search settles a small puzzle before any costly analysis is made";
        require(
            !request.has_large_tables(),
            "other boards of the puzzle have paid for large tables already",
        )?;
        with_words!(request.facts.layout().words, W => Ok(Offer::new(Role::Probe, reason, Textbook::<W>::short(request)?)))
    }
}

impl Method for Named {
    fn name(&self) -> &'static str {
        "The named strategy"
    }

    fn offer<'a>(&self, request: &'a Request<'a>) -> Result<Offer<'a>, Decline> {
        let effort = &request.options.effort;
        let (role, pace) = match self {
            Self::First if parallel_idastar_takes_over(request) => {
                (Role::Probe, Pace::Once(effort.idastar_on_one_thread))
            }
            Self::First if best_first_takes_over(request) => {
                (Role::Probe, Pace::Once(effort.best_first_on_one_thread))
            }
            Self::First => (Role::Final, Pace::ToTheEnd),
            Self::Again => {
                require(parallel_idastar_takes_over(request), "only IDA* gives up on all cores")?;
                (Role::Final, Pace::ToTheEnd)
            }
        };
        with_words!(request.facts.layout().words, W => Ok(Offer::new(role, "it was asked for", Textbook::<W>::named(request, pace)?)))
    }
}

/// Threads change the counts, so a named search that remembers states takes them only when they are asked for.
fn best_first_takes_over(request: &Request) -> bool {
    let options = request.options;
    matches!(options.strategy, Strategy::Ucs | Strategy::AStar | Strategy::Greedy | Strategy::Bidirectional)
        && !options.has_conventions()
        && options.threads.is_some()
        && request.threads.count() > 1
        && options.limits.max_depth.is_none()
        && options.limits.max_states.is_none()
}

/// Threads change the counts, so a named IDA* that is to give the textbook's stays on one.
pub fn parallel_idastar_takes_over(request: &Request) -> bool {
    let limits = &request.options.limits;
    request.options.strategy == Strategy::IdaStar
        && !request.options.has_conventions()
        && request.prune.moves
        && request.threads.count() > 1
        && limits.max_depth.is_none()
        && limits.max_states.is_none()
}

/// How many states a search may generate.
#[derive(Clone, Copy)]
pub enum Pace {
    /// So many, and then it gives up.
    Once(u64),
    /// So many, and more each time that it starts again.
    Restarts(u64),
    ToTheEnd,
}

pub struct Textbook<'a, W> {
    request: &'a Request<'a>,
    pub algorithm: Algorithm,
    pub space: PackedSpace<'a, W>,
    guidance: Guidance<'a, W>,
    pub pace: Pace,
}

impl<'a, W: PackedState> Textbook<'a, W> {
    /// With every reduction that the options allow.
    pub fn new(
        request: &'a Request<'a>,
        algorithm: Algorithm,
        guidance: Guidance<'a, W>,
        pace: Pace,
    ) -> Result<Self, Limit> {
        request.hold_memory_for_successors()?;
        let space = PackedSpace::new(
            &request.facts,
            guidance.heuristic(),
            Reduction::for_search(request, algorithm.memory())?,
        );
        Ok(Self { request, algorithm, space, guidance, pace })
    }

    pub fn short(request: &'a Request<'a>) -> Result<Self, EarlyExit> {
        request.hold_memory_for_successors()?;
        let guidance = Guidance::as_asked(request)?;
        let space = PackedSpace::new(&request.facts, guidance.heuristic(), Reduction::none());
        let algorithm = match (space.heuristic.is_zero(), request.facts.uniform_cost()) {
            (false, _) => Algorithm::AStar,
            (true, Some(_)) => Algorithm::Bfs,
            (true, None) => Algorithm::Ucs,
        };
        Ok(Self { request, algorithm, space, guidance, pace: Pace::Once(request.short_search()) })
    }

    pub fn named(request: &'a Request<'a>, pace: Pace) -> Result<Self, EarlyExit> {
        let options = request.options;
        let algorithm = Algorithm::named(request)?;
        let guidance =
            if options.strategy.uses_heuristic() { Guidance::as_asked(request)? } else { Guidance::none() };
        let pace = match (pace, &algorithm) {
            (Pace::ToTheEnd, Algorithm::AStar | Algorithm::IdaStar) if guidance.tables.is_some() => {
                Pace::Restarts(options.effort.first_tables_last)
            }
            _ => pace,
        };
        let mut textbook = Self::new(request, algorithm, guidance, pace)?;
        textbook.space.weight = request.weight;
        if options.strategy == Strategy::Bidirectional {
            textbook.space = bidirectional::reversible(textbook.space)?;
        }
        Ok(textbook)
    }

    /// One search from the start.
    pub fn search(&mut self, meter: &mut Meter) -> Result<Answer, Halt> {
        let effort = match self.pace {
            Pace::Once(states) | Pace::Restarts(states) => states,
            Pace::ToTheEnd => u64::MAX,
        };
        meter.restart(effort);
        let before = meter.stats.generated;
        let layout = self.request.facts.layout();
        let parts = (&self.space, &mut *meter, &mut Unobserved);
        let ending =
            self.algorithm.run(self.request, parts, |state| layout.pack(state), |state| layout.unpack(state));
        self.guidance.pay((meter.stats.generated - before) * self.work_per_state());
        match (ending, self.pace) {
            (Err(Halt::Yielded), Pace::Once(_)) => Err(Limit::Incomplete.into()),
            (Err(Halt::Yielded), Pace::Restarts(states)) => {
                self.pace = Pace::Restarts(states.saturating_mul(RESTART_GROWTH));
                Err(Halt::Yielded)
            }
            (ending, _) => self.space.answer(ending?),
        }
    }

    /// Takes larger tables, if they are paid for by now.
    pub fn renew_tables(&mut self) -> Result<(), Limit> {
        let foreseen = if let Pace::Restarts(states) = self.pace { states / 2 } else { 0 };
        if let Some(heuristic) = self.guidance.renew(foreseen.saturating_mul(self.work_per_state()))? {
            self.space.heuristic = heuristic;
        }
        Ok(())
    }

    /// Why a search for the least cost does not promise it.
    fn why_not_optimal(&self) -> Option<String> {
        let options = self.request.options;
        let seeks_cheapest = matches!(
            self.algorithm,
            Algorithm::Ucs | Algorithm::AStar | Algorithm::IdaStar | Algorithm::Rbfs
        );
        match (options.goal_test, options.repeats) {
            _ if !seeks_cheapest => None,
            (GoalTest::Generate, _) => Some(
                "The goal was taken as soon as it was generated, when a cheaper way to it may still have waited.".to_owned(), ),
            (_, Repeats::Closed) if options.limits.max_depth.is_none() && self.space.weight != Weight::ONE => Some(format!(
                "A cheaper way to a closed state was dropped, as a weight allows. If the heuristic is consistent, this costs at most {} times the least.",
                self.space.weight
            )),
            (_, Repeats::Closed) if options.limits.max_depth.is_none() => Some(
                "A cheaper way to a closed state was dropped, which happens only if the heuristic is not consistent.".to_owned(), ),
            _ => None,
        }
    }

    /// A reason that can be checked by hand is worth more than "every state was tried".
    pub fn settle(&self, mut answer: Answer) -> Turn {
        let Request { facts, prune, options, .. } = self.request;
        if answer.is_open() && answer.notes.is_empty() {
            answer.notes.extend(self.why_not_optimal());
        }
        let is_exhausted = matches!(answer.outcome, Outcome::Unsolvable(_));
        let seeks_reason = is_exhausted && prune.pagoda && options.strategy == Strategy::Auto;
        let reason = seeks_reason
            .then(|| checked(facts, pagoda::refute(facts.relaxed(), &facts.budget).ok()?))
            .flatten();
        Turn::Final(reason.map_or(answer, |proof| Answer::new(Outcome::Unsolvable(proof))))
    }
}

impl<W: PackedState> Solver for Textbook<'_, W> {
    fn label(&self) -> Label {
        Label::new(self.algorithm.strategy(), self.space.heuristic.name())
    }

    fn turn(&mut self, meter: &mut Meter, _: &mut Option<Watcher>) -> Result<Turn, EarlyExit> {
        if meter.stats.generated > 0 {
            self.renew_tables()?;
        }
        match self.search(meter) {
            // Each half keeps only its cheapest way to a state, which may be too long where another is not.
            Err(Halt::Limit(Limit::Depth))
                if self.algorithm.memory() == Memory::Bidirectional
                    && self.request.depth_conflicts_with_cost() =>
            {
                self.algorithm = Algorithm::Ucs;
                Err(Halt::Yielded.into())
            }
            answer => Ok(self.settle(answer?)),
        }
    }

    fn work_per_state(&self) -> Work {
        self.space.work_per_state() + self.guidance.work_per_state()
    }

    fn proves(&self, bound: Cost) -> Cost {
        match self.algorithm {
            Algorithm::Bfs | Algorithm::Iddfs => bound.saturating_mul(self.request.facts.least_step()),
            _ => self.space.proves(bound),
        }
    }
}
