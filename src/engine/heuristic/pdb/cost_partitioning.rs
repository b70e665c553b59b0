//! Cost partitioning: sharing each move's cost among the tables of a sum, so that their entries can be added.
//!
//! A table is charged in proportion to its share of the tokens that the move disturbs. Charges are scaled to fit a
//! byte and rounded down, so together they never exceed the move's cost, and the sum stays admissible.

use num_integer::Integer;

use super::backward_search::Charge;
use crate::language::model::Cost;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct CostPartitioning {
    /// The number of parts into which a cost is cut to be shared. `None` for a table that stands alone, and is
    /// charged in full.
    parts: Option<Cost>,
    /// The parts of a cost that make a charge of 1.
    unit: Cost,
}

impl CostPartitioning {
    /// `costs` are those of the moves.
    pub fn new(costs: &[Cost], parts: Option<Cost>) -> Self {
        let max_cost = costs.iter().max().map_or(0, |&cost| cost.saturating_mul(parts.unwrap_or(1)));
        let common = costs.iter().fold(0, |common: Cost, cost| common.gcd(cost));
        Self { parts, unit: common.max(max_cost.div_ceil(Charge::MAX.into())).max(1) }
    }

    /// What a table is charged for a move that disturbs `all` tokens, of which `own` are in the table's pattern.
    pub fn charge(self, cost: Cost, own: usize, all: usize) -> Charge {
        let share = match self.parts {
            Some(parts) => cost.saturating_mul(parts * own.min(all) as Cost) / all.max(1) as Cost,
            None => cost,
        };
        (share / self.unit).min(Charge::MAX.into()) as Charge
    }

    /// What a charge of 1 is worth, as a fraction.
    pub fn scale(self) -> (Cost, Cost) {
        (self.unit, self.parts.unwrap_or(1))
    }

    /// Whether some move's cost is shared between tables.
    pub fn splits_costs(self) -> bool {
        self.parts.is_some_and(|parts| parts > 1)
    }
}

/// Into how many parts to cut a cost so that little is lost to rounding, given how many tokens each move disturbs. It
/// is their least common multiple if that is small, and otherwise the largest of them.
pub fn parts_for(disturbed_per_move: &[usize]) -> Cost {
    const MAX_PARTS: usize = 12;
    let shares = disturbed_per_move.iter().copied().filter(|&disturbed| disturbed > 0);
    let common = shares.clone().try_fold(1, |common: usize, disturbed| {
        Some(common.lcm(&disturbed)).filter(|&common| common <= MAX_PARTS)
    });
    common.or(shares.max()).unwrap_or(1) as Cost
}
