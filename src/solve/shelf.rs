//! Tables that outlive one search, so that many boards of one puzzle build them once.

use std::any::Any;
use std::sync::{Arc, Mutex};

use super::task::Task;
use crate::analysis::domains::Domain;
use crate::model::Value;

/// Shared by the puzzles that have the same compiled moves and goals.
#[derive(Debug, Default)]
pub struct Shelf(Mutex<Vec<(Key, Arc<dyn Any + Send + Sync>)>>);

/// All else that a table can depend on.
#[derive(Debug, PartialEq)]
struct Key {
    domains: Vec<Domain>,
    symbols: Vec<Value>,
    fewest_moves: bool,
    order: Vec<String>,
}

impl Task<'_> {
    /// The place for tables of this type, which starts out as the default.
    pub fn shelved<T: Any + Default + Send + Sync>(&self) -> Arc<T> {
        let mut symbols = self.compiled.start.values[..self.compiled.cell_count()].to_vec();
        symbols.sort_unstable();
        let (fewest_moves, order) = (self.options.fewest_moves, self.options.order.clone());
        let key = Key { domains: self.simple.domains.clone(), symbols, fewest_moves, order };
        let mut shelf = self.shelf.0.lock().expect("no thread panics while it holds the shelf");
        let found = shelf
            .iter()
            .filter(|(known, _)| *known == key)
            .find_map(|(_, table)| table.clone().downcast().ok());
        found.unwrap_or_else(|| {
            let table = Arc::new(T::default());
            shelf.push((key, table.clone()));
            table
        })
    }
}
