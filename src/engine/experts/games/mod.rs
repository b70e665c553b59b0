//! PuzzleScript games, whose keys can only be tried.
//!
//! The shortest solution is left to the general searches. This folder finds some solution where those are too slow, by a
//! best-first `search` in which a plain walk and the key that ends it are one macro move. It is guided by an `estimate` from
//! the win conditions, in the `distances` that each object can travel, and it overlooks objects of no `relevance`.
//!
//! None of this needs to be exact. Every state is reached by playing real keys, and the search never says that there is no
//! solution, or no shorter one.

mod distances;
mod estimate;
mod relevance;
mod search;

use crate::engine::budget::Limit;
use crate::engine::search::{Ending, Guarantee, Meter, Work};
use crate::engine::solver::label::Label;
use crate::engine::solver::method::{Decline, Method, Offer, Role, Solver, Turn, require};
use crate::engine::solver::{Answer, EarlyExit, Request, Strategy, Watcher};
use crate::language::model::MoveId;
use search::WalkSearch;

pub struct OverWalks;

impl Method for OverWalks {
    fn name(&self) -> &'static str {
        "Width search over walks"
    }

    fn offer<'a>(&self, request: &'a Request<'a>) -> Result<Offer<'a>, Decline> {
        let (facts, model) = (&request.facts, request.facts.compiled);
        let level = model.game().ok_or("it is not a PuzzleScript game")?;
        require(request.options.limits.max_depth.is_none(), "it would not keep within the depth limit")?;
        let key = |id: MoveId| Some((id, model.follow_ups.stages[model.moves[id].stages[0]].key?));
        let keys = (0..model.moves.len()).filter_map(key).collect();
        let search = Some(WalkSearch::new(level, &model.start, keys, facts.layout(), &facts.budget)?);
        let is_named = request.options.strategy == Strategy::Bfws;
        let reason =
            "it takes a plain walk as part of one move, and tries first what is new or near to winning";
        let solver = WalkSolver { search, is_named, words: facts.layout().words };
        Ok(Offer::new(if is_named { Role::Probe } else { Role::Satisficing }, reason, solver))
    }
}

struct WalkSolver<'a> {
    /// `None` once it has found its solution.
    search: Option<WalkSearch<'a>>,
    is_named: bool,
    words: usize,
}

impl Solver for WalkSolver<'_> {
    fn label(&self) -> Label {
        Label { strategy: Strategy::Bfws, heuristic: None }
    }

    fn turn(&mut self, meter: &mut Meter, _: &mut Option<Watcher>) -> Result<Turn, EarlyExit> {
        let moves = self.search.as_mut().ok_or(Limit::Incomplete)?.resume(meter)?;
        self.search = None;
        let answer = Answer::of_compiled(Ending::Found(moves, Guarantee::None), || true, None);
        Ok(if self.is_named { Turn::Final(answer) } else { Turn::Provisional(answer) })
    }

    /// It is counted low beside that of a plain search, which so gets less of the time when any solution will do.
    fn work_per_state(&self) -> Work {
        20 + 8 * self.words as Work
    }
}
