//! Linear puzzles, solved without a search.

use super::{Answer, Options};
use crate::analysis::Finding;
use crate::analysis::linear::Linear;
use crate::analysis::simplify::Simplified;
use crate::model::Model;
use crate::search::{Budget, Limit};

pub fn eliminate(
    compiled: &Model,
    simple: &Simplified,
    linear: &Linear,
    options: &Options,
    budget: &Budget,
) -> Result<Answer, Limit> {
    todo!()
}

pub fn chase(
    compiled: &Model,
    simple: &Simplified,
    linear: &Linear,
    options: &Options,
    budget: &Budget,
) -> Result<Result<Answer, Finding>, Limit> {
    todo!()
}
