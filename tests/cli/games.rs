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
fn a_generated_board_has_brackets_where_no_alias_spells_a_cell() {
    let rules = "alias . = _ on target\nstart o_.\ngoal _o_\nrule roll (any): o_ -> _o";
    let ran = Folder::new().write("a.pz", rules).run("generate a.pz --distance 1").exits(0);
    assert_eq!(ran.stdout, "o _ .\n_ _ (o on target)\n");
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

/// Two steps, each at the price of `toll`, which is twice `base`.
const ROAD: &str = "param base = 1\nparam toll = 2 * base\ncounter fuel in 0..9 = 9\n\
    goal all _ except @ at (2, 0)\nrule drive: @_ -> _@ do fuel = fuel - 1 cost toll\n";

fn road(level: &str, flags: &str) -> crate::folder::Ran {
    Folder::new().write("a.pz", format!("{ROAD}{level}")).run(&format!("a.pz {flags} --format json"))
}

#[test]
fn a_level_has_its_own_params_and_counters() {
    let cases = [
        ("level\n  @__\n  param base = 3", "", 12),
        ("level @__\n  param toll = base +\n    4", "", 10),
        ("level\n  @__\n  param base = 3", "--set base=5", 20),
        ("level\n  @__\n  param base = 3", "--start _@_", 6),
        ("level\n  @__\n  goal _@_\n  param base = 3", "", 6),
        ("level\n  @__\n  param base = 3\n  goal _@_", "", 6),
        ("level\n  @__\n  param base = 3\nlevel @__", "--level 2", 4),
        ("level\n  @__\n  counter fuel in 0..toll = toll", "", 4),
    ];
    for (level, flags, cost) in cases {
        assert_eq!(road(level, flags).exits(0).json()["cost"], cost, "{level} {flags}");
    }
    road("level\n  @__\n  counter fuel in 0..1 = 1", "").exits(1);
}

#[test]
fn a_levels_faulty_statement_is_refused() {
    let cases = [
        ("param tol = 3", "no param called `tol`"),
        ("counter toll in 0..1 = 0", "no counter called `toll`"),
        ("param base = 1\n  param base = 2", "sets `base` twice"),
        ("param base = toll", "only the params above it"),
        ("counter fuel in 0..1 = 2", "starts outside its range"),
        ("param base = 1\n  ___", "neither a row nor part of a statement"),
    ];
    for (statements, cause) in cases {
        road(&format!("level\n  @__\n  {statements}"), "").refuses(cause);
    }
}

#[test]
fn an_empty_line_is_not_dropped_from_a_level_whose_spaces_are_cells() {
    let rules = include_str!("../fixtures/faults/level-empty-line.pz");
    let folder = Folder::new();
    folder.write("a.pz", rules).run("a.pz").refuses("whether an empty line is a row");
    folder.write("a.pz", rules.replace("\n\n", "\n  _\n")).run("a.pz").exits(0).prints("2 moves");
    let spaced_out = rules.replace("\n\n", "\n  // No row.\n").replace("level\n", "level\n\n");
    folder.write("a.pz", spaced_out).run("a.pz").exits(0).prints("1 move");
}
