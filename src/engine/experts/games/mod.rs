//! PuzzleScript games, whose keys can only be tried.
//!
//! The shortest solution is left to the general searches. This folder finds some solution where those are too slow, by a
//! best-first `search` in which `walks` make a plain walk and the key that ends it one macro move. It is guided by an
//! `estimate` from the win conditions, in the `distances` that each object can travel.
//!
//! It takes two shortcuts: it plays only the `slice` of the game that has `relevance`, and most steps of a walk come from
//! `prediction`. Neither is exact. So the keys are played in the whole game, and if they do not win, the search starts again
//! without shortcuts. It never says that there is no solution, or no shorter one.

mod distances;
mod estimate;
mod prediction;
mod relevance;
mod search;
mod slice;
#[cfg(test)]
mod tests;
mod walks;

use crate::engine::budget::Limit;
use crate::engine::search::{Ending, Guarantee, Meter, Work};
use crate::engine::solver::label::Label;
use crate::engine::solver::method::{Decline, Method, Offer, Role, Solver, Turn, require};
use crate::engine::solver::{Answer, EarlyExit, Request, Strategy, Watcher};
use crate::engine::successors::{KeyPlayer, PackedState, WideState};
use crate::language::model::turn::Movement;
use crate::language::model::{GameLevel, MoveId};
use search::WalkSearch;

pub struct OverWalks;

impl Method for OverWalks {
    fn name(&self) -> &'static str {
        "Width search over walks"
    }

    fn offer<'a>(&self, request: &'a Request<'a>) -> Result<Offer<'a>, Decline> {
        let model = request.facts.compiled;
        let level = model.game().ok_or("it is not a PuzzleScript game")?;
        require(request.options.limits.max_depth.is_none(), "it would not keep within the depth limit")?;
        let key = |id: MoveId| model.follow_ups.stages[model.moves[id].stages[0]].key;
        let keys = (0..model.moves.len()).filter_map(key).collect();
        let is_named = request.options.strategy == Strategy::Bfws;
        let reason =
            "it takes a plain walk as part of one move, and tries first what is new or near to winning";
        let solver = WalkSolver { request, level, keys, search: None, attempts: 0, is_named };
        Ok(Offer::new(if is_named { Role::Probe } else { Role::Satisficing }, reason, solver))
    }
}

/// The first attempt takes shortcuts, and the second does not.
const ATTEMPTS: usize = 2;

struct WalkSolver<'a> {
    request: &'a Request<'a>,
    level: &'a GameLevel,
    /// By move.
    keys: Vec<Movement>,
    search: Option<WalkSearch>,
    /// How many have ended.
    attempts: usize,
    is_named: bool,
}

impl WalkSolver<'_> {
    /// The moves that these keys make in the whole game, if they win it.
    fn winning_moves(&self, keys: &[Movement]) -> Option<Vec<MoveId>> {
        let (model, layout) = (self.request.facts.compiled, self.request.facts.layout());
        let mut player = KeyPlayer::new(self.level, &model.start, layout);
        let mut state: WideState = layout.pack(&model.start);
        let (mut keys, mut moves) = (keys.iter(), Vec::new());
        while !KeyPlayer::is_won(state.as_slice()) {
            let key = keys.next()?;
            if player.press(*key, state.words_mut()).ok()? {
                moves.push(self.keys.iter().position(|it| it == key)?);
            }
        }
        Some(moves)
    }
}

impl Solver for WalkSolver<'_> {
    fn label(&self) -> Label {
        Label { strategy: Strategy::Bfws, heuristic: None }
    }

    fn turn(&mut self, meter: &mut Meter, _: &mut Option<Watcher>) -> Result<Turn, EarlyExit> {
        let facts = &self.request.facts;
        while self.attempts < ATTEMPTS {
            let search = match &mut self.search {
                Some(search) => search,
                none => {
                    let (start, keys) = (&facts.compiled.start, self.keys.clone());
                    none.insert(WalkSearch::new(self.level, start, keys, self.attempts == 0, &facts.budget)?)
                }
            };
            let keys = search.resume(meter)?;
            self.search = None;
            self.attempts += 1;
            if let Some(moves) = keys.and_then(|keys| self.winning_moves(&keys)) {
                self.attempts = ATTEMPTS;
                let answer = Answer::of_compiled(Ending::Found(moves, Guarantee::None), || true, None);
                return Ok(if self.is_named { Turn::Final(answer) } else { Turn::Provisional(answer) });
            }
        }
        Err(Limit::Incomplete.into())
    }

    /// It is counted low beside that of a plain search, which so gets less of the time when any solution will do.
    fn work_per_state(&self) -> Work {
        20 + 8 * self.request.facts.layout().words as Work
    }
}
