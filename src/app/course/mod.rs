//! Exercises on search, and the marking of their answers.
//!
//! `quiz` draws a random road map on which the textbook strategies behave differently. `marking` follows a student's
//! trace step by step beside a real search, which either breaks ties in one fixed way or lets the answer break them.

mod any_ties;
mod checker;
mod fixed_order;
mod frontier;
mod marking;
mod quiz;
mod road_map;
mod solutions;
#[cfg(test)]
mod tests;

pub use marking::{Verdict, mark};
pub use quiz::{NODE_COUNTS, Question, Quiz, quiz};
pub use road_map::RoadMap;
