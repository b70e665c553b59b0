//! The solver for sliding tiles: IDA*, with tables and a pruning automaton that grow with the search.
//!
//! An easy board is solved with the tiles' distances and an automaton that only forbids undoing a move. Before each
//! turn, the solver checks whether the work done so far pays for a larger automaton or larger pattern databases. If
//! so, it carries on from the same bound with those.

use super::board::{Board, MAX_SLOTS};
use super::heuristic::{IncrementalHeuristic, PatternLookups, TileDistances};
use super::move_pruning::MoveAutomaton;
use super::puzzle::TilePuzzle;
use super::sparse_tables::SparseTables;
use super::tree::Tree;
use crate::engine::analysis::distances::Metric;
use crate::engine::budget::Limit;
use crate::engine::heuristic::bounds;
use crate::engine::heuristic::pdb::Databases;
use crate::engine::methods::idastar::descend;
use crate::engine::search::parallel::ParallelIdaStar;
use crate::engine::search::{Meter, Weight, Work};
use crate::engine::solver::guidance::GrowingTables;
use crate::engine::solver::heuristic_choice::HeuristicChoice;
use crate::engine::solver::label::Label;
use crate::engine::solver::method::{
    Decline, Method, Offer, Role, Solver, Turn, require, require_depth_follows_cost, require_free_choice,
    require_move_pruning,
};
use crate::engine::solver::{EarlyExit, Request, Strategy, Watcher};
use crate::language::model::Cost;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex, OnceLock};

/// About how many sequences of moves are compared to build the large automaton.
const SEQUENCES_COMPARED: usize = 30_000;

/// In judging whether the large automaton pays, each pass is taken to be this many times the size of the last.
const PASS_GROWTH: u64 = 5;

/// The work of generating one node.
const PRICE: Work = 12;

/// The method that finds an optimal solution of a sliding-tile puzzle.
pub struct Tiles;

/// What the boards of one puzzle share.
#[derive(Default)]
struct PuzzleCache {
    /// The nodes generated so far, over all boards.
    generated: AtomicU64,
    small_automaton: OnceLock<Option<Arc<MoveAutomaton>>>,
    large_automaton: OnceLock<Option<Arc<MoveAutomaton>>>,
    conversion: Mutex<Conversion>,
}

#[derive(Default)]
struct Conversion {
    /// The databases that were last offered for conversion.
    last_offered: Arc<Databases>,
    /// The result of the last conversion that succeeded.
    tables: Option<Arc<SparseTables>>,
}

impl Method for Tiles {
    fn name(&self) -> &'static str {
        "IDA* over tiles"
    }

    fn offer<'a>(&self, request: &'a Request<'a>) -> Result<Offer<'a>, Decline> {
        let facts = &request.facts;
        let is_auto = request.options.strategy == Strategy::Auto;
        require(is_auto || request.options.strategy == Strategy::IdaStar, "another strategy was named")?;
        require_move_pruning(request)?;
        require(!request.options.has_conventions(), "a textbook's conventions were asked for")?;
        let sliding =
            facts.sliding_tiles().ok_or("the moves are not all a hole trading places with a tile")?;
        require(sliding.cells.len() <= MAX_SLOTS, "the board does not fit in a register")?;
        require_depth_follows_cost(request)?;
        if is_auto {
            require_free_choice(request)?;
        } else {
            let is_plain = sliding.plain_cost().is_some()
                && facts.only_goal().is_some()
                && request.weight == Weight::ONE;
            require(is_plain, "a named IDA* keeps the textbook's loop on a variant")?;
        }
        let metric = match request.heuristic_choice()? {
            HeuristicChoice::Auto | HeuristicChoice::Databases => Metric::Distance,
            HeuristicChoice::Metric(Metric::Manhattan) if !bounds::is_manhattan_the_distance(facts) => {
                return Err("its tables would go round what `manhattan` goes through".into());
            }
            HeuristicChoice::Metric(metric) => metric,
            HeuristicChoice::Zero | HeuristicChoice::Authors(_) => {
                return Err("that heuristic cannot be updated by the move".into());
            }
        };
        let puzzle = Arc::new(
            TilePuzzle::new(facts, sliding).ok_or("its moves are free, or differ too much in cost")?,
        );
        let cache: Arc<PuzzleCache> = request.cached_tables();
        let automaton = cache.small_automaton.get_or_init(|| MoveAutomaton::new(sliding, 0).map(Arc::new));
        let automaton = automaton.clone().ok_or("there are too many holes")?;
        let mut solver = TileSolver {
            request,
            weights: TileDistances::new(facts, &puzzle, metric),
            metric_name: bounds::name_of(facts, metric),
            puzzle,
            cache,
            automaton,
            tables: None,
            sparse: None,
            search: None,
        };
        if is_auto || request.heuristic_choice()? == HeuristicChoice::Databases {
            solver.tables = GrowingTables::with_first_tables(request)?;
            solver.sparse = solver.best_sparse_tables()?;
        }
        let is_guided = solver.sparse.is_some() || solver.weights.evaluate(&solver.puzzle.start) > 0;
        require(is_guided || !is_auto, "no bound says anything about the start")?;
        let reason = "holes trade places with tiles, so each move carries one tile and the bounds of different tiles add up";
        Ok(Offer::new(if is_auto { Role::Preferred } else { Role::Probe }, reason, solver))
    }
}

