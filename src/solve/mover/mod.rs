//! IDA* for a [`Mover`]: the board in a register, the heuristic updated by each move, and tables that
//! grow as the search proves hard. It finds what `search::idastar` finds, many times faster.

mod board;
mod gauge;
mod pass;
mod routes;
mod stages;
mod tables;

use std::ops::RangeInclusive;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex, OnceLock, RwLock};

use board::{Board, MOST_SLOTS, Tile};
use gauge::{Gauge, Lookups, ROOM, Weights};
use pass::{Finish, Pass};
use routes::Routes;
use tables::Tables;

use super::Strategy;
use super::graph::Graph;
use super::heuristic::Wanted;
use super::task::Task;
use super::textbook::Attempt;
use crate::analysis::counts::{most_states, placements};
use crate::analysis::distances::{Metric, distances};
use crate::analysis::mover::{Mover, Slot};
use crate::model::{Cost, State};
use crate::packed::Wide;
use crate::search::{Ending, Guarantee, Halt, Limit, Meter, Space};

/// A search generates about this many nodes in the time that it takes to build one entry of a table.
const NODES_PER_ENTRY: f64 = 30.0;

/// An index of more bits than this would need gigabytes.
const MOST_INDEX_BITS: u32 = 30;

/// A pass that is expected to generate this many nodes repays threads, and the longer redundant routes.
const HARD: u64 = 1_000_000;
const ROUTES_COMPARED: usize = 30_000;

/// A pass is about this many times the size of the one before.
const PASS_GROWTH: u64 = 5;

/// A longer solution is out of any reach, and the tables give more only where they see no way home.
const LONGEST: i16 = 250;

/// What the boards of one puzzle share.
#[derive(Default)]
struct Workshop {
    /// Nodes generated so far, which is what pays for larger tables.
    spent: AtomicU64,
    long_routes: OnceLock<Routes>,
    tables: RwLock<Option<Arc<Tables>>>,
    /// Held while tables are built. It holds a group size that did not fit in memory.
    building: Mutex<Option<usize>>,
}

struct Pursuit<'a> {
    task: &'a Task<'a>,
    mover: Mover,
    start: Vec<Tile>,
    goal: Vec<Tile>,
    weights: Weights,
    /// The least group size, if tables are to be used.
    tables_from: Option<usize>,
    workshop: Arc<Workshop>,
}

