//! Puzzles whose moves commute. The fewest presses beyond 10x10, on tori and with three colours were
//! worked out by a separate program, with plain elimination and every member of the null space.

use itertools::Itertools;
use serde_json::json;

use crate::command::{FLIP, rules};

const SIX_PRESSES: &str = "01111/01111/10011/11101/10010";

#[test]
fn all_lit_boards_up_to_30_take_the_fewest_presses() {
    let fewest = [
        1, 4, 5, 4, 15, 28, 33, 40, 25, 44, 55, 72, 105, 56, 117, 104, 147, 188, 141, 224, 245, 276, 231,
        270, 353, 356, 405, 416, 345, 376,
    ];
    for (side, presses) in (1..).zip(fewest) {
        assert_eq!(rules(FLIP, &["--set", &format!("width={side}")]).fewest_moves(), presses, "side {side}");
    }
}

#[test]
fn the_one_shortest_set_of_presses_is_found() {
    let result = rules(FLIP, &["--start", SIX_PRESSES]).solve(&[]);
    let places = result["moves"].as_array().unwrap().iter().map(|press| press["at"].clone()).collect_vec();
    assert_eq!(json!(places), json!([[3, 0], [1, 1], [0, 2], [4, 2], [1, 4], [2, 4]]));
}

#[test]
fn a_board_of_100_by_100_is_solved() {
    let puzzle = rules(FLIP, &["--set", "width=100"]);
    let result = puzzle.solve(&[]);
    assert_eq!((&result["strategy"], &result["optimal"]), (&json!("linear"), &json!(true)));
    assert_eq!(puzzle.verify(&result), 0);
}

#[test]
fn a_torus_and_three_colours_take_the_fewest_presses() {
    let torus = FLIP.replace("board grid", "board torus");
    for (side, presses) in (3..).zip([3, 16, 5, 12, 49, 64, 27, 20]) {
        assert_eq!(
            rules(&torus, &["--set", &format!("width={side}")]).fewest_moves(),
            presses,
            "side {side}"
        );
    }
    let three_colours = FLIP.replace("cycle 0 1", "cycle 0 1 2");
    for (side, presses) in [(3, 5), (4, 8), (5, 18), (6, 28), (7, 58), (9, 66)] {
        assert_eq!(
            rules(&three_colours, &["--set", &format!("width={side}")]).fewest_moves(),
            presses,
            "side {side}"
        );
    }
    rules(&three_colours, &["--set", "width=8"]).refused_by("invariant");
}

#[test]
fn one_lit_corner_is_refused_on_small_and_large_boards() {
    rules(FLIP, &["--start", "10000/00000/00000/00000/00000"]).refused_by("invariant");
    rules(&FLIP.replace("start all 1", "start all 0 except 1 at (0, 0)"), &["--set", "width=95"])
        .refused_by("invariant");
}

#[test]
fn a_null_space_too_large_to_search_gives_a_solution_without_the_claim() {
    let puzzle = rules(FLIP, &["--set", "width=61"]);
    let result = puzzle.solve(&[]);
    assert_eq!(result["optimal"], false);
    assert_eq!(puzzle.verify(&result), 0);
}

#[test]
fn many_redundant_presses_still_give_the_least_cost() {
    let text = "board torus(4, 3)\nstart 1011/0110/0001\ngoal all 0
rule plus: ? do cycle 0 1 at here neighbours cost 3
rule pair (any): ?? do cycle 0 1 at matched cost 2
rule line: ? do cycle 0 1 at row column cost 4
rule skew: ? do cycle 0 1 at here downright left cost 2";
    for text in [
        text.to_owned(),
        text.replace("(4, 3)", "(3, 3)").replace("1011/0110/0001", "121/012/001").replace("0 1", "0 1 2"),
    ] {
        let puzzle = rules(&text, &[]);
        let (linear, searched) =
            (puzzle.solve(&["--strategy", "linear"]), puzzle.solve(&["--strategy", "ucs"]));
        assert_eq!((&linear["cost"], &linear["optimal"]), (&searched["cost"], &json!(true)));
    }
}

#[test]
fn a_depth_bound_is_kept_and_proves_nothing() {
    let puzzle = rules(FLIP, &["--start", SIX_PRESSES]);
    assert_eq!(puzzle.solve(&["--max-depth", "5"])["limit"], "depth");
    assert_eq!(puzzle.solve(&["--max-depth", "6", "--any"])["length"], 6);

    let dear_shortcut = "start 111\ngoal 000\nrule one: ? do cycle 0 1 at here\nrule every: ? do cycle 0 1 at here row cost 9";
    assert_eq!(rules(dear_shortcut, &[]).solve(&[])["cost"], 3);
    assert_eq!(rules(dear_shortcut, &[]).solve(&["--strategy", "linear", "--max-depth", "2"])["cost"], 9);
}

#[test]
fn chasing_shows_the_known_table_and_cancels_repeats() {
    let puzzle = rules(FLIP, &["--start", SIX_PRESSES]);
    let printed = puzzle.says("solve", &["--strategy", "chase"]);
    assert_eq!(printed.matches(" => ").count(), 1 + 7, "{printed}");
    let known = [
        (0b00111, 0b00010),
        (0b01010, 0b00111),
        (0b01101, 0b10000),
        (0b10001, 0b00011),
        (0b10110, 0b00001),
        (0b11011, 0b00100),
        (0b11100, 0b01000),
    ];
    for (bottom, top) in known {
        // Four top rows work, since these leave the bottom row as it is.
        let mut rows = [0b00000, 0b01110, 0b10101, 0b11011]
            .iter()
            .map(|idle| format!("{bottom:05b} => {:05b}", top ^ idle));
        assert!(rows.any(|row| printed.contains(&row)), "{bottom:05b} in {printed}");
    }
    let length = puzzle.solve(&["--strategy", "chase"])["length"].as_u64().unwrap();
    assert!([6, 10, 12, 16].contains(&length));
    assert!(rules(FLIP, &["--set", "width=12"]).says("solve", &["--strategy", "chase"]).contains("basis"));
}

#[test]
fn a_puzzle_that_is_not_linear_says_why() {
    let lit_only = rules(&FLIP.replace(": ? do", ": 1 do"), &[]);
    assert!(
        lit_only
            .says("solve", &["--strategy", "linear"])
            .contains("`press` is not known to apply in every state")
    );
}
