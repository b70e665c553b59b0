//! Running the strategy that the user named.

use super::heuristic::{Guide, Wanted};
use super::space::PackedSpace;
use super::task::{Setback, Task};
use super::textbook::Algorithm;
use super::{Answer, Strategy, Watcher, algebra};
use crate::analysis::{Finding, linear};
use crate::error::Problem;
use crate::packed::{Wide, Words};
use crate::search::{Beam, Limit, Meter};

/// Pattern databases start with this many states each.
pub const FIRST_TABLE_SIZE: u64 = 4096;

/// No table is planned larger: beyond this, building it takes minutes.
pub const LAST_TABLE_SIZE: u64 = 1 << 24;

/// A search generates this many states for each entry of a table in the time that it takes to build.
const EFFORT_PER_ENTRY: u64 = 64;

const DEFAULT_BEAM_WIDTH: usize = 1000;

/// A beam gives up after this many layers without getting nearer, since a large space has no end.
const BEAM_PATIENCE: usize = 1000;

/// What comes of setting a search up.
enum Preparation<'a, W> {
    Ready(Algorithm, PackedSpace<'a, W>),
    Refuted(Answer),
}

impl Task<'_> {
    pub fn solve_linear(&self) -> Result<Answer, Setback> {
        let name = self.options.strategy.name();
        let refusal = |why: Finding| {
            Problem::new(format!("`{name}` does not apply to this puzzle. {}", why.text))
                .hint("leave out `--strategy`, and a method that fits is chosen")
        };
        let linear = linear::detect(&self.simple).map_err(refusal)?;
        Ok(match self.options.strategy {
            Strategy::Chase => {
                algebra::chase(&self.simple, &linear, self.options, &self.budget)?.map_err(refusal)?
            }
            _ => algebra::eliminate(&self.simple, &linear, self.options, &self.budget)?,
        })
    }

    pub fn solve_named<W: Words>(&self, meter: &mut Meter) -> Result<Answer, Setback> {
        let wanted = self.wanted_heuristic()?;
        if self.options.strategy == Strategy::IdaStar
            && self.prune.moves
            && let Some(attempt) = self.follow_mover(wanted, meter)
            && !attempt.yielded()
        {
            return self.answer_from(attempt, meter);
        }
        let (algorithm, mut space) = match self.prepare::<W>(meter)? {
            Preparation::Ready(algorithm, space) => (algorithm, space),
            Preparation::Refuted(answer) => return Ok(answer),
        };
        // Tables grow for as long as the search takes longer than they do.
        let mut size = FIRST_TABLE_SIZE;
        let grows = wanted == Wanted::Databases && matches!(algorithm, Algorithm::AStar | Algorithm::IdaStar);
        loop {
            let effort = if grows && size < LAST_TABLE_SIZE { 8 * size * EFFORT_PER_ENTRY } else { u64::MAX };
            let attempt = self.attempt(&algorithm, &space, meter, effort);
            // Each half of a bidirectional search keeps only its cheapest way to a state.
            if attempt.strategy == Strategy::Bidirectional
                && attempt.ending == Err(Limit::Depth.into())
                && self.cheapest_may_be_too_deep()
            {
                return self.answer_from(self.attempt(&Algorithm::Ucs, &space, meter, u64::MAX), meter);
            }
            if !attempt.yielded() {
                return self.answer_from(attempt, meter);
            }
            size *= 8;
            match self.databases(size)? {
                Ok(tables) if !tables.is_zero() => space.guide = self.quick_guide().or_larger(tables),
                _ => size = LAST_TABLE_SIZE,
            }
        }
    }

    /// `None` if the watcher saw enough before the search ended.
    pub fn watch_named(&self, meter: &mut Meter, watcher: Watcher) -> Result<Option<Answer>, Setback> {
        match self.prepare::<Wide>(meter)? {
            Preparation::Refuted(answer) => Ok(Some(answer)),
            Preparation::Ready(algorithm, space) => {
                let attempt = self.attempt_watched(&algorithm, &space, meter, watcher);
                (!attempt.yielded()).then(|| self.answer_from(attempt, meter)).transpose()
            }
        }
    }

    fn prepare<W: Words>(&self, meter: &Meter) -> Result<Preparation<'_, W>, Setback> {
        let mut space = self.space();
        let algorithm = match self.options.strategy {
            Strategy::Backtrack => Algorithm::Backtrack,
            Strategy::Dfs => Algorithm::Dfs,
            Strategy::Bfs => Algorithm::Bfs,
            Strategy::Iddfs => Algorithm::Iddfs,
            Strategy::Ucs => Algorithm::Ucs,
            Strategy::Greedy => Algorithm::Greedy,
            Strategy::AStar => Algorithm::AStar,
            Strategy::IdaStar => Algorithm::IdaStar,
            Strategy::Bidirectional => self.bidirectional(&mut space)?,
            Strategy::Beam => Algorithm::Beam(Beam {
                width: self.options.beam_width.unwrap_or(DEFAULT_BEAM_WIDTH).max(1),
                patience: BEAM_PATIENCE,
            }),
            Strategy::Auto | Strategy::Linear | Strategy::Chase => {
                unreachable!("these are no textbook searches")
            }
        };
        if self.options.strategy.uses_heuristic() {
            space.guide = self.guide_with_tables(self.wanted_heuristic()?, FIRST_TABLE_SIZE)?;
        }
        if let Some(pagodas) = self.pagodas()? {
            if let Some(answer) = self.refuted(pagodas.proof.clone(), meter) {
                return Ok(Preparation::Refuted(answer));
            }
            self.add_pagodas(&mut space, pagodas);
        }
        let space = self.pruned(&algorithm, space);
        Ok(Preparation::Ready(algorithm, space))
    }

    pub fn guide_with_tables<W: Words>(&self, wanted: Wanted, size: u64) -> Result<Guide<'_, W>, Setback> {
        let guide = self.guide(wanted)?;
        if wanted != Wanted::Databases {
            return Ok(guide);
        }
        let refusal = |why| {
            Problem::new(format!("this puzzle has no pattern databases: {why}"))
                .hint("use `--heuristic auto`")
        };
        Ok(guide.or_larger(self.databases(size)?.map_err(refusal)?))
    }
}
