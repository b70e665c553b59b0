//! Follow-ups, which are the steps that run by themselves after the player's move, such as gravity.
//!
//! A move lists its stages, and a stage lists its steps. The move and all that follows it count as one move. `rounds`
//! runs them.

use std::sync::Arc;

use super::turn::Movement;
use super::{GameLevel, Move, Moves, Rule};

#[derive(Clone, Debug, Default)]
pub struct FollowUps {
    /// One for each value of the loops that a stage uses, and for each meaning of `ahead`.
    pub stages: Vec<Stage>,
    /// The steps as written. A rewrite's label counts them on from the model's rules.
    pub written: Vec<Rule>,
    /// The level, if the puzzle is a PuzzleScript game. Each stage is then the turn of one key.
    pub game: Option<Arc<GameLevel>>,
}

#[derive(Clone, Debug)]
pub struct Stage {
    /// `None` repeats it until no step matches.
    pub most_rounds: Option<u64>,
    pub steps: Vec<Step>,
    /// The key whose turn it plays, in place of steps. A turn has no rewrites, and yet may change any variable.
    pub key: Option<Movement>,
}

#[derive(Clone, Debug)]
pub struct Step {
    /// It makes all its matches together, and not just the first.
    pub is_all: bool,
    /// The moves that it would have as a rule. They have no stages of their own.
    pub rewrites: Moves,
}

impl Stage {
    pub fn rewrites(&self) -> impl Iterator<Item = &Move> + Clone {
        self.steps.iter().flat_map(|step| &step.rewrites)
    }
}
