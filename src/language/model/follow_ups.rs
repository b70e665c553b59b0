//! Follow-ups, which are the steps that run by themselves after the player's move, such as gravity.
//!
//! A move lists its stages, and a stage lists its steps. The move and all that follows it count as one move. `rounds`
//! runs them.

use super::{Move, Moves, Rule};

#[derive(Clone, Debug, Default)]
pub struct FollowUps {
    /// One for each value of the loops that a stage uses, and for each meaning of `ahead`.
    pub stages: Vec<Stage>,
    /// The steps as written. A rewrite's label counts them on from the model's rules.
    pub written: Vec<Rule>,
}

#[derive(Clone, Debug)]
pub struct Stage {
    /// `None` repeats it until no step matches.
    pub most_rounds: Option<u64>,
    pub steps: Vec<Step>,
}

#[derive(Clone, Debug)]
pub struct Step {
    /// It makes all its matches together, and not just the first.
    pub is_all: bool,
    /// The moves that it would have as a rule. They have no stages of their own.
    pub rewrites: Moves,
}

/// Notices that a sequence has come back to an earlier item, while remembering just one (Brent, 1980).
pub struct CycleDetector<T> {
    kept: Option<T>,
    seen: u64,
}

impl<T: Clone + PartialEq> CycleDetector<T> {
    /// Most stages end before this round, and so never pay for a copy of the state.
    const FIRST_KEPT: u64 = 32;

    pub fn new() -> Self {
        Self { kept: None, seen: 0 }
    }

    #[inline]
    pub fn has_seen(&mut self, item: &T) -> bool {
        if self.kept.as_ref() == Some(item) {
            return true;
        }
        self.seen += 1;
        if self.seen >= Self::FIRST_KEPT && self.seen.is_power_of_two() {
            self.kept = Some(item.clone());
        }
        false
    }
}

impl Stage {
    pub fn rewrites(&self) -> impl Iterator<Item = &Move> + Clone {
        self.steps.iter().flat_map(|step| &step.rewrites)
    }
}
