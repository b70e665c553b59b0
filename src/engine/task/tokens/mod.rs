//! To be described.

pub mod counts;
pub mod generators;
pub mod operators;
pub mod orbits;
pub mod sliding_tiles;
pub mod spellings;
pub mod token_model;
