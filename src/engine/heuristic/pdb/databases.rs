//! The pattern databases of one puzzle, and the lower bound that they give.
//!
//! The bound is the maximum of some sums of tables. It is admissible: each table has exact costs in an abstraction,
//! and the tables of one sum are together charged no more than a move costs.

use std::sync::Arc;

use super::backward_search::Entries;
use super::cost_partitioning::CostPartitioning;
use super::locator::{Locator, Poses};
use super::numbering::Numbering;
use super::pattern::Pattern;
use crate::engine::analysis::symmetry::Symmetry;
use crate::engine::facts::Facts;
use crate::engine::heuristic::lower_bound::{LowerBound, scaled};
use crate::engine::successors::PackedState;
use crate::engine::task::tokens::orbits::{Pose, Tokens};
use crate::language::model::Cost;

/// The largest of some sums of tables.
#[derive(Default)]
pub struct Databases {
    pub sums: Vec<Sum>,
    /// The tokens that the patterns are made of. `None` if they are made of variables.
    pub tokens: Option<Arc<Tokens>>,
}

/// Tables among which each move's cost is shared out, so that their entries add up.
pub struct Sum {
    pub tables: Vec<Arc<Table>>,
    pub(super) partitioning: CostPartitioning,
}

pub struct Table {
    pub pattern: Pattern,
    pub numbering: Numbering,
    pub entries: Entries,
}

impl Sum {
    /// What a total of its entries is worth.
    #[inline(always)]
    pub fn cost(&self, total: u64) -> Cost {
        scaled(total, self.partitioning.scale())
    }
}

impl Databases {
    pub fn is_empty(&self) -> bool {
        self.sums.is_empty()
    }

    /// With a `mirror`, each state's image under it is looked up as well.
    pub fn bound<'a, W: PackedState>(
        self: Arc<Self>,
        facts: &Facts,
        mirror: Option<&Symmetry>,
    ) -> LowerBound<'a, W> {
        if self.is_empty() {
            return LowerBound::zero();
        }
        let Some(tokens) = &self.tokens else {
            return LowerBound::new("pdb", move |state: &W| self.estimate(state, &[]));
        };
        let kinds: Vec<usize> = self.tables().flat_map(|table| table.pattern.kinds()).collect();
        let views = [None].into_iter().chain(mirror.filter(|_| tokens.are_single_cells()).map(Some));
        let locators: Vec<_> =
            views.map(|mirror| Locator::new(facts.layout(), tokens, &kinds, mirror)).collect();
        LowerBound::new("pdb", move |state: &W| {
            let mut poses = Poses::new();
            let mut largest = 0;
            for locator in &locators {
                // An image has other symbols than the start only if no goal can be reached anyway.
                if locator.locate(state, &mut poses) {
                    largest = largest.max(self.estimate(state, &poses)?);
                }
            }
            Some(largest)
        })
    }

    fn tables(&self) -> impl Iterator<Item = &Arc<Table>> {
        self.sums.iter().flat_map(|sum| &sum.tables)
    }

    /// The bound for a state whose tokens have these `poses`. `None` if no goal can be reached.
    #[inline]
    pub fn estimate(&self, state: &impl PackedState, poses: &[Pose]) -> Option<Cost> {
        let mut largest = 0;
        for sum in &self.sums {
            let mut total = 0;
            for table in &sum.tables {
                total += table.entries.get(table.numbering.entry(state, poses))?;
            }
            largest = largest.max(sum.cost(total));
        }
        Some(largest)
    }
}
