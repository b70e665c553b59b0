//! Quantities that no move changes.

use super::Finding;
use super::simplify::Simplified;
use crate::model::{Model, State};
use crate::proof::Proof;
use crate::search::{Budget, Limit};

/// A proof that the start differs from every goal in some invariant, if there is one.
pub fn refute(compiled: &Model, simple: &Simplified, budget: &Budget) -> Result<Option<Proof>, Limit> {
    Ok(None)
}

pub fn explain(compiled: &Model, simple: &Simplified, budget: &Budget) -> Result<Vec<Finding>, Limit> {
    Ok(Vec::new())
}

/// When the goal states are few, those that the invariants leave possible.
pub fn possible_goals(simple: &Simplified, budget: &Budget) -> Option<Vec<State>> {
    None
}
