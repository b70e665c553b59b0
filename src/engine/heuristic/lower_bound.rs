//! The type of an admissible heuristic, on which every claim of optimality rests.
//!
//! A [`LowerBound`] is the maximum of some functions, none of which ever exceeds the cost of reaching a goal.

use std::sync::Arc;

use crate::engine::successors::{Layout, PackedState};
use crate::language::model::{Cost, State};

/// `total * numerator / denominator`, rounded up, since costs are integers.
#[inline(always)]
pub fn scaled(total: u64, (numerator, denominator): (Cost, Cost)) -> Cost {
    let product = total.saturating_mul(numerator);
    if denominator == 1 { product } else { product.div_ceil(denominator) }
}

/// A bound that reads a state which is not packed.
type PlainBound<'a> = Arc<dyn Fn(&State) -> Option<Cost> + Send + Sync + 'a>;

/// A cost to the goal, or `None` if no goal can be reached.
type Part<'a, W> = Arc<dyn Fn(&W) -> Option<Cost> + Send + Sync + 'a>;

/// The largest of some bounds. Only derived bounds are of this type, so an author's heuristic never passes for one.
#[derive(Clone)]
pub struct LowerBound<'a, W> {
    pub name: &'static str,
    parts: Vec<Part<'a, W>>,
}

impl<'a, W: PackedState> LowerBound<'a, W> {
    pub fn zero() -> Self {
        Self { name: "zero", parts: Vec::new() }
    }

    pub(super) fn new(name: &'static str, bound: impl Fn(&W) -> Option<Cost> + Send + Sync + 'a) -> Self {
        Self { name, parts: vec![Arc::new(bound)] }
    }

    /// An expert's bound, which reads a state that is not packed.
    pub fn on_plain_states(name: &'static str, layout: &'a Layout, bound: PlainBound<'a>) -> Self {
        Self::new(name, move |state: &W| bound(&layout.unpack(state)))
    }

    /// The larger of the two, under the name of `other`.
    pub fn or_larger(mut self, other: Self) -> Self {
        if !other.is_zero() {
            self.name = other.name;
            self.parts.extend(other.parts);
        }
        self
    }

    pub fn is_zero(&self) -> bool {
        self.parts.is_empty()
    }

    /// `None` if no goal can be reached.
    #[inline]
    pub fn of(&self, state: &W) -> Option<Cost> {
        self.parts.iter().try_fold(0, |largest, part| Some(part(state)?.max(largest)))
    }
}
