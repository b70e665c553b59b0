//! Follow-ups and marks in each command's output.

use serde_json::json;

use crate::folder::{Folder, run};
use crate::levels::{STRAIGHT, column};

/// A ball is nudged off a ledge, and falls two cells.
const LEDGE: &str =
    "start o_/#_/#_\ngoal __/#_/#o\nrule nudge (right): o_ -> _o\nthen repeat (down): o_ -> _o\n";

#[test]
fn between_has_every_picture_but_the_last() {
    let folder = Folder::new();
    let mut result = folder.write("a.pz", LEDGE).run("a.pz --format json").exits(0).json();
    assert_eq!(result["moves"][0]["between"], json!(["_ o/# _/# _", "_ _/# o/# _"]));
    assert_eq!(result["path"], json!(["o _/# _/# _", "_ _/# _/# o"]));
    folder.write("saved", result.to_string()).run("verify a.pz saved").exits(0);
    result["moves"][0]["between"][1] = json!("o _/# _/# _");
    folder.write("saved", result.to_string()).run("verify a.pz saved").exits(1).prints("`between`");

    for line in ["a.pz --no-path --format json", "pegline --format json"] {
        assert_eq!(folder.run(line).json()["moves"][0].get("between"), None);
    }
}

#[test]
fn check_shows_the_follow_ups() {
    Folder::new()
        .write("a.pz", LEDGE)
        .run("check a.pz --moves")
        .exits(0)
        .prints("Follow-up: (down): o_ -> _o");
}

#[test]
fn text_draws_marks_and_a_path_does_not() {
    let folder = Folder::new();
    folder.write("level", STRAIGHT).run("sokoban --board level").prints("$  .  #").prints("@  *]");
    let result = folder.run("sokoban --board level --format json").json();
    assert_eq!(result["path"][2], "# # # # # #/# _ _ @ $ #/# # # # # #");
}

#[test]
fn generated_boards_keep_their_marks() {
    let folder = Folder::new();
    let ran =
        folder.write("level", STRAIGHT).run("generate sokoban --board level --distance 2 --format json");
    let starts = column(&ran, "start");
    assert!(starts.as_array().unwrap().contains(&json!("# # # # # #/# @ _ $ . #/# # # # # #")), "{starts}");
    folder.run("generate sokoban --board level --distance 2 --out boards");
    let ran = folder.run("compare sokoban boards --run bfs --format json").exits(0);
    assert!(column(&ran, "length").as_array().unwrap().iter().all(|length| length == 2));
}

#[test]
fn a_board_that_cannot_be_spelled_is_not_generated() {
    let rules = "alias . = _ on target\nstart o_.\ngoal _o_\nrule roll (any): o_ -> _o";
    let ran = Folder::new().write("a.pz", rules).run("generate a.pz --distance 1").exits(0);
    assert_eq!(ran.stdout, "o _ .\n");
}

#[test]
fn goals_only_counts_the_goal_states() {
    // OEIS A000170.
    for (size, count) in [(3, 0), (5, 10), (6, 4)] {
        let result =
            run(&format!("explore queens --set n={size} --goals-only --format json")).exits(0).json();
        assert_eq!((&result["goal_states"], result.get("states")), (&json!(count), None));
    }
    let stopped = run("explore queens --goals-only --max-states 3 --format json").exits(3).json();
    assert_eq!((&stopped["limit"], stopped["goal_states"].as_u64()), (&json!("states"), None));
    run("explore queens --goals-only --count-solutions").exits(2);
}
