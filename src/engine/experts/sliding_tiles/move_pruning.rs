//! The move-pruning automaton for sliding tiles (Taylor and Korf, 1993), in flat arrays.
//!
//! Its state says where the holes are and how they last moved. It lists only the steps that do not end a redundant
//! sequence, so the search needs no other test of which moves are legal. [`PruningAutomaton`] finds those sequences.

use foldhash::HashMap;
use itertools::Itertools;

use super::puzzle::Edge;
use crate::engine::analysis::pruning_automaton::{Arrangement, MoveSystem, PruningAutomaton};
use crate::engine::task::tokens::counts::placements;
use crate::engine::task::tokens::sliding_tiles::{SlidingTiles, Slot};
use crate::language::model::Cost;

/// The most ways to place the holes.
const MAX_HOLE_PLACEMENTS: f64 = 2500.0;

/// The most steps from one state.
pub const MAX_STEPS: usize = 16;

/// What a board holds where a hole is.
const HOLE: u8 = u8::MAX;

/// A transition of the automaton: a hole moves along an edge.
#[derive(Clone, Copy)]
#[repr(align(8))]
pub struct Step {
    pub from: Slot,
    pub to: Slot,
    pub edge: Edge,
    /// The automaton's next state.
    pub next: u16,
}

pub struct MoveAutomaton {
    /// The slots of the holes in each of the initial states, in which no move has been made.
    contexts: Vec<Vec<Slot>>,
    /// For each state, where its steps begin and how many there are.
    pub spans: Vec<(u32, u32)>,
    pub steps: Vec<Step>,
    /// The largest number of steps from any state.
    pub most_steps: usize,
}

impl MoveAutomaton {
    /// Compares about `effort` sequences of moves. Returns `None` if the automaton would be too large.
    pub fn new(sliding: &SlidingTiles, effort: usize) -> Option<Self> {
        if placements(sliding.cells.len(), [sliding.holes].into_iter()) > MAX_HOLE_PLACEMENTS {
            return None;
        }
        let system = HoleMoves::new(sliding);
        let automaton = PruningAutomaton::new(&system, effort);
        if automaton.allowed.len() > usize::from(u16::MAX) {
            return None;
        }
        let step = |&(step, next): &(usize, usize)| {
            let tile_move = &sliding.edges[system.edges[step]];
            Step {
                from: tile_move.from,
                to: tile_move.to,
                edge: system.edges[step] as Edge,
                next: next as u16,
            }
        };
        let most_steps = automaton.allowed.iter().map(Vec::len).max().filter(|&most| most <= MAX_STEPS)?;
        let mut spans = Vec::new();
        let mut steps = Vec::new();
        for allowed in &automaton.allowed {
            spans.push((steps.len() as u32, allowed.len() as u32));
            steps.extend(allowed.iter().map(step));
        }
        Some(Self { contexts: system.contexts, spans, steps, most_steps })
    }

    /// The initial state for holes on these slots, which must be in ascending order.
    pub fn initial_state(&self, holes: &[Slot]) -> u16 {
        self.contexts.iter().position(|context| context == holes).unwrap_or(0) as u16
    }
}

/// The moves of the holes, as the builder of the automaton sees them. A context is a placement of the holes.
struct HoleMoves<'a> {
    sliding: &'a SlidingTiles,
    contexts: Vec<Vec<Slot>>,
    steps: Vec<(usize, usize)>,
    /// The edge of each step.
    edges: Vec<usize>,
    /// Whether every tile can make every move, at the same cost.
    is_plain: bool,
}

impl<'a> HoleMoves<'a> {
    fn new(sliding: &'a SlidingTiles) -> Self {
        let contexts = (0..sliding.cells.len() as Slot).combinations(sliding.holes).collect_vec();
        let mut system = Self {
            sliding,
            contexts,
            steps: Vec::new(),
            edges: Vec::new(),
            is_plain: sliding.plain_cost().is_some(),
        };
        for (context, holes) in system.contexts.iter().enumerate() {
            for (edge, tile_move) in sliding.edges.iter().enumerate() {
                if holes.contains(&tile_move.from)
                    && !holes.contains(&tile_move.to)
                    && tile_move.costs.iter().any(Option::is_some)
                {
                    let after = holes
                        .iter()
                        .map(|&hole| if hole == tile_move.from { tile_move.to } else { hole })
                        .sorted_unstable()
                        .collect_vec();
                    system.steps.push((context, system.contexts.partition_point(|other| *other < after)));
                    system.edges.push(edge);
                }
            }
        }
        system
    }

    /// The edges crossed by each tile that the sequence moves. A tile is named by the slot on which it starts.
    fn tile_paths(&self, sequence: &[usize]) -> HashMap<u8, Vec<usize>> {
        let mut board = self.distinct_board(self.steps[sequence[0]].0);
        let mut tile_paths: HashMap<u8, Vec<usize>> = HashMap::default();
        for &step in sequence {
            let edge = self.edges[step];
            tile_paths.entry(board[self.sliding.edges[edge].to as usize]).or_default().push(edge);
            self.apply(step, &mut board);
        }
        tile_paths
    }
}

impl MoveSystem for HoleMoves<'_> {
    fn steps(&self) -> &[(usize, usize)] {
        &self.steps
    }

    fn contexts(&self) -> usize {
        self.contexts.len()
    }

    fn distinct_board(&self, context: usize) -> Arrangement {
        let slots = 0..self.sliding.cells.len() as Slot;
        slots.map(|slot| if self.contexts[context].contains(&slot) { HOLE } else { slot }).collect()
    }

    fn apply(&self, step: usize, board: &mut [u8]) {
        let tile_move = &self.sliding.edges[self.edges[step]];
        board.swap(tile_move.from.into(), tile_move.to.into());
    }

    /// Whichever tile starts on a slot, its path in `earlier` must be allowed and cost no more than its path in
    /// `later`.
    fn can_replace(&self, earlier: &[usize], later: &[usize]) -> bool {
        if self.is_plain {
            return true;
        }
        // The sequences pass through different states, and a `never` may forbid those of the earlier one.
        if self.sliding.has_loose_never {
            return false;
        }
        let later = self.tile_paths(later);
        let cost = |edges: &[usize], tile: usize| {
            edges.iter().map(|&edge| self.sliding.edges[edge].costs[tile]).sum::<Option<Cost>>()
        };
        self.tile_paths(earlier).iter().all(|(origin, edges)| {
            let instead_of = later.get(origin).map_or(&[][..], Vec::as_slice);
            (0..self.sliding.tiles.len()).all(|tile| {
                cost(instead_of, tile).is_none_or(|later_cost| {
                    cost(edges, tile).is_some_and(|earlier_cost| earlier_cost <= later_cost)
                })
            })
        })
    }
}
