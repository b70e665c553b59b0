//! How a move's cost becomes a small whole number, and is shared out among tables.

use num_integer::Integer;

use super::sweep::Charge;
use crate::language::model::Cost;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct CostPartitioning {
    /// If set, each table pays for its share of what the move disturbs, and a cost is cut into so many parts.
    parts: Option<Cost>,
    /// The parts of a cost that make a charge of 1.
    unit: Cost,
}

impl CostPartitioning {
    /// `costs` are those of the moves.
    pub fn new(costs: &[Cost], parts: Option<Cost>) -> Self {
        let dearest = costs.iter().max().map_or(0, |&cost| cost.saturating_mul(parts.unwrap_or(1)));
        let common = costs.iter().fold(0, |common: Cost, cost| common.gcd(cost));
        Self { parts, unit: common.max(dearest.div_ceil(Charge::MAX.into())).max(1) }
    }

    /// For a move that disturbs `own` of the pattern's things, and `all` things in all. It is rounded down.
    pub fn charge(self, cost: Cost, own: usize, all: usize) -> Charge {
        let share = self
            .parts
            .map_or(cost, |parts| cost.saturating_mul(parts * own.min(all) as Cost) / all.max(1) as Cost);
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

/// A number of parts that moves can share out with little left over.
pub fn parts_for(carried: &[usize]) -> Cost {
    const MOST_PARTS: usize = 12;
    let shares = carried.iter().copied().filter(|&disturbed| disturbed > 0);
    let common = shares.clone().try_fold(1, |common: usize, disturbed| {
        Some(common.lcm(&disturbed)).filter(|&common| common <= MOST_PARTS)
    });
    common.or(shares.max()).unwrap_or(1) as Cost
}
