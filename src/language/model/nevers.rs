//! A list of `never`s, with an index that says which of their alternatives can hold in a state.
//!
//! A `never` is a list of alternatives, often one for each cell and symbol. Most begin by asking one variable for one
//! value, which is their *trigger*. They are false in any state that lacks it, and need not be evaluated there.

use std::ops::Deref;
use std::sync::{Arc, OnceLock};

use foldhash::HashMap;
use smallvec::SmallVec;

use super::{Condition, Span, State, Value, Var};

#[derive(Clone, Debug)]
pub struct Never {
    pub condition: Condition,
    pub span: Span,
}

/// It is cheap to clone, and the clones share one index, so a pack makes that once.
#[derive(Clone, Debug, Default)]
pub struct Nevers(Arc<(Vec<Never>, OnceLock<Index>)>);

/// The alternatives of all the `never`s are numbered in order.
#[derive(Debug, Default)]
struct Index {
    /// For each alternative, the position of its `never`, and its own position in that.
    positions: Vec<(u32, u32)>,
    by_trigger: HashMap<(Var, Value), SmallVec<[u32; 2]>>,
    without_trigger: Vec<u32>,
}

fn trigger(alternative: &Condition) -> Option<(Var, Value)> {
    match alternative {
        Condition::Holds(var, values) => Some((*var, values.single()?)),
        Condition::All(parts) => trigger(parts.first()?),
        _ => None,
    }
}

impl Nevers {
    pub fn is_clone_of(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }

    fn index(&self) -> &Index {
        self.0.1.get_or_init(|| {
            let mut index = Index::default();
            for (never, position) in self.iter().zip(0..) {
                for (alternative, nth) in never.condition.disjuncts().iter().zip(0..) {
                    let number = index.positions.len() as u32;
                    index.positions.push((position, nth));
                    match trigger(alternative) {
                        Some(trigger) => index.by_trigger.entry(trigger).or_default().push(number),
                        None => index.without_trigger.push(number),
                    }
                }
            }
            index
        })
    }

    /// An alternative by its number, after the position of its `never`.
    #[inline]
    pub fn alternative(&self, number: u32) -> (usize, &Condition) {
        let (never, nth) = self.index().positions[number as usize];
        (never as usize, &self[never as usize].condition.disjuncts()[nth as usize])
    }

    /// The numbers of the alternatives with this trigger.
    #[inline]
    pub fn triggered_by(&self, var: Var, value: Value) -> &[u32] {
        self.index().by_trigger.get(&(var, value)).map_or(&[], SmallVec::as_slice)
    }

    /// The numbers of all the alternatives that may hold in a state, in ascending order.
    pub fn candidates(&self, state: &State) -> Vec<u32> {
        let mut candidates = self.index().without_trigger.clone();
        if !self.index().by_trigger.is_empty() {
            for (var, &value) in state.values.iter().enumerate() {
                candidates.extend(self.triggered_by(var, value));
            }
            candidates.sort_unstable();
        }
        candidates
    }
}

impl Deref for Nevers {
    type Target = [Never];

    fn deref(&self) -> &[Never] {
        &self.0.0
    }
}

impl FromIterator<Never> for Nevers {
    fn from_iter<I: IntoIterator<Item = Never>>(nevers: I) -> Self {
        Self(Arc::new((Vec::from_iter(nevers), OnceLock::new())))
    }
}
