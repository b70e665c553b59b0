//! The textbooks' conventions and searches, held against their worked examples.

use itertools::Itertools;
use serde_json::{Value, json};

use crate::folder::{Folder, run};

fn solved(flags: &str) -> Value {
    run(&format!("{flags} --table --format json")).exits(0).json()
}

fn taken(result: &Value) -> String {
    result["steps"]
        .as_array()
        .unwrap()
        .iter()
        .map(|step| step["taken"].as_str().unwrap().trim_matches('\''))
        .join(" ")
}

#[test]
fn breadth_first_search_of_romania_expands_eight_states_or_six() {
    for (when, expanded) in [("expand", 8), ("generate", 6)] {
        let result = solved(&format!("romania_graph --strategy bfs --goal-test {when}"));
        assert_eq!((&result["stats"]["expanded"], &result["cost"]), (&json!(expanded), &json!(450)));
    }
}

#[test]
fn a_closed_set_costs_an_inconsistent_estimate_its_optimality() {
    let ways = [("closed", 6, "S B C A G"), ("reopen", 5, "S B C A C G"), ("tree", 5, "S B C A C G")];
    for (repeats, cost, order) in ways {
        let result = solved(&format!("inconsistent --strategy astar --repeats {repeats}"));
        assert_eq!((&result["cost"], &*taken(&result)), (&json!(cost), order), "{repeats}");
        assert_eq!(result["optimal"], false);
    }
}

#[test]
fn uniform_cost_that_tests_on_generation_claims_nothing() {
    let result = solved("romania_graph --strategy ucs --goal-test generate");
    assert_eq!((&result["cost"], &result["optimal"]), (&json!(450), &json!(false)));
}

#[test]
fn rbfs_backs_up_the_values_of_the_textbooks_figure() {
    let result = solved("romania_graph --strategy rbfs");
    assert_eq!(taken(&result), "Arad Sibiu Rimnicu Fagaras Rimnicu Pitesti Bucharest");
    let values = result["steps"].as_array().unwrap().iter().map(|step| step["f"].as_u64().unwrap());
    assert_eq!(values.collect_vec(), [366, 393, 413, 415, 417, 417, 418]);
}

#[test]
fn alphabetical_ties_order_successors_too() {
    let result = solved("romania_graph --strategy bfs --ties alphabetical");
    assert_eq!(taken(&result), "Arad Sibiu Timisoara Zerind Fagaras Oradea Rimnicu Lugoj Bucharest");
    assert_eq!(result["stats"]["max_frontier"], 5);
}

#[test]
fn the_branching_factor_is_that_of_an_even_tree() {
    // 1 + 2 + 4 states are generated, and the goal is two moves away.
    let tree = "graph\n  S -> A\n  S -> B\n  A -> C\n  A -> D\n  B -> E\n  B -> G\nstart S\ngoal G\n";
    let folder = Folder::new();
    let result = folder.write("tree.pz", tree).run("tree.pz --strategy bfs --format json").json();
    assert_eq!(result["stats"]["branching"], 2.0);
}

#[test]
fn a_local_search_follows_its_seed_and_proves_nothing() {
    for strategy in ["hill", "anneal"] {
        let walk =
            |seed| solved(&format!("romania_graph --start Timisoara --strategy {strategy} --seed {seed}"));
        assert_eq!(taken(&walk(1)), taken(&walk(1)));
        assert!(!(1..6).map(|seed| taken(&walk(seed))).all_equal(), "{strategy}");
        assert_eq!(walk(1)["optimal"], false);

        let cut_off = "graph\n  S <-> A\n  G -> A\nstart S\ngoal G\nheuristic guess\n  S 1\n";
        Folder::new()
            .write("off.pz", cut_off)
            .run(&format!("off.pz --strategy {strategy} --max-states 500"))
            .exits(3);
    }
}

#[test]
fn only_a_state_that_was_closed_is_reopened() {
    let romania = run("romania_graph --strategy astar --trace").prints("improved");
    assert!(!romania.stdout.contains("reopened"));
    run("inconsistent --strategy astar --trace").prints("reopened");
}

const WALL_BETWEEN: &str = "start\n  P # _\n  _ # _\n  _ _ _\nrule walk (any): P_ -> _P\n";

#[test]
fn manhattan_goes_through_walls_and_distance_goes_round() {
    for goal in ["goal\n  _ # P\n  _ # _\n  _ _ _\n", "goal when count(P at (2, 0)) == 1\n"] {
        let folder = Folder::new();
        folder.write("wall.pz", [WALL_BETWEEN, goal].concat());
        for (name, estimate) in [("manhattan", 2), ("distance", 6)] {
            let result = folder
                .run(&format!("wall.pz --strategy astar --heuristic {name} --table --format json"))
                .json();
            assert_eq!(
                (&result["steps"][0]["h"], &result["heuristic"]),
                (&json!(estimate), &json!(name)),
                "{goal}"
            );
        }
    }
}

#[test]
fn a_search_that_meets_the_state_limit_shows_the_states_that_still_wait() {
    for strategy in ["bfs", "ucs", "greedy", "astar"] {
        let line = format!("eight --strategy {strategy} --max-states 20 --table --format json");
        let result = run(&line).exits(3).json();
        let steps = result["steps"].as_array().unwrap();
        // Each of the 20 stored states was either taken in a step, or still waits.
        assert_eq!(
            steps.last().unwrap()["frontier"].as_array().unwrap().len(),
            20 - steps.len(),
            "{strategy}"
        );
        assert!(strategy != "bfs" || steps.len() == 13);
    }
    for strategy in ["bfs", "dfs", "backtrack", "rbfs", "bidirectional", "beam"] {
        let trace = run(&format!("eight --strategy {strategy} --max-states 20 --trace")).exits(3).stdout;
        let last = trace.lines().rfind(|line| line.trim_start().starts_with("frontier:")).unwrap();
        assert!(!last.contains("empty"), "{strategy}: {last}");
    }
}

#[test]
fn no_run_is_named_after_a_heuristic_that_it_does_not_use() {
    for puzzle in ["romania", "romania_graph", "pancakes"] {
        run(&format!("{puzzle} --strategy astar --heuristic manhattan")).refuses("no `manhattan` distance");
    }
    let table =
        run("compare romania_graph --csv -").exits(0).prints("greedy:distance").prints("astar:straight_line");
    assert!(!table.stdout.contains("manhattan"));
    run("compare sliding --max-states 100 --csv -").prints("greedy:manhattan");
}

#[test]
fn a_mazes_states_are_named_and_marked_by_the_walkers_place() {
    let folder = Folder::new();
    folder.write("wall.pz", [WALL_BETWEEN, "goal when count(P at (2, 0)) == 1\n"].concat());
    folder.run("wall.pz --strategy bfs --table").prints("   2  (0,1)  1  (0,2)");
    folder
        .write("bfs.txt", "(0,0) -> (0, 1), 0,2 (1,2)(2,2)\n(2,1) (2,0)")
        .run("mark wall.pz bfs.txt")
        .exits(0);
    folder.write("bfs.txt", "(0,0) (0,2)").run("mark wall.pz bfs.txt").prints("Step 2: (0,1)").exits(1);

    folder.write(
        "dots.pz",
        "start\n  P * _\n  # # *\nrule walk (any): P[_ *] -> _P\ngoal when count(*) == 0\n",
    );
    folder.run("dots.pz --strategy dfs --table").prints("(2,0)[1,0]");
    folder.write("dfs.txt", "(0,0) (1,0) (2,0)[1,0] (2,1)[1,0]").run("mark dots.pz dfs.txt").exits(0);
}
