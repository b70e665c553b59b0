//! Best-first search as a method: A*, weighted A*, uniform-cost and greedy search, on all cores.
//!
//! The search can be paused between turns. If larger pattern databases are ready by then, it goes on with those.

use super::algorithm::Algorithm;
use super::beams::{self, By};
use super::textbook::{Pace, Textbook};
use crate::engine::budget::Limit;
use crate::engine::heuristic::LowerBound;
use crate::engine::search::parallel::{BestFirst, Resumable};
use crate::engine::search::{Meter, Priority, Weight, Work};
use crate::engine::solver::expert::{Expert, Parts};
use crate::engine::solver::guidance::Guidance;
use crate::engine::solver::label::Label;
use crate::engine::solver::method::{
    Decline, Method, Offer, Role, Solver, Turn, require, require_free_choice,
};
use crate::engine::solver::spaces::{Memory, PackedSpace, Reduction};
use crate::engine::solver::{EarlyExit, Outcome, Request, Strategy, Watcher};
use crate::engine::successors::{PackedState, with_words};
use crate::language::model::Cost;

/// With a smaller share of its states waiting, a search is closing in.
const MIN_FRONTIER_SHARE: f64 = 0.2;

/// A* with the strongest bound that can be derived, and with the parts of whichever of these experts knows the puzzle.
pub struct AStar(pub &'static [&'static Expert]);

/// A* with the heuristic or the weight that was asked for.
pub struct RequestedAStar;

/// Best-first by a ranking alone.
pub struct Greedy;

/// The named strategy, once the textbook's loop has not been enough.
pub struct Named;

impl Method for AStar {
    fn name(&self) -> &'static str {
        "A*"
    }

    fn offer<'a>(&self, request: &'a Request<'a>) -> Result<Offer<'a>, Decline> {
        require_free_choice(request)?;
        let parts = self.0.iter().find_map(|expert| (expert.parts)(request));
        a_star(
            request,
            parts,
            Weight::ONE,
            Role::Baseline,
            "it expands each state once, so it ends even if there is no solution",
        )
    }
}

impl Method for RequestedAStar {
    fn name(&self) -> &'static str {
        "A* as asked"
    }

    fn offer<'a>(&self, request: &'a Request<'a>) -> Result<Offer<'a>, Decline> {
        if !request.heuristic_choice()?.is_open() {
            return a_star(request, None, request.weight, Role::Preferred, "that heuristic was asked for");
        }
        require(request.weight != Weight::ONE, "no heuristic or weight was asked for")?;
        require(request.fixed_length()?.is_none(), "every solution costs the same")?;
        a_star(
            request,
            None,
            request.weight,
            Role::Preferred,
            "a weighted bound goes straighter to a goal, at a cost within the weight",
        )
    }
}

fn a_star<'a>(
    request: &'a Request<'a>,
    parts: Option<Parts<'a>>,
    weight: Weight,
    role: Role,
    reason: &'static str,
) -> Result<Offer<'a>, Decline> {
    // The least `f` tells the depth only if it is a true bound, and all moves cost the same.
    let knows_depth = weight == Weight::ONE
        && request.heuristic_choice()?.is_open()
        && !request.depth_conflicts_with_cost();
    with_words!(request.facts.layout().words, W => {
        let mut guidance = Guidance::<W>::strongest(request)?;
        if let Some((name, bound)) = parts.as_ref().and_then(|parts| parts.bound.clone()) {
            guidance.add_bound(LowerBound::on_plain_states(name, request.facts.layout(), bound));
        }
        let reduction = parts.map(|parts| Reduction::of_expert(request.facts.layout(), parts));
        if request.options.limits.max_depth.is_none() || knows_depth {
            let mut solver = BestFirstSolver::new(request, Priority::A_STAR, weight, guidance)?;
            solver.space.reduction = reduction.unwrap_or(solver.space.reduction);
            return Ok(Offer::new(role, reason, solver));
        }
        let pace = Pace::Restarts(request.short_search().max(1));
        let mut textbook = Textbook::new(request, Algorithm::AStar, guidance, pace)?;
        textbook.space.weight = weight;
        textbook.space.reduction = reduction.unwrap_or(textbook.space.reduction);
        Ok(Offer::new(role, reason, textbook))
    })
}

