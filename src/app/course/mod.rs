//! Exercises on search, and the marking of their answers.
//!
//! `quiz` sets an exercise, on a lecturer's graph or on a random road map where the textbook strategies behave
//! differently. `marking` follows a student's trace step by step beside a real search, which either breaks ties in one
//! fixed way or lets the answer break them. `textbook` has the conventions that both follow. `roster` has the students,
//! and `owners` finds whose each answer is.

mod any_ties;
mod checker;
mod fixed_order;
mod frontier;
mod marking;
mod owners;
mod quiz;
mod road_map;
mod roster;
mod solutions;
#[cfg(test)]
mod tests;
mod textbook;

pub use marking::{Scheme, Verdict, mark};
pub use owners::{Download, Owner, is_bare_receipt, owners, without_extension};
pub use quiz::{Assignment, NODE_COUNTS, Question, Quiz, TRACEABLE, USUAL_QUESTIONS};
pub use road_map::RoadMap;
pub use roster::{Student, enrol, stable_hash};
pub use textbook::{Conventions, Textbook};
