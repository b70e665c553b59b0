//! A model's costs in its author's units, for whatever shows one. Only a graph's can differ from the engine's.

use super::{Decimal, Model, Scale};

impl Model {
    pub fn scale(&self) -> Scale {
        self.graph.as_ref().map_or(Scale::WHOLE, |graph| graph.scale)
    }

    /// A cost or an estimate of the engine's, as the author would write it.
    pub fn decimal(&self, units: impl Into<i128>) -> Decimal {
        self.scale().decimal(units)
    }

    /// Whether a solution's cost, as it is shown, can differ from its number of moves. An arrow that costs 0.1 may be
    /// one unit to the engine, and one that costs 1 may be ten.
    #[cfg(feature = "fronts")]
    pub fn shows_costs(&self) -> bool {
        match &self.graph {
            Some(graph) => graph.arrows.iter().any(|arrow| self.decimal(arrow.cost) != Decimal::whole(1)),
            None => self.has_costs(),
        }
    }
}
