//! The designer's tools. They have no library face, so the benchmark runs itself as the command.

use std::path::Path;
use std::process::Command;

use serde_json::Value;

use crate::workloads::{Workload, workload};

/// Set for a run of the benchmark that is to be the `rulesolve` command.
pub const AS_COMMAND: &str = "BENCHMARK_AS_RULESOLVE";

pub fn command() -> Command {
    let mut command = Command::new(std::env::current_exe().expect("the benchmark can find itself"));
    command.env(AS_COMMAND, "1");
    command
}

fn run(arguments: &[&str]) -> Value {
    let output = command().args(arguments).args(["--format", "json"]).output();
    serde_json::from_slice(&output.expect("the benchmark can run itself").stdout).expect("it prints JSON")
}

fn distance(arguments: &[&str]) -> String {
    format!("{} moves", run(arguments)[0]["distance"])
}

/// How many clusters give the listed distance, from the position in which their solution ends.
fn clusters_that_agree(list: &str) -> usize {
    let agrees = |line: &&str| {
        let [moves, board, _] = line.split_whitespace().collect::<Vec<_>>()[..] else { return false };
        let solved = run(&["rushhour", "--start", board]);
        let end = solved["path"].as_array().and_then(|path| path.last()?.as_str()).unwrap_or(board);
        run(&["generate", "rushhour", "--start", end, "--hardest"])[0]["distance"].as_u64()
            == moves.parse().ok()
    };
    list.lines().filter(agrees).count()
}

pub fn all(levels: Option<&Path>) -> Vec<Workload> {
    let tilt = [
        "generate",
        "tilt",
        "--start",
        "#___G/_B_#_/__O__/_#___/___B_",
        "--design",
        "--tries",
        "3000",
        "--threads",
    ];
    let design = move |threads| distance(&[&tilt[..], &[threads]].concat());
    let mut workloads = vec![
        workload("design Tilt in 3,000 tries, two threads", None, move || design("2"))
            .against("one thread", move || design("1")),
        workload("design a sudoku with no needless clue", None, || {
            distance(&["generate", "sudoku", "--unique"])
        })
        .beside("solving one", || format!("{} moves", run(&["sudoku", "--level", "3"])["length"])),
    ];
    if let Some(list) = levels.and_then(|folder| std::fs::read_to_string(folder.join("rushhour.txt")).ok()) {
        let expected = format!("{} agree", list.lines().count());
        let work = move || format!("{} agree", clusters_that_agree(&list));
        workloads.push(workload("design the hardest of each Rush Hour cluster", Some(&expected), work));
    }
    workloads
}