impl Task<'_> {
    pub fn mover(&self) -> Option<Mover> {
        Mover::find(&self.simple)
            .filter(|mover| mover.cells.len() <= MOST_SLOTS && self.only_goal().is_some())
    }

    /// Some solution, placing one tile at a time. `None` if the puzzle has no mover, or that way fails.
    pub fn place_in_stages(&self, meter: &mut Meter) -> Option<Attempt> {
        let mover = Mover::find(&self.simple)
            .filter(|mover| mover.is_two_way() && self.budget.limits.max_depth.is_none())?;
        let tiles = |state: &State| mover.cells.iter().map(|&cell| state.values[cell]).collect::<Vec<_>>();
        let slots = stages::in_stages(&mover, tiles(&self.compiled.start), &tiles(self.only_goal()?), meter)
            .transpose()?;
        let ending = slots
            .map(|slots| Ending::Found(mover.moves_through(&self.simple.model, &slots), Guarantee::None));
        let notes = vec!["The tiles were placed one at a time, each by a search of its own.".to_owned()];
        Some(Attempt {
            strategy: Strategy::AStar,
            heuristic: None,
            notes: if ending.is_ok() { notes } else { Vec::new() },
            ending,
            lower_bound: 0,
        })
    }

    /// `None` if the puzzle has no mover, or the heuristic is not one that can be updated by the move.
    /// It yields when remembering every state would be quicker.
    pub fn follow_mover(&self, wanted: Wanted, meter: &mut Meter) -> Option<Attempt> {
        let metric = match wanted {
            Wanted::Auto | Wanted::Databases => Metric::Manhattan,
            Wanted::Metric(metric) => metric,
            Wanted::Zero | Wanted::Authors(_) => return None,
        };
        let mover = self.mover()?;
        let tiles = |state: &State| {
            mover.cells.iter().map(|&cell| self.layout.code(cell, state.values[cell]) as Tile).collect()
        };
        let (start, goal) = (tiles(&self.compiled.start), tiles(self.only_goal()?));
        let [to_goal] = &distances(&self.simple, self.counts(), metric)?[..] else { return None };
        let unit = if metric == Metric::Manhattan { mover.cost } else { 1 };
        let weight = |slot: usize, tile: usize| {
            Some((*to_goal.weights[*mover.cells.get(slot)?].get(tile)? as Cost / unit).min(ROOM as Cost)
                as i16)
        };
        let weights =
            Weights(std::array::from_fn(|slot| std::array::from_fn(|tile| weight(slot, tile).unwrap_or(0))));
        let can_tabulate = mover.is_two_way() && mover.domain.size() == mover.cells.len() as u64;
        let tables_from = match wanted {
            Wanted::Databases if !can_tabulate => return None,
            Wanted::Databases => Some(3),
            _ => (wanted == Wanted::Auto && can_tabulate).then_some(0),
        };

        meter.allow((8.0 * most_states(&self.simple, self.counts())) as u64);
        let pursuit =
            Pursuit { task: self, mover, start, goal, weights, tables_from, workshop: self.shelved() };
        let ending = if pursuit.start.len() <= 16 {
            pursuit.deepen::<u64>(meter)
        } else {
            pursuit.deepen::<u128>(meter)
        };
        let name = if pursuit.tables().is_some() {
            "pdb"
        } else if metric == Metric::Hamming {
            "hamming"
        } else {
            "manhattan"
        };
        Some(Attempt {
            strategy: Strategy::IdaStar,
            heuristic: Some(name.to_owned()),
            ending,
            lower_bound: meter.bound,
            notes: Vec::new(),
        })
    }
}

