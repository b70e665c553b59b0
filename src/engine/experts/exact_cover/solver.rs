//! Exact cover as a method of the portfolio. Each cover is tested against the whole goal, and the search goes on by
//! branch and bound until none can be cheaper.
//!
//! Now and then the search restarts in another order, since a bad first choice can take very long to refute.

use super::algorithm_x::CoverSearch;
use super::recognise::Cover;
use crate::engine::methods::refute::with_best_proof;
use crate::engine::search::{Ending, Guarantee, Halt, Meter, Work};
use crate::engine::solver::label::Label;
use crate::engine::solver::method::{Decline, Method, Offer, Role, Solver, Turn, require_expert};
use crate::engine::solver::{Answer, EarlyExit, Request, Strategy, Watcher};
use crate::language::model::{Cost, MoveId};

pub struct ExactCover;

impl Method for ExactCover {
    fn name(&self) -> &'static str {
        "Exact cover"
    }

    fn offer<'a>(&self, request: &'a Request<'a>) -> Result<Offer<'a>, Decline> {
        require_expert(request, request.prune.cover)?;
        let cover = Cover::of(&request.facts)??;
        let search = CoverSearch::with_restarts(&cover.problem, request.options.effort.first_restart);
        let reason =
            "moves only fill blanks, in any order, so it meets the need with the fewest options first";
        Ok(Offer::new(Role::Expert, reason, Covering { request, cover, search, best: None }))
    }
}

struct Covering<'a> {
    request: &'a Request<'a>,
    cover: &'a Cover,
    search: CoverSearch<'a>,
    best: Option<Vec<MoveId>>,
}

impl Solver for Covering<'_> {
    fn label(&self) -> Label {
        Label { strategy: Strategy::Backtrack, heuristic: Some("exact cover".to_owned()) }
    }

    fn turn(&mut self, meter: &mut Meter, _: &mut Option<Watcher>) -> Result<Turn, EarlyExit> {
        let facts = &self.request.facts;
        while let Some((chosen, cost)) = self.search.next(meter)? {
            let state = self.cover.state(facts.compiled, chosen);
            if !facts.compiled.is_goal(&state).map_err(|_| Halt::Fault(Box::new(state)))? {
                continue;
            }
            let moves = self.best.insert(self.cover.moves(chosen)).clone();
            self.search.ceiling = Some(cost);
            if cost > self.proves(0) {
                return Ok(Turn::Provisional(Answer::of(facts, Ending::Found(moves, Guarantee::None))));
            }
            break;
        }
        let ending =
            self.best.take().map_or(Ending::Exhausted, |moves| Ending::Found(moves, Guarantee::LeastCost));
        Ok(Turn::Final(with_best_proof(self.request, ending)))
    }

    fn work_per_state(&self) -> Work {
        self.cover.problem.work_per_state()
    }

    fn proves(&self, _: Cost) -> Cost {
        self.cover.least_cost.max(self.cover.problem.least_cost())
    }
}
