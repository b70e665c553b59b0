//! The methods that are derived from the rules, on the puzzles that they are known for and on variants.
#![cfg(feature = "cli")]

mod command;
mod findings;
mod fixed_length;
mod invariants;
mod linear;
mod pagodas;
mod shortest;
mod sorting;
