//! Chooses and runs a method, and returns an outcome with its proof.

mod algebra;
mod answer;
mod audit;
mod auto;
mod census;
mod conclude;
mod counting;
mod databases;
mod explain;
mod explore;
mod finder;
mod generate;
mod graph;
mod heuristic;
mod mover;
mod named;
mod options;
mod parallel;
mod race;
mod shared_idastar;
mod shelf;
mod space;
mod step;
mod task;
#[cfg(test)]
mod tests;
mod textbook;
mod watching;

use std::sync::Arc;

pub use answer::{Answer, Explanation, Outcome, Solution};
pub use census::{Audit, Census, Inconsistency, Overestimate};
pub use generate::Layers;
pub use options::{BUILT_IN_HEURISTICS, Options, Prune, Strategy};
pub use shelf::Shelf;
pub use step::{Event, FRONTIER_SHOWN, Node, Step, Successor, Watcher};
pub use task::{Failure, Setback, Task};

use crate::analysis::invariants;
use crate::checkpoint;
use crate::packed::with_words;
use crate::search::Meter;
pub use crate::search::Ties;

impl Task<'_> {
    pub fn solve(&self, watcher: Option<Watcher>) -> Result<Answer, Failure> {
        let mut meter = Meter::new(self.budget.clone());
        let setback = match self.within_budget(|| self.run_method(&mut meter, watcher)) {
            Ok(answer) => match checkpoint::within(&self.budget, || self.confirm(answer)) {
                Ok(confirmed) => return confirmed,
                Err(limit) => limit.into(),
            },
            Err(setback) => setback,
        };
        self.confirm(Answer::stopped(self.account_for(setback)?, self.options.strategy, meter.stats))
    }

    fn run_method(&self, meter: &mut Meter, watcher: Option<Watcher>) -> Result<Answer, Setback> {
        self.wanted_heuristic()?;
        let strategy = self.options.strategy;
        if let Strategy::Linear | Strategy::Chase = strategy {
            return self.solve_linear();
        }
        if self.prune.invariants
            && let Some(answer) =
                self.refuted(invariants::refute(self.compiled, &self.simple, &self.budget)?, meter)
        {
            return Ok(answer);
        }
        if strategy == Strategy::Auto
            && let Some(answer) = self.solve_by_algebra()?
        {
            return Ok(answer);
        }
        let _room = self.room_to_expand()?;
        if let Some(watcher) = watcher {
            let watched = if strategy == Strategy::Auto {
                self.watch_auto(meter, watcher)?
            } else {
                self.watch_named(meter, watcher)?
            };
            if let Some(answer) = watched {
                return Ok(answer);
            }
            // It starts again at full speed, so that the answer and its counts are those of any other run.
            *meter = Meter::new(self.budget.clone());
        }
        with_words!(self.layout.words, W => if strategy == Strategy::Auto { self.solve_auto::<W>(meter) } else { self.solve_named::<W>(meter) })
    }

    pub fn take_census(&self) -> Result<Census, Failure> {
        let mut census = Census::default();
        let finished = self.within_budget(|| {
            let mirror = self.mirror_of_start().map(Arc::new);
            self.explore(mirror.as_deref(), &mut census)?;
            if self.options.count_solutions {
                with_words!(self.layout.words, W => {
                    let space = space::PackedSpace::<W> { mirror, ..self.space() };
                    self.count_solutions(&space, &mut census)?
                });
            }
            Ok(())
        });
        census.stopped = finished.err().map(|setback| self.account_for(setback)).transpose()?;
        census.stats.seconds = self.budget.elapsed().as_secs_f64();
        Ok(census)
    }
}
