//! Whether a position can still be won, and how.

use std::time::Duration;

use serde::Serialize;

use crate::app::puzzle::Puzzle;
use crate::engine::solver::{Options, Outcome};
use crate::language::error::Error;
use crate::language::model::{MoveId, State};

/// The time for the look that is taken after every move.
const GLANCE: Duration = Duration::from_millis(500);
/// The time that a hint gives to the best way, and then again to any way.
const THOUGHT: Duration = Duration::from_secs(3);

#[derive(Clone, Serialize)]
#[serde(tag = "outlook", rename_all = "lowercase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub enum Advice {
    Winnable {
        plan: Vec<MoveId>,
        optimal: bool,
    },
    /// This is proved.
    Lost,
    Unknown,
}

/// `patient` is for a player who has asked, and so will wait.
pub fn advise(puzzle: &Puzzle, state: &State, patient: bool, options: &Options) -> Result<Advice, Error> {
    let puzzle = puzzle.starting_from(state.clone());
    let attempts: &[_] = if patient { &[(THOUGHT, false), (THOUGHT, true)] } else { &[(GLANCE, false)] };
    for &(time, any) in attempts {
        let mut options = Options { any, ..options.clone() };
        options.limits.time = Some(options.limits.time.map_or(time, |limit| limit.min(time)));
        let answer = puzzle.solve(&options)?;
        if let Some(way) = answer.solution() {
            return Ok(Advice::Winnable { plan: way.moves.clone(), optimal: way.optimal });
        } else if let Outcome::Unsolvable(_) = answer.outcome {
            return Ok(Advice::Lost);
        }
    }
    Ok(Advice::Unknown)
}
