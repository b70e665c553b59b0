//! One request: the puzzle in each of its forms, the options, and facts worked out on first use.

use std::sync::{Arc, OnceLock};

use super::shelf::Shelf;
use super::{Options, Prune, Strategy};
use crate::analysis::counts::fixed_counts;
use crate::analysis::goal_states::goal_states;
use crate::analysis::pagoda::{self, Pagodas};
use crate::analysis::sequences::Sequences;
use crate::analysis::simplify::{Simplified, simplify};
use crate::analysis::symmetry::{self, Symmetries};
use crate::checkpoint;
use crate::error::{Problem, nearest};
use crate::model::{Expr, Mishap, Model, State};
use crate::packed::{Layout, Machine};
use crate::search::{Budget, Halt, Lease, Limit};

/// Why a request has no answer at all.
#[derive(Debug)]
pub enum Failure {
    /// The request does not fit the puzzle.
    Request(Problem),
    Mishap(Mishap),
}

/// Whatever ends a method early.
#[derive(Debug)]
pub enum Setback {
    Halt(Halt),
    Failure(Failure),
}

impl<T: Into<Halt>> From<T> for Setback {
    fn from(halt: T) -> Self {
        Self::Halt(halt.into())
    }
}

impl From<Problem> for Setback {
    fn from(problem: Problem) -> Self {
        Self::Failure(Failure::Request(problem))
    }
}

pub struct Task<'a> {
    pub compiled: &'a Model,
    /// With its moves in the order that the options ask for.
    pub simple: Simplified,
    pub layout: Arc<Layout>,
    pub options: &'a Options,
    pub prune: Prune,
    pub budget: Budget,
    pub shelf: &'a Shelf,
    machine: OnceLock<Machine>,
    counts: OnceLock<Vec<Option<usize>>>,
    only_goal: OnceLock<Option<State>>,
    sequences: OnceLock<Sequences>,
    symmetries: OnceLock<Symmetries>,
}

impl<'a> Task<'a> {
    pub fn new(compiled: &'a Model, options: &'a Options, shelf: &'a Shelf) -> Result<Self, Failure> {
        let budget = Budget::new(&options.limits, &options.control);
        let mut simple = simplify(compiled);
        if !options.order.is_empty() {
            reorder(&mut simple, &options.order).map_err(Failure::Request)?;
        }
        if options.fewest_moves {
            Arc::make_mut(&mut simple.model.moves)
                .iter_mut()
                .for_each(|the_move| the_move.cost = Expr::number(1));
        }
        Ok(Self {
            compiled,
            layout: Arc::new(Layout::new(&simple.domains)),
            simple,
            options,
            prune: options.prune.unwrap_or(if options.strategy == Strategy::Auto {
                Prune::ALL
            } else {
                Prune::NONE
            }),
            budget,
            shelf,
            machine: OnceLock::new(),
            counts: OnceLock::new(),
            only_goal: OnceLock::new(),
            sequences: OnceLock::new(),
            symmetries: OnceLock::new(),
        })
    }

    pub fn machine(&self) -> &Machine {
        self.machine.get_or_init(|| Machine::new(&self.layout, &self.simple.model))
    }

    pub fn counts(&self) -> &[Option<usize>] {
        self.counts.get_or_init(|| fixed_counts(&self.simple))
    }

    /// The goal state, if there is just one.
    pub fn only_goal(&self) -> Option<&State> {
        self.only_goal.get_or_init(|| goal_states(&self.simple, self.counts(), 1)?.pop()).as_ref()
    }

    pub fn sequences(&self) -> &Sequences {
        self.sequences.get_or_init(|| Sequences::new(&self.simple))
    }

    pub fn symmetries(&self) -> &Symmetries {
        self.symmetries.get_or_init(|| symmetry::find(&self.simple))
    }

    /// `None` if the options rule them out.
    pub fn pagodas(&self) -> Result<Option<Pagodas>, Limit> {
        self.prune.pagoda.then(|| pagoda::find(&self.simple, &self.budget)).transpose()
    }

    /// The memory for one state's successors, which on a huge board with many moves is itself huge.
    pub fn room_to_expand(&self) -> Result<Lease, Limit> {
        const NEGLIGIBLE: usize = 16 << 20;
        self.budget.lease((self.simple.model.moves.len() * 8 * self.layout.words).saturating_sub(NEGLIGIBLE))
    }

    /// Whether the depth limit can rule out the cheapest way to a state, and leave a dearer one.
    pub fn cheapest_may_be_too_deep(&self) -> bool {
        self.budget.limits.max_depth.is_some() && self.simple.uniform_cost().is_none_or(|cost| cost == 0)
    }

    pub fn threads(&self) -> usize {
        // More threads than this only take memory.
        const MOST_THREADS: usize = 256;
        let cores = || std::thread::available_parallelism().map_or(1, usize::from);
        self.options.threads.unwrap_or_else(cores).clamp(1, MOST_THREADS)
    }

    /// Runs `work`, and stops it by force if it overruns the budget.
    pub fn within_budget<T>(&self, work: impl FnOnce() -> Result<T, Setback>) -> Result<T, Setback> {
        checkpoint::within(&self.budget, work)?
    }

    /// The limit that stopped the work, or else the failure.
    pub fn account_for(&self, setback: Setback) -> Result<Limit, Failure> {
        match setback {
            Setback::Failure(failure) => Err(failure),
            Setback::Halt(Halt::Limit(limit)) => Ok(limit),
            Setback::Halt(Halt::Yielded) => Ok(Limit::Incomplete),
            Setback::Halt(Halt::Fault(state)) => {
                let model = self.compiled;
                let in_heuristic = || {
                    (0..model.heuristics.len())
                        .filter(|&index| {
                            Some(&model.heuristics[index].name) == self.options.heuristic.as_ref()
                        })
                        .find_map(|index| model.estimate(index, &state).err())
                };
                let in_move = || (0..model.moves.len()).find_map(|id| model.apply(&state, id).err());
                let mishap = in_heuristic().or(model.is_goal(&state).err()).or_else(in_move);
                Err(mishap.map_or_else(
                    || disagreement("a fault that the plain model does not have"),
                    Failure::Mishap,
                ))
            }
        }
    }
}

/// The fast engine and the plain model differ, which is a bug and must never pass as an answer.
pub fn disagreement(what: &str) -> Failure {
    let problem = Problem::new(format!("the search found {what}"));
    Failure::Request(problem.hint("this is a bug in rulesolve; `--strategy ucs` may avoid it"))
}

/// Puts the moves of the named rules first.
fn reorder(simple: &mut Simplified, order: &[String]) -> Result<(), Problem> {
    let names = || simple.model.rules.iter().map(|rule| rule.name.as_str());
    let mut ranks = vec![order.len(); simple.model.rules.len()];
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
    let moves = Arc::unwrap_or_clone(std::mem::take(&mut simple.model.moves));
    let mut moves: Vec<_> = moves.into_iter().zip(simple.origins.iter().copied()).collect();
    moves.sort_by_cached_key(|(the_move, _)| ranks[the_move.label.rule]);
    let (moves, origins): (Vec<_>, _) = moves.into_iter().unzip();
    (simple.model.moves, simple.origins) = (moves.into(), origins);
    Ok(())
}