struct TileSolver<'a> {
    request: &'a Request<'a>,
    puzzle: Arc<TilePuzzle<'a>>,
    metric_name: &'static str,
    weights: TileDistances,
    cache: Arc<PuzzleCache>,
    automaton: Arc<MoveAutomaton>,
    tables: Option<GrowingTables<'a>>,
    sparse: Option<Arc<SparseTables>>,
    search: Option<ParallelIdaStar<'a>>,
}

impl<'a> TileSolver<'a> {
    /// The largest sparse tables so far, unless they leave out a tile that the goal cares about.
    fn best_sparse_tables(&self) -> Result<Option<Arc<SparseTables>>, Limit> {
        let Some(tables) = &self.tables else { return Ok(None) };
        let mut conversion = self.cache.conversion.lock().unwrap_or_else(|poisoned| poisoned.into_inner());
        if !Arc::ptr_eq(&conversion.last_offered, &tables.in_use) {
            if let Some(converted) = SparseTables::new(&tables.in_use, &self.puzzle, self.request)? {
                conversion.tables = Some(Arc::new(converted));
            }
            conversion.last_offered = tables.in_use.clone();
        }
        let covers_every_tile =
            |sparse: &Arc<SparseTables>| sparse.covers(|tile| self.weights.matter_for(tile));
        Ok(conversion.tables.clone().filter(covers_every_tile))
    }

    /// Takes a larger automaton and larger tables once they pay. Returns whether anything changed.
    fn upgrade(&mut self, meter: &Meter) -> Result<bool, EarlyExit> {
        let expected = meter.iterations.last().map_or(0, |pass| PASS_GROWTH * pass.generated);
        let is_hard =
            self.cache.generated.load(Relaxed) + expected >= self.request.options.effort.long_automaton_nodes;
        let mut has_changed = false;
        if is_hard {
            let long = self
                .cache
                .large_automaton
                .get_or_init(|| MoveAutomaton::new(self.puzzle.sliding, SEQUENCES_COMPARED).map(Arc::new));
            if let Some(long) = long.as_ref().filter(|long| !Arc::ptr_eq(long, &self.automaton)) {
                self.automaton = long.clone();
                has_changed = true;
            }
            if has_changed
                && self.tables.is_none()
                && self.request.heuristic_choice()? == HeuristicChoice::Auto
            {
                self.tables = GrowingTables::new(self.request)?;
            }
        }
        let foreseen = self.search.as_ref().map_or(0, ParallelIdaStar::foreseen).saturating_mul(PRICE);
        let are_new = match &mut self.tables {
            Some(tables) => tables.renew(foreseen)?,
            None => false,
        };
        if are_new || has_changed {
            let sparse = self.best_sparse_tables()?;
            has_changed |= sparse.as_ref().map(Arc::as_ptr) != self.sparse.as_ref().map(Arc::as_ptr);
            self.sparse = sparse;
        }
        Ok(has_changed)
    }

    fn new_search<B: Board>(&self) -> ParallelIdaStar<'a> {
        let may_leap = self.request.facts.step_cost().is_none();
        let (puzzle, automaton) = (self.puzzle.clone(), self.automaton.clone());
        match &self.sparse {
            Some(sparse) => {
                let mirror = if self.request.prune.symmetry { self.puzzle.mirror() } else { None };
                let heuristic = PatternLookups::<B>::new(sparse.clone(), &self.puzzle, mirror);
                ParallelIdaStar::new(Tree::<B, _>::new(puzzle, automaton, heuristic), may_leap)
            }
            None => {
                ParallelIdaStar::new(Tree::<B, _>::new(puzzle, automaton, self.weights.clone()), may_leap)
            }
        }
    }
}

impl Solver for TileSolver<'_> {
    fn label(&self) -> Label {
        Label::new(Strategy::IdaStar, if self.sparse.is_some() { "pdb" } else { self.metric_name })
    }

    fn turn(&mut self, meter: &mut Meter, _: &mut Option<Watcher>) -> Result<Turn, EarlyExit> {
        if self.upgrade(meter)? || self.search.is_none() {
            let next = if self.puzzle.bits() == u64::BITS_PER_SLOT {
                self.new_search::<u64>()
            } else {
                self.new_search::<u128>()
            };
            match &mut self.search {
                Some(search) => search.continue_as(next),
                none => *none = Some(next),
            }
        }
        let before = meter.stats.generated;
        let search = self.search.as_mut().expect("it has just been made");
        let turn = descend(self.request, search, self.tables.as_ref(), PRICE, meter);
        self.cache.generated.fetch_add(meter.stats.generated - before, Relaxed);
        turn
    }

    fn work_per_state(&self) -> Work {
        PRICE
    }

    fn proves(&self, bound: Cost) -> Cost {
        bound
    }
}