impl Pursuit<'_> {
    fn deepen<B: Board>(&self, meter: &mut Meter) -> Result<Ending, Halt> {
        let short_routes = Routes::new(&self.mover, 0);
        let (mut bound, mut expected) = (self.weights.read(&self.start), 0);
        loop {
            let effort = self.workshop.spent.load(Relaxed) + expected;
            self.improve_tables(effort, B::BITS)?;
            let routes = match effort >= HARD {
                true => self.workshop.long_routes.get_or_init(|| Routes::new(&self.mover, ROUTES_COMPARED)),
                false => &short_routes,
            };
            let threads = if expected >= HARD / 4 { self.task.threads() } else { 1 };
            let before = meter.stats;
            let finish = match self.tables() {
                Some(tables) => self.pass::<B>(
                    &Lookups::<B>::new(&tables, &self.goal, &self.mirror()),
                    routes,
                    &mut bound,
                    threads,
                    meter,
                ),
                None => self.pass::<B>(&self.weights, routes, &mut bound, threads, meter),
            };
            meter.close_iteration(meter.bound, before);
            let generated = meter.stats.generated - before.generated;
            self.workshop.spent.fetch_add(generated, Relaxed);
            expected = generated * PASS_GROWTH;
            match finish? {
                Finish::Found(slots) => {
                    return Ok(Ending::Found(
                        self.mover.moves_through(&self.task.simple.model, &slots),
                        Guarantee::LeastCost,
                    ));
                }
                Finish::Over(Some(_)) if self.could_remember_all(generated) => return Err(Halt::Yielded),
                Finish::Over(Some(excess)) => bound += excess,
                Finish::Over(None) => return Ok(Ending::Exhausted),
            }
        }
    }

    /// First raises the bound to what the gauge says of the start.
    fn pass<B: Board>(
        &self,
        gauge: &impl Gauge,
        routes: &Routes,
        bound: &mut i16,
        threads: usize,
        meter: &mut Meter,
    ) -> Result<Finish, Halt> {
        fn needed<G: Gauge>(gauge: &G, tiles: &[Tile]) -> i16 {
            G::moves_needed(&gauge.read(tiles))
        }
        *bound = needed(gauge, &self.start).max(*bound);
        meter.bound = (*bound as Cost).saturating_mul(self.mover.cost);
        if meter.budget.limits.max_depth.is_some_and(|most| *bound as usize > most) {
            return Err(Limit::Depth.into());
        } else if *bound > LONGEST {
            return Err(Halt::Yielded);
        }
        let goal = B::of(self.goal.iter().copied());
        Pass { routes, gauge, mover: self.mover_tile(), goal, bound: *bound, threads }.run(&self.start, meter)
    }

    /// Whether so few states are reachable that visiting each takes a sliver of what the last pass took.
    /// Without a solution, as in a corridor where tiles cannot pass, only such a search would end.
    fn could_remember_all(&self, generated: u64) -> bool {
        const NODES_PER_STATE: u64 = 500;
        const WORTH_TRYING: RangeInclusive<u64> = 10_000..=4_000_000;
        let (task, most) = (self.task, generated / NODES_PER_STATE);
        if task.options.strategy != Strategy::Auto || !WORTH_TRYING.contains(&most) {
            return false;
        }
        let space = task.space::<Wide>();
        let successors = |state: &Wide, edges: &mut _| space.successors(state, edges);
        Graph::new(space.start(), successors, (most, space.state_bytes()), &task.budget).is_ok()
    }

    fn mover_tile(&self) -> Tile {
        self.mover.domain.code(self.mover.symbol).unwrap_or(0) as Tile
    }

    fn tables(&self) -> Option<Arc<Tables>> {
        self.tables_from.and_then(|_| self.workshop.tables.read().ok()?.clone())
    }

    /// Builds the largest tables that `effort` pays for, unless another board's search is already doing so.
    fn improve_tables(&self, effort: u64, bits: u32) -> Result<(), Limit> {
        self.workshop.building.clear_poison();
        let (Some(least), Ok(mut too_large)) = (self.tables_from, self.workshop.building.try_lock()) else {
            return Ok(());
        };
        let slots = self.start.len();
        let entries = |size: usize| placements(slots, std::iter::repeat_n(1, size));
        let pays = |size: usize| {
            size <= least
                || (size > 3
                    && entries(size) * ((slots - 1) / size) as f64 * NODES_PER_ENTRY <= effort as f64)
        };
        let allowed = |size: usize| {
            too_large.is_none_or(|limit| size < limit)
                && self.task.budget.limits.max_states.is_none_or(|most| entries(size) <= most as f64)
        };
        let current = self.tables().map_or(0, |tables| tables.group_size);
        let Some(size) = (current + 1..slots.min((MOST_INDEX_BITS / bits) as usize + 1))
            .rfind(|&size| pays(size) && allowed(size))
        else {
            return Ok(());
        };
        let home = self.goal.iter().position(|&tile| tile == self.mover_tile()).unwrap_or(0) as Slot;
        match Tables::new(&self.mover, home, size, bits, self.task.threads(), &self.task.budget) {
            Ok(tables) => *self.workshop.tables.write().expect("no thread panics") = Some(Arc::new(tables)),
            Err(Limit::Memory) => *too_large = Some(size),
            Err(limit) => return Err(limit),
        }
        Ok(())
    }

    /// Where a symmetry of the goal sends each slot. Empty if there is none.
    fn mirror(&self) -> Vec<Slot> {
        let symmetry = self.task.prune.symmetry.then(|| self.task.symmetries().relabelled.iter());
        let keeps_mover = |symmetry: &&crate::analysis::symmetry::Symmetry| {
            symmetry.symbols[self.mover.symbol as usize] == self.mover.symbol
        };
        let slots = |cells: &[usize]| {
            self.mover
                .cells
                .iter()
                .map(|&cell| Some(self.mover.cells.binary_search(&cells[cell]).ok()? as Slot))
                .collect()
        };
        symmetry
            .into_iter()
            .flatten()
            .filter(keeps_mover)
            .find_map(|symmetry| slots(&symmetry.cells))
            .unwrap_or_default()
    }
}
