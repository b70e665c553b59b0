//! Results as a person reads them: text, tables and charts.

pub mod answer;
pub mod block;
pub mod board;
pub mod census;
pub mod charts;
pub mod comparison;
pub mod explanation;
pub mod levels;
pub mod means;
pub mod opening;
pub mod proof;
pub mod quiz;
pub mod review;

pub mod rules;
pub mod steps;
pub mod table;
pub mod words;
