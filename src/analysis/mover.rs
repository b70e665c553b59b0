//! Puzzles in which one symbol, the mover, trades places with whatever lies one step away.

use foldhash::HashSet;
use indexmap::IndexMap;

use super::domains::Domain;
use super::simplify::Simplified;
use crate::model::{Condition, Cost, Model, MoveId, Source, Value, Var};

/// A cell that can change, numbered among those.
pub type Slot = u8;

pub struct Mover {
    pub symbol: Value,
    /// The cell of each slot.
    pub cells: Vec<Var>,
    /// For each slot, where the mover can go from it, in the order of the moves.
    pub steps: Vec<Vec<Slot>>,
    /// What every slot can hold.
    pub domain: Domain,
    /// What every move costs.
    pub cost: Cost,
}

impl Mover {
    pub fn find(simple: &Simplified) -> Option<Self> {
        let model = &simple.model;
        let cells: Vec<Var> = (0..model.var_count()).filter(|&var| simple.domains[var].size() > 1).collect();
        let domain = simple.domains[*cells.first()?].clone();
        let alike = cells.iter().all(|&cell| cell < model.cell_count() && simple.domains[cell] == domain);
        let symbol = super::distances::background(simple)?;
        let movers = cells.iter().filter(|&&cell| model.start.values[cell] == symbol).count();
        if !alike
            || movers != 1
            || cells.len() > Slot::MAX.into()
            || domain.size() > cells.len() as u64
            || !model.nevers.is_empty()
        {
            return None;
        }

        // One step may be written as several moves, such as one for each tile.
        let mut carried: IndexMap<(Var, Var), HashSet<Value>> = IndexMap::new();
        for the_move in model.moves.iter() {
            let [first, second] = &the_move.writes[..] else { return None };
            let (from, to) =
                if second.source == Source::Constant(symbol) { (first, second) } else { (second, first) };
            let trades = the_move.needs(from.var) == Some(symbol)
                && to.source == Source::Constant(symbol)
                && from.source == the_move.needs(to.var).map_or(Source::Copy(to.var), Source::Constant);
            let looks_elsewhere =
                the_move.tests.iter().any(|test| test.var != from.var && test.var != to.var);
            if !trades || looks_elsewhere || the_move.guard != Condition::TRUE {
                return None;
            }
            carried
                .entry((from.var, to.var))
                .or_default()
                .extend(simple.allowed(the_move, to.var).chain([symbol]));
        }
        let mut steps = vec![Vec::new(); cells.len()];
        for ((from, to), symbols) in carried {
            (symbols.len() as u64 == domain.size()).then_some(())?;
            steps[cells.binary_search(&from).ok()?].push(cells.binary_search(&to).ok()? as Slot);
        }
        Some(Self { symbol, cells, steps, domain, cost: simple.uniform_cost().filter(|&cost| cost > 0)? })
    }

    /// Whether every step can be taken back.
    pub fn is_two_way(&self) -> bool {
        let leads_back = |from: usize, to: &Slot| self.steps[*to as usize].contains(&(from as Slot));
        self.steps.iter().enumerate().all(|(from, steps)| steps.iter().all(|to| leads_back(from, to)))
    }

    /// The moves that take the mover from the start through these slots.
    pub fn moves_through(&self, model: &Model, slots: &[Slot]) -> Vec<MoveId> {
        let (mut state, arrival) = (model.start.clone(), Source::Constant(self.symbol));
        let step = |&slot: &Slot| {
            let arrives =
                |id: &MoveId| model.moves[*id].write_to(self.cells[slot as usize]) == Some(&arrival);
            (0..model.moves.len())
                .filter(arrives)
                .find(|&id| matches!(model.advance(&mut state, id), Ok(Some(_))))
        };
        slots.iter().map_while(step).collect()
    }

    /// The fewest steps from a slot to each, or `u8::MAX`.
    pub fn distances_from(&self, slot: Slot) -> Vec<u8> {
        let mut distances = vec![u8::MAX; self.cells.len()];
        distances[slot as usize] = 0;
        let mut queue = std::collections::VecDeque::from([slot as usize]);
        while let Some(from) = queue.pop_front() {
            for &to in &self.steps[from] {
                if distances[to as usize] == u8::MAX {
                    distances[to as usize] = distances[from] + 1;
                    queue.push_back(to as usize);
                }
            }
        }
        distances
    }
}
