//! A running total of solutions, and of the goal states in which they end.

use std::ops::AddAssign;

use num_bigint::BigUint;

use crate::engine::successors::{Mirror, PackedState};

#[derive(Clone, Default)]
pub struct Solutions {
    /// The number of solutions.
    pub paths: BigUint,
    /// The real goal states in which they end.
    pub ends: u64,
    /// The same states, with each orbit counted once.
    pub representatives: u64,
}

impl Solutions {
    pub fn ending_in(goal: &impl PackedState, paths: BigUint, mirror: Option<&Mirror>) -> Self {
        Self { paths, ends: mirror.map_or(1, |mirror| mirror.orbit_size(goal)), representatives: 1 }
    }
}

impl AddAssign for Solutions {
    fn add_assign(&mut self, other: Self) {
        self.paths += other.paths;
        self.ends += other.ends;
        self.representatives += other.representatives;
    }
}
