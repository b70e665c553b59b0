//! Potentials that fix the length of every solution.

use super::Finding;
use super::simplify::Simplified;
use crate::search::{Budget, Limit};

pub struct FixedLength {
    pub moves: u64,
    pub finding: Finding,
}

pub fn fixed_cost(simple: &Simplified, budget: &Budget) -> Result<Result<FixedLength, Finding>, Limit> {
    Ok(Err(Finding { topic: "Fixed length", applies: false, text: String::new() }))
}

pub fn is_graded(simple: &Simplified) -> bool {
    false
}
