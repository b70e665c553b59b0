//! The state space of vessels. A state is their contents in ascending order, which removes their symmetry.

use itertools::Itertools;
use smallvec::SmallVec;

use super::bound::{Potential, RunBound};
use super::recognise::Vessels;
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
        let totals: SmallVec<[_; 4]> =
            self.bound.potentials.iter().map(|potential| (potential, potential.total(contents))).collect();
        if !expansion
            .is_in_turn(totals.iter().map(|(potential, total)| potential.bound(*total)).max().unwrap_or(0))
        {
            return Ok(());
        }

        for first in 0..count {
            // Of equal vessels, the first stands for the rest.
            if first > 0 && contents[first] == contents[first - 1] {
                continue;
            }
            let partners = self.vessels.partners(contents[first]);
            // Few pairs have a move, so they are picked out without a branch.
            let later = contents[first + 1..].iter();
            let mut seconds =
                later.rfold(0, |seconds, &second| seconds << 1 | u64::from(partners[usize::from(second)]));
            while seconds != 0 {
                let second = first + 1 + seconds.trailing_zeros() as usize;
                seconds &= seconds - 1;
                if second > first + 1 && contents[second] == contents[second - 1] {
                    continue;
                }
                let before = [contents[first], contents[second]];
                for (nth, outcome) in self.vessels.outcomes(before[0], before[1]).iter().enumerate() {
                    let bound = |&(potential, total): &(&Potential, i64)| {
                        potential.bound(total - potential.total(&before) + potential.total(&outcome.contents))
                    };
                    let child = &mut { all }[..count];
                    Packing::replace(child, second, outcome.contents[1]);
                    let moved = first + usize::from(outcome.contents[1] < before[0]);
                    Packing::replace(child, moved, outcome.contents[0]);
                    let label = (nth * count + first) * count + second;
                    let h = totals.iter().map(bound).max().unwrap_or(0);
                    expansion.push(&self.packing.pack(child), label, outcome.cost, h);
                }
            }
        }
        Ok(())
    }

    fn real_moves(&self, labels: &[usize]) -> Vec<MoveId> {
        let mut contents = self.vessels.start.clone();
        let count = contents.len();
        let make = |label: &usize| {
            let sorted = (0..count).sorted_by_cached_key(|&vessel| contents[vessel]).collect_vec();
            let [first, second] = [sorted[label / count % count], sorted[label % count]];
            let outcome = self.vessels.outcomes(contents[first], contents[second])[label / count / count];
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
