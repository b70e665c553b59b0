//! The textbook's algorithms, on one thread and with the textbook's counts.

use super::algorithm::Algorithm;
use super::bidirectional;
use super::refute::checked;
use crate::engine::analysis::pagoda;
use crate::engine::budget::Limit;
use crate::engine::search::{GoalTest, Halt, Meter, Repeats, Unobserved, Weight, Work};
use crate::engine::solver::guidance::Guidance;
use crate::engine::solver::label::Label;
use crate::engine::solver::method::{Contender, Decline, Method, Offer, Role, Turn, require};
use crate::engine::solver::spaces::{Memory, PackedSpace, Reduction};
use crate::engine::solver::{Answer, Outcome, Setback, Strategy, Task, Watcher};
use crate::engine::successors::{Words, with_words};
use crate::language::model::Cost;

/// A search that cannot pause starts again, with this many times the effort.
const RESTART_GROWTH: u64 = 4;

/// A short search with no reduction, which settles small puzzles before any costly analysis is made.
pub struct Short;

/// The strategy that the user named.
pub enum Named {
    /// To its end, or until a search on all cores takes over.
    First,
    /// To its end, if that search gave up.
    Again,
}

impl Method for Short {
    fn name(&self) -> &'static str {
        "A short search"
    }

    fn offer<'a>(&self, task: &'a Task<'a>) -> Result<Offer<'a>, Decline> {
        let reason = "a short search settles a small puzzle before any costly analysis is made";
        with_words!(task.facts.layout.words, W => Ok(Offer::new(Role::Trial, reason, Textbook::<W>::short(task)?)))
    }
}

impl Method for Named {
    fn name(&self) -> &'static str {
        "The named strategy"
    }

    fn offer<'a>(&self, task: &'a Task<'a>) -> Result<Offer<'a>, Decline> {
        let effort = &task.options.effort;
        let (role, pace) = match self {
            Self::First if deepening_takes_over(task) => (Role::Trial, Pace::Once(effort.deepening_alone)),
            Self::First if best_first_takes_over(task) => (Role::Trial, Pace::Once(effort.best_first_alone)),
            Self::First => (Role::Last, Pace::ToTheEnd),
            Self::Again => {
                require(deepening_takes_over(task), "only IDA* gives up on all cores")?;
                (Role::Last, Pace::ToTheEnd)
            }
        };
        with_words!(task.facts.layout.words, W => Ok(Offer::new(role, "it was asked for", Textbook::<W>::named(task, pace)?)))
    }
}

/// Threads change the counts, so a named search that remembers states takes them only when they are asked for.
fn best_first_takes_over(task: &Task) -> bool {
    let options = task.options;
    matches!(options.strategy, Strategy::Ucs | Strategy::AStar | Strategy::Greedy | Strategy::Bidirectional)
        && !options.has_conventions()
        && options.threads.is_some()
        && task.threads.count() > 1
        && options.limits.max_depth.is_none()
        && options.limits.max_states.is_none()
}

/// Threads change the counts, so a named IDA* that is to give the textbook's stays on one.
pub fn deepening_takes_over(task: &Task) -> bool {
    let limits = &task.options.limits;
    task.options.strategy == Strategy::IdaStar
        && !task.options.has_conventions()
        && task.prune.moves
        && task.threads.count() > 1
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
    task: &'a Task<'a>,
    pub algorithm: Algorithm,
    pub space: PackedSpace<'a, W>,
    guidance: Guidance<'a, W>,
    pub pace: Pace,
}

impl<'a, W: Words> Textbook<'a, W> {
    /// With every reduction that the options allow.
    pub fn new(
        task: &'a Task<'a>,
        algorithm: Algorithm,
        guidance: Guidance<'a, W>,
        pace: Pace,
    ) -> Result<Self, Limit> {
        task.keep_room_to_expand()?;
        let space = PackedSpace::new(
            &task.facts,
            guidance.heuristic(),
            Reduction::for_search(task, algorithm.memory())?,
        );
        Ok(Self { task, algorithm, space, guidance, pace })
    }

