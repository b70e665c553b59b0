//! Exercises on search, and the marking of their answers.

mod any_ties;
mod frontier;
mod marking;
mod quiz;
mod script;
mod solutions;
mod terrain;
#[cfg(test)]
mod tests;

pub use marking::{Verdict, mark};
pub use quiz::{NODE_COUNTS, Question, Quiz, quiz};
pub use terrain::Terrain;
