//! The interface for expanding many states at a time, and the implementation that works for any puzzle.
//!
//! A visit to every reachable state needs neither costs nor paths, only successors and a few counts. So it
//! can work in batches, which lets `word_expander` and `marker_expander` do without most branches.

use std::ops::AddAssign;

use super::batch::CAPACITY;
use super::{Batch, Faulted, Mirror, PackedState, SuccessorGenerator};

/// Counts of the expanded states. A representative counts once for each state of its orbit.
#[derive(Clone, Copy, Debug, Default)]
pub struct StateCounts {
    pub states: u64,
    pub goals: u64,
    pub dead_ends: u64,
}

impl AddAssign for StateCounts {
    fn add_assign(&mut self, other: Self) {
        self.states += other.states;
        self.goals += other.goals;
        self.dead_ends += other.dead_ends;
    }
}

pub trait Expander<W>: Sync {
    /// Fills an empty batch with the successors of the first states, and says how many states that was.
    /// It fails with the position of a state in which something cannot be computed.
    fn expand(
        &self,
        states: &[W],
        tags: &[u8],
        batch: &mut Batch<W>,
        counts: &mut StateCounts,
    ) -> Result<usize, usize>;
}

/// Works for any puzzle.
pub struct GeneralExpander<'a> {
    pub generator: &'a SuccessorGenerator,
    pub mirror: Option<&'a Mirror>,
}

impl<W: PackedState> Expander<W> for GeneralExpander<'_> {
    fn expand(
        &self,
        states: &[W],
        _: &[u8],
        batch: &mut Batch<W>,
        counts: &mut StateCounts,
    ) -> Result<usize, usize> {
        for (position, state) in states.iter().enumerate() {
            let before = batch.len;
            if before >= CAPACITY / 2 || position >= CAPACITY {
                return Ok(position);
            }
            let is_goal = self.generator.is_goal(state).map_err(|Faulted| position)?;
            let emit = |_, _, next| match self.mirror {
                Some(mirror) => batch.push(mirror.representative(next)),
                None => batch.push(next),
            };
            self.generator.successors(state, emit).map_err(|Faulted| position)?;
            let images = self.mirror.map_or(1, |mirror| mirror.orbit_size(state));
            counts.states += images;
            counts.goals += images * u64::from(is_goal);
            counts.dead_ends += images * u64::from(!is_goal && batch.len == before);
        }
        Ok(states.len())
    }
}
