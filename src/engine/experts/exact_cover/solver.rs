//! Exact cover as a method of the portfolio. Each cover is tested against the whole goal, and the search goes on by
//! branch and bound until none can be cheaper.
//!
//! Now and then the search restarts in another order, since a bad first choice can take very long to refute.

use super::algorithm_x::CoverSearch;
use super::givens;
use super::recognise::Cover;
use crate::engine::methods::refute::with_best_proof;
use crate::engine::search::{Ending, Guarantee, Halt, Meter, Work};
use crate::engine::solver::label::Label;
use crate::engine::solver::method::{
    Decline, Method, Offer, Role, Solver, Turn, require_expert, require_free_expert,
};
use crate::engine::solver::{Answer, EarlyExit, Request, Strategy, Watcher};
use crate::language::model::{Cost, MoveId};

pub struct ExactCover;

impl Method for ExactCover {
    fn name(&self) -> &'static str {
        "Exact cover"
    }

    fn offer<'a>(&self, request: &'a Request<'a>) -> Result<Offer<'a>, Decline> {
        require_free_expert(request, request.prune.cover)?;
        let (cover, root) = match givens::of_level(request)? {
            Some(shared) => shared,
            None => {
                require_expert(request, request.prune.cover)?;
                let cover = Cover::of(&request.facts)??;
                (cover, cover.problem.nothing_chosen())
            }
        };
        let given_cost = root.cost();
        let least_cost = cover.least_cost.max(cover.problem.least_cost(&root));
        let search = CoverSearch::with_restarts(&cover.problem, root, request.options.effort.first_restart);
        let work_per_state = cover.problem.work_per_state();
        let reason =
            "moves only fill blanks, in any order, so it meets the need with the fewest options first";
        Ok(Offer::new(
            Role::Expert,
            reason,
            Covering { request, cover, search, given_cost, least_cost, work_per_state, best: None },
        ))
    }
}

struct Covering<'a> {
    request: &'a Request<'a>,
    cover: &'a Cover,
    search: CoverSearch<'a>,
    /// What the options cost that the start has already. It is part of every cover's cost, and of `least_cost`.
    given_cost: Cost,
    least_cost: Cost,
    work_per_state: Work,
    best: Option<Vec<MoveId>>,
}

impl Solver for Covering<'_> {
    fn label(&self) -> Label {
        Label { strategy: Strategy::Backtrack, heuristic: Some("exact cover".to_owned()) }
    }

    fn turn(&mut self, meter: &mut Meter, _: &mut Option<Watcher>) -> Result<Turn, EarlyExit> {
        let facts = &self.request.facts;
        let answer = |moves, guarantee| Answer::of_compiled(Ending::Found(moves, guarantee), || false, None);
        while let Some((chosen, cost)) = self.search.next(meter)? {
            let state = self.cover.state(facts.compiled, chosen);
            if !facts.compiled.is_goal(&state).map_err(|_| Halt::Fault(Box::new(state)))? {
                continue;
            }
            let moves = self.best.insert(self.cover.moves(chosen)).clone();
            self.search.ceiling = Some(cost);
            if cost > self.least_cost {
                return Ok(Turn::Provisional(answer(moves, Guarantee::None)));
            }
            break;
        }
        Ok(Turn::Final(match self.best.take() {
            Some(moves) => answer(moves, Guarantee::LeastCost),
            None => with_best_proof(self.request, Ending::Exhausted),
        }))
    }

    fn work_per_state(&self) -> Work {
        self.work_per_state
    }

    fn proves(&self, _: Cost) -> Cost {
        self.least_cost - self.given_cost
    }
}
