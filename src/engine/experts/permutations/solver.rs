//! The solver for permutation puzzles: IDA*, which carries on with larger pattern databases once its work has paid
//! for them.

use super::puzzle::PiecePuzzle;
use super::tree::Tree;
use crate::engine::heuristic::bounds;
use crate::engine::methods::idastar::descend;
use crate::engine::search::parallel::ParallelIdaStar;
use crate::engine::search::{Meter, Work};
use crate::engine::solver::guidance::GrowingTables;
use crate::engine::solver::label::Label;
use crate::engine::solver::method::{
    Decline, Method, Offer, Role, Solver, Turn, require, require_depth_follows_cost, require_free_choice,
    require_move_pruning,
};
use crate::engine::solver::{EarlyExit, Request, Strategy, Watcher};
use crate::engine::successors::WideState;
use crate::language::model::Cost;
use std::sync::Arc;

/// The work of generating one node.
const PRICE: Work = 40;

/// The method that finds an optimal solution of a permutation puzzle.
pub struct Pieces;

impl Method for Pieces {
    fn name(&self) -> &'static str {
        "IDA* over pieces"
    }

    fn offer<'a>(&self, request: &'a Request<'a>) -> Result<Offer<'a>, Decline> {
        let facts = &request.facts;
        let generators = facts
            .generators()
            .filter(|generators| generators.is_exact)
            .ok_or("the moves are not all fixed permutations")?;
        require_free_choice(request)?;
        require_move_pruning(request)?;
        require_depth_follows_cost(request)?;
        require(facts.least_step() > 0, "free moves would make its tree endless")?;
        let puzzle = PiecePuzzle::new(facts, generators).ok_or("there are too many pieces or moves")?;
        let tables = GrowingTables::with_first_tables(request)?
            .filter(|tables| !tables.in_use.is_empty())
            .ok_or("it has no tables")?;
        let start = facts.start::<WideState>();
        let by_neighbours = bounds::adjacency(facts).and_then(|bound| bound.of(&start));
        require(
            by_neighbours < tables.bound().of(&start),
            "counting wrong neighbours gives a better bound than tables",
        )?;

        let puzzle = Arc::new(puzzle);
        let search = ParallelIdaStar::new(
            Tree { puzzle: puzzle.clone(), tables: tables.in_use.clone() },
            facts.step_cost().is_none(),
        );
        let reason = "every move is a fixed permutation, so the search follows the pieces, with tables that grow as it does";
        Ok(Offer::new(Role::Preferred, reason, PieceSolver { request, puzzle, tables, search }))
    }
}

struct PieceSolver<'a> {
    request: &'a Request<'a>,
    puzzle: Arc<PiecePuzzle<'a>>,
    tables: GrowingTables<'a>,
    search: ParallelIdaStar<'a>,
}

impl Solver for PieceSolver<'_> {
    fn label(&self) -> Label {
        Label::new(Strategy::IdaStar, "pdb")
    }

    fn turn(&mut self, meter: &mut Meter, _: &mut Option<Watcher>) -> Result<Turn, EarlyExit> {
        if self.tables.renew(self.search.foreseen().saturating_mul(PRICE))? {
            self.search.continue_as(ParallelIdaStar::new(
                Tree { puzzle: self.puzzle.clone(), tables: self.tables.in_use.clone() },
                false,
            ));
        }
        descend(self.request, &mut self.search, Some(&self.tables), PRICE, meter)
    }

    fn work_per_state(&self) -> Work {
        PRICE
    }

    fn proves(&self, bound: Cost) -> Cost {
        bound
    }
}
