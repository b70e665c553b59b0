//! Weights whose total no move raises.

use super::Finding;
use super::simplify::Simplified;
use crate::model::{Model, State};
use crate::proof::Proof;
use crate::search::{Budget, Limit};

/// No move raises the total, and every reachable goal has at least `floor`: a state below it is dead.
#[derive(Clone, Debug)]
pub struct Pagoda {
    /// By variable, then by `Domain::code`. Empty for a variable without weight.
    pub weights: Vec<Vec<i64>>,
    pub floor: i64,
}

pub struct Pagodas {
    pub proof: Option<Proof>,
    pub functions: Vec<Pagoda>,
    pub finding: Finding,
}

pub fn find(
    compiled: &Model,
    simple: &Simplified,
    samples: &[State],
    budget: &Budget,
) -> Result<Pagodas, Limit> {
    let finding = Finding { topic: "Pagoda functions", applies: false, text: String::new() };
    Ok(Pagodas { proof: None, functions: Vec::new(), finding })
}
