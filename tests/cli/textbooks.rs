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

/// A folder with `g.pz`: one-way edges such as `S A 1`, from S to G, and estimates such as `A 3`.
fn with_graph(edges: &str, estimates: &str) -> Folder {
    let edges = edges.split(", ").map(|edge| format!("  {}\n", edge.replacen(' ', " -> ", 1))).join("");
    let estimates = estimates.split(", ").map(|estimate| format!("  {estimate}\n")).join("");
    let folder = Folder::new();
    folder.write("g.pz", format!("graph\n{edges}start S\ngoal G\nheuristic guess\n{estimates}"));
    folder
}

/// The orders were worked by hand from each book's pseudocode.
#[test]
fn each_textbook_takes_the_states_in_its_own_order() {
    let stale = with_graph("S A 1, S B 5, A B 1, B G 10", "G 0");
    let waiting = with_graph("S A 1, S B 1, A B 1, A C 1, B G 1", "G 0");
    let rejoining = with_graph("S A 1, S B 1, A C 1, B C 1, B G 1, C S 1", "G 0");
    let tied = with_graph("S A 1, S B 2, A C 1, B G 5, C G 5", "G 0");
    let informed = with_graph("S A 3, S B 1, A G 5, B G 9", "A 1, B 3");
    let cases = [
        (&stale, "ucs --textbook aima3", "S A B G"),
        (&stale, "ucs --textbook aima4", "S A B B G"),
        (&stale, "ucs --textbook aima4 --repeats closed", "S A B G"),
        (&stale, "ucs --textbook cs188", "S A B G"),
        (&stale, "bfs --textbook aima3", "S A B"),
        (&stale, "bfs --textbook aima4 --goal-test expand", "S A B G"),
        (&stale, "bfs --textbook cs188", "S A B G"),
        (&waiting, "dfs --textbook aima3", "S A C B G"),
        (&waiting, "dfs --textbook cs188", "S A B G"),
        (&rejoining, "dfs --textbook aima4", "S A C B C G"),
        (&rejoining, "dfs --textbook cs188", "S A C B G"),
        (&tied, "ucs", "S A C B G"),
        (&tied, "ucs --textbook cs188", "S A B C G"),
        (&informed, "astar --textbook aima3", "S A B G"),
        (&informed, "astar --textbook aima4", "S B A G"),
    ];
    for (folder, flags, order) in cases {
        let result = folder.run(&format!("g.pz --strategy {flags} --table --format json")).exits(0).json();
        assert_eq!(taken(&result), order, "{flags}");
        folder.write("answer.txt", order).run(&format!("mark g.pz answer.txt --strategy {flags}")).exits(0);
    }
    let runs = stale.run("compare g.pz --run bfs+ucs --textbook aima4 --format json").exits(0).json();
    assert_eq!([0, 1].map(|run| runs[run]["stats"]["expanded"].as_u64()), [Some(3), Some(4)]);
    stale.write("answer.txt", "S A B G").run("mark g.pz answer.txt --strategy ucs --textbook aima4").exits(1);
    stale.run("g.pz --textbook aima4").refuses("name a strategy");
    stale.run("g.pz --strategy ucs --repeats first").refuses("cannot follow `--repeats first`");
}

#[test]
fn cs188_needs_no_goal_but_does_need_its_ties() {
    let folder = with_graph("S A 1, S B 2, A C 1, B G 5, C G 5", "G 0");
    let cases = [
        ("ucs: S A B C\nPath: S B G", "--textbook cs188", 0),
        ("ucs: S A B C G", "--textbook cs188", 0),
        ("ucs: S A B", "--textbook cs188", 1),
        ("ucs: S A C B", "--textbook cs188", 1),
        ("dfs: S B", "--textbook cs188", 0),
        ("ucs: S A B C", "--textbook aima3", 1),
        ("ucs: S A C B G", "--textbook aima3", 0),
    ];
    for (answer, flags, code) in cases {
        folder.write("answer.txt", answer).run(&format!("mark g.pz answer.txt {flags}")).exits(code);
    }
}
