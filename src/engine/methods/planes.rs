//! The textbook searches on a large board, over bit planes and with no ground move.
//!
//! Under `auto` this goes first, for about as long as grounding the moves would take. Only if that settles nothing are
//! they ground, for the other methods. Where they are too many for that, this is the only method.

use super::algorithm::Algorithm;
use crate::engine::analysis::distances::Metric;
use crate::engine::budget::Limit;
use crate::engine::heuristic::lifted_distance::LiftedDistance;
use crate::engine::search::{Halt, Meter, Space, Unobserved, Work};
use crate::engine::solver::heuristic_choice::HeuristicChoice;
use crate::engine::solver::method::{Decline, Label, Method, Offer, Role, Solver, Turn};
use crate::engine::solver::request::no_manhattan_distance;
use crate::engine::solver::spaces::{SparseHeuristic, SparseSpace};
use crate::engine::solver::{Answer, EarlyExit, Request, Strategy, Watcher};
use crate::language::error::Problem;
use crate::language::model::Cost;

/// Grounding a move takes about as long as generating so many states.
const STATES_PER_GROUND_MOVE: u64 = 4;

pub struct OnBitPlanes;

impl Method for OnBitPlanes {
    fn name(&self) -> &'static str {
        "A search on bit planes"
    }

    fn offer<'a>(&self, request: &'a Request<'a>) -> Result<Offer<'a>, Decline> {
        let (model, options) = (request.facts.compiled, request.options);
        let too_large = model.require_ground_moves().err();
        let decline = |why: &'static str| {
            match &too_large {
            Some(problem) => Decline::from(Problem::new(format!("{why}, and {}", problem.message)).hint(
                "on so large a board, use `auto` or a search from the start, with `manhattan` or a heuristic of your own",
            )),
            None => why.into(),
        }
        };
        let is_auto = options.strategy == Strategy::Auto;
        if matches!(
            options.strategy,
            Strategy::Bidirectional | Strategy::Linear | Strategy::Chase | Strategy::Sat | Strategy::Bfws
        ) {
            return Err(decline("that strategy does not run on bit planes"));
        }
        let choice = if is_auto || options.strategy.uses_heuristic() {
            request.heuristic_choice()?
        } else {
            HeuristicChoice::Zero
        };
        let mut space = SparseSpace::new(request);
        space.weight = request.weight;
        let mut distance = || LiftedDistance::new(model, space.board.get_mut(), options.fewest_moves);
        space.heuristic = match choice {
            HeuristicChoice::Zero => SparseHeuristic::Zero,
            HeuristicChoice::Authors(index) => SparseHeuristic::Authors(index),
            HeuristicChoice::Auto => match distance() {
                Some(distance) => SparseHeuristic::Distance(distance),
                None if is_auto || too_large.is_some() => SparseHeuristic::Zero,
                None => return Err("the patterns give no heuristic".into()),
            },
            HeuristicChoice::Metric(Metric::Manhattan) => {
                SparseHeuristic::Distance(distance().ok_or_else(no_manhattan_distance)?)
            }
            _ => return Err(decline("that heuristic does not run on bit planes")),
        };
        let has_unit_costs = options.fewest_moves || !model.has_costs();
        let algorithm = match space.heuristic {
            _ if !is_auto => Algorithm::named(request)?,
            SparseHeuristic::Zero if has_unit_costs => Algorithm::Bfs,
            SparseHeuristic::Zero => Algorithm::Ucs,
            _ => Algorithm::AStar,
        };
        let is_first_of_several =
            is_auto && too_large.is_none() && choice != HeuristicChoice::Metric(Metric::Manhattan);
        let (role, states) = if is_first_of_several {
            (Role::Probe, STATES_PER_GROUND_MOVE * model.rewrite_count() as u64)
        } else {
            (Role::Final, u64::MAX)
        };
        let reason =
            "the board is large, so its patterns are matched on bit planes and no move is written out";
        Ok(Offer::new(role, reason, PlaneSearch { request, space, algorithm, has_unit_costs, states }))
    }
}

struct PlaneSearch<'a> {
    request: &'a Request<'a>,
    space: SparseSpace<'a>,
    algorithm: Algorithm,
    has_unit_costs: bool,
    /// It gives up once it has generated so many.
    states: u64,
}

impl PlaneSearch<'_> {
    fn heuristic_name(&self) -> &str {
        match self.space.heuristic {
            SparseHeuristic::Zero => "zero",
            SparseHeuristic::Distance(_) => "manhattan",
            SparseHeuristic::Authors(index) => &self.request.facts.compiled.heuristics[index].name,
        }
    }
}

impl Solver for PlaneSearch<'_> {
    fn label(&self) -> Label {
        Label::new(self.algorithm.strategy(), self.heuristic_name())
    }

    fn turn(&mut self, meter: &mut Meter, _: &mut Option<Watcher>) -> Result<Turn, EarlyExit> {
        meter.restart(self.states);
        let space = &self.space;
        let parts = (space, meter, &mut Unobserved);
        let ending =
            match self.algorithm.run(self.request, parts, |_| space.start(), |&state| space.unpack(state)) {
                Err(Halt::Yielded) => return Err(Limit::Incomplete.into()),
                ending => ending?,
            };
        let caveat = match space.heuristic {
            SparseHeuristic::Zero => None,
            SparseHeuristic::Distance(_) => Answer::caveat(space.weight, None),
            SparseHeuristic::Authors(_) => Answer::caveat(space.weight, Some(self.heuristic_name())),
        };
        Ok(Turn::Final(Answer::of_compiled(ending, || self.has_unit_costs, caveat)))
    }

    fn work_per_state(&self) -> Work {
        300
    }

    fn proves(&self, bound: Cost) -> Cost {
        match (&self.algorithm, &self.space.heuristic) {
            (Algorithm::Bfs | Algorithm::Iddfs, _) if !self.has_unit_costs => 0,
            (_, SparseHeuristic::Authors(_)) => 0,
            _ => self.space.weight.undo(bound),
        }
    }
}
