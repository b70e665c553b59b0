//! The `rulesolve` command, run as a user runs it.
#![cfg(feature = "cli")]

mod docs;
mod folder;
