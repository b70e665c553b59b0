//! SAT as a method of the portfolio.
//!
//! It finds a filling, and then asks for a cheaper one until there is none. Most pencil puzzles have just one filling, so
//! the first few rounds only rule out the fillings that were found. After that the cost itself is bounded, which takes
//! many more clauses.

use super::actions::Actions;
use super::clash::find_clash;
use super::room::Room;
use super::search::{Filling, SatSearch};
use crate::engine::budget::Limit;
use crate::engine::proof::Proof;
use crate::engine::search::{Halt, Meter, Work};
use crate::engine::solver::method::{
    Decline, Label, Method, Offer, Role, Solver, Turn, require_expert_of_any_goal,
};
use crate::engine::solver::request::{EarlyExit, disagreement};
use crate::engine::solver::{Answer, Outcome, Request, Solution, Strategy, Watcher};

use crate::language::error::Problem;
use crate::language::model::Cost;

/// The fillings that are found before the cost is bounded.
const ROUNDS_WITHOUT_BOUND: usize = 3;
/// As an expert, it hands over to a search of states once so many sets of moves have had no order.
const MAX_UNORDERED_SETS: usize = 200;
const WORK_PER_DECISION: Work = 2000;
/// In a large formula a decision propagates further, and takes about a unit of work for so many of its literals. That
/// must be counted where other methods, or a larger formula, wait for their turns.
const LITERALS_PER_WORK: usize = 32;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Sat {
    /// For puzzles in which the order of the moves does not seem to matter. No other search is needed.
    Alone,
    /// For the other puzzles whose moves only decide cells. A search of states may do better on those.
    BesideOthers,
    /// For `--strategy sat`.
    Named,
}

impl Method for Sat {
    fn name(&self) -> &'static str {
        if *self == Self::BesideOthers { "SAT, with the order of moves relaxed" } else { "SAT" }
    }

    fn offer<'a>(&self, request: &'a Request<'a>) -> Result<Offer<'a>, Decline> {
        let facts = &request.facts;
        let actions = if *self == Self::Named {
            named_actions(request)?
        } else {
            require_expert_of_any_goal(request, request.prune.sat)?;
            Actions::of(facts)?
        };
        if *self == Self::Alone {
            actions.require_no_order(facts.compiled)?;
        }
        let (role, reason) = match self {
            Self::BesideOthers => (
                Role::Preferred,
                "no move can be undone, so it chooses a set of moves and then looks for an order",
            ),
            _ => (
                if *self == Self::Alone { Role::Expert } else { Role::Final },
                "moves only decide cells, so the puzzle is a formula with a variable for each move",
            ),
        };
        let first_turn = request.options.effort.sat_first_turn;
        let work_of_encoding = match self {
            Self::BesideOthers => first_turn / 4,
            Self::Alone => 2 * first_turn,
            Self::Named => Work::MAX,
        };
        let solver = SatSolver {
            room: Room::new(work_of_encoding, &facts.budget),
            lacks_room: false,
            price: WORK_PER_DECISION,
            request,
            actions,
            method: *self,
            search: None,
            best: None,
            rounds: 0,
            least_cost: 0,
            is_reported: false,
        };
        Ok(Offer::new(role, reason, solver))
    }
}

fn named_actions<'a>(request: &'a Request<'a>) -> Result<&'a Actions, Problem> {
    if request.options.limits.max_depth.is_some() {
        return Err(Problem::new("`sat` cannot keep within a depth limit")
            .hint("it gives the cheapest solution by itself"));
    }
    Actions::of(&request.facts).map_err(|obstacle| {
        let why = obstacle.describe(request.facts.compiled);
        Problem::new(format!("`sat` is for puzzles whose moves only decide cells, and here {why}"))
            .hint("`auto` chooses a method that suits the puzzle")
    })
}

struct SatSolver<'a> {
    request: &'a Request<'a>,
    actions: &'a Actions,
    method: Sat,
    search: Option<SatSearch<'a>>,
    room: Room,
    /// Whether some comparison was left out of the formula for that reason.
    lacks_room: bool,
    /// The work of one decision.
    price: Work,
    best: Option<Filling>,
    /// Whether the portfolio has been told of the best.
    is_reported: bool,
    rounds: usize,
    least_cost: Cost,
}

impl Solver for SatSolver<'_> {
    fn label(&self) -> Label {
        Label { strategy: Strategy::Sat, heuristic: None }
    }

    fn turn(&mut self, meter: &mut Meter, _: &mut Option<Watcher>) -> Result<Turn, EarlyExit> {
        let mut search = match self.search.take() {
            Some(search) => search,
            None => self.encode(meter)?,
        };
        let before = meter.stats.generated;
        let turn = self.improve(&mut search, meter);
        let work = (meter.stats.generated - before).saturating_mul(self.price);
        let is_outgrown = self.lacks_room && self.room.grows_after(work, &self.request.facts.budget);
        self.search = (!is_outgrown).then_some(search);
        turn
    }

    fn work_per_state(&self) -> Work {
        self.price
    }

    fn proves(&self, _: Cost) -> Cost {
        self.least_cost
    }
}

