//! What is known of one puzzle. Each fact is worked out on first use, and then kept. That goes for the task itself too.
//!
//! The general analyses each have a method here. An expert keeps its own findings through [`Facts::once`], so that this
//! file need not know of it.

use std::any::Any;
use std::sync::{Arc, OnceLock};

use crate::engine::analysis::distances::steps_on_a_grid;
use crate::engine::analysis::goal_states::goal_states;
use crate::engine::analysis::move_pruning::MovePairs;
use crate::engine::analysis::pagoda::Pagodas;
use crate::engine::analysis::potential::{FixedLength, fixed_cost, is_graded};
use crate::engine::analysis::reverse::reverse;
use crate::engine::analysis::symmetry::Symmetries;
use crate::engine::analysis::{Finding, pagoda, symmetry};
use crate::engine::budget::{Budget, Limit};
use crate::engine::successors::{Layout, PackedState, SuccessorGenerator};
use crate::engine::task::cache::{SharedTask, TaskCache};
use crate::engine::task::tokens::counts::{ConservedCounts, most_states};
use crate::engine::task::tokens::generators::Generators;
use crate::engine::task::tokens::orbits::Tokens;
use crate::engine::task::tokens::sliding_tiles::SlidingTiles;
use crate::engine::task::tokens::token_model::TokenModel;
use crate::engine::task::type_map::TypeMap;
use crate::engine::task::views::{Exact, Relaxed, Staged, views};
use crate::engine::task::{Obstacle, Task};
use crate::language::error::Problem;
use crate::language::model::{Cost, Model, MoveId, State, Value};

/// Why a method or an analysis that needs the exact view steps aside.
pub const HAS_FOLLOW_UPS: &str = "follow-ups make each move more than a fixed change";

pub struct Facts<'a> {
    pub compiled: &'a Model,
    pub budget: Budget,
    task_cache: &'a TaskCache,
    adjustment: Adjustment,
    lowered: OnceLock<Lowered>,
    known: Known,
}

/// How a request changes the task.
#[derive(Clone, Default)]
pub struct Adjustment {
    /// For each rule, its place in the order in which moves are tried. It is empty for the file's own order.
    pub ranks: Vec<usize>,
    /// Every move costs 1.
    pub counts_moves: bool,
}

/// The task, with its views and the layout of its states.
struct Lowered {
    /// With its moves in the order, and at the costs, that the search is to use. Only the successor generator reads their writes.
    task: Arc<Task>,
    shared: Arc<SharedTask>,
    relaxed: Relaxed,
    /// `None` if the puzzle has follow-ups.
    exact: Option<Exact>,
    layout: Arc<Layout>,
}

#[derive(Default)]
struct Known {
    generator: OnceLock<SuccessorGenerator>,
    backward: OnceLock<Result<Backward, Problem>>,
    counts: OnceLock<Vec<Option<usize>>>,
    steps_on_a_grid: OnceLock<bool>,
    only_goal: OnceLock<Option<State>>,
    by_type: TypeMap,
    move_pairs: OnceLock<MovePairs>,
    symmetries: OnceLock<Symmetries>,
    pagodas: OnceLock<Pagodas>,
    fixed_length: OnceLock<Result<FixedLength, Finding>>,
    sliding_tiles: OnceLock<Option<SlidingTiles>>,
    generators: OnceLock<Option<Generators>>,
    tokens: OnceLock<Option<Arc<Tokens>>>,
    exchanges: OnceLock<Vec<Vec<Value>>>,
    token_model: OnceLock<Result<TokenModel, Obstacle>>,
}

/// Moves that lead from a state to all that it can have come from, and perhaps to others.
pub struct Backward {
    pub generator: SuccessorGenerator,
    /// For each of its moves, the forward one.
    pub forward: Vec<MoveId>,
}

impl<'a> Facts<'a> {
    pub fn new(
        compiled: &'a Model,
        task_cache: &'a TaskCache,
        adjustment: Adjustment,
        budget: Budget,
    ) -> Self {
        Self { compiled, budget, task_cache, adjustment, lowered: OnceLock::new(), known: Known::default() }
    }

    /// The facts of the same puzzle from another start, for the same request.
    pub fn of_other_start<'b>(&self, model: &'b Model, task_cache: &'b TaskCache) -> Facts<'b> {
        Facts::new(model, task_cache, self.adjustment.clone(), self.budget.clone())
    }

