//! The state space of vessels. A state is their contents in ascending order, which removes their symmetry.
//!
//! A move's label is the position of its outcome. Moves between different vessels commute, and for pruning they rank by
//! the greater of the two contents that they take.

use itertools::Itertools;

use super::bound::{MEASURES, RunBound};
use super::recognise::{Content, MAX_CONTENTS, Vessels};
use super::symmetry::MAX_VESSELS;
use crate::engine::facts::Facts;
use crate::engine::search::{Halt, Work};
use crate::engine::solver::spaces::{ExpertSpace, PartialExpansion};
use crate::engine::successors::Packing;
use crate::language::model::MoveId;

pub struct VesselSpace<'a> {
    facts: &'a Facts<'a>,
    vessels: &'a Vessels,
    bound: &'a RunBound,
    packing: Packing,
}

impl<'a> VesselSpace<'a> {
    pub fn new(facts: &'a Facts, vessels: &'a Vessels, bound: &'a RunBound) -> Self {
        Self { facts, vessels, bound, packing: Packing::new(vessels.start.len(), vessels.content_count()) }
    }

    /// Visits the positions of each two vessels that have a move. Of equal vessels, the first stands for the rest.
    #[inline(always)]
    fn for_each_pair(&self, contents: &[Content], mut visit: impl FnMut(usize, usize)) {
        let mut present = [0_u64; MAX_CONTENTS.div_ceil(64)];
        for &content in contents {
            present[usize::from(content) / 64] |= 1 << (content % 64);
        }
        for (first, &content) in contents.iter().enumerate() {
            if first > 0 && content == contents[first - 1] {
                continue;
            }
            let partners = self.vessels.partners(content);
            for word in usize::from(content) / 64..partners.len() {
                let mut found = partners[word] & present[word];
                while found != 0 {
                    let partner = (64 * word) as Content + found.trailing_zeros() as Content;
                    found &= found - 1;
                    if let Some(offset) = contents[first + 1..].iter().position(|&it| it == partner) {
                        visit(first, first + 1 + offset);
                    }
                }
            }
        }
    }
}

impl ExpertSpace for VesselSpace<'_> {
    fn start(&self) -> Vec<u64> {
        self.packing.pack(&self.vessels.start.iter().copied().sorted_unstable().collect_vec()).to_vec()
    }

    fn is_goal(&self, state: &[u64]) -> bool {
        let contents = &mut [0; MAX_VESSELS][..self.vessels.start.len()];
        self.packing.unpack(state, contents);
        self.vessels.is_goal(contents)
    }

    fn expand(&self, state: &[u64], expansion: &mut PartialExpansion) -> Result<(), Halt> {
        let count = self.vessels.start.len();
        let mut all = [0; MAX_VESSELS];
        self.packing.unpack(state, &mut all[..count]);
        let contents = &all[..count];
        let potentials = &self.bound.potentials;
        let mut totals = [0; MEASURES];
        let mut h = 0;
        for (potential, total) in potentials.iter().zip(&mut totals) {
            *total = potential.total(contents);
            h = h.max(potential.bound(contents, *total));
        }
        if !expansion.is_in_turn(h) {
            return Ok(());
        }
        let last = expansion.last_label().map(|label| &self.vessels.outcomes[label]);
        let is_pruned = |first: Content, second: Content| {
            last.is_some_and(|last| {
                second < last.before[1] && !last.contents.contains(&first) && !last.contents.contains(&second)
            })
        };

        self.for_each_pair(contents, |first, second| {
            if is_pruned(contents[first], contents[second]) {
                return;
            }
            for label in self.vessels.outcomes_of(contents[first], contents[second]) {
                let outcome = &self.vessels.outcomes[label];
                let child = &mut { all }[..count];
                Packing::replace(child, second, outcome.contents[1]);
                let moved = first + usize::from(outcome.contents[1] < contents[first]);
                Packing::replace(child, moved, outcome.contents[0]);
                let mut h = 0;
                for (potential, total) in potentials.iter().zip(totals) {
                    h = h.max(potential.bound(child, total - potential.drops[label]));
                }
                expansion.push(&self.packing.pack(child), label, outcome.cost, h);
            }
        });
        Ok(())
    }

    fn real_moves(&self, labels: &[usize]) -> Vec<MoveId> {
        let mut contents = self.vessels.start.clone();
        let make = |&label: &usize| {
            let outcome = self.vessels.outcomes[label];
            let first = contents.iter().position(|&content| content == outcome.before[0])?;
            let second =
                contents.iter().positions(|&content| content == outcome.before[1]).find(|&it| it != first)?;
            let id = self.vessels.real_move(&contents, [first, second], outcome);
            [contents[first], contents[second]] = outcome.contents;
            self.facts.case_of(id?)
        };
        labels.iter().map_while(make).collect()
    }

    fn work_per_state(&self) -> Work {
        100 + 5 * self.vessels.start.len() as Work
    }
}
