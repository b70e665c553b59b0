//! The `rulesolve` command, run as a user runs it.
#![cfg(feature = "cli")]

mod assumptions;
mod boards;
mod charts;
mod commands;
mod decimals;
mod designs;
mod distances;
mod docs;
mod exercises;
mod experiments;
mod faults;
mod figures;
mod folder;
mod gallery;
mod games;
mod large_boards;
mod levels;
mod limits;
#[cfg(feature = "api")]
mod link;
mod move_lines;
mod outputs;
mod packs;
mod pencil;
mod plan;
mod puzzlescript;
mod readers;
mod review;
mod seeds;
mod solve;
mod standard_output;
mod starts;
mod stored;
mod textbooks;
mod turns;
mod usage;
mod verify;
mod words;