    fn lowered(&self) -> &Lowered {
        self.lowered.get_or_init(|| {
            let (mut task, shared) = self.task_cache.translate(self.compiled);
            if !self.adjustment.ranks.is_empty() {
                task.order_rules(&self.adjustment.ranks);
            }
            if self.adjustment.counts_moves {
                task.count_moves();
            }
            let layout = Arc::new(Layout::new(&task.domains));
            let task = Arc::new(task);
            let (relaxed, exact) = views(&task);
            Lowered { task, shared, relaxed, exact, layout }
        })
    }

    pub fn relaxed(&self) -> &Relaxed {
        &self.lowered().relaxed
    }

    pub fn layout(&self) -> &Arc<Layout> {
        &self.lowered().layout
    }

    /// For each rule, its place in the order in which moves are tried. It is empty for the file's own order.
    pub fn rule_ranks(&self) -> &[usize] {
        &self.adjustment.ranks
    }

    pub fn start<W: PackedState>(&self) -> W {
        self.layout().pack(&self.compiled.start)
    }

    pub fn generator(&self) -> &SuccessorGenerator {
        self.known
            .generator
            .get_or_init(|| SuccessorGenerator::new(self.layout(), &self.lowered().task.model))
    }

    /// How many moves the task has.
    pub fn move_count(&self) -> usize {
        self.lowered().task.model.moves.len()
    }

    /// The compiled move that one of the task's is a case of.
    pub fn origin(&self, id: MoveId) -> MoveId {
        self.lowered().task.origins[id]
    }

    /// One of the task's moves that is a case of this compiled one.
    pub fn case_of(&self, origin: MoveId) -> Option<MoveId> {
        self.lowered().task.origins.iter().position(|&known| known == origin)
    }

