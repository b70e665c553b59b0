//! Results as a person reads them: text, tables and charts.
//!
//! `board`, `block`, `table` and `words` are the tools for laying out text. Each other module writes one kind of result
//! with them.

pub mod answer;
pub mod block;
pub mod board;
pub mod census;
#[cfg(feature = "cli")]
pub mod charts;
mod clues;
#[cfg(feature = "cli")]
pub mod comparison;
pub mod explanation;
pub mod levels;
#[cfg(feature = "cli")]
pub mod means;
pub mod opening;
pub mod proof;
#[cfg(feature = "cli")]
pub mod quiz;
pub mod review;

pub mod rules;
pub mod steps;
pub mod table;
pub mod words;
