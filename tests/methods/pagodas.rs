//! Pagoda functions, as proofs and for pruning.

use crate::command::{TRIANGLE, rules};

/// Conway's soldiers: two pegs reach one row beyond the line, four reach two, and eight reach three.
const SOLDIERS: &str = "start _____/_____/_____/_ooo_/_ooo_/_ooo_
goal when count(o at (2, 0)) == 1
rule jump (any): oo_ -> __o";

#[test]
fn a_pagoda_proves_what_no_invariant_can() {
    let puzzle = rules(SOLDIERS, &[]);
    let mut result = puzzle.solve(&["--strategy", "dfs", "--prune", "pagoda"]);
    assert_eq!(result["proof"]["kind"], "pagoda");
    assert_eq!(puzzle.verify(&result), 0);
    assert_eq!(puzzle.solve(&["--strategy", "bfs"])["proof"]["kind"], "exhausted");

    let reinforced = rules(SOLDIERS, &["--start", "_____/_____/_____/ooooo/ooooo/ooooo"]);
    assert_eq!(reinforced.solve(&[])["outcome"], "solved");
    assert_eq!(reinforced.verify(&result), 1);

    result["proof"]["sum"]["symbols"].as_array_mut().unwrap().remove(0);
    assert_eq!(puzzle.verify(&result), 1);
}

#[test]
fn pagodas_for_the_actual_goal_save_states_and_lose_no_solution() {
    let search = |goal, prune| {
        let puzzle = rules(TRIANGLE, &["--set", "hole_x=1", "--set", "hole_y=2", "--goal", goal]);
        puzzle.solve(&["--strategy", "bfs", "--prune", prune])
    };
    let (same_hole, bottom_middle) = ("_/__/_o_/____/_____", "_/__/___/____/__o__");
    assert_eq!(search(same_hole, "none")["stats"]["visited"], 1651);
    let pruned = search(same_hole, "pagoda");
    assert_eq!(pruned["outcome"], "unsolvable");
    assert!(pruned["stats"]["visited"].as_u64().unwrap() < 1651 / 2, "{pruned}");
    assert_eq!(search(bottom_middle, "pagoda")["length"], 13);
}
