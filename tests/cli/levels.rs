//! Choosing levels, and running many. The levels are small enough to solve by eye.

use itertools::Itertools;
use serde_json::{Value, json};

use crate::folder::{Folder, Ran, run};

pub const STRAIGHT: &str = "######\n#@ $.#\n######\n";
pub const ROUND: &str = "######\n#    #\n#@$ ##\n# . #\n#####\n";
pub const CORNERED: &str = "#####\n#$@.#\n#####\n";
const SLIPPED: &str = "#####\n#@x.#\n#####\n";

/// A folder with these levels in a file called `pack`.
pub fn pack(levels: &[(&str, &str)]) -> Folder {
    let folder = Folder::new();
    folder.write("pack", levels.iter().map(|(title, rows)| format!("; {title}\n{rows}")).join("\n"));
    folder
}

fn yard() -> Folder {
    pack(&[("3", STRAIGHT), ("Round", ROUND), ("Cornered", CORNERED), ("Slipped", SLIPPED)])
}

/// One field of each result in a list.
pub fn column(ran: &Ran, field: &str) -> Value {
    ran.json().as_array().unwrap().iter().map(|result| result[field].clone()).collect()
}

#[test]
fn a_level_is_chosen_by_position_or_title() {
    let folder = yard();
    let chosen = |which| folder.run(&format!("sokoban --levels pack --format json --level {which}")).json();
    assert_eq!(chosen("3")["title"], "Cornered");
    for which in ["2", "Round", "ROUND"] {
        assert_eq!((&chosen(which)["level"], &chosen(which)["length"]), (&json!(2), &json!(3)));
    }
    assert_eq!(chosen("2..2")[0]["level"], 2);
    assert_eq!(chosen("3..").as_array().unwrap().len(), 2);
    run("sokoban --level 'elbow room'").exits(0).prints("Sokoban, level 2: Elbow room");
}

#[test]
fn a_choice_that_fits_no_level_is_refused() {
    let folder = pack(&[("Twin", STRAIGHT), ("Twin", ROUND), ("Cornered", CORNERED)]);
    for (flags, message) in [
        ("--level 0", "counted from 1"),
        ("--level 3..2", "lower number first"),
        ("--level 2..4", "there is no level 4: pack has 3 levels"),
        ("--level Twin", "2 levels called `Twin`"),
        ("--level Corner", "did you mean `Cornered`?"),
        ("--start @$.", "cannot serve many levels"),
        ("--dot a.dot", "the search of one level"),
    ] {
        folder.run(&format!("sokoban --levels pack {flags}")).refuses(message);
    }
    folder.run("explore sokoban --levels pack").refuses("takes one level, and was given 3 levels");
    run("pegline --level 1").refuses("has no levels");
}

#[test]
fn a_list_keeps_the_packs_order_and_a_fault_stops_no_other_level() {
    for threads in [1, 4] {
        let ran = yard().run(&format!("sokoban --levels pack --format json --threads {threads}")).exits(2);
        assert_eq!(column(&ran, "level"), json!([1, 2, 3, 4]));
        assert_eq!(column(&ran, "outcome"), json!(["solved", "solved", "unsolvable", "error"]));
        assert_eq!(column(&ran, "length"), json!([2, 3, null, null]));
        assert_eq!(ran.json()[3]["error"], "this puzzle has no symbol `x`");
        assert!(ran.stderr.contains("level 4: this puzzle has no symbol `x`"), "{}", ran.stderr);
    }
    let ran = yard().run("sokoban --levels pack").prints("1 in error, 2 optimal, 1 unsolvable.");
    assert_eq!(ran.stdout.lines().count(), 7);
}

#[test]
fn the_gravest_level_gives_the_exit_code() {
    let folder = yard();
    for command in ["solve", "compare"] {
        let run = |flags| folder.run(&format!("{command} sokoban --levels pack --strategy bfs {flags}"));
        run("--level 1..2").exits(0);
        run("--level 1..3").exits(1);
        run("--level 1..3 --max-depth 2").exits(3);
        run("--level all --max-depth 2").exits(2);
    }
}

#[test]
fn check_names_a_later_level_that_has_a_mistake() {
    let folder = Folder::new();
    folder.write("a.pz", "level o_\nlevel o__\nlevel o_/o\ngoal all _\nrule take: o -> _\n");
    folder.run("check a.pz").refuses("level 3: ");
    folder.run("check a.pz --level 2").exits(0);
}

#[test]
fn the_time_limit_holds_for_each_level() {
    let folder = Folder::new();
    folder.write("a.pz", ENDLESS).write("pack", "b\n\nb\n\na\n");
    let ran = folder.run("a.pz --levels pack --strategy bfs --threads 1 --time-limit 1 --format json");
    assert_eq!(column(&ran.exits(3), "outcome"), json!(["stopped", "stopped", "solved"]));
}

/// From `b`, breadth-first search counts for ever.
const ENDLESS: &str = "counter n in 0..9000000000000 = 0\nlevel a\nlevel b\ngoal when count(a) == 1 or n == 9000000000000\nrule tick: do n = n + 1\n";

