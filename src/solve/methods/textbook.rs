//! The textbook's algorithms, on one thread and with the textbook's counts.

use super::bidirectional;
use super::refute::checked;
use crate::analysis::pagoda;
use crate::budget::Limit;
use crate::model::{Cost, State};
use crate::packed::{Words, with_words};
use crate::search::{self, Beam, Ending, Halt, Meter, Observer, Reversible, Run, Ties, Unobserved, Work};
use crate::solve::guidance::Guidance;
use crate::solve::method::{Contender, Decline, Label, Method, Offer, Role, Turn, require};
use crate::solve::spaces::{Memory, PackedSpace, Reduction};
use crate::solve::task::{Setback, Task};
use crate::solve::{Answer, Outcome, Strategy, Watcher};

const DEFAULT_BEAM_WIDTH: usize = 1000;

/// A beam gives up after this many layers without getting nearer, since a large space has no end.
const BEAM_PATIENCE: usize = 1000;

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
        && options.threads.is_some()
        && task.threads.count() > 1
        && options.limits.max_depth.is_none()
        && options.limits.max_states.is_none()
}

/// Threads change the counts, so a named IDA* that is to give the textbook's stays on one.
pub fn deepening_takes_over(task: &Task) -> bool {
    let limits = &task.options.limits;
    task.options.strategy == Strategy::IdaStar
        && task.prune.moves
        && task.threads.count() > 1
        && limits.max_depth.is_none()
        && limits.max_states.is_none()
}

/// A strategy, with what it needs besides the space.
#[derive(Clone)]
pub enum Algorithm {
    Backtrack,
    Dfs,
    Bfs,
    Iddfs,
    Ucs,
    Greedy,
    AStar,
    IdaStar,
    Bidirectional { goals: Vec<State>, least_step: Cost },
    Beam(Beam),
}

impl Algorithm {
    pub fn strategy(&self) -> Strategy {
        match self {
            Self::Backtrack => Strategy::Backtrack,
            Self::Dfs => Strategy::Dfs,
            Self::Bfs => Strategy::Bfs,
            Self::Iddfs => Strategy::Iddfs,
            Self::Ucs => Strategy::Ucs,
            Self::Greedy => Strategy::Greedy,
            Self::AStar => Strategy::AStar,
            Self::IdaStar => Strategy::IdaStar,
            Self::Bidirectional { .. } => Strategy::Bidirectional,
            Self::Beam(_) => Strategy::Beam,
        }
    }

    fn memory(&self) -> Memory {
        match self {
            Self::Backtrack | Self::Iddfs | Self::IdaStar => Memory::Path,
            Self::Bidirectional { .. } => Memory::BothEnds,
            _ => Memory::States,
        }
    }

    pub fn run<S: Reversible>(
        &self,
        run: &mut Run<S, impl Observer<S::State>>,
        ties: Ties,
        pack: impl Fn(&State) -> S::State,
    ) -> Result<Ending, Halt> {
        match self {
            Self::Backtrack => search::backtrack(run),
            Self::Dfs => search::dfs(run),
            Self::Bfs => search::bfs(run),
            Self::Iddfs => search::iddfs(run),
            Self::Ucs => search::ucs(run, ties),
            Self::Greedy => search::greedy(run, ties),
            Self::AStar => search::astar(run, ties),
            Self::IdaStar => search::idastar(run),
            Self::Bidirectional { goals, least_step } => {
                search::bidirectional(run, goals.iter().map(pack).collect(), *least_step)
            }
            Self::Beam(beam) => search::beam(run, *beam),
        }
    }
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
        let algorithm = match options.strategy {
            Strategy::Backtrack => Algorithm::Backtrack,
            Strategy::Dfs => Algorithm::Dfs,
            Strategy::Bfs => Algorithm::Bfs,
            Strategy::Iddfs => Algorithm::Iddfs,
            Strategy::Ucs => Algorithm::Ucs,
            Strategy::Greedy => Algorithm::Greedy,
            Strategy::AStar => Algorithm::AStar,
            Strategy::IdaStar => Algorithm::IdaStar,
            Strategy::Bidirectional => Algorithm::Bidirectional {
                goals: bidirectional::goals(&task.facts)?,
                least_step: task.facts.least_step(),
            },
            Strategy::Beam => Algorithm::Beam(Beam {
                width: options.beam_width.unwrap_or(DEFAULT_BEAM_WIDTH).max(1),
                patience: BEAM_PATIENCE,
            }),
            Strategy::Auto | Strategy::Linear | Strategy::Chase => {
                unreachable!("these are no textbook searches")
            }
        };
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
        let pack = |state: &State| self.task.facts.layout.pack(state);
        let ending = self.algorithm.run(
            &mut Run::new(&self.space, meter, &mut Unobserved),
            self.task.options.ties,
            pack,
        );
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

    /// A reason that can be checked by hand is worth more than "every state was tried".
    pub fn settle(&self, answer: Answer) -> Turn {
        let Task { facts, prune, options, .. } = self.task;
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
