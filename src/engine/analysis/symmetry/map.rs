//! A permutation of the cells and of the symbols, and what it does to states.

use crate::language::model::{Model, State, Value, Var};
use foldhash::HashSet;

/// The symbol `s` in cell `c` goes to cell `cells[c]` as `symbols[s]`. Counters stay.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Symmetry {
    pub cells: Vec<Var>,
    pub symbols: Vec<Value>,
}

impl Symmetry {
    pub fn identity(model: &Model) -> Self {
        Self { cells: model.cells().collect(), symbols: (0..model.symbols.count() as Value).collect() }
    }

    /// Swaps two symbols, and leaves the cells where they are.
    pub fn exchange(model: &Model, first: Value, second: Value) -> Self {
        let mut exchange = Self::identity(model);
        exchange.symbols.swap(first as usize, second as usize);
        exchange
    }

    pub fn image(&self, state: &State) -> State {
        let mut image = state.clone();
        for (&to, &symbol) in self.cells.iter().zip(&state.values) {
            image.values[to] = self.symbols[symbol as usize];
        }
        image
    }

    /// Whether it takes these states onto themselves, as a set.
    pub fn keeps(&self, states: &[State]) -> bool {
        let members: HashSet<&State> = states.iter().collect();
        states.iter().all(|state| members.contains(&self.image(state)))
    }

    /// The same motion with the renaming that takes the goal onto itself, if there is one.
    pub fn renaming(&self, goal: &[Value]) -> Option<Self> {
        let pairs = || self.cells.iter().enumerate().map(|(from, &to)| (goal[from] as usize, goal[to]));
        let mut symbols = self.symbols.clone();
        for (old, new) in pairs() {
            symbols[old] = new;
        }
        // A symbol that stands in several cells may have been given two different names.
        if pairs().any(|(old, new)| symbols[old] != new) {
            return None;
        }
        Some(Self { cells: self.cells.clone(), symbols })
    }
}
