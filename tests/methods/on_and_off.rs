//! No analysis changes an outcome or a cost.

use crate::command::rules;
use crate::random_puzzle::random_puzzle;

#[test]
fn random_puzzles_have_the_same_answer_with_each_analysis_on_and_off() {
    let mut compared = 0;
    for seed in 10_000..10_180 {
        let text = random_puzzle(seed);
        let puzzle = rules(&text, &[]);
        if puzzle.run("check", &[]).0 != 0 {
            continue;
        }
        compared += 1;
        let plain = puzzle.solve(&["--strategy", "ucs"]);
        let runs = ["invariants", "pagoda", "symmetry", "moves"].map(|prune| ("astar", prune));
        for (strategy, prune) in runs.into_iter().chain([("auto", "all"), ("auto", "none")]) {
            let result = puzzle.solve(&["--strategy", strategy, "--prune", prune]);
            let answer = |result: &serde_json::Value| {
                ["outcome", "cost", "optimal"].map(|field| result[field].clone())
            };
            assert_eq!(answer(&result), answer(&plain), "{strategy} with {prune} on\n{text}");
        }
    }
    assert!(compared >= 120, "{compared}");
}
