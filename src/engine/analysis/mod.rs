//! Facts about a puzzle, derived from its ground moves alone.

pub mod abstraction;
pub mod adjacency;
pub mod deadlock;
pub mod distances;
pub mod footprints;
pub mod goal_states;
pub mod invariants;
pub mod move_pruning;
pub mod pagoda;
pub mod pairing;
pub mod potential;
pub mod pruning_automaton;
pub mod reverse;
#[cfg(test)]
pub mod soundness;
pub mod sums;
pub mod symmetry;

/// What one analysis has to say, for `explain`.
#[derive(Clone, Debug, serde::Serialize)]
pub struct Finding {
    /// Such as "Symmetry".
    pub topic: &'static str,
    /// False if the analysis stepped aside.
    pub applies: bool,
    /// What was shown, or why nothing was. An analysis that finds none has not shown that there is none.
    pub text: String,
}
