//! To be described.

pub mod domains;
pub mod linear_constraint;
pub mod mentions;
pub mod partial_evaluation;
pub mod partial_states;
pub mod shortest_paths;
pub mod steps;
pub mod tokens;
pub mod translate;
pub mod views;
