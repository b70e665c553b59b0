//! Tells a player whether a position can still be won, and how, by solving from it under a short time limit.

use std::time::Duration;

use serde::Serialize;

use crate::app::puzzle::Puzzle;
use crate::engine::experts::sat::forced_move;
use crate::engine::solver::{Options, Outcome};
use crate::language::error::Error;
use crate::language::model::{MoveId, State};

/// The time for the check that is made after every move.
const CHECK_TIME: Duration = Duration::from_millis(500);
/// The time that a hint gives to finding an optimal solution, and then again to finding any.
const HINT_TIME: Duration = Duration::from_secs(3);

#[derive(Clone, Serialize)]
#[serde(tag = "outlook", rename_all = "lowercase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub enum Advice {
    Winnable {
        plan: Vec<MoveId>,
        optimal: bool,
        /// In a puzzle that fills cells in, a move that every solution needs. It makes a better hint than a guess.
        forced: Option<MoveId>,
    },
    /// This is proved.
    Lost,
    Unknown,
}

/// `patient` is for a player who has asked, and so will wait.
pub fn advise(puzzle: &Puzzle, state: &State, patient: bool, options: &Options) -> Result<Advice, Error> {
    let puzzle = puzzle.starting_from(state.clone());
    let attempts: &[_] =
        if patient { &[(HINT_TIME, false), (HINT_TIME, true)] } else { &[(CHECK_TIME, false)] };
    for &(time, any) in attempts {
        let mut options = Options { any, ..options.clone() };
        options.limits.time = Some(options.limits.time.map_or(time, |limit| limit.min(time)));
        let answer = puzzle.solve(&options)?;
        if let Some(solution) = answer.solution() {
            let forced =
                puzzle.within_limits(&options, |request| forced_move(&request.facts))?.ok().flatten();
            return Ok(Advice::Winnable { plan: solution.moves.clone(), optimal: solution.optimal, forced });
        } else if let Outcome::Unsolvable(_) = answer.outcome {
            return Ok(Advice::Lost);
        }
    }
    Ok(Advice::Unknown)
}
