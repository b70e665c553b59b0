//! The steps that holes may take next, given their recent route.

use foldhash::HashMap;
use itertools::Itertools;

use super::tray::Edge;
use crate::engine::analysis::pruning_automaton::{Arrangement, Network, PruningAutomaton};
use crate::engine::task::tokens::counts::placements;
use crate::engine::task::tokens::sliding_tiles::{SlidingTiles, Slot};
use crate::language::model::Cost;

/// The most ways to place the holes.
const MOST_STATIONS: f64 = 2500.0;

/// The most steps from one state.
pub const MOST_STEPS: usize = 16;

/// What a board holds where a hole is.
const HOLE: u8 = u8::MAX;

#[derive(Clone, Copy)]
#[repr(align(8))]
pub struct Step {
    pub from: Slot,
    pub to: Slot,
    pub edge: Edge,
    /// The automaton's next state.
    pub next: u16,
}

pub struct Rails {
    /// The slots of the holes in each of the first states, which have no history.
    stations: Vec<Vec<Slot>>,
    /// For each state, where its steps begin and how many there are.
    pub spans: Vec<(u32, u32)>,
    pub steps: Vec<Step>,
    /// No state has more.
    pub most_steps: usize,
}

impl Rails {
    /// It compares about `effort` routes. `None` if the automaton would be too large.
    pub fn new(trades: &SlidingTiles, effort: usize) -> Option<Self> {
        if placements(trades.cells.len(), [trades.holes].into_iter()) > MOST_STATIONS {
            return None;
        }
        let network = Holes::new(trades);
        let routes = PruningAutomaton::new(&network, effort);
        u16::try_from(routes.allowed.len()).ok()?;
        let step = |&(step, next): &(usize, usize)| {
            let trade = &trades.edges[network.edges[step]];
            Step { from: trade.from, to: trade.to, edge: network.edges[step] as Edge, next: next as u16 }
        };
        let most_steps = routes.allowed.iter().map(Vec::len).max().filter(|&most| most <= MOST_STEPS)?;
        let mut spans = Vec::new();
        let mut steps = Vec::new();
        for allowed in &routes.allowed {
            spans.push((steps.len() as u32, allowed.len() as u32));
            steps.extend(allowed.iter().map(step));
        }
        Some(Self { stations: network.stations, spans, steps, most_steps })
    }

    /// The state of holes on these slots, ascending, that have not moved yet.
    pub fn fresh(&self, holes: &[Slot]) -> u16 {
        self.stations.iter().position(|station| station == holes).unwrap_or(0) as u16
    }
}

struct Holes<'a> {
    trades: &'a SlidingTiles,
    stations: Vec<Vec<Slot>>,
    steps: Vec<(usize, usize)>,
    /// The edge of each step.
    edges: Vec<usize>,
    is_plain: bool,
}

impl<'a> Holes<'a> {
    fn new(trades: &'a SlidingTiles) -> Self {
        let stations = (0..trades.cells.len() as Slot).combinations(trades.holes).collect_vec();
        let mut network = Self {
            trades,
            stations,
            steps: Vec::new(),
            edges: Vec::new(),
            is_plain: trades.plain_cost().is_some(),
        };
        for (station, holes) in network.stations.iter().enumerate() {
            for (edge, trade) in trades.edges.iter().enumerate() {
                if holes.contains(&trade.from)
                    && !holes.contains(&trade.to)
                    && trade.costs.iter().any(Option::is_some)
                {
                    let after = holes
                        .iter()
                        .map(|&hole| if hole == trade.from { trade.to } else { hole })
                        .sorted()
                        .collect_vec();
                    network.steps.push((station, network.stations.partition_point(|other| *other < after)));
                    network.edges.push(edge);
                }
            }
        }
        network
    }

    /// For each tile that a route moves, named by its first slot, the edges that it crosses.
    fn journeys(&self, route: &[usize]) -> HashMap<u8, Vec<usize>> {
        let mut board = self.untouched(self.steps[route[0]].0);
        let mut journeys: HashMap<u8, Vec<usize>> = HashMap::default();
        for &step in route {
            let edge = self.edges[step];
            journeys.entry(board[self.trades.edges[edge].to as usize]).or_default().push(edge);
            self.take(step, &mut board);
        }
        journeys
    }
}

impl Network for Holes<'_> {
    fn steps(&self) -> &[(usize, usize)] {
        &self.steps
    }

    fn stations(&self) -> usize {
        self.stations.len()
    }

    fn untouched(&self, station: usize) -> Arrangement {
        let slots = 0..self.trades.cells.len() as Slot;
        slots.map(|slot| if self.stations[station].contains(&slot) { HOLE } else { slot }).collect()
    }

    fn take(&self, step: usize, board: &mut [u8]) {
        let trade = &self.trades.edges[self.edges[step]];
        board.swap(trade.from.into(), trade.to.into());
    }

    /// Whichever tile starts on each slot, its journey must be open to it and no dearer.
    fn can_replace(&self, earlier: &[usize], later: &[usize]) -> bool {
        if self.is_plain || self.trades.has_loose_never {
            return self.is_plain;
        }
        let later = self.journeys(later);
        let cost = |edges: &[usize], tile: usize| {
            edges.iter().map(|&edge| self.trades.edges[edge].costs[tile]).sum::<Option<Cost>>()
        };
        self.journeys(earlier).iter().all(|(origin, edges)| {
            let instead_of = later.get(origin).map_or(&[][..], Vec::as_slice);
            (0..self.trades.tiles.len()).all(|tile| {
                cost(instead_of, tile)
                    .is_none_or(|dearer| cost(edges, tile).is_some_and(|cheaper| cheaper <= dearer))
            })
        })
    }
}
