//! The state space of trails: the puzzle's own states and moves, less the dead ends.

use itertools::Itertools;

use super::position::Position;
use super::recognise::Trails;
use super::{bound, dead_ends};
use crate::engine::facts::Facts;
use crate::engine::search::{Halt, Work};
use crate::engine::solver::spaces::{ExpertSpace, PartialExpansion};
use crate::engine::successors::{Faulted, PackedState, SuccessorGenerator, WideState};
use crate::language::model::{Cost, MoveId};

pub struct TrailSpace<'a> {
    generator: &'a SuccessorGenerator,
    trails: &'a Trails,
    start: WideState,
}

impl<'a> TrailSpace<'a> {
    pub fn new(facts: &'a Facts, trails: &'a Trails) -> Self {
        Self { generator: facts.generator(), trails, start: facts.start() }
    }

    /// The state's position and its bound, unless it is a dead end.
    fn evaluate(&self, state: &WideState) -> Option<(Position<'a>, Cost)> {
        let position = Position::new(self.trails, |cell| self.generator.layout.value(state, cell));
        if dead_ends::is_dead_end(&position) {
            return None;
        }
        let h = bound::least_cost(&position)?;
        Some((position, h))
    }
}

impl ExpertSpace for TrailSpace<'_> {
    fn start(&self) -> Vec<u64> {
        self.start.as_slice().to_vec()
    }

    fn is_goal(&self, state: &[u64]) -> bool {
        matches!(self.generator.is_goal(&WideState::from_slice(state)), Ok(true))
    }

    fn expand(&self, state: &[u64], expansion: &mut PartialExpansion) -> Result<(), Halt> {
        let state = WideState::from_slice(state);
        let Some((position, h)) = self.evaluate(&state) else { return Ok(()) };
        if !expansion.is_in_turn(h) {
            return Ok(());
        }
        let mut children = Vec::new();
        let keep = |id: MoveId, cost, child: WideState| {
            let Some((after, h)) = self.evaluate(&child) else { return };
            // Warnsdorff's rule: the cell with the fewest ways on is tried first.
            let ways_on = ((position.fresh - after.fresh).spread(&self.trails.near) & after.fresh).len();
            children.push((ways_on, id, cost, h, child));
        };
        self.generator
            .successors(&state, keep)
            .map_err(|Faulted| Halt::Fault(Box::new(self.generator.layout.unpack(&state))))?;

        for (_, id, cost, h, child) in children.into_iter().sorted_by_key(|child| child.0) {
            expansion.push(child.as_slice(), id, cost, h);
        }
        Ok(())
    }

    fn real_moves(&self, labels: &[usize]) -> Vec<MoveId> {
        labels.to_vec()
    }

    fn work_per_state(&self) -> Work {
        40 * self.trails.near.len() as Work
    }
}
