//! A* in an expert's own state space, and weighted A* (Pohl, 1970) in the same space for some solution soon.

use std::sync::Arc;

use super::refute::with_best_proof;
use crate::engine::budget::Limit;
use crate::engine::search::parallel::{BestFirst, Resumable, Threads};
use crate::engine::search::{Ending, Guarantee, Meter, Priority, Weight, Work};
use crate::engine::solver::label::Label;
use crate::engine::solver::method::{Decline, Method, Offer, Role, Solver, Turn};
use crate::engine::solver::spaces::{ExpertSpace, Weighted};
use crate::engine::solver::{Answer, EarlyExit, Request, Strategy, Watcher};
use crate::engine::successors::{PackedState, with_words};
use crate::language::model::Cost;

pub type SharedSpace<'a> = Arc<dyn ExpertSpace + Send + 'a>;

/// A* with an expert's states, moves and bound.
pub struct ExpertSearch {
    /// What `explain` calls it.
    pub name: &'static str,
    /// What a result calls its heuristic.
    pub bound: &'static str,
    /// Why it suits the puzzle, for a person.
    pub reason: &'static str,
    pub space: for<'a> fn(&'a Request<'a>) -> Result<SharedSpace<'a>, Decline>,
}

/// The same search with its bound multiplied.
pub struct WeightedAStar(pub &'static ExpertSearch);

/// A search that gets little time until the expert's first search has given up.
pub struct Fallback(pub &'static ExpertSearch);

impl ExpertSearch {
    fn offer_as<'a>(
        &self,
        request: &'a Request<'a>,
        role: Role,
        weight: Weight,
        reason: &'static str,
    ) -> Result<Offer<'a>, Decline> {
        let space = (self.space)(request)?;
        let bound = self.bound;
        with_words!(space.start().len(), W => {
            let solver = ExpertSolver::<W> { request, space, bound, weight, role, search: None, first_thread: Some(Threads::new(1)), generated: 0, has_ended: false };
            Ok(Offer::new(role, reason, solver))
        })
    }
}

impl Method for ExpertSearch {
    fn name(&self) -> &'static str {
        self.name
    }

    fn offer<'a>(&self, request: &'a Request<'a>) -> Result<Offer<'a>, Decline> {
        self.offer_as(request, Role::Expert, request.weight, self.reason)
    }
}

impl Method for Fallback {
    fn name(&self) -> &'static str {
        self.0.name
    }

    fn offer<'a>(&self, request: &'a Request<'a>) -> Result<Offer<'a>, Decline> {
        self.0.offer_as(request, Role::Optimal, request.weight, self.0.reason)
    }
}

impl Method for WeightedAStar {
    fn name(&self) -> &'static str {
        "A weighted search"
    }

    fn offer<'a>(&self, request: &'a Request<'a>) -> Result<Offer<'a>, Decline> {
        let reason = "the same bound, weighted, goes straighter to some goal";
        self.0.offer_as(request, Role::Satisficing, Weight::FOR_ANY_SOLUTION, reason)
    }
}

struct ExpertSolver<'a, W> {
    request: &'a Request<'a>,
    space: SharedSpace<'a>,
    bound: &'static str,
    weight: Weight,
    role: Role,
    search: Option<BestFirst<'a, W>>,
    /// A search begins on one thread, where ties fall in the order of the moves. That often leads straight to a goal,
    /// and threads would not help so small a search anyway. If it goes on for long, it starts again on all of them.
    first_thread: Option<Threads>,
    generated: u64,
    has_ended: bool,
}

impl<W: PackedState> Solver for ExpertSolver<'_, W> {
    fn label(&self) -> Label {
        Label::new(Strategy::AStar, self.bound)
    }

    fn turn(&mut self, meter: &mut Meter, _: &mut Option<Watcher>) -> Result<Turn, EarlyExit> {
        if self.has_ended {
            return Err(Limit::Incomplete.into());
        }
        let Request { facts, threads, options, .. } = self.request;
        if threads.count() > 1
            && self.generated >= options.effort.expert_on_one_thread
            && self.first_thread.take().is_some()
        {
            self.search = None;
        }
        let threads = self.first_thread.as_ref().unwrap_or(threads);
        let search = match &mut self.search {
            Some(search) => search,
            none => {
                let space = Box::new(Weighted::new(self.space.clone(), self.weight)?);
                none.insert(BestFirst::new(space, Priority::A_STAR, options.ties, threads, meter)?)
            }
        };
        let before = meter.stats.generated;
        let ending = search.resume(threads, meter);
        self.generated += meter.stats.generated - before;
        let Ending::Found(labels, _) = ending? else {
            return Ok(Turn::Final(with_best_proof(self.request, Ending::Exhausted)));
        };
        self.has_ended = true;
        if !self.space.is_real(&labels) {
            return Err(Limit::Incomplete.into());
        }
        let guarantee = if self.weight == Weight::ONE { Guarantee::LeastCost } else { Guarantee::None };
        let mut answer = Answer::of(facts, Ending::Found(self.space.real_moves(&labels), guarantee));
        if self.role == Role::Satisficing {
            return Ok(Turn::Provisional(answer));
        }
        answer.notes.extend(Answer::caveat(self.weight, None));
        Ok(Turn::Final(answer))
    }

    fn work_per_state(&self) -> Work {
        self.space.work_per_state()
    }

    fn proves(&self, bound: Cost) -> Cost {
        self.weight.undo(bound)
    }
}
