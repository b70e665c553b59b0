//! Remembers the shapes of the last few levels, so that a pack is compiled once for each shape and not for each level.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::Puzzle;
use crate::engine::solver::TableCache;
use crate::language::compile::{LevelShape, Rulebook, Setup};
use crate::language::error::{Error, Problem};

/// Most packs have one shape or a shape for each level. A few have a handful, in any order.
const MAX_SHAPES: usize = 4;

/// A larger model is not kept, since it would take memory from the levels after it.
const MAX_MOVES_AND_CELLS: usize = 50_000;

/// All its puzzles must have the same rules, params and goal in their setups.
#[derive(Debug, Default)]
pub struct ShapeCache(Mutex<VecDeque<Arc<Entry>>>);

#[derive(Debug)]
struct Entry {
    shape: LevelShape,
    warnings: Arc<[Problem]>,
    table_cache: Arc<TableCache>,
}

impl ShapeCache {
    /// The puzzle for the setup's level.
    pub fn lay_out(&self, book: &Rulebook, setup: Setup) -> Result<Puzzle, Error> {
        let level = setup.level.clone().expect("the setup names a level");
        let known = self.entries().clone();
        for entry in known {
            if let Some(model) = entry.shape.model_for(book, &level) {
                return Ok(Puzzle::of_model(
                    book,
                    setup,
                    model,
                    entry.warnings.clone(),
                    entry.table_cache.clone(),
                ));
            }
            // Tables can be large, so only those of the shape in use are kept.
            entry.table_cache.forget_tables();
        }
        let (model, warnings) = book.compile(&setup)?;
        let puzzle = Puzzle::of_model(book, setup, model, warnings.into(), Arc::new(TableCache::for_pack()));
        let model = &puzzle.model;
        let is_small = model.rewrite_count() + model.cell_count() <= MAX_MOVES_AND_CELLS;
        if is_small && let Some(shape) = LevelShape::new(&level, model) {
            let entry =
                Entry { shape, warnings: puzzle.warnings.clone(), table_cache: puzzle.table_cache.clone() };
            let mut entries = self.entries();
            entries.truncate(MAX_SHAPES - 1);
            entries.push_front(Arc::new(entry));
        }
        Ok(puzzle)
    }

    fn entries(&self) -> MutexGuard<'_, VecDeque<Arc<Entry>>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
