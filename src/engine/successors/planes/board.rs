//! The working board: one state at a time, held both as plain values and as bit planes.

use std::ops::{ControlFlow, Range};

use foldhash::HashMap;
use smallvec::SmallVec;

use super::plane::{Plane, bits};
use crate::engine::successors::Faulted;
use crate::language::checkpoint;
use crate::language::model::{
    Cost, Count, CycleDetector, Model, Move, MoveId, Moves, PlacedMove, Position, Reader, Schema, StageId,
    State, Symbols, Value, ValueSet, Var,
};

/// The variables in which a state differs from the start, in ascending order and with their values.
pub type Differences = SmallVec<[(Var, Value); 2]>;

pub type PlaneId = usize;

pub struct PlaneBoard<'a> {
    model: &'a Model,
    state: State,
    differences: Differences,
    /// Each has the first variable of its layer, which is the cells or one changing mark, and the values that set a bit.
    planes: Vec<(Var, ValueSet, Plane)>,
    /// For each symbol, how many cells hold it.
    populations: Vec<i64>,
    /// For each prototype, by its address: the plane and the cell of each test.
    patterns: HashMap<usize, Vec<(PlaneId, Var)>>,
}

fn address(prototype: &Move) -> usize {
    std::ptr::from_ref(prototype).addr()
}

impl<'a> PlaneBoard<'a> {
    /// The start of a lifted model.
    pub fn new(model: &'a Model) -> Self {
        let mut populations = vec![0; model.symbols.count()];
        for &symbol in &model.start.values[model.cells()] {
            populations[symbol as usize] += 1;
        }
        let mut board = Self {
            model,
            state: model.start.clone(),
            differences: Differences::new(),
            planes: Vec::new(),
            populations,
            patterns: HashMap::default(),
        };
        for prototype in model.typical_rewrites() {
            let mut pattern = Vec::new();
            for test in &prototype.tests {
                let cell = model.mark_of(test.var).map_or(test.var, |(_, cell)| cell);
                pattern.push((board.plane_for(test.var - cell, &test.values), cell));
            }
            board.patterns.insert(address(prototype), pattern);
        }
        board
    }

    /// The plane of the cells that hold one of these values, in the layer that begins with the variable `first`.
    pub fn plane_for(&mut self, first: Var, values: &ValueSet) -> PlaneId {
        let known = self.planes.iter().position(|plane| plane.0 == first && plane.1 == *values);
        known.unwrap_or_else(|| {
            let layer = &self.state.values[first..][..self.model.cell_count()];
            checkpoint::spend(layer.len());
            self.planes.push((
                first,
                values.clone(),
                Plane::new(layer.iter().map(|&value| values.contains(value))),
            ));
            self.planes.len() - 1
        })
    }

    pub fn for_each_cell(&self, plane: PlaneId, mut visit: impl FnMut(Var)) {
        let plane = &self.planes[plane].2;
        let _ = plane.for_each_word(false, &mut |first| {
            bits(plane.window(first as isize), false).for_each(|bit| visit(first + bit));
            ControlFlow::Continue(())
        });
    }

    pub fn state(&self) -> &State {
        &self.state
    }

    pub fn differences(&self) -> &Differences {
        &self.differences
    }

    /// Makes it the state with these differences.
    pub fn load(&mut self, differences: &Differences) {
        checkpoint::spend(self.differences.len() + differences.len());
        if self.differences == *differences {
            return;
        }
        let mut kept = differences.iter().map(|(var, _)| *var).peekable();
        for (var, _) in std::mem::replace(&mut self.differences, SmallVec::from_slice(differences)) {
            while kept.next_if(|&other| other < var).is_some() {}
            if kept.peek() != Some(&var) {
                self.write(var, self.model.start.values[var]);
            }
        }
        for &(var, value) in differences {
            self.write(var, value);
        }
    }

    /// The differences that the state would have after these changes.
    pub fn differences_after(&self, changes: &[(Var, Value)]) -> Differences {
        let mut differences = SmallVec::from_slice(&self.differences);
        for &change in changes {
            self.note(&mut differences, change);
        }
        differences
    }

