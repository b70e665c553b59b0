//! Exercises on search, and the marking of their answers.

mod any_ties;
mod marking;
mod quiz;
mod terrain;
#[cfg(test)]
mod tests;

pub use marking::{Slip, mark};
pub use quiz::{NODE_COUNTS, Question, Quiz, quiz};
pub use terrain::Terrain;
