//! The cache of tables that outlive one search, so that many boards of one puzzle build them once.
//!
//! A table is found by its type, and by everything about a request that it can depend on.

use std::any::Any;
use std::sync::{Arc, Mutex, PoisonError};

use super::Options;
use crate::engine::facts::Facts;
use crate::engine::task::cache::TaskCache;
use crate::engine::task::domains::Domain;
use crate::engine::task::tokens::orbits::Tokens;
use crate::engine::task::type_map::TypeMap;

/// Shared by the puzzles that have the same compiled moves and goals.
#[derive(Default)]
pub struct TableCache {
    tables: Mutex<Vec<(Key, Arc<dyn Any + Send + Sync>)>>,
    pub(super) tasks: TaskCache,
    /// What holds for every start. Only a pack has it, since finding that takes longer than solving one level does.
    pub(super) of_pack: Option<TypeMap>,
}

impl std::fmt::Debug for TableCache {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("TableCache")
    }
}

/// All else that a table can depend on.
#[derive(Debug, PartialEq)]
struct Key {
    domains: Vec<Domain>,
    tokens: Option<Arc<Tokens>>,
    fewest_moves: bool,
    order: Vec<String>,
}

impl TableCache {
    pub fn for_pack() -> Self {
        Self { of_pack: Some(TypeMap::default()), ..Self::default() }
    }

    /// Frees the tables, once the searches that are using them have ended.
    pub fn forget_tables(&self) {
        self.tables.lock().unwrap_or_else(PoisonError::into_inner).clear();
    }

    /// Whether some tables of this type pass the test, whichever request they were made for.
    pub fn any<T: Any>(&self, test: impl Fn(&T) -> bool) -> bool {
        let tables = self.tables.lock().unwrap_or_else(PoisonError::into_inner);
        tables.iter().any(|(_, table)| table.downcast_ref().is_some_and(&test))
    }

    /// The place for tables of this type, which starts out as the default.
    pub fn place_for<T: Any + Default + Send + Sync>(&self, facts: &Facts, options: &Options) -> Arc<T> {
        let key = Key {
            domains: facts.relaxed().domains.clone(),
            tokens: facts.tokens().cloned(),
            fewest_moves: options.fewest_moves,
            order: options.order.clone(),
        };
        let mut table_cache = self.tables.lock().unwrap_or_else(PoisonError::into_inner);
        let found = table_cache
            .iter()
            .filter(|(known, _)| *known == key)
            .find_map(|(_, table)| table.clone().downcast().ok());
        found.unwrap_or_else(|| {
            let table = Arc::new(T::default());
            table_cache.push((key, table.clone()));
            table
        })
    }
}
