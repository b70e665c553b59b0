//! `solve` and `explore`, as text and as data.

use serde_json::json;

use crate::folder::{Folder, run};

const LIGHTS: &str = "flip --start 01111/01111/10011/11101/10010";

#[test]
fn backtracking_takes_the_textbook_paths_on_the_peg_line() {
    let path = |holes| {
        let result = run(&format!("pegline --set holes={holes} --strategy backtrack --format json")).json();
        let pictures = result["path"].as_array().unwrap().iter();
        pictures.map(|picture| picture.as_str().unwrap().replace(' ', "")).collect::<Vec<_>>().join(" ")
    };
    assert_eq!(path(1), "RR_BB R_RBB RBR_B RBRB_ RB_BR _BRBR B_RBR BBR_R BB_RR");
    assert_eq!(
        path(2),
        "RR__BB R_R_BB _RR_BB _R_RBB _RBR_B _RB_RB _RBBR_ _RBB_R BR_B_R B_RB_R B__BRR B_B_RR BB__RR"
    );
}

#[test]
fn json_has_the_fixed_fields() {
    let result = run("pegline --set holes=1 --strategy bfs --format json").exits(0).json();
    let fields = ["version", "outcome", "optimal", "length", "cost", "strategy"].map(|name| &result[name]);
    assert_eq!(json!(fields), json!([1, "solved", true, 8, 8, "bfs"]));
    assert_eq!(
        result["moves"][0],
        json!({"rule": "red_slide", "direction": "right", "at": [1, 0], "text": "red slides to 2"})
    );
    assert_eq!(result["path"].as_array().unwrap().len(), 9);
    assert_eq!(result["path"][1], "R _ R B B");
    assert!(run("pegline --format json --no-path").json().get("path").is_none());
}

#[test]
fn counters_stand_beside_the_path_and_moves_name_their_loop_values() {
    let result = run("missionaries --format json").json();
    assert_eq!(result["counters"][0], json!({"m": 3, "c": 3, "boat": 1}));
    assert_eq!(result["counters"][11], json!({"m": 0, "c": 0, "boat": 0}));
    assert_eq!(
        result["moves"][4],
        json!({"rule": "cross", "loops": {"i": 2, "j": 0}, "text": "2 M and 0 C cross"})
    );
}

#[test]
fn ron_is_read_by_a_plain_ron_parser() {
    #[derive(serde::Deserialize)]
    struct Saved {
        outcome: String,
        length: usize,
        path: Vec<String>,
    }
    let saved: Saved = ron::from_str(&run("pegline --format ron").stdout).unwrap();
    assert_eq!((&*saved.outcome, saved.length, &*saved.path[12]), ("solved", 12, "B B _ _ R R"));
}

#[test]
fn text_marks_what_each_move_changed_without_colour() {
    let ran = run("pegline --set holes=1 --strategy backtrack").prints("1. red slides to 2");
    assert!(!ran.prints("R [_  R] B  B").stdout.contains('\x1b'));
}

#[test]
fn text_says_shortest_only_with_a_proof() {
    run("sliding").prints("Moves: LULDRRR").prints("Solved in 7 moves, which is the shortest.");
    run("romania").prints("at a cost of 418, which is the cheapest.");
    run("romania --strategy bfs").prints("at a cost of 450. There may be a cheaper way.");
    run(LIGHTS).prints("Solved in 6 moves, which is the shortest.");
}

#[test]
fn a_triangle_is_drawn_as_one() {
    run("triangle --set n=3 --goal '?/??/???'")
        .prints("      _")
        .prints("\n    o   o")
        .prints("\n  o   o   o");
}

#[test]
fn a_long_solution_is_summarised_unless_all_is_asked_for() {
    assert!(run("hanoi --set disks=9").prints("463 more moves").stdout.lines().count() < 60);
    assert!(run("hanoi --set disks=9 --full").prints("300. disk 3").stdout.lines().count() > 511);
}

#[test]
fn a_limit_is_not_a_proof() {
    assert_eq!(run("eight --max-depth 5 --format json").exits(3).json()["limit"], "depth");
    assert_eq!(run("eight --strategy bfs --max-states 50 --format json").exits(3).json()["limit"], "states");
    run("eight --strategy bfs --max-depth 5").exits(3).prints("--max-depth");
}

#[test]
fn an_unsolvable_start_exits_with_one_and_names_idle_rules() {
    let result = run("sliding --start '2 1/3 0' --strategy bfs --format json").exits(1).json();
    assert_eq!((&result["outcome"], &result["proof"]["kind"]), (&json!("unsolvable"), &json!("exhausted")));
    run("pegline --start R_ --goal RR --strategy bfs")
        .exits(1)
        .prints("never fired: red_jump, blue_slide, blue_jump");
}

#[test]
fn the_eight_puzzle_has_the_textbook_counts() {
    let folder = Folder::new();
    let solve = |flags| folder.run(&format!("sliding --board examples/boards/eight.json {flags}"));
    folder.copy("examples/boards");
    solve("--strategy bfs --order U,L,D,R").prints("451,673 generated").prints("168,883 expanded");
    solve("--strategy astar").prints("Start").prints("Goal").prints("Solved in 26 moves");
    solve("--strategy backtrack --max-depth 26").prints("Solved in 26 moves");
    solve("--strategy iddfs --max-depth 8").prints("total      1,349");
}

/// OEIS A000170 and A002562.
#[test]
fn explore_tells_end_positions_from_the_orders_of_their_moves() {
    let census = run("explore queens_plain --count-solutions --format json").exits(0).json();
    let counts = ["solutions", "end_positions", "end_positions_up_to_symmetry"].map(|field| &census[field]);
    assert_eq!(json!(counts), json!([(92 * 40_320).to_string(), 92, 12]));
    let census = run("explore wolf --count-solutions --format json").json();
    assert_eq!(census.get("end_positions"), Some(&json!(null)));
}

#[test]
fn explore_counts_states_and_solutions() {
    let census = run("explore triangle --count-solutions --format json").exits(0).json();
    assert_eq!(json!([census["states"], census["depth"], census["solutions"]]), json!([3016, 13, "29760"]));
    let census = run("explore wolf --count-solutions --format json").json();
    assert_eq!(json!([census.get("solutions").unwrap(), census["shortest_solutions"]]), json!([null, "2"]));
    let census =
        run("explore sliding --start '1 2 3 4/5 6 7 8/9 10 11 12/13 14 15 0' --max-depth 4 --format json");
    assert_eq!(census.exits(3).json()["layers"], json!([1, 2, 4, 10, 24]));
}

#[test]
fn explore_finds_where_a_heuristic_overestimates() {
    let folder = Folder::new();
    folder.write(
        "walk.pz",
        "start @___\ngoal ___@\nrule step (any): @_ -> _@\nheuristic twice = sum(@: 6 - 2 * x)\n",
    );
    folder.run("explore walk.pz --heuristic twice").prints("is not admissible").prints("is not consistent");
    folder.run("explore romania --heuristic straight_line").prints("is admissible").prints("is consistent");
}

#[test]
fn a_cost_that_only_a_follow_up_has_is_shown() {
    let rules = "start a___\ngoal ___a\nrule walk: a_ -> _a\nrule jump: a___ -> ___b\nthen: b -> a cost 10";
    Folder::new()
        .write("mud.pz", rules)
        .run("mud.pz")
        .exits(0)
        .prints("3 moves at a cost of 3, which is the cheapest");
}
