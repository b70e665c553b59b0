//! `auto`: choosing the method that the rules call for.
//!
//! Algebra comes first, since it needs no search. Then a short textbook search settles small puzzles
//! before any costly analysis is made. Only what is left gets a specialist's method.

use super::heuristic::Wanted;
use super::space::PackedSpace;
use super::task::{Setback, Task};
use super::textbook::{Algorithm, Attempt};
use super::{Answer, Outcome, Watcher, algebra};
use crate::analysis::counts::most_states;
use crate::analysis::potential::{FixedLength, fixed_cost};
use crate::analysis::{linear, pagoda};
use crate::packed::{Wide, Words};
use crate::search::{Ending, Limit, Meter};

/// The states that the first, short search may generate, if they are of one word.
pub const FIRST_EFFORT: u64 = 40_000;

/// The method for a puzzle that the short search does not settle.
pub enum Specialist {
    /// The user chose the heuristic, so A* goes on with it.
    Guided,
    /// Every solution is as long as any other, so the fastest finder will do.
    FixedLength(FixedLength),
    /// The user takes any solution.
    AnySolution,
    /// One symbol moves, and trades places with whatever it meets.
    Mover,
    /// A race between A*, IDA* and bidirectional search.
    Race,
}

impl Task<'_> {
    /// `None` unless the puzzle is linear, and elimination settles it as well as a search could.
    pub fn solve_by_algebra(&self) -> Result<Option<Answer>, Limit> {
        const SEARCHABLE_STATES: f64 = 4e6;
        let Ok(linear) = linear::detect(&self.simple) else { return Ok(None) };
        let answer = algebra::eliminate(&self.simple, &linear, self.options, &self.budget)?;
        let is_open = match &answer.outcome {
            Outcome::Solved(solution) => !solution.optimal && !self.options.any,
            Outcome::Stopped(limit) => *limit == Limit::Incomplete,
            Outcome::Unsolvable(_) => false,
        };
        Ok((!is_open || most_states(&self.simple, self.counts()) > SEARCHABLE_STATES).then_some(answer))
    }

    pub fn solve_auto<W: Words>(&self, meter: &mut Meter) -> Result<Answer, Setback> {
        let (algorithm, mut space) = self.first_search::<W>()?;
        let first = self.attempt(&algorithm, &space, meter, self.first_effort());
        if !first.yielded() {
            return self.settle(first, meter);
        }
        let specialist = self.specialist()?;
        if !matches!(specialist, Specialist::Mover)
            && let Some(pagodas) = self.pagodas()?
        {
            if let Some(answer) = self.refuted(pagodas.proof.clone(), meter) {
                return Ok(answer);
            }
            self.add_pagodas(&mut space, pagodas);
        }
        let attempt = match specialist {
            Specialist::Guided => self.attempt(&algorithm, &self.pruned(&algorithm, space), meter, u64::MAX),
            Specialist::FixedLength(fixed)
                if self.budget.limits.max_depth.is_some_and(|depth| (depth as u64) < fixed.moves) =>
            {
                return Err(Limit::Depth.into());
            }
            Specialist::FixedLength(fixed) => self.find_of_fixed_length(&fixed, space, meter),
            Specialist::AnySolution => self.find_any(space, meter),
            Specialist::Mover => match self.follow_mover(self.wanted_heuristic()?, meter) {
                Some(attempt) if !attempt.yielded() => attempt,
                _ => self.race(space, meter)?,
            },
            Specialist::Race => self.race(space, meter)?,
        };
        self.answer_from(attempt, meter)
    }

    /// Shows the first search, for as long as the watcher likes. `None` if that did not settle it.
    pub fn watch_auto(&self, meter: &mut Meter, watcher: Watcher) -> Result<Option<Answer>, Setback> {
        let (algorithm, space) = self.first_search::<Wide>()?;
        let attempt = self.attempt_watched(&algorithm, &space, meter, watcher);
        (!attempt.yielded()).then(|| self.settle(attempt, meter)).transpose()
    }

    pub fn first_effort(&self) -> u64 {
        FIRST_EFFORT / (self.layout.words as u64).div_ceil(4)
    }

    pub fn first_search<W: Words>(&self) -> Result<(Algorithm, PackedSpace<'_, W>), Setback> {
        let guide = self.guide_with_tables(self.wanted_heuristic()?, super::named::FIRST_TABLE_SIZE)?;
        let algorithm = match (guide.is_zero(), self.simple.uniform_cost()) {
            (false, _) => Algorithm::AStar,
            (true, Some(_)) => Algorithm::Bfs,
            (true, None) => Algorithm::Ucs,
        };
        Ok((algorithm, PackedSpace { guide, ..self.space() }))
    }

    /// A reason that can be checked by hand is worth more than "every state was tried".
    fn settle(&self, attempt: Attempt, meter: &Meter) -> Result<Answer, Setback> {
        let better = match attempt.ending {
            Ok(Ending::Exhausted) if self.prune.pagoda => {
                self.refuted(pagoda::refute(&self.simple, &self.budget).ok().flatten(), meter)
            }
            _ => None,
        };
        better.map_or_else(|| self.answer_from(attempt, meter), Ok)
    }

    pub fn specialist(&self) -> Result<Specialist, Setback> {
        let wanted = self.wanted_heuristic()?;
        let has_mover = self.prune.moves && self.mover().is_some();
        Ok(match wanted {
            Wanted::Auto | Wanted::Databases if has_mover && !self.options.any => Specialist::Mover,
            Wanted::Auto | Wanted::Databases => match fixed_cost(&self.simple, &self.budget)? {
                Ok(fixed) => Specialist::FixedLength(fixed),
                Err(_) if self.options.any => Specialist::AnySolution,
                Err(_) => Specialist::Race,
            },
            _ => Specialist::Guided,
        })
    }
}
