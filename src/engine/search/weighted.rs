//! Weighted A*: best-first by `f = g + W * h`.
//!
//! It is A* on a space whose estimates are multiplied by `W`. It heads straighter for a goal, and if `h` never
//! overestimates, its solution costs at most `W` times the least.

use crate::language::model::Cost;

/// What a heuristic is multiplied by, in millionths.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Weight(u64);

impl Weight {
    pub const ONE: Self = Self(1_000_000);

    /// For a search that is to find some solution soon.
    pub const FOR_ANY_SOLUTION: Self = Self(3 * Self::ONE.0);

    /// `None` unless it is from 1 to a million.
    pub fn new(weight: f64) -> Option<Self> {
        // A decimal such as 1.15 is stored a hair below itself.
        (1.0..=1e6).contains(&weight).then_some(Self((weight * Self::ONE.0 as f64 + 1e-3) as u64))
    }

    /// Rounded down.
    #[inline]
    pub fn times(self, cost: Cost) -> Cost {
        if self == Self::ONE {
            return cost;
        }
        (u128::from(cost) * u128::from(self.0) / u128::from(Self::ONE.0)).try_into().unwrap_or(Cost::MAX)
    }

    /// The least cost that it can raise to this.
    pub fn undo(self, weighted: Cost) -> Cost {
        (u128::from(weighted) * u128::from(Self::ONE.0)).div_ceil(self.0.into()) as Cost
    }
}

impl std::fmt::Display for Weight {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}", self.0 as f64 / Self::ONE.0 as f64)
    }
}