    #[inline]
    fn note(&self, differences: &mut Differences, (var, value): (Var, Value)) {
        let is_as_at_start = self.model.start.values[var] == value;
        match differences.binary_search_by_key(&var, |(var, _)| *var) {
            Ok(index) if is_as_at_start => _ = differences.remove(index),
            Ok(index) => differences[index].1 = value,
            Err(_) if is_as_at_start => {}
            Err(index) => differences.insert(index, (var, value)),
        }
    }

    #[inline]
    fn write(&mut self, var: Var, value: Value) {
        let old = std::mem::replace(&mut self.state.values[var], value);
        if old == value {
            return;
        }
        let cell_count = self.model.cell_count();
        if var < cell_count {
            self.populations[old as usize] -= 1;
            self.populations[value as usize] += 1;
        }
        for (first, values, plane) in &mut self.planes {
            let cell = var.wrapping_sub(*first);
            if cell < cell_count && values.contains(old) != values.contains(value) {
                plane.toggle(cell);
            }
        }
    }

    /// Runs these stages, and gives their cost.
    pub fn follow_up(&mut self, stages: &[StageId]) -> Result<Cost, Faulted> {
        let model = self.model;
        let mut total: Cost = 0;
        for stage in stages.iter().map(|&stage| &model.follow_ups.stages[stage]) {
            let mut watch = CycleDetector::new();
            for _ in 0..stage.most_rounds.unwrap_or(u64::MAX) {
                let Some(round) = model.next_round(self, stage).map_err(|_| Faulted)? else { break };
                self.load(&self.differences_after(&round.changes));
                total = total.checked_add(round.cost).ok_or(Faulted)?;
                if stage.most_rounds.is_none() && watch.has_seen(&self.differences) {
                    return Err(Faulted);
                }
            }
        }
        Ok(total)
    }

    /// Calls `visit` for each place where the schema's tests pass, in the order of its moves.
    pub fn for_each_place<'m>(
        &self,
        (schema, ids): &'m (Schema, Range<MoveId>),
        visit: &mut dyn FnMut(PlacedMove<'m>) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let (board, prototype) = (&*self.model.board, &schema.prototype);
        let pattern = &self.patterns[&address(prototype)];
        let Some(&(rarest, anchor)) =
            pattern.iter().min_by_key(|(plane, _)| self.planes[*plane].2.population)
        else {
            let placed =
                |id| PlacedMove { id, prototype, placement: schema.placement(board, id - ids.start) };
            return ids.clone().map(placed).try_for_each(visit);
        };
        self.planes[rarest].2.for_each_word(schema.is_backward, &mut |first| {
            checkpoint::spend(pattern.len());
            // Bit 0 of each window is for the move that lies this far after the prototype.
            let offset = first as isize - anchor as isize;
            let windows =
                pattern.iter().map(|&(plane, cell)| self.planes[plane].2.window(offset + cell as isize));
            for bit in bits(windows.fold(u64::MAX, |all, window| all & window), schema.is_backward) {
                // A match that runs over the end of a row is at no place of the schema.
                let place = bit.checked_add_signed(offset).and_then(|offset| schema.at_offset(board, offset));
                if let Some((nth, placement)) = place {
                    visit(PlacedMove { id: ids.start + nth, prototype, placement })?;
                }
            }
            ControlFlow::Continue(())
        })
    }
}

impl Reader for PlaneBoard<'_> {
    #[inline]
    fn value(&self, var: Var) -> Value {
        self.state.values[var]
    }

    fn symbols(&self) -> &Symbols {
        &self.model.symbols
    }

    fn count(&self, count: &Count) -> i64 {
        if count.cells.len() < self.model.cell_count() {
            return self.model.reader(&self.state).count(count);
        }
        let symbols =
            count.filter.symbols_given(&|cell| Some(self.value(cell))).expect("every cell is known");
        let (listed, are_members) = symbols.listed();
        let total: i64 = listed.iter().map(|&symbol| self.populations[symbol as usize]).sum();
        if are_members { total } else { count.cells.len() as i64 - total }
    }
}

impl Position for PlaneBoard<'_> {
    fn for_each_match<'m>(&self, moves: &'m Moves, visit: &mut dyn FnMut(PlacedMove<'m>) -> ControlFlow<()>) {
        let _ = moves.schemas().iter().try_for_each(|schema| self.for_each_place(schema, visit));
    }
}
