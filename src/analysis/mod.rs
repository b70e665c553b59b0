//! Facts about a puzzle, derived from its ground moves alone.

pub mod abstraction;
pub mod adjacency;
pub mod carriage;
pub mod costs;
pub mod counts;
pub mod cover;
pub mod deadlock;
pub mod distances;
pub mod domains;
pub mod fold;
pub mod footprints;
pub mod goal_states;
pub mod invariants;
pub mod linear;
pub mod mentions;
pub mod pagoda;
pub mod pairing;
pub mod pictures;
pub mod potential;
pub mod requirements;
pub mod reverse;
pub mod routes;
pub mod sequences;
pub mod shuffles;
pub mod simplify;
#[cfg(test)]
pub mod soundness;
pub mod steps;
pub mod sums;
pub mod symmetry;
pub mod tokens;
pub mod trades;
pub mod trails;
pub mod vessels;
pub mod views;
pub mod warehouse;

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
