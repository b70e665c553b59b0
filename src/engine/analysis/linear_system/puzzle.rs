//! A linear puzzle: its variables' cycles, its presses, and its goals as shifts from the start.

use crate::engine::analysis::Finding;
use crate::language::model::{Cost, MoveId, Value, Var};
use std::sync::Arc;

pub const TOPIC: &str = "Linear algebra";

/// For each variable, how far a goal needs it shifted from its start value. `None` if any value will do.
pub type Shifts = Vec<Option<u8>>;

/// Shifts are counted so that `modulus` of them go once round a variable's cycle, however many values it has.
pub struct LinearPuzzle {
    pub modulus: u8,
    /// For each variable, its values in the order in which it goes through them.
    pub value_orders: Vec<Arc<[Value]>>,
    /// In reading order of their places.
    pub presses: Vec<Press>,
    /// Any one of these solves the puzzle. Goals that constrain the same variables are next to each other.
    pub goals: Vec<Shifts>,
}

/// One unknown: the moves whose effects are multiples of one effect.
pub struct Press {
    /// The shift of each variable that the press changes, in order of variable.
    pub effect: Vec<(Var, u8)>,
    pub moves: Vec<PressMove>,
}

/// A move that has the effect of making a press several `times`.
pub struct PressMove {
    pub times: u8,
    pub cost: Cost,
    /// The task's moves that do so. In every state at least one of them applies.
    pub cases: Vec<MoveId>,
}

impl LinearPuzzle {
    pub fn finding(&self) -> Finding {
        let equations = self.value_orders.iter().filter(|values| values.len() > 1).count();
        let text = format!(
            "The moves commute and add constants modulo {}, so a solution solves {equations} linear equations in {} \
             unknowns.",
            self.modulus,
            self.presses.len()
        );
        Finding { topic: TOPIC, applies: true, text }
    }

    /// The goals, in runs that share one system of equations.
    pub fn goals_by_system(&self) -> impl Iterator<Item = &[Shifts]> {
        self.goals.chunk_by(|a, b| a.iter().map(Option::is_some).eq(b.iter().map(Option::is_some)))
    }
}
