//! Recognising a sliding-tile puzzle: one in which every move exchanges a hole and a tile.
//!
//! The board may have any shape and any number of holes, and each tile may have its own cost on each edge.

use indexmap::IndexMap;
use itertools::Itertools;

use super::counts::background;
use super::flow::{Flow, Transfer};
use crate::engine::task::forbidden::ForbiddenFacts;
use crate::engine::task::shortest_paths::steps_from;
use crate::engine::task::views::Exact;
use crate::language::model::{Condition, Cost, Model, Move, MoveId, Value, Var};

/// A cell that can change, numbered among those.
pub type Slot = u8;

pub struct SlidingTiles {
    pub hole: Value,
    pub holes: usize,
    /// The cell of each slot.
    pub cells: Vec<Var>,
    /// The other symbols in those cells, each once.
    pub tiles: Vec<Value>,
    /// In the order of the moves.
    pub edges: Vec<TileMove>,
    /// Some `never` depends on more than where one token is, so the costs do not allow for it.
    pub has_loose_never: bool,
}

/// A hole goes from one slot to another, and the tile there comes the other way.
pub struct TileMove {
    pub from: Slot,
    pub to: Slot,
    /// For each of the tiles, or `None` if it may not make this move.
    pub costs: Vec<Option<Cost>>,
}

impl SlidingTiles {
    pub fn find(exact: &Exact, counts: &[Option<usize>]) -> Option<Self> {
        let model = &exact.model;
        let cells: Vec<Var> = exact.changing_variables().collect();
        let hole = background(exact)?;
        let symbols = cells.iter().map(|&cell| model.start.values[cell]);
        let holes = symbols.clone().filter(|&symbol| symbol == hole).count();
        if holes == 0 || *cells.last()? >= model.cell_count() || cells.len() > Slot::MAX.into() {
            return None;
        }
        let tiles = symbols.filter(|&symbol| symbol != hole).sorted_unstable().dedup().collect_vec();

        // One exchange may be written as several moves, such as one for each tile.
        let mut costs: IndexMap<(Var, Var), Vec<Option<Cost>>> = IndexMap::new();
        for the_move in model.moves.iter() {
            let (from, to) = exchanged_cells(model, the_move, hole)?;
            let cost = Cost::try_from(the_move.cost.as_number()?).ok()?;
            let known = costs.entry((from, to)).or_insert_with(|| vec![None; tiles.len()]);
            for tile in exact.allowed(the_move, to).filter_map(|symbol| tiles.binary_search(&symbol).ok()) {
                known[tile] = Some(known[tile].map_or(cost, |known| known.min(cost)));
            }
        }
        let forbidden = ForbiddenFacts::find(exact, counts);
        let slot = |cell| Some(cells.binary_search(&cell).ok()? as Slot);
        let mut edges = Vec::new();
        for ((from, to), mut costs) in costs {
            for (cost, &tile) in costs.iter_mut().zip(&tiles) {
                cost.take_if(|_| forbidden.contains(from, tile) || forbidden.contains(to, hole));
            }
            edges.push(TileMove { from: slot(from)?, to: slot(to)?, costs });
        }
        Some(Self { hole, holes, cells, tiles, edges, has_loose_never: !forbidden.is_complete })
    }

    /// What every move costs, if one hole can change places with any tile, always at the same cost above 0.
    pub fn plain_cost(&self) -> Option<Cost> {
        let cost = self.edges.iter().flat_map(|edge| &edge.costs).all_equal_value().ok()?;
        cost.filter(|&cost| cost > 0 && self.holes == 1 && !self.has_loose_never)
    }

    /// The slots that a hole can go to from this one.
    pub fn exits(&self, slot: Slot) -> impl Iterator<Item = Slot> + '_ {
        self.edges.iter().filter(move |edge| edge.from == slot).map(|edge| edge.to)
    }

    /// Whether a hole can go back along every step.
    pub fn is_two_way(&self) -> bool {
        self.edges.iter().all(|edge| self.exits(edge.to).contains(&edge.from))
    }

    /// The fewest steps of a hole from each slot to each, or `u8::MAX`.
    pub fn distances(&self) -> Vec<Vec<u8>> {
        let exits = (0..self.cells.len()).map(|slot| self.exits(slot as Slot).map(usize::from).collect_vec());
        let exits = exits.collect_vec();
        let from = |slot| steps_from([slot], exits.len(), |slot| exits[slot].iter().copied());
        let narrow = |steps: Option<usize>| steps.map_or(u8::MAX, |steps| steps as u8);
        (0..exits.len()).map(|slot| from(slot).into_iter().map(narrow).collect()).collect()
    }

    /// The cheapest moves that take holes along these steps, each from a slot to a slot.
    pub fn moves_along(&self, model: &Model, steps: impl Iterator<Item = (Slot, Slot)>) -> Vec<MoveId> {
        let by_cost = (0..model.moves.len()).sorted_by_cached_key(|&id| model.moves[id].cost.as_number());
        let by_cells = by_cost.into_group_map_by(|&id| exchanged_cells(model, &model.moves[id], self.hole));
        let mut state = model.start.clone();
        let make = |(from, to): (Slot, Slot)| {
            let candidates = by_cells.get(&Some((self.cells[from as usize], self.cells[to as usize])))?;
            candidates.iter().copied().find(|&id| matches!(model.advance(&mut state, id), Ok(Some(_))))
        };
        steps.map_while(make).collect()
    }
}

/// Where the hole is and where it goes, if the move does just that and looks at nothing else.
fn exchanged_cells(model: &Model, the_move: &Move, hole: Value) -> Option<(Var, Var)> {
    let flow = Flow::of(model, the_move);
    if !flow.only_transfers() || flow.transfers.len() != 2 || the_move.guard != Condition::TRUE {
        return None;
    }
    let &Transfer { from, to, .. } = flow.transfers.iter().find(|transfer| transfer.symbol == Some(hole))?;
    let looks_elsewhere = the_move.tests.iter().any(|test| test.var != from && test.var != to);
    (!looks_elsewhere).then_some((from, to))
}
