//! The cache of tables that outlive one search, so that many boards of one puzzle build them once.
//!
//! A table is found by its type, and by everything about a request that it can depend on.

use std::any::Any;
use std::sync::{Arc, Mutex};

use super::Options;
use crate::engine::facts::Facts;
use crate::engine::task::domains::Domain;
use crate::engine::task::tokens::orbits::Tokens;

/// Shared by the puzzles that have the same compiled moves and goals.
#[derive(Debug, Default)]
pub struct TableCache(Mutex<Vec<(Key, Arc<dyn Any + Send + Sync>)>>);

/// All else that a table can depend on.
#[derive(Debug, PartialEq)]
struct Key {
    domains: Vec<Domain>,
    tokens: Option<Arc<Tokens>>,
    fewest_moves: bool,
    order: Vec<String>,
}

impl TableCache {
    /// The place for tables of this type, which starts out as the default.
    pub fn place_for<T: Any + Default + Send + Sync>(&self, facts: &Facts, options: &Options) -> Arc<T> {
        let key = Key {
            domains: facts.relaxed.domains.clone(),
            tokens: facts.tokens().cloned(),
            fewest_moves: options.fewest_moves,
            order: options.order.clone(),
        };
        let mut table_cache = self.0.lock().expect("no thread panics while it holds the shelf");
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