impl<'a> SatSolver<'a> {
    fn encode(&mut self, meter: &mut Meter) -> Result<SatSearch<'a>, Halt> {
        let Request { facts, options, .. } = self.request;
        let model = facts.compiled;
        model.is_goal(&model.start).map_err(|_| Halt::Fault(Box::new(model.start.clone())))?;
        let mut search = SatSearch::with_room_for(self.room.literals, model, self.actions, &facts.budget);
        let size = search.encoder.formula.size();
        self.lacks_room = size > self.room.literals && search.encoder.is_partial();
        if self.lacks_room || self.method == Sat::BesideOthers {
            self.price = WORK_PER_DECISION.max((size / LITERALS_PER_WORK) as Work);
        }
        // Most puzzles end within this turn, and then no other method has to be set up.
        meter.allow((options.effort.sat_first_turn / self.price).max(meter.yield_at - meter.stats.generated));
        search.counts_moves = options.fewest_moves;
        self.least_cost = search.least_cost();
        Ok(search)
    }

    fn improve(&mut self, search: &mut SatSearch, meter: &mut Meter) -> Result<Turn, EarlyExit> {
        loop {
            if self.method == Sat::Alone && search.unordered_sets > MAX_UNORDERED_SETS {
                return Err(Limit::Incomplete.into());
            }
            let filling = match search.next(&[], meter) {
                Ok(Some(filling)) => filling,
                Ok(None) if self.best.is_some() => return Ok(Turn::Final(self.answer(search, true))),
                Ok(None) => return refuted(self.request, search, meter).map(Turn::Final),
                // The portfolio must have the best so far before the turn or the run ends.
                Err(EarlyExit::Halt(Halt::Yielded | Halt::Limit(_)))
                    if self.best.is_some() && !self.is_reported =>
                {
                    self.is_reported = true;
                    return Ok(Turn::Provisional(self.answer(search, false)));
                }
                Err(exit) => return Err(exit),
            };
            // There is a solution, so no refutation will be asked for.
            search.encoder.formula.take_record();
            search.exclude_supersets(&filling);
            if self.best.as_ref().is_none_or(|best| filling.cost < best.cost) {
                (self.best, self.is_reported) = (Some(filling), false);
            }
            let cost = self.best.as_ref().expect("there is one").cost;
            if cost <= self.least_cost || self.is_good_enough(cost) {
                return Ok(Turn::Final(self.answer(search, cost <= self.least_cost)));
            }
            self.rounds += 1;
            if self.rounds >= ROUNDS_WITHOUT_BOUND
                && let Some(is_cheaper) = search.cost_at_most(cost - 1)
            {
                search.encoder.formula.add([is_cheaper]);
            }
        }
    }

    fn is_good_enough(&self, cost: Cost) -> bool {
        let options = self.request.options;
        options.any || cost <= self.request.weight.times(self.least_cost) || options.threshold >= Some(cost)
    }

    fn answer(&self, search: &SatSearch, optimal: bool) -> Answer {
        let moves = search.moves(self.best.as_ref().expect("there is one"));
        Answer::new(Outcome::Solved(Solution { moves, cost: 0, optimal }))
    }
}

/// The answer once the solver has found that there is no filling.
fn refuted(request: &Request, search: &mut SatSearch, meter: &mut Meter) -> Result<Answer, EarlyExit> {
    if !search.encoder.formula.take_record().is_some_and(|record| record.holds()) {
        return Err(EarlyExit::Error(disagreement("a refutation that does not hold")));
    }
    let facts = &request.facts;
    // The clash only adds to an answer that stands, so a limit that ends the search for it does not end the run.
    let effort = request.options.effort.sat_first_turn / WORK_PER_DECISION + 4 * meter.stats.generated;
    let mut clash = Vec::new();
    let _ = facts.budget.enforce(|| find_clash(facts.compiled, &facts.budget, effort, &mut clash));
    Ok(Answer::new(Outcome::Unsolvable(Proof::by_clauses(clash))))
}

/// A refutation that says more than another method's proof. Any says more than that a search has tried everything. In a
/// pencil puzzle, one with a clash also says more than an invariant, since the setter needs to know which clues to mend.
/// `None` if the puzzle does not fill cells in, or if no such refutation is found soon.
pub fn better_proof(request: &Request, other: &Proof) -> Option<Proof> {
    let facts = &request.facts;
    let attempt = || {
        let actions = Actions::of_filling(facts)?;
        let is_pencil_puzzle = || actions.all.iter().all(|action| action.changes.len() == 1);
        if other.clash().is_some() || !(other.needs_search() || is_pencil_puzzle()) {
            return None;
        }
        let mut search = SatSearch::new(facts.compiled, actions, &facts.budget);
        let mut meter = Meter::new(facts.budget.clone());
        meter.allow(request.options.effort.sat_first_turn / WORK_PER_DECISION);
        if search.next(&[], &mut meter).ok()?.is_some() {
            return None;
        }
        match refuted(request, &mut search, &mut meter).ok()?.outcome {
            Outcome::Unsolvable(proof) if other.needs_search() || proof.clash() != Some(&[]) => Some(proof),
            _ => None,
        }
    };
    facts.budget.enforce(attempt).ok()?
}
