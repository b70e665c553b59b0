//! Running one textbook algorithm on the packed puzzle, watched or not.

use super::shared_idastar::shared_idastar;
use super::space::PackedSpace;
use super::task::Task;
use super::watching::{Recorder, Watched};
use super::{Strategy, Watcher};
use crate::analysis::goal_states::goal_states;
use crate::error::Problem;
use crate::model::{Cost, State};
use crate::packed::Words;
use crate::search::{
    self, Beam, Ending, Guarantee, Halt, Meter, Observer, Reversible, Run, Ties, Unobserved,
};

/// A backward search starts from no more goal states than this.
const MOST_GOALS: usize = 20_000;

/// IDA* takes more threads once it has generated this many states.
const EFFORT_ALONE: u64 = 100_000;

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

/// How a search ended, and what may be said about it.
pub struct Attempt {
    pub strategy: Strategy,
    pub heuristic: Option<String>,
    /// The moves are the simplified model's. The guarantee allows for the heuristic.
    pub ending: Result<Ending, Halt>,
    /// No solution costs less.
    pub lower_bound: Cost,
    pub notes: Vec<String>,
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

    /// Whether it keeps only its path. Such a search may skip redundant moves, and any other may merge
    /// mirror images; the two together could each rely on the states that the other dropped.
    pub fn is_forgetful(&self) -> bool {
        matches!(self, Self::Backtrack | Self::Iddfs | Self::IdaStar)
    }

    fn run<S: Reversible>(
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

impl Attempt {
    pub fn yielded(&self) -> bool {
        self.ending == Err(Halt::Yielded)
    }
}

impl Task<'_> {
    /// Gives the space its backward moves, or says why the search cannot start from the goal.
    pub fn bidirectional<W>(&self, space: &mut PackedSpace<W>) -> Result<Algorithm, Problem> {
        let instead = "use `--strategy bfs`, `ucs` or `astar`, which only search forward";
        let goals = goal_states(&self.simple, self.counts(), MOST_GOALS).ok_or_else(|| {
            Problem::new(
                "bidirectional search needs a list of the goal states, and this goal allows too many",
            )
            .hint(format!("give a goal picture without `?`, or {instead}"))
        })?;
        space.backward = Some(self.backward().map_err(|problem| problem.hint(instead))?);
        let least_step = self
            .simple
            .model
            .moves
            .iter()
            .map(|the_move| self.simple.least_cost(the_move))
            .min()
            .unwrap_or(0);
        Ok(Algorithm::Bidirectional { goals, least_step })
    }

    /// Adds the symmetry or the redundant moves that the options allow and the algorithm can use.
    pub fn pruned<'s, W: Words>(
        &'s self,
        algorithm: &Algorithm,
        mut space: PackedSpace<'s, W>,
    ) -> PackedSpace<'s, W> {
        if algorithm.is_forgetful() {
            space.sequences = self.prune.moves.then(|| self.sequences());
        } else if !matches!(algorithm, Algorithm::Bidirectional { .. }) {
            space.mirror = self.mirror(&space);
        }
        space
    }

    /// Searches until it ends, or has generated `effort` states.
    pub fn attempt<W: Words>(
        &self,
        algorithm: &Algorithm,
        space: &PackedSpace<W>,
        meter: &mut Meter,
        effort: u64,
    ) -> Attempt {
        // Threads change the counts, so a search that is to give the textbook's stays on one.
        let limits = &self.budget.limits;
        let can_share = matches!(algorithm, Algorithm::IdaStar)
            && self.prune.moves
            && limits.max_depth.is_none()
            && limits.max_states.is_none();
        let alone = if can_share && self.threads() > 1 { effort.min(EFFORT_ALONE) } else { effort };
        meter.allow(alone);
        let pack = |state: &State| self.layout.pack(state);
        let mut ending = algorithm.run(&mut Run::new(space, meter, &mut Unobserved), self.options.ties, pack);
        if ending == Err(Halt::Yielded) && alone < effort {
            meter.yield_at = meter.yield_at.saturating_add(effort - alone);
            ending = shared_idastar(space, self.threads(), meter);
        }
        let ending = ending.and_then(|ending| match ending {
            Ending::Found(moves, guarantee) => Ok(Ending::Found(space.real_moves(moves)?, guarantee)),
            Ending::Exhausted => Ok(Ending::Exhausted),
        });
        appraise(algorithm, space, ending, meter)
    }

    /// Searches until it ends, or the watcher has seen enough.
    pub fn attempt_watched(
        &self,
        algorithm: &Algorithm,
        space: &PackedSpace<crate::packed::Wide>,
        meter: &mut Meter,
        watcher: Watcher,
    ) -> Attempt {
        meter.allow(u64::MAX);
        let watched = Watched(space);
        let mut recorder = Recorder::new(self, algorithm.strategy(), watcher);
        let pack = |state: &State| watched.sighting(self.layout.pack(state));
        let ending = algorithm.run(&mut Run::new(&watched, meter, &mut recorder), self.options.ties, pack);
        recorder.finish(&meter.stats);
        appraise(algorithm, space, ending, meter)
    }
}

fn appraise<W: Words>(
    algorithm: &Algorithm,
    space: &PackedSpace<W>,
    mut ending: Result<Ending, Halt>,
    meter: &Meter,
) -> Attempt {
    let (strategy, guide) = (algorithm.strategy(), &space.guide);
    let trusted = guide.admissible || !strategy.uses_heuristic();
    let mut notes = Vec::new();
    if !trusted && let Ok(Ending::Found(_, guarantee @ Guarantee::LeastCost)) = &mut ending {
        *guarantee = Guarantee::None;
        notes.push(format!(
            "It is the cheapest if `{0}` never overestimates, which `explore --heuristic {0}` checks.",
            guide.name
        ));
    }
    let lower_bound = if trusted { meter.bound } else { 0 };
    Attempt {
        strategy,
        heuristic: strategy.uses_heuristic().then(|| guide.name.clone()),
        ending,
        lower_bound,
        notes,
    }
}
