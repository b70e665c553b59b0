//! The task: the one form of a puzzle that every analysis reads.
//!
//! The compiled model is translated once, much as Fast Downward's translator turns PDDL into a finite-domain task
//! (Helmert, 2009). The result is a [`Task`], with these parts:
//!
//! | Part | Is | See |
//! |---|---|---|
//! | Variable | A cell, a counter, or a changing mark in one cell, with the values that it can ever hold | `domains` |
//! | Move | An operator: tests on single variables, any guard that is left, writes and a cost | `translate` |
//! | Goal, constraint | A conjunction of conditions in negation normal form. The constraints are the negated `never`s | `normal_form` |
//! | Flow | Which tokens a move carries where, and which it creates or removes | `tokens` |
//!
//! An analysis takes one of the task's `views`, whose type says how follow-ups are treated.

pub mod cache;
pub mod domains;
pub mod forbidden;
mod form;
pub mod limiting_counters;
pub mod linear_constraint;
pub mod mentions;
pub mod normal_form;
pub mod object_reach;
mod obstacle;
pub mod partial_evaluation;
pub mod partial_states;
pub mod shortest_paths;
pub mod tokens;
pub mod translate;
pub mod type_map;
pub mod views;

pub use form::Task;
pub use obstacle::Obstacle;
