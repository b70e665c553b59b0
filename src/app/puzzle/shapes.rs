//! Remembers the shapes of the last few levels, so that a pack is compiled once for each shape and not for each level.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::Puzzle;
use crate::engine::solver::TableCache;
use crate::language::compile::{Level, LevelShape, Rulebook, Setup};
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
    /// Lets the model of the rule file's own level serve a pack of words, which are laid over the same board.
    pub(super) fn start_from(&self, rules: &Puzzle, level: &Level) {
        let is_own = rules.setup.level.is_none() && rules.setup.start.is_none() && rules.warnings.is_empty();
        if let Some(own) = rules.level.as_ref().filter(|_| is_own && self.entries().is_empty()) {
            self.keep(
                LevelShape::of_word(level, own, &rules.model),
                Arc::default(),
                Arc::new(TableCache::for_pack()),
            );
        }
    }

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
        self.keep(
            LevelShape::new(&level, &puzzle.model),
            puzzle.warnings.clone(),
            puzzle.table_cache.clone(),
        );
        Ok(puzzle)
    }

    fn keep(&self, shape: Option<LevelShape>, warnings: Arc<[Problem]>, table_cache: Arc<TableCache>) {
        let is_small = |shape: &LevelShape| {
            shape.model.rewrite_count() + shape.model.cell_count() <= MAX_MOVES_AND_CELLS
        };
        if let Some(shape) = shape.filter(is_small) {
            let mut entries = self.entries();
            entries.truncate(MAX_SHAPES - 1);
            entries.push_front(Arc::new(Entry { shape, warnings, table_cache }));
        }
    }

    fn entries(&self) -> MutexGuard<'_, VecDeque<Arc<Entry>>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
