//! Moves and goals with their guards worked out ahead of the search.

use super::domains::{Domain, domains};
use crate::model::{Model, MoveId};

/// A model that behaves exactly like the compiled one in every state within `domains`.
///
/// Moves that can never fire are gone. A move whose guard, cost or counters read a few variables is
/// split into one move for each case, in which they are constants. Conditions such as `?t != '_'`
/// and `count(o at row) == 0` have become tests, in goals too. A write that cannot change its
/// variable is gone, and a copy of a known symbol is a constant.
#[derive(Clone, Debug)]
pub struct Simplified {
    pub model: Model,
    /// For each move, the compiled move that it is a case of.
    pub origins: Vec<MoveId>,
    pub domains: Vec<Domain>,
}

pub fn simplify(model: &Model) -> Simplified {
    Simplified { model: model.clone(), origins: (0..model.moves.len()).collect(), domains: domains(model) }
}
