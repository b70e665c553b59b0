//! IDA* for holes that trade places with tiles: the board in a register, and the bound updated by each move.

mod board;
mod descent;
mod gauge;
mod rails;
mod spread;
mod tile_by_tile;

pub use tile_by_tile::TileByTile;
mod tray;

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex, OnceLock};

use board::{Board, MOST_SLOTS};
use descent::Tree;
use gauge::{Gauge, Lookups, Weights};
use rails::Rails;
use spread::Spread;
use tray::Tray;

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

const ROUTES_COMPARED: usize = 30_000;

/// A pass is taken to be this many times the size of the one before, in judging whether long routes pay.
const PASS_GROWTH: u64 = 5;

const PRICE: Work = 12;

pub struct Tiles;

/// What the boards of one puzzle share.
#[derive(Default)]
struct Workshop {
    generated: AtomicU64,
    short_rails: OnceLock<Option<Arc<Rails>>>,
    long_rails: OnceLock<Option<Arc<Rails>>>,
    /// The last tables that were looked at, and the last that could be spread.
    spread: Mutex<(Arc<Databases>, Option<Arc<Spread>>)>,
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
        let trades =
            facts.sliding_tiles().ok_or("the moves are not all a hole trading places with a tile")?;
        require(trades.cells.len() <= MOST_SLOTS, "the board does not fit in a register")?;
        require_depth_follows_cost(request)?;
        if is_auto {
            require_free_choice(request)?;
        } else {
            let is_plain =
                trades.plain_cost().is_some() && facts.only_goal().is_some() && request.weight == Weight::ONE;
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
        let tray =
            Arc::new(Tray::new(facts, trades).ok_or("its moves are free, or differ too much in cost")?);
        let workshop: Arc<Workshop> = request.cached_tables();
        let rails = workshop.short_rails.get_or_init(|| Rails::new(trades, 0).map(Arc::new));
        let rails = rails.clone().ok_or("there are too many holes")?;
        let mut pursuit = Pursuit {
            request,
            weights: Weights::new(facts, &tray, metric),
            metric_name: bounds::name_of(facts, metric),
            tray,
            workshop,
            rails,
            tables: None,
            spread: None,
            search: None,
        };
        if is_auto || request.heuristic_choice()? == HeuristicChoice::Databases {
            pursuit.tables = GrowingTables::with_first_tables(request)?;
            pursuit.spread = pursuit.best_spread()?;
        }
        let is_guided = pursuit.spread.is_some() || pursuit.weights.read(&pursuit.tray.start) > 0;
        require(is_guided || !is_auto, "no bound says anything about the start")?;
        let reason = "holes trade places with tiles, so each move carries one tile and the bounds of different tiles add up";
        Ok(Offer::new(if is_auto { Role::Preferred } else { Role::Probe }, reason, pursuit))
    }
}

struct Pursuit<'a> {
    request: &'a Request<'a>,
    tray: Arc<Tray<'a>>,
    metric_name: &'static str,
    weights: Weights,
    workshop: Arc<Workshop>,
    rails: Arc<Rails>,
    tables: Option<GrowingTables<'a>>,
    spread: Option<Arc<Spread>>,
    search: Option<ParallelIdaStar<'a>>,
}

impl<'a> Pursuit<'a> {
    /// The largest tables that can be laid out for the register, unless they leave out a tile that matters.
    fn best_spread(&self) -> Result<Option<Arc<Spread>>, Limit> {
        let Some(tables) = &self.tables else { return Ok(None) };
        let mut known = self.workshop.spread.lock().unwrap_or_else(|poisoned| poisoned.into_inner());
        if !Arc::ptr_eq(&known.0, &tables.in_use) {
            let spread = Spread::new(&tables.in_use, &self.tray, self.request)?;
            *known = (tables.in_use.clone(), spread.map(Arc::new).or(known.1.clone()));
        }
        let says_enough = |spread: &Arc<Spread>| spread.covers(|tile| self.weights.matter_for(tile));
        Ok(known.1.clone().filter(says_enough))
    }

    /// Takes longer routes and larger tables as the search proves hard, and says whether anything changed.
    fn equip(&mut self, meter: &Meter) -> Result<bool, EarlyExit> {
        let expected = meter.iterations.last().map_or(0, |pass| PASS_GROWTH * pass.generated);
        let is_hard = self.workshop.generated.load(Relaxed) + expected
            >= self.request.options.effort.long_automaton_nodes;
        let mut has_changed = false;
        if is_hard {
            let long = self
                .workshop
                .long_rails
                .get_or_init(|| Rails::new(self.tray.trades, ROUTES_COMPARED).map(Arc::new));
            if let Some(long) = long.as_ref().filter(|long| !Arc::ptr_eq(long, &self.rails)) {
                self.rails = long.clone();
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
        let are_new = self.tables.as_mut().map_or(Ok(false), |tables| tables.renew(foreseen))?;
        if are_new || has_changed {
            let spread = self.best_spread()?;
            has_changed |= spread.as_ref().map(Arc::as_ptr) != self.spread.as_ref().map(Arc::as_ptr);
            self.spread = spread;
        }
        Ok(has_changed)
    }

    fn deepening<B: Board>(&self) -> ParallelIdaStar<'a> {
        let may_leap = self.request.facts.step_cost().is_none();
        let (tray, rails) = (self.tray.clone(), self.rails.clone());
        match &self.spread {
            Some(spread) => {
                let mirror = self.request.prune.symmetry.then(|| self.tray.mirror()).flatten();
                let gauge = Lookups::<B>::new(spread.clone(), &self.tray, mirror);
                ParallelIdaStar::new(Tree::<B, _>::new(tray, rails, gauge), may_leap)
            }
            None => ParallelIdaStar::new(Tree::<B, _>::new(tray, rails, self.weights.clone()), may_leap),
        }
    }
}

impl Solver for Pursuit<'_> {
    fn label(&self) -> Label {
        Label::new(Strategy::IdaStar, if self.spread.is_some() { "pdb" } else { self.metric_name })
    }

    fn turn(&mut self, meter: &mut Meter, _: &mut Option<Watcher>) -> Result<Turn, EarlyExit> {
        if self.equip(meter)? || self.search.is_none() {
            let next = if self.tray.bits() == u64::BITS_PER_SLOT {
                self.deepening::<u64>()
            } else {
                self.deepening::<u128>()
            };
            match &mut self.search {
                Some(search) => search.continue_as(next),
                none => *none = Some(next),
            }
        }
        let before = meter.stats.generated;
        let search = self.search.as_mut().expect("it has just been made");
        let turn = descend(self.request, search, self.tables.as_ref(), PRICE, meter);
        self.workshop.generated.fetch_add(meter.stats.generated - before, Relaxed);
        turn
    }

    fn price(&self) -> Work {
        PRICE
    }

    fn proves(&self, bound: Cost) -> Cost {
        bound
    }
}
