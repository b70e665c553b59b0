//! The static site's engine in Chromium, beside one native thread.

use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

use rulesolve::Strategy;

use crate::boards::bundled;
use crate::workloads::with;

const SCRIPT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/browser/time-site.js");

/// Both sides compile the rules and search, and give their seconds and the states that they expanded.
fn natively(name: &str, strategy: Strategy) -> (f64, u64) {
    let started = Instant::now();
    let options = with(|options| (options.strategy, options.threads) = (strategy, Some(1)));
    let answer = bundled(name, &[], None, None).solve(&options).expect("it has no fault");
    (started.elapsed().as_secs_f64(), answer.stats.expanded)
}

/// A page's first search, during which the browser compiles the code that it needs, and two more.
fn in_chromium(folder: &Path, name: &str, strategy: Strategy) -> [(f64, u64); 3] {
    let mut node = Command::new("node");
    let output = node.arg(SCRIPT).arg(folder).args([name, strategy.name()]).stderr(Stdio::inherit()).output();
    serde_json::from_slice(&output.expect("node is installed").stdout).expect("the script finishes")
}

/// Whether both sides did the same work.
pub fn report(folder: &Path, runs: usize) -> bool {
    println!("\n| Work | The site's seconds | One native thread's | Times as long |\n|---|--:|--:|--:|");
    let (name, strategy) = ("eight", Strategy::Bfs);
    let (site, native): (Vec<_>, Vec<_>) =
        (0..runs.max(1)).map(|_| (in_chromium(folder, name, strategy), natively(name, strategy))).unzip();
    let theirs = native.iter().map(|run| run.0).fold(f64::INFINITY, f64::min);
    for (which, searches) in [("a page's first search", 0..1), ("later ones", 1..3)] {
        let ours = site
            .iter()
            .flat_map(|page| &page[searches.clone()])
            .map(|run| run.0)
            .fold(f64::INFINITY, f64::min);
        println!(
            "| the 8-puzzle by breadth-first search, {which} | {ours:.3} | {theirs:.3} | {:.2}x |",
            ours / theirs
        );
    }
    site.iter().flatten().all(|run| run.1 == native[0].1)
}
