//! Finding some solution fast, when its cost is fixed or does not matter.
//!
//! No one way to rank states suits every puzzle, so beams under several take turns, wider each round.
//! A complete search has its turn too, and has the last word.

use std::sync::Arc;

use super::heuristic::Guide;
use super::space::PackedSpace;
use super::task::Task;
use super::textbook::{Algorithm, Attempt};
use crate::analysis::deadlock::Deadlocks;
use crate::analysis::distances::{Metric, STRANDED, background, distances};
use crate::analysis::invariants::possible_goals;
use crate::analysis::potential::FixedLength;
use crate::model::{Cost, Var};
use crate::packed::{Total, Words};
use crate::search::{Beam, Ending, Guarantee, Halt, Limit, Meter};

const FIXED_LENGTH_WIDTHS: [usize; 7] = [32, 128, 512, 2048, 8192, 32_768, 131_072];

/// These start wider, because a wider beam also finds a shorter way.
const ANY_WIDTHS: [usize; 4] = [1024, 4096, 16_384, 65_536];

/// The states that a beam may generate to better a solution that is already known.
const BEAM_EFFORT: u64 = 1_000_000;

/// The layers that a beam may go without getting nearer, where solutions have no fixed length.
const PATIENCE: usize = 80;

impl Task<'_> {
    pub fn find_of_fixed_length<'s, W: Words>(
        &'s self,
        fixed: &FixedLength,
        space: PackedSpace<'s, W>,
        meter: &mut Meter,
    ) -> Attempt {
        let derived = Some(space.guide.clone()).filter(|guide| !guide.is_zero());
        let unblocked = self.deadlocks().map(|deadlocks| deadlocks.or_larger(self.mobility(true)));
        let rankings = [self.compactness(), unblocked.or(Some(self.mobility(true))), derived];
        let rankings: Vec<_> = rankings.into_iter().flatten().collect();
        // Taking the most cramped successor first deals with awkward corners while they can still be reached.
        let ordered = PackedSpace { guide: self.mobility(false), best_first: true, ..space.clone() };
        let cramped_first = self.attempt(&Algorithm::Dfs, &ordered, meter, self.first_effort());
        let mut attempt = match cramped_first.yielded() {
            true => self.widen(&FIXED_LENGTH_WIDTHS, usize::MAX, &rankings, (Algorithm::Dfs, space), meter),
            false => cramped_first,
        };
        if let Ok(Ending::Found(_, guarantee)) = &mut attempt.ending {
            *guarantee = Guarantee::LeastCost;
            attempt.notes.push(fixed.finding.text.clone());
        }
        attempt
    }

    pub fn find_any<'s, W: Words>(&'s self, space: PackedSpace<'s, W>, meter: &mut Meter) -> Attempt {
        let rankings: Vec<_> =
            [self.stragglers(), Some(space.guide.clone()).filter(|guide| !guide.is_zero())]
                .into_iter()
                .flatten()
                .collect();
        // A beam's solution is far shorter than one made in stages, but on a large board it finds none.
        if let Some(staged) = self.place_in_stages(meter) {
            let beam = Algorithm::Beam(Beam { width: ANY_WIDTHS[0], patience: PATIENCE });
            let ranked = PackedSpace { guide: rankings.first().unwrap_or(&space.guide).clone(), ..space };
            let shorter = staged.ending.is_ok().then(|| self.attempt(&beam, &ranked, meter, BEAM_EFFORT));
            return shorter.filter(|attempt| attempt.ending.is_ok()).unwrap_or(staged);
        }
        let complete = if space.guide.is_zero() { Algorithm::Dfs } else { Algorithm::Greedy };
        self.widen(&ANY_WIDTHS, PATIENCE, &rankings, (complete, space), meter)
    }

    fn widen<'s, W: Words>(
        &'s self,
        widths: &[usize],
        patience: usize,
        rankings: &[Guide<'s, W>],
        (complete, space): (Algorithm, PackedSpace<'s, W>),
        meter: &mut Meter,
    ) -> Attempt {
        let space = self.pruned(&complete, space);
        for &width in widths.iter().filter(|_| !rankings.is_empty()) {
            let before = meter.stats.generated;
            for guide in rankings {
                let ranked = PackedSpace { guide: guide.clone(), ..space.clone() };
                let attempt =
                    self.attempt(&Algorithm::Beam(Beam { width, patience }), &ranked, meter, u64::MAX);
                if !matches!(
                    attempt.ending,
                    Err(Halt::Limit(Limit::Incomplete | Limit::Depth | Limit::Memory))
                ) {
                    return attempt;
                }
            }
            let effort = (meter.stats.generated - before) / rankings.len() as u64;
            let attempt = self.attempt(&complete, &space, meter, effort);
            if !attempt.yielded() {
                return attempt;
            }
        }
        self.attempt(&complete, &space, meter, u64::MAX)
    }

    /// Gives up on deadlocked states. Looking for them is slow, so it is only done where they come early.
    fn deadlocks<W: Words>(&self) -> Option<Guide<'_, W>> {
        const STATES_TRIED: usize = 64;
        let (model, deadlocks) = (&self.simple.model, Deadlocks::new(&self.simple.model));
        let mut states = vec![model.start.clone()];
        for next in 0..STATES_TRIED {
            let successors = model.successors(states.get(next)?).ok()?.into_iter();
            states.extend(successors.map(|(_, state, _)| state).take(STATES_TRIED));
            if deadlocks.is_dead(&states[next].values) {
                let is_live =
                    move |state: &W| Ok((!deadlocks.is_dead(&self.layout.unpack(state).values)).then_some(0));
                return Some(Guide::new("deadlocks", true, Arc::new(is_live)));
            }
        }
        None
    }

    /// Ranks by the number of moves, most first or fewest first.
    fn mobility<W: Words>(&self, most_first: bool) -> Guide<'_, W> {
        let (machine, moves) = (self.machine(), self.simple.model.moves.len() as Cost);
        let rank = move |state: &W| {
            let mut count = 0;
            machine.successors(state, |_, _, _| count += 1)?;
            Ok(Some(if machine.is_goal(state)? {
                0
            } else if most_first {
                1 + moves - count
            } else {
                1 + count
            }))
        };
        Guide::new("mobility", false, Arc::new(rank))
    }

    /// Ranks by how far the tokens lie from the cells where a possible goal has them. Squaring the
    /// distances clears the outskirts first, where a token is soonest left behind.
    fn compactness<W: Words>(&self) -> Option<Guide<'_, W>> {
        let (board, empty) = (&*self.compiled.board, background(&self.simple)?);
        let goals = possible_goals(&self.simple, &self.budget)?;
        let steps_to = |goal: &crate::model::State| {
            let mut layer: Vec<Var> =
                (0..board.cell_count()).filter(|&cell| goal.values[cell] != empty).collect();
            let mut steps = vec![None; board.cell_count()];
            for distance in 0_i64.. {
                layer.retain(|&cell| steps[cell].is_none() && steps[cell].replace(distance).is_none());
                if layer.is_empty() {
                    break;
                }
                layer = layer.iter().flat_map(|&cell| board.neighbours(cell)).collect();
            }
            steps.into_iter().map(|steps| steps.unwrap_or(0).pow(2)).collect::<Vec<_>>()
        };
        let weights = goals.iter().map(steps_to).min_by_key(|weights| weights.iter().sum::<i64>())?;
        weights.iter().any(|&weight| weight > 0).then_some(())?;
        let total = Total::new(
            &self.layout,
            |var| var < weights.len(),
            |cell, symbol| if symbol == empty { 0 } else { weights[cell] },
        );
        Some(Guide::new("compactness", false, Arc::new(move |state: &W| Ok(Some(total.of(state) as Cost)))))
    }

    /// Ranks by each symbol's distance from home, plus its square, so that none is left far behind.
    fn stragglers<W: Words>(&self) -> Option<Guide<'_, W>> {
        let to_goal = distances(&self.simple, self.counts(), Metric::Manhattan)?.pop()?;
        to_goal.weights.iter().flatten().any(|&weight| weight > 1).then_some(())?;
        let weight = |cell: Var, symbol| {
            let distance = to_goal.weights[cell][self.layout.code(cell, symbol) as usize];
            if distance < STRANDED { distance * (distance + 3) } else { STRANDED }
        };
        let total = Total::new(&self.layout, |var| var < to_goal.weights.len(), weight);
        Some(Guide::new("stragglers", false, Arc::new(move |state: &W| Ok(Some(total.of(state) as Cost)))))
    }
}
