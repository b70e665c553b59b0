//! The Python package beside a plain Python class. Both sides run in `eight_puzzle.py`, which prints its own rows.

use std::path::Path;
use std::process::Command;

const SCRIPT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/benchmark/eight_puzzle.py");

/// Whether both sides gave the right answers.
pub fn report(interpreter: &Path, runs: usize) -> bool {
    println!();
    let status = Command::new(interpreter).arg(SCRIPT).arg(runs.max(1).to_string()).status();
    status.expect("the interpreter can be run").success()
}
