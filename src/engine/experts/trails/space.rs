//! The packed puzzle, less the states in which a head has spoilt the board for itself.

use itertools::Itertools;
use smallvec::SmallVec;

use super::recognise::{Cells, Head, Part, Trails};
use crate::engine::facts::Facts;
use crate::engine::search::{Halt, Work};
use crate::engine::solver::spaces::{ExpertSpace, PartialExpansion};
use crate::engine::successors::{Faulted, SuccessorGenerator, Wide, Words};
use crate::language::model::{Cost, MoveId, Value, Var};

pub struct TrailSpace<'a> {
    generator: &'a SuccessorGenerator,
    trails: &'a Trails,
    start: Wide,
}

/// A state, as far as the trails care.
struct Survey<'a> {
    fresh: Cells,
    /// Those of the fresh cells that the goal wants used.
    unfilled: Cells,
    /// The heads and the ends.
    standing: SmallVec<[(Var, Value); 32]>,
    heads: SmallVec<[(Var, &'a Head); 32]>,
}

impl Survey<'_> {
    fn partners(&self, cell: Var, head: &Head) -> Cells {
        let partners =
            self.standing.iter().filter(|(other, symbol)| *other != cell && head.partners.contains(symbol));
        partners.map(|(other, _)| *other).collect()
    }
}

impl<'a> TrailSpace<'a> {
    pub fn new(facts: &'a Facts, trails: &'a Trails) -> Self {
        Self { generator: facts.generator(), trails, start: facts.start() }
    }

    fn survey(&self, state: &Wide) -> Survey<'a> {
        let mut survey = Survey {
            fresh: Cells::NONE,
            unfilled: Cells::NONE,
            standing: SmallVec::new(),
            heads: SmallVec::new(),
        };
        for cell in 0..self.trails.near.len() {
            let symbol = self.generator.layout.value(state, cell);
            match &self.trails.parts[symbol as usize] {
                Part::Fresh(unwanted) => {
                    survey.fresh = survey.fresh.with(cell);
                    survey.unfilled = survey.unfilled | (*unwanted & Cells::one(cell));
                }
                Part::Head(head) => {
                    survey.heads.push((cell, head));
                    survey.standing.push((cell, symbol));
                }
                Part::End => survey.standing.push((cell, symbol)),
                Part::Used => {}
            }
        }
        survey
    }

    /// `None` if no goal can be reached.
    fn bound(&self, survey: &Survey) -> Option<Cost> {
        (self.has_few_dead_ends(survey) && self.can_fill_every_region(survey)).then_some(())?;
        // The heads of one colour may share a path, so only the longest counts.
        let mut needs = SmallVec::<[(usize, Cost, bool); 32]>::new();
        for &(cell, head) in &survey.heads {
            needs.push((head.colour, self.advances_needed(survey, cell, head)?, head.may_stay.is_empty()));
        }
        needs.sort_unstable();
        let colours = needs.chunk_by(|first, second| first.0 == second.0);
        let advances = colours
            .clone()
            .map(|heads| heads[heads.len() - 1].1)
            .sum::<Cost>()
            .max(survey.unfilled.len() as Cost);
        let finishes: usize = colours
            .map(|heads| heads.iter().filter(|(.., must_finish)| *must_finish).count().div_ceil(2))
            .sum();
        Some(
            advances
                .saturating_mul(self.trails.least_advance)
                .saturating_add((finishes as Cost).saturating_mul(self.trails.least_finish)),
        )
    }

    /// A cell with one way in can only be where a trail ends.
    fn has_few_dead_ends(&self, survey: &Survey) -> bool {
        let open = survey.fresh | survey.standing.iter().map(|(cell, _)| *cell).collect();
        let may_end = survey.heads.iter().fold(Cells::NONE, |all, (_, head)| all | head.may_end);
        let mut dead_ends = 0;
        survey.unfilled.for_each(|cell| match (self.trails.near[cell] & open).len() {
            2.. => {}
            1 if may_end.has(cell) => dead_ends += 1,
            _ => dead_ends += survey.heads.len() + 1,
        });
        dead_ends <= survey.heads.len()
    }

    /// A head stays in the region that it enters, so each needs one of its own that can also end there.
    fn can_fill_every_region(&self, survey: &Survey) -> bool {
        let mut left = survey.unfilled;
        for _ in &survey.heads {
            let Some(first) = left.first() else { break };
            let region = Cells::one(first).flood(&self.trails.near, survey.fresh);
            let border = region.spread(&self.trails.near);
            let can_fill = |&(cell, head): &(Var, &Head)| {
                border.has(cell) && (region.meets(head.may_end) || border.meets(survey.partners(cell, head)))
            };
            if !survey.heads.iter().any(can_fill) {
                return false;
            }
            left = left - region;
        }
        left.is_empty()
    }

    /// The fresh cells between a head and the nearest place where it can end.
    fn advances_needed(&self, survey: &Survey, cell: Var, head: &Head) -> Option<Cost> {
        let targets = head.may_end | survey.partners(cell, head).spread(&self.trails.near);
        let mut left = survey.fresh;
        let mut layer = Cells::one(cell);
        let mut advances = 0;
        while !layer.meets(targets) {
            layer = Some(layer.spread(&self.trails.near) & left).filter(|layer| !layer.is_empty())?;
            left = left - layer;
            advances += 1;
        }
        Some(advances)
    }
}

impl ExpertSpace for TrailSpace<'_> {
    fn start(&self) -> Vec<u64> {
        self.start.as_slice().to_vec()
    }

    fn is_goal(&self, state: &[u64]) -> bool {
        matches!(self.generator.is_goal(&Wide::from_slice(state)), Ok(true))
    }

    fn expand(&self, state: &[u64], expansion: &mut PartialExpansion) -> Result<(), Halt> {
        let state = Wide::from_slice(state);
        let survey = self.survey(&state);
        if !self.bound(&survey).is_some_and(|h| expansion.is_in_turn(h)) {
            return Ok(());
        }
        let mut children = Vec::new();
        let keep = |id: MoveId, cost, child: Wide| {
            let after = self.survey(&child);
            let Some(h) = self.bound(&after) else { return };
            let colour = survey
                .heads
                .iter()
                .find(|(cell, _)| *cell == self.trails.movers[id])
                .map(|(_, head)| head.colour);
            // Warnsdorff's rule: the cell with the fewest ways on is tried first.
            let ways_on = ((survey.fresh - after.fresh).spread(&self.trails.near) & after.fresh).len();
            children.push((ways_on, id, colour, cost, h, child));
        };
        self.generator
            .successors(&state, keep)
            .map_err(|Faulted| Halt::Fault(Box::new(self.generator.layout.unpack(&state))))?;

        // A colour that must move at some time may as well move now, so only the one with least choice does.
        let restless = survey
            .heads
            .iter()
            .filter(|(cell, head)| self.trails.colours_commute && !head.may_stay.has(*cell));
        let choices = |colour: &usize| children.iter().filter(|child| child.2 == Some(*colour)).count();
        let focus = restless.map(|(_, head)| head.colour).min_by_key(choices);
        let children = children.into_iter().filter(|child| focus.is_none() || child.2 == focus);
        for (_, id, _, cost, h, child) in children.sorted_by_key(|child| child.0) {
            expansion.push(child.as_slice(), id, cost, h);
        }
        Ok(())
    }

    fn real_moves(&self, labels: &[usize]) -> Vec<MoveId> {
        labels.to_vec()
    }

    fn price(&self) -> Work {
        40 * self.trails.near.len() as Work
    }
}