#[cfg(target_os = "linux")]
#[test]
fn ctrl_c_still_ends_the_list() {
    use std::io::{BufRead, BufReader, Read};
    use std::process::{Command, Stdio};

    let folder = Folder::new();
    folder.write("a.pz", ENDLESS).write("pack", "a\n\nb\n\na\n");
    let line = "a.pz --levels pack --strategy bfs --threads 1 --time-limit 60 --format json";
    let mut child = folder.interruptible(line.split(' ')).stdout(Stdio::piped()).spawn().unwrap();
    let (mut output, mut stdout) = (BufReader::new(child.stdout.take().unwrap()), String::new());
    output.read_line(&mut stdout).unwrap();
    Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())]).status().unwrap();
    output.read_to_string(&mut stdout).unwrap();
    let ran = Ran { code: crate::folder::shell_code(child.wait().unwrap()), stdout, stderr: String::new() }
        .exits(130);
    assert_eq!(column(&ran, "limit"), json!([null, "interrupted", "interrupted"]));
}

#[test]
fn titles_stay_text() {
    let folder = pack(&[("=1+1", STRAIGHT), ("<script>\x1b[2J\u{202e}", ROUND)]);
    folder.write("lines", "rR\nurD\n");
    for line in [
        "sokoban --levels pack",
        "sokoban --levels pack --level 2",
        "sokoban --levels pack --level script",
        "check sokoban --levels pack --level 2",
        "verify sokoban --levels pack lines",
        "compare sokoban --levels pack --run bfs --csv runs.csv --html charts.html",
    ] {
        let ran = folder.run(line);
        assert!(!(ran.stdout + &ran.stderr).contains(['\x1b', '\u{202e}']), "{line}");
    }
    assert!(folder.read("runs.csv").lines().skip(1).all(|row| row.starts_with("level ")));
    assert!(!folder.read("runs.csv").contains('\x1b'));
    assert!(!folder.read("charts.html").contains("<script>\u{fffd}"));
}

#[test]
fn compare_runs_each_strategy_on_each_level() {
    let ran = yard().run("compare sokoban --levels pack --level 1..2 --run bfs+astar --format json").exits(0);
    assert_eq!(column(&ran, "level"), json!([1, 1, 2, 2]));
    assert_eq!(column(&ran, "run"), json!(["bfs", "astar", "bfs", "astar"]));
    assert_eq!(column(&ran, "length"), json!([2, 2, 3, 3]));
}

#[test]
fn a_pack_is_not_overwritten() {
    let folder = yard();
    let before = folder.read("pack");
    folder.run("compare sokoban --levels pack --run bfs --csv pack").exits(2);
    assert_eq!(folder.read("pack"), before);
}

#[test]
fn other_commands_take_one_level() {
    let folder = yard();
    let run = |command| folder.run(&format!("{command} sokoban --levels pack --level 1 --format json"));
    assert_eq!(run("explore").exits(0).json()["states"], 5);
    assert_eq!(run("check").exits(0).json()["cells"], 18);
    run("explain").exits(0);
    folder.run("test sokoban --level 2").exits(0).prints("in level 2").prints("1 passed, 0 failed");
}

#[test]
fn saved_results_are_verified_against_their_own_levels() {
    let folder = yard();
    for format in ["json", "ron"] {
        let save = |which| folder.run(&format!("sokoban --levels pack --level {which} --format {format}"));
        folder.write("one", save("2").stdout).write("three", save("1..3").stdout);
        folder.run("verify sokoban --levels pack one").exits(0).prints("3 moves");
        folder.run("verify sokoban --levels pack --level 1 one").exits(1);
        folder.run("verify sokoban --levels pack three").exits(0).prints("3 valid.");
        folder.run("verify sokoban --levels pack --level all three").exits(3).prints("1 undecided");
    }
    let mut results = folder.run("sokoban --levels pack --level 1..2 --format json").json();
    results[1]["moves"][1]["direction"] = json!("left");
    let ran = folder.write("bad", results.to_string()).run("verify sokoban --levels pack bad --format json");
    assert_eq!(column(&ran, "valid"), json!([true, false]));
    assert_eq!(column(&ran.exits(1), "step"), json!([null, 2]));
}

#[test]
fn a_file_that_cannot_be_read_is_one_faulty_level_of_its_folder() {
    let puzzles = [
        ("sliding", "1 2\n0 3\n", "1 2 3\n4 0\n", "0 2\n1 3\n", "row 2 has length 2"),
        ("sokoban", "#####\n#@$.#\n#####\n", "\0", "######\n#@ $.#\n######\n", "not plain text"),
    ];
    for (puzzle, one_move, broken, two_moves, cause) in puzzles {
        let folder = Folder::new();
        folder.write("dir/a", one_move).write("dir/b", broken).write("dir/c", two_moves);
        for command in ["solve", "review"] {
            let ran = folder.run(&format!("{command} {puzzle} --levels dir --format json")).refuses(cause);
            let results = ran.json();
            let outcomes: Vec<_> = results.as_array().unwrap().iter().map(|it| &it["outcome"]).collect();
            assert_eq!(outcomes, ["solved", "error", "solved"], "{command} {puzzle}");
            assert_eq!(results[1]["title"], "b");
        }
        let third = folder.run(&format!("{puzzle} --levels dir --level 3 --format json")).exits(0).json();
        assert_eq!(third["length"], 2);
        folder.run(&format!("{puzzle} --levels dir --level 2")).refuses(cause);
    }
}