impl Method for Greedy {
    fn name(&self) -> &'static str {
        "Greedy search"
    }

    fn offer<'a>(&self, request: &'a Request<'a>) -> Result<Offer<'a>, Decline> {
        require(request.fixed_length()?.is_none(), "any solution that is found is the shortest anyway")?;
        require(request.options.limits.max_depth.is_none(), "it would not keep within the depth limit")?;
        let reason = "it finds some solution where a beam loses its way";
        with_words!(request.facts.layout().words, W => {
            let guidance = match beams::guidance::<W>(request, By::Bound) {
                Err(Decline::Because(_)) => beams::guidance(request, By::Shortfall)?,
                guidance => guidance?,
            };
            Ok(Offer::new(Role::Satisficing, reason, BestFirstSolver::new(request, Priority::GREEDY, Weight::ONE, guidance)?))
        })
    }
}

impl Method for Named {
    fn name(&self) -> &'static str {
        "The named strategy on all cores"
    }

    fn offer<'a>(&self, request: &'a Request<'a>) -> Result<Offer<'a>, Decline> {
        let priority = match request.options.strategy {
            Strategy::Ucs => Priority::UNIFORM_COST,
            Strategy::AStar => Priority::A_STAR,
            Strategy::Greedy => Priority::GREEDY,
            _ => return Err("another strategy was named".into()),
        };
        with_words!(request.facts.layout().words, W => {
            let guidance = if priority.h { Guidance::<W>::as_asked(request)? } else { Guidance::none() };
            Ok(Offer::new(Role::Preferred, "threads were asked for", BestFirstSolver::new(request, priority, request.weight, guidance)?))
        })
    }
}

struct BestFirstSolver<'a, W: PackedState> {
    request: &'a Request<'a>,
    priority: Priority,
    space: PackedSpace<'a, W>,
    guidance: Guidance<'a, W>,
    search: Option<BestFirst<'a, W>>,
    has_found: bool,
}

impl<'a, W: PackedState> BestFirstSolver<'a, W> {
    fn new(
        request: &'a Request<'a>,
        priority: Priority,
        weight: Weight,
        guidance: Guidance<'a, W>,
    ) -> Result<Self, Limit> {
        let mut space = PackedSpace::new(
            &request.facts,
            guidance.heuristic(),
            Reduction::for_search(request, Memory::States)?,
        );
        space.weight = weight;
        Ok(Self { request, priority, space, guidance, search: None, has_found: false })
    }
}

impl<W: PackedState> Solver for BestFirstSolver<'_, W> {
    fn label(&self) -> Label {
        let strategy = match self.request.options.strategy {
            Strategy::Auto if !self.priority.g => Strategy::Greedy,
            Strategy::Auto if self.space.heuristic.is_zero() => Strategy::Ucs,
            Strategy::Auto => Strategy::AStar,
            named => named,
        };
        Label::new(strategy, self.space.heuristic.name())
    }

    fn turn(&mut self, meter: &mut Meter, _: &mut Option<Watcher>) -> Result<Turn, EarlyExit> {
        if self.has_found {
            return Err(Limit::Incomplete.into());
        }
        let threads = &self.request.threads;
        if let Some(heuristic) = self.guidance.renew(0)? {
            self.space.heuristic = heuristic;
            self.search
                .iter_mut()
                .try_for_each(|search| search.replace_space(Box::new(self.space.clone()), threads, meter))?;
        }
        let before = meter.stats.generated;
        let search = match &mut self.search {
            Some(search) => search,
            none => none.insert(BestFirst::new(
                Box::new(self.space.clone()),
                self.priority,
                self.request.options.ties,
                threads,
                meter,
            )?),
        };
        let ending = search.resume(threads, meter);
        // New tables also cost it a pass over the frontier, so it pays less toward them.
        self.guidance.pay((meter.stats.generated - before) * self.work_per_state() / 2);

        let answer = self.space.answer(ending?)?;
        self.has_found = matches!(answer.outcome, Outcome::Solved(_));
        let is_satisficing = !self.priority.g && self.request.options.strategy == Strategy::Auto;
        Ok(if is_satisficing && self.has_found { Turn::Provisional(answer) } else { Turn::Final(answer) })
    }

    fn work_per_state(&self) -> Work {
        self.space.work_per_state() + self.guidance.work_per_state()
    }

    fn proves(&self, bound: Cost) -> Cost {
        self.space.proves(if self.priority.g { bound } else { 0 })
    }

    fn has_seen_most_states(&self) -> bool {
        self.search.as_ref().is_some_and(|search| search.waiting_share() < MIN_FRONTIER_SHARE)
    }
}
