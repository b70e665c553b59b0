//! A level of a PuzzleScript game, as the model holds it.
//!
//! Each object is a changing mark, and every cell is blank. The only counter says whether the level is won. Each key
//! is a move that writes nothing itself, and whose one stage is the game's turn.

use std::sync::Arc;

use super::state::{State, Value, Var};
use super::turn::{
    CellByCell, Change, Ending, Grid, Legend, Movement, NOTHING, Object, Program, Simulator, Sprites,
};
use crate::language::checkpoint;

#[derive(Clone, Debug)]
#[cfg_attr(not(feature = "fronts"), expect(dead_code, reason = "only the fronts read some fields"))]
pub struct GameLevel {
    pub program: Arc<Program>,
    /// The level as its author drew it, before any rule has run.
    pub drawn: Grid,
    pub legend: Legend,
    pub sprites: Arc<Sprites>,
}

impl GameLevel {
    pub fn won_variable(&self) -> Var {
        self.drawn.extent.cell_count()
    }

    /// The variable that says whether an object is in a cell of the grid.
    pub fn variable(&self, object: Object, cell: usize) -> Var {
        let extent = self.drawn.extent;
        usize::from(object) * extent.cell_count() + 1 + extent.reading_position(cell)
    }

    /// The objects in a cell of the model, from the lowest layer up.
    pub fn objects_at(&self, state: &State, cell: Var) -> Vec<Object> {
        let cell = self.drawn.extent.cell_read_at(cell);
        let is_there = |&object: &Object| state.values[self.variable(object, cell)] == 1;
        let mut objects: Vec<Object> = self.program.objects().filter(is_there).collect();
        objects.sort_by_cached_key(|&object| self.program.layer(object));
        objects
    }

    pub fn grid(&self, state: &State) -> Grid {
        checkpoint::spend(state.values.len());
        let extent = self.drawn.extent;
        let mut grid = Grid::empty(extent, self.program.layer_count);
        for (object, values) in (1..).zip(state.values[self.variable(1, 0)..].chunks(extent.cell_count())) {
            for (position, _) in values.iter().enumerate().filter(|(_, value)| **value == 1) {
                let slot = grid.slot(extent.cell_read_at(position), self.program.layer(object));
                grid.objects[slot] = object;
            }
        }
        grid
    }

    pub fn state(&self, grid: &Grid, is_won: bool) -> State {
        let cells = grid.extent.cell_count();
        let mut values = vec![0; self.program.layer_of.len() * cells + 1];
        checkpoint::spend(values.len());
        values[self.won_variable()] = is_won.into();
        for cell in 0..cells {
            grid.objects_in(cell).for_each(|object| values[self.variable(object, cell)] = 1);
        }
        State { values }
    }

    /// The state in which a level that is drawn so waits for its first key. `None` if its `again` turns never end.
    pub fn start(&self, drawn: Grid) -> Option<State> {
        let mut simulator = Simulator::new(drawn.clone(), CellByCell);
        match simulator.start_level(&self.program) {
            // A level that restarts by itself goes round for ever too.
            Ending::Endless | Ending::Restarted => None,
            ending => Some(self.state(simulator.grid(), ending == Ending::Won)),
        }
    }

    /// Plays a key with all its turns. One that restarts the level or never ends leaves the state as it is. `between` sees
    /// the state after each turn but the last.
    pub fn press(
        &self,
        state: &mut State,
        key: Movement,
        mut between: Option<&mut dyn FnMut(State)>,
    ) -> Ending {
        let mut next = state.clone();
        let mut is_first = true;
        let observer = &mut |changes: &[Change]| {
            if let Some(between) = between.as_mut().filter(|_| !is_first) {
                between(next.clone());
            }
            is_first = false;
            for &Change { cell, old, new } in changes {
                for object in [old, new].into_iter().filter(|&object| object != NOTHING) {
                    next.values[self.variable(object, cell)] = Value::from(object == new);
                }
            }
        };
        let ending = Simulator::new(self.grid(state), CellByCell).press(&self.program, key, observer);
        if matches!(ending, Ending::Settled | Ending::Won) {
            next.values[self.won_variable()] = Value::from(ending == Ending::Won);
            *state = next;
        }
        ending
    }
}
