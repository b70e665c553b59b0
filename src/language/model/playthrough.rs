//! Making many moves one after another, without checking every `never` again after each.
//!
//! A `never` is a list of alternatives, often one for each cell. An alternative that was false stays false until a variable
//! changes that its evaluation read. So each evaluation notes what it reads, and a move wakes only those that read what it
//! writes. The result is that of [`Model::advance`], in time that grows with the moves and not with their square.

use std::cell::RefCell;

use super::{Condition, Cost, Culprit, EvaluationError, Model, MoveId, Reader, State, Symbols, Value, Var};

pub struct Playthrough<'a> {
    model: &'a Model,
    state: State,
    /// The alternatives of all the `never`s in order, each with the position of its `never`.
    alternatives: Vec<(usize, &'a Condition)>,
    /// For each variable, the alternatives that have read it. It is empty until a move has been made.
    readers: Vec<Vec<usize>>,
}

/// A state that notes which of its variables are read.
struct Noting<'a> {
    symbols: &'a Symbols,
    state: &'a State,
    read: RefCell<Vec<Var>>,
}

impl Reader for Noting<'_> {
    fn value(&self, var: Var) -> Value {
        self.read.borrow_mut().push(var);
        self.state.values[var]
    }

    fn symbols(&self) -> &Symbols {
        self.symbols
    }
}

impl<'a> Playthrough<'a> {
    pub fn new(model: &'a Model, state: State) -> Self {
        let of_never = |(index, never): (usize, &'a super::Never)| {
            never.condition.disjuncts().iter().map(move |alternative| (index, alternative))
        };
        let alternatives = model.nevers.iter().enumerate().flat_map(of_never).collect();
        Self { model, state, alternatives, readers: Vec::new() }
    }

    pub fn state(&self) -> &State {
        &self.state
    }

    /// Makes a move and gives its cost. A move that is not allowed leaves the state as it is.
    pub fn advance(&mut self, id: MoveId) -> Result<Option<Cost>, EvaluationError> {
        let model = self.model;
        if self.alternatives.is_empty() || !model.moves[id].stages.is_empty() {
            self.readers.clear();
            return model.advance(&mut self.state, id);
        }
        let Self { state, alternatives, readers, .. } = self;
        let is_first = readers.is_empty();
        let is_forbidden = |state: &State, changed: &mut dyn Iterator<Item = Var>| {
            let mut woken: Vec<usize> = if is_first {
                readers.resize(state.values.len(), Vec::new());
                (0..alternatives.len()).collect()
            } else {
                changed.flat_map(|var| readers[var].iter().copied()).collect()
            };
            woken.sort_unstable();
            woken.dedup();
            let noting = Noting { symbols: &model.symbols, state, read: RefCell::default() };
            for index in woken {
                let (never, alternative) = alternatives[index];
                if alternative.holds(&noting).map_err(state.blame(Culprit::Never(never)))? {
                    return Ok(true);
                }
                for var in noting.read.borrow_mut().drain(..) {
                    note(&mut readers[var], index);
                }
            }
            Ok(false)
        };
        let made = model.advance_unless(state, id, is_forbidden);
        // What was read in a state that is then given up says nothing of the state before it.
        if is_first && !matches!(made, Ok(Some(_))) {
            self.readers.clear();
        }
        made
    }
}

/// Adds to an ascending list without repeats.
fn note(readers: &mut Vec<usize>, index: usize) {
    if let Err(position) = readers.binary_search(&index) {
        readers.insert(position, index);
    }
}