    pub fn short(task: &'a Task<'a>) -> Result<Self, Setback> {
        task.keep_room_to_expand()?;
        let guidance = Guidance::as_asked(task)?;
        let space = PackedSpace::new(&task.facts, guidance.heuristic(), Reduction::none());
        let algorithm = match (space.heuristic.is_zero(), task.facts.uniform_cost()) {
            (false, _) => Algorithm::AStar,
            (true, Some(_)) => Algorithm::Bfs,
            (true, None) => Algorithm::Ucs,
        };
        Ok(Self { task, algorithm, space, guidance, pace: Pace::Once(task.short_search()) })
    }

    pub fn named(task: &'a Task<'a>, pace: Pace) -> Result<Self, Setback> {
        let options = task.options;
        let algorithm = Algorithm::named(task)?;
        let guidance =
            if options.strategy.uses_heuristic() { Guidance::as_asked(task)? } else { Guidance::none() };
        let pace = match (pace, &algorithm) {
            (Pace::ToTheEnd, Algorithm::AStar | Algorithm::IdaStar) if guidance.tables.is_some() => {
                Pace::Restarts(options.effort.first_tables_last)
            }
            _ => pace,
        };
        let mut textbook = Self::new(task, algorithm, guidance, pace)?;
        textbook.space.weight = task.weight;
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
        let layout = &self.task.facts.layout;
        let parts = (&self.space, &mut *meter, &mut Unobserved);
        let ending =
            self.algorithm.run(self.task, parts, |state| layout.pack(state), |state| layout.unpack(state));
        self.guidance.pay((meter.stats.generated - before) * self.price());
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
        if let Some(heuristic) = self.guidance.renew(foreseen.saturating_mul(self.price()))? {
            self.space.heuristic = heuristic;
        }
        Ok(())
    }

    /// Why a search for the least cost does not promise it.
    fn price_of_conventions(&self) -> Option<String> {
        let options = self.task.options;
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
        let Task { facts, prune, options, .. } = self.task;
        if answer.is_open() && answer.notes.is_empty() {
            answer.notes.extend(self.price_of_conventions());
        }
        let is_exhausted = matches!(answer.outcome, Outcome::Unsolvable(_));
        let seeks_reason = is_exhausted && prune.pagoda && options.strategy == Strategy::Auto;
        let reason = seeks_reason
            .then(|| checked(facts, pagoda::refute(&facts.relaxed, &facts.budget).ok()?))
            .flatten();
        Turn::Final(reason.map_or(answer, |proof| Answer::new(Outcome::Unsolvable(proof))))
    }
}

impl<W: Words> Contender for Textbook<'_, W> {
    fn label(&self) -> Label {
        Label::new(self.algorithm.strategy(), self.space.heuristic.name())
    }

    fn turn(&mut self, meter: &mut Meter, _: &mut Option<Watcher>) -> Result<Turn, Setback> {
        if meter.stats.generated > 0 {
            self.renew_tables()?;
        }
        match self.search(meter) {
            // Each half keeps only its cheapest way to a state, which may be too long where another is not.
            Err(Halt::Limit(Limit::Depth))
                if self.algorithm.memory() == Memory::BothEnds && self.task.depth_conflicts_with_cost() =>
            {
                self.algorithm = Algorithm::Ucs;
                Err(Halt::Yielded.into())
            }
            answer => Ok(self.settle(answer?)),
        }
    }

    fn price(&self) -> Work {
        self.space.price() + self.guidance.price()
    }

    fn proves(&self, bound: Cost) -> Cost {
        match self.algorithm {
            Algorithm::Bfs | Algorithm::Iddfs => bound.saturating_mul(self.task.facts.least_step()),
            _ => self.space.proves(bound),
        }
    }
}