    pub fn exact(&self) -> Result<&Exact, &'static str> {
        self.lowered().exact.as_ref().ok_or(HAS_FOLLOW_UPS)
    }

    pub fn backward(&self) -> Result<&Backward, Problem> {
        let find = || {
            let exact = self
                .lowered()
                .exact
                .as_ref()
                .ok_or_else(|| Problem::new("moves with follow-ups cannot be run backward"))?;
            let reversed = reverse(exact).map_err(|id| {
                let rule = exact.model.rule_of(id);
                let problem = Problem::new(format!("rule `{}` cannot be run backward", rule.name));
                problem.at(rule.span.clone(), "this overwrites too much to guess what was there before")
            })?;
            Ok(Backward {
                generator: SuccessorGenerator::new(self.layout(), &reversed.model),
                forward: reversed.forward,
            })
        };
        self.known.backward.get_or_init(find).as_ref().map_err(Problem::clone)
    }

    /// For each symbol, how many cells hold it, if no move can change that.
    pub fn counts(&self) -> &[Option<usize>] {
        let conserved = || self.once_for_domains(|| ConservedCounts::find(self.relaxed()));
        self.known.counts.get_or_init(|| conserved().of_start(self.compiled))
    }

    /// No more states than this can be reached.
    pub fn most_states(&self) -> f64 {
        most_states(self.relaxed(), self.counts())
    }

    /// Whether tokens only step from cell to cell of a grid, so that Manhattan distance has a meaning.
    pub fn steps_on_a_grid(&self) -> bool {
        *self.known.steps_on_a_grid.get_or_init(|| steps_on_a_grid(self.relaxed(), self.counts()))
    }

    /// The goal state, if there is just one.
    pub fn only_goal(&self) -> Option<&State> {
        self.known.only_goal.get_or_init(|| goal_states(self.relaxed(), self.counts(), 1)?.pop()).as_ref()
    }

    /// Whether the goals can be worked out in every state.
    pub fn has_safe_goals(&self) -> bool {
        self.lowered().task.model.goals.iter().all(|goal| !self.lowered().task.can_fault(&goal.condition))
    }

    /// What every move costs, if that is the same.
    pub fn uniform_cost(&self) -> Option<Cost> {
        self.lowered().task.uniform_cost()
    }

    /// What every move costs, if that is the same and above 0, so that the cheapest way is the shortest.
    pub fn step_cost(&self) -> Option<Cost> {
        self.uniform_cost().filter(|&cost| cost > 0)
    }

    /// A cost that no move is below.
    pub fn least_step(&self) -> Cost {
        self.lowered()
            .task
            .model
            .moves
            .iter()
            .map(|the_move| self.lowered().task.least_cost(the_move))
            .min()
            .unwrap_or(0)
    }

    pub fn move_pairs(&self) -> &MovePairs {
        self.known
            .move_pairs
            .get_or_init(|| self.lowered().exact.as_ref().map(MovePairs::new).unwrap_or_default())
    }

    pub fn symmetries(&self) -> &Symmetries {
        self.known.symmetries.get_or_init(|| {
            self.lowered().exact.as_ref().map_or_else(
                || Symmetries { board: Vec::new(), relabelled: Vec::new(), finding: needs_exact("Symmetry") },
                symmetry::find,
            )
        })
    }

    pub fn pagodas(&self) -> Result<&Pagodas, Limit> {
        get_or_try(&self.known.pagodas, || pagoda::find(self.relaxed(), &self.budget))
    }

    /// The length of every solution, or why it is not known to be fixed.
    pub fn fixed_length(&self) -> Result<&Result<FixedLength, Finding>, Limit> {
        get_or_try(&self.known.fixed_length, || match &self.lowered().exact {
            Some(exact) => fixed_cost(exact, &self.budget),
            None => Ok(Err(needs_exact("Fixed length"))),
        })
    }

    /// Whether no state lies at two distances from the start.
    pub fn is_graded(&self) -> bool {
        self.lowered().exact.as_ref().is_some_and(is_graded)
    }

    pub fn sliding_tiles(&self) -> Option<&SlidingTiles> {
        self.known
            .sliding_tiles
            .get_or_init(|| SlidingTiles::find(self.lowered().exact.as_ref()?, self.counts()))
            .as_ref()
    }

    pub fn generators(&self) -> Option<&Generators> {
        self.known.generators.get_or_init(|| Generators::find(self.lowered().exact.as_ref()?)).as_ref()
    }

    /// The value of this type, which `find` works out if no earlier call has.
    pub fn once<T: Any + Send + Sync>(&self, find: impl FnOnce() -> T) -> &T {
        self.known.by_type.get_or_insert(find)
    }

    /// As [`once`](Self::once), for a value that depends on neither the start, nor the order and the costs of the task's
    /// moves. The levels of a pack that have the same domains share it.
    pub fn once_for_domains<T: Any + Send + Sync>(&self, find: impl FnOnce() -> T) -> &T {
        self.lowered().shared.findings.get_or_insert(find)
    }

    /// As [`once`](Self::once), for work that a limit can stop. Nothing is kept in that case.
    pub fn try_once<T: Any + Send + Sync>(
        &self,
        find: impl FnOnce() -> Result<T, Limit>,
    ) -> Result<&T, Limit> {
        let by_type = &self.known.by_type;
        by_type.get().map_or_else(|| Ok(by_type.insert(find()?)), Ok)
    }

    pub fn staged(&self) -> Staged<'_> {
        Staged(&self.lowered().task)
    }

    /// The moves as tokens that are carried over blanks, or why they are not.
    pub fn token_model(&self) -> Result<&TokenModel, Obstacle> {
        let find = || {
            let respelled = self
                .lowered()
                .exact
                .as_ref()
                .filter(|_| self.counts().contains(&None))
                .and_then(TokenModel::find_respelled);
            respelled.unwrap_or_else(|| TokenModel::find(self.staged(), self.relaxed(), self.counts()))
        };
        self.known.token_model.get_or_init(find).as_ref().map_err(|why| *why)
    }

    /// Sets of symbols, any two of which can be exchanged.
    pub fn exchanges(&self) -> &[Vec<Value>] {
        let find = |exact| symmetry::exchanges(exact, self.counts());
        self.known.exchanges.get_or_init(|| self.lowered().exact.as_ref().map(find).unwrap_or_default())
    }

    /// The pieces that permutations carry, or else the symbols of which there are always just as many.
    pub fn tokens(&self) -> Option<&Arc<Tokens>> {
        let find = || {
            let exact = self.lowered().exact.as_ref()?;
            // Pieces forget when a move is allowed, which pays only if it makes them larger than a cell.
            let pieces = self.generators().and_then(|generators| {
                let pieces = Tokens::of_pieces(exact, generators)?;
                (generators.is_exact || !pieces.are_single_cells()).then_some(pieces)
            });
            pieces.or_else(|| Tokens::of_symbols(exact, self.counts())).map(Arc::new)
        };
        self.known.tokens.get_or_init(find).as_ref()
    }
}

pub fn needs_exact(topic: &'static str) -> Finding {
    Finding { topic, applies: false, text: format!("None is sought: {HAS_FOLLOW_UPS}.") }
}

fn get_or_try<T>(cell: &OnceLock<T>, find: impl FnOnce() -> Result<T, Limit>) -> Result<&T, Limit> {
    match cell.get() {
        Some(known) => Ok(known),
        None => find().map(|found| cell.get_or_init(|| found)),
    }
}
