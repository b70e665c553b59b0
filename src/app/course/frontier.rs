//! A priority queue from which an answer may take any entry that ties for first place.
//!
//! Entries are kept both by priority and by state. So no operation looks through the whole queue, and a node may have
//! any number of successors.

use std::collections::{BTreeMap, BTreeSet};

use foldhash::HashMap;

use crate::language::model::{Cost, State};

/// An entry's priority, the least first, and then its number in the order of arrival.
pub type Key = (Cost, usize);

pub struct Frontier<T> {
    queue: BTreeMap<Key, (State, T)>,
    by_state: HashMap<State, BTreeSet<Key>>,
    arrivals: usize,
}

impl<T> Frontier<T> {
    pub fn new() -> Self {
        Self { queue: BTreeMap::new(), by_state: HashMap::default(), arrivals: 0 }
    }

    pub fn is_empty(&self) -> bool {
        self.queue.is_empty()
    }

    pub fn push(&mut self, priority: Cost, state: State, entry: T) {
        let key = (priority, self.arrivals);
        self.arrivals += 1;
        self.by_state.entry(state.clone()).or_default().insert(key);
        self.queue.insert(key, (state, entry));
    }

    /// The entries that tie for first place.
    pub fn tied_for_first(&self) -> impl Iterator<Item = &(State, T)> {
        self.queue.iter().take_while(|(key, _)| self.is_first(**key)).map(|(_, entry)| entry)
    }

    pub fn is_first(&self, key: Key) -> bool {
        self.queue.first_key_value().is_some_and(|(first, _)| first.0 == key.0)
    }

    /// The entries of one state, the foremost first.
    pub fn entries_of(&self, state: &State) -> impl Iterator<Item = (Key, &T)> {
        self.by_state.get(state).into_iter().flatten().map(|key| (*key, &self.queue[key].1))
    }

    pub fn get_mut(&mut self, key: Key) -> Option<&mut T> {
        self.queue.get_mut(&key).map(|(_, entry)| entry)
    }

    pub fn remove(&mut self, key: Key) -> Option<T> {
        let (state, entry) = self.queue.remove(&key)?;
        self.by_state.get_mut(&state)?.remove(&key);
        Some(entry)
    }
}
