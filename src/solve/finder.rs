//! Finding some solution fast, when its cost is fixed or does not matter.

use super::space::PackedSpace;
use super::task::Task;
use super::textbook::{Algorithm, Attempt};
use crate::analysis::potential::FixedLength;
use crate::packed::Words;
use crate::search::{Ending, Guarantee, Meter};

impl Task<'_> {
    pub fn find_of_fixed_length<'s, W: Words>(
        &'s self,
        fixed: &FixedLength,
        space: PackedSpace<'s, W>,
        meter: &mut Meter,
    ) -> Attempt {
        let mut attempt =
            self.attempt(&Algorithm::Dfs, &self.pruned(&Algorithm::Dfs, space), meter, u64::MAX);
        if let Ok(Ending::Found(_, guarantee)) = &mut attempt.ending {
            *guarantee = Guarantee::LeastCost;
            attempt.notes.push(fixed.finding.text.clone());
        }
        attempt
    }

    pub fn find_any<'s, W: Words>(&'s self, space: PackedSpace<'s, W>, meter: &mut Meter) -> Attempt {
        self.attempt(&Algorithm::Greedy, &space, meter, u64::MAX)
    }
}
