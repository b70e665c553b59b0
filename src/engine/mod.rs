//! To be described.

pub mod analysis;
pub mod budget;
pub mod enumerate;
pub mod experts;
pub mod facts;
pub mod heuristic;
pub mod methods;
pub mod portfolio;
pub mod proof;
pub mod search;
pub mod solver;
pub mod successors;
pub mod task;
