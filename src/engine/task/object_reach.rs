//! Where each object of a PuzzleScript game can ever be.
//!
//! This is reachability in the delete relaxation, by object and not by cell. It finds which objects a rule can create, remove
//! or set moving. One that is never removed and never moves is *permanent*, and keeps all else of its layer out of its cell.

use fixedbitset::FixedBitSet;

use crate::language::checkpoint;
use crate::language::model::turn::{
    CellPattern, Grid, LayerWrite, Movement, NOTHING, Object, ObjectSet, Program, TurnRule,
};

/// Each set may be too large, but never too small.
pub struct ObjectReach<'a> {
    pub program: &'a Program,
    pub start: Grid,
    /// Those that may match.
    pub rules: Vec<&'a TurnRule>,
    /// It has [`NOTHING`] too.
    pub may_exist: ObjectSet,
    pub created: ObjectSet,
    pub removed: ObjectSet,
    pub moved: ObjectSet,
    /// By object, the cells that it can be in.
    pub cells: Vec<FixedBitSet>,
}

impl<'a> ObjectReach<'a> {
    pub fn new(program: &'a Program, start: Grid) -> Self {
        let none = ObjectSet::with_capacity(program.layer_of.len());
        let mut reach = Self {
            program,
            may_exist: none.clone(),
            created: none.clone(),
            removed: none.clone(),
            moved: none,
            cells: Vec::new(),
            rules: Vec::new(),
            start,
        };
        reach
            .may_exist
            .extend(reach.start.objects.iter().chain([&NOTHING]).map(|&object| usize::from(object)));
        program.filters[program.player].0.iter().for_each(|set| reach.moved.union_with(set));
        let mut waiting: Vec<&TurnRule> = program.rules.iter().collect();
        loop {
            let count = waiting.len();
            waiting.retain(|rule| !reach.fire(rule));
            if waiting.len() == count {
                break;
            }
        }
        reach.cells = (0..program.layer_of.len()).map(|object| reach.cells_of(object as Object)).collect();
        reach
    }

    /// Notes what a rule does. False if it cannot match yet.
    fn fire(&mut self, rule: &'a TurnRule) -> bool {
        let patterns = self.program.segments[self.program.segments_of(rule)].iter().flat_map(|it| &it.cells);
        checkpoint::spend(8 * rule.rows.len());
        if patterns
            .clone()
            .flat_map(|pattern| &pattern.tests)
            .any(|it| it.objects.is_disjoint(&self.may_exist))
        {
            return false;
        }
        for pattern in patterns {
            pattern.writes.iter().for_each(|write| self.note_write(rule, pattern, write));
        }
        self.rules.push(rule);
        true
    }

    fn note_write(&mut self, rule: &TurnRule, pattern: &CellPattern, write: &LayerWrite) {
        let program = self.program;
        let test = pattern.tests.iter().find(|test| test.layer == write.layer);
        let of_layer = program.objects().filter(|&object| program.layer(object) == write.layer);
        let sets_moving = write.movement != Movement::Still;
        checkpoint::spend(program.layer_of.len());
        for old in
            of_layer.chain([NOTHING]).filter(|&old| test.is_none_or(|it| it.objects.contains(old.into())))
        {
            let new = if write.replaces.contains(old.into()) { write.object } else { old };
            if new != old {
                self.removed.insert(old.into());
                self.created.insert(new.into());
                self.may_exist.insert(new.into());
            }
            if sets_moving {
                self.moved.insert(new.into());
            }
            // Another row may match the same cell, and put the old object back under the new movement.
            if sets_moving && rule.rows.len() > 1 {
                self.moved.insert(old.into());
            }
        }
    }

    pub fn is_permanent(&self, object: Object) -> bool {
        object != NOTHING && !self.removed.contains(object.into()) && !self.moved.contains(object.into())
    }

    /// Whether a layer of a cell holds the same object in every state.
    pub fn is_fixed(&self, cell: usize, layer: usize) -> bool {
        self.is_permanent(self.start.objects[self.start.slot(cell, layer)])
    }

    fn cells_of(&self, object: Object) -> FixedBitSet {
        let (extent, layer) = (self.start.extent, self.program.layer(object));
        let mut cells = FixedBitSet::with_capacity(extent.cell_count());
        if object == NOTHING || !self.may_exist.contains(object.into()) {
            return cells;
        }
        checkpoint::spend(extent.cell_count());
        // An object that is created may take over a movement that was given to another, and so go anywhere.
        let is_source = |&cell: &usize| {
            self.start.objects[self.start.slot(cell, layer)] == object
                || (self.created.contains(object.into()) && !self.is_fixed(cell, layer))
        };
        let mut waiting: Vec<usize> = (0..extent.cell_count()).filter(is_source).collect();
        cells.extend(waiting.iter().copied());
        while let Some(cell) = waiting.pop().filter(|_| self.moved.contains(object.into())) {
            for next in Movement::KEYS.into_iter().filter_map(|way| extent.neighbour(cell, way)) {
                if !self.is_fixed(next, layer) && !cells.put(next) {
                    waiting.push(next);
                }
            }
        }
        cells
    }
}
