//! Feature-space search (Shoham and Schaeffer, 2020), which finds some solution where the level is too large for A*.
//!
//! A move pushes one box any distance. Each state has *features*, such as how much of a packing plan is still to be done,
//! and into how many regions the boxes cut the floor. The states with the same main features make a *cell*, and the cells
//! take turns to expand a state. Within a cell, the states come first whose moves were most often picked by an *advisor*.
//! Several attempts are made, with different plans and advisors, forward and backward. No claim of optimality is made.
//!
//! | File | Job |
//! |---|---|
//! | `finder` | Gives the attempts their turns |
//! | `tactics` | How one attempt differs from another |
//! | `ends` | The start and the goal, each with the floor that leads to the other |
//! | `planner` | Finds a packing plan, by searching the opposite way |
//! | `plan` | The stages of that plan, and how far a state has followed them |
//! | `search` | The loop of one attempt |
//! | `cells` | Its frontier |
//! | `tree` | The states that any attempt has expanded |
//! | `stops` | The moves: everywhere that one box can be pushed to |
//! | `features`, `advisors` | The features of a state, and the advisors that pick moves by them |
//! | `survey` | What the features need to know of each square |
//! | `deadlocks` | The dead-end test that takes frozen boxes for walls |
//! | `sealed` | Corral deadlocks, which a small search of their own finds |
//! | `routes` | Which goals a lone box can reach past some walls |
//! | `cuts`, `bipartite` | Cut vertices, and bipartite matching |

mod advisors;
mod bipartite;
mod cells;
mod cuts;
mod deadlocks;
mod ends;
mod features;
mod finder;
mod plan;
mod planner;
mod routes;
mod sealed;
mod search;
mod stops;
mod survey;
mod tactics;
mod tree;

use super::floor::Floor;
use super::recognise::Warehouse;
use crate::engine::budget::{Lease, Limit, Stats};
use crate::engine::search::{Ending, Guarantee, Meter, Work};
use crate::engine::solver::label::Label;
use crate::engine::solver::method::{Decline, Method, Offer, Role, Solver, Turn, require, require_expert};
use crate::engine::solver::{Answer, EarlyExit, Request, Strategy, Watcher};
use crate::engine::successors::with_bits;
use finder::{Finder, Step};

pub struct FeatureSearch;

impl Method for FeatureSearch {
    fn name(&self) -> &'static str {
        "Feature-space search"
    }

    fn offer<'a>(&self, request: &'a Request<'a>) -> Result<Offer<'a>, Decline> {
        require_expert(request, request.prune.tokens)?;
        let warehouse = Warehouse::of(&request.facts)?;
        require(warehouse.is_two_way, "some step cannot be taken back")?;
        let reason = "it packs boxes in an order that works, and keeps the floor in one piece";
        let memory = request.facts.budget.empty_lease();
        with_bits!(warehouse.places(), N => {
            let solver = FeatureSolver::<N> { request, warehouse, finder: None, is_solved: false, memory };
            Ok(Offer::new(Role::Satisficing, reason, solver))
        })
    }
}

struct FeatureSolver<'a, const N: usize> {
    request: &'a Request<'a>,
    warehouse: &'a Warehouse,
    /// It is made in the first turn, and dropped once it has found a solution.
    finder: Option<Finder<'a, N>>,
    is_solved: bool,
    memory: Lease,
}

impl<const N: usize> Solver for FeatureSolver<'_, N> {
    fn label(&self) -> Label {
        Label::new(Strategy::Greedy, "features")
    }

    fn turn(&mut self, meter: &mut Meter, _: &mut Option<Watcher>) -> Result<Turn, EarlyExit> {
        if self.is_solved {
            return Err(Limit::Incomplete.into());
        }
        let finder = self.finder.get_or_insert_with(|| Finder::new(Floor::new(self.warehouse)));
        let moves = loop {
            meter.check_now_and_then()?;
            let stored = finder.stored();
            let generated = match finder.step() {
                Step::Worked(generated) => generated,
                Step::Solved(moves) => break moves,
                Step::Exhausted => return Err(Limit::Incomplete.into()),
            };
            let visited = (finder.stored() - stored) as u64;
            meter.add(Stats { generated, visited, expanded: visited, ..Stats::default() })?;
            self.memory.cover(finder.bytes())?;
        };
        self.is_solved = true;
        self.finder = None;
        self.memory.resize(0)?;
        Ok(Turn::Provisional(Answer::of(&self.request.facts, Ending::Found(moves, Guarantee::None))))
    }

    fn work_per_state(&self) -> Work {
        200 + self.warehouse.places() as Work
    }
}
