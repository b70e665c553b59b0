//! `--format moves`, and `verify` on moves that are not saved as data.

use crate::folder::{Folder, Ran, run};
use crate::levels::{CORNERED, ROUND, STRAIGHT, pack};

fn verify_round(moves: &str) -> Ran {
    Folder::new().write("level", ROUND).write("moves", moves).run("verify sokoban --board level moves")
}

#[test]
fn a_line_is_names_or_lurd_or_words() {
    let line = |rules: &str| Folder::new().write("a.pz", rules).run("a.pz --format moves").exits(0).stdout;
    assert_eq!(line("start o__\ngoal __o\nrule g: o_ -> _o"), "gg\n");
    assert_eq!(line("start o_x_\ngoal ___o\nrule go (any): o_ -> _o\nrule hop (any): ox_ -> __o"), "rR\n");
    // Either piece may go right, so neither the name nor the direction tells which.
    assert_eq!(line("start o_o_\ngoal o__o\nrule g (right): o_ -> _o"), "g right at (2, 0)\n");
    assert_eq!(line("start o_\ngoal o_\nrule go: o_ -> _o"), "\n");
}

#[test]
fn every_line_that_solve_writes_is_valid() {
    for puzzle in [
        "pegline",
        "sliding",
        "sokoban --level 2",
        "jugs",
        "romania",
        "bridge",
        "hanoi",
        "flip --set width=3",
        "tilt --level 2",
        "falling --level 2",
        "atoms",
    ] {
        let line = run(&format!("{puzzle} --format moves")).exits(0).stdout;
        assert_eq!(line.lines().count(), 1);
        Folder::new().write("line", line).run(&format!("verify {puzzle} line")).exits(0).prints("Valid");
    }
}

#[test]
fn lurd_is_taken_as_other_programs_write_it() {
    for moves in ["urD", "urd\n", "URD\r\n", "\u{feff}ur\nD\n", "u, r, D", "walk up; right; push"] {
        verify_round(moves).exits(0).prints("3 moves");
    }
    verify_round("uRD").exits(1).prints("step 2");
    verify_round("ul").exits(1).prints("step 2");
    verify_round("ur").exits(1).prints("is not a goal");
    verify_round("walk").exits(1).prints("fits several moves");
    verify_round("hello").refuses("neither a saved result nor moves");
}

#[test]
fn a_coursework_solution_is_checked_with_its_length() {
    let folder = Folder::new();
    folder.write("near", "2 3\n1 2 3\n0 4 5\n").write("odd", "2 3\n2 1 3\n4 5 0\n");
    let verify = |board, text| folder.write("sol", text).run(&format!("verify sliding --board {board} sol"));
    verify("near", "2\nRR\n").exits(0);
    verify("near", "3\nRR\n").exits(1).prints("`length` is 3");
    verify("near", "-1\n").exits(1).prints("found a solution");
    verify("odd", "-1\n").exits(0);
}

#[test]
fn many_levels_have_a_line_each() {
    let folder = pack(&[("A", STRAIGHT), ("B", ROUND), ("C", CORNERED)]);
    let ran = folder.run("sokoban --levels pack --format moves").exits(1);
    assert_eq!((&*ran.stdout, &*ran.stderr), ("rR\nurD\n", "No moves for level 3: unsolvable.\n"));
    folder.write("lines", ran.stdout).write("swapped", "urD\nrR\n");
    folder.run("verify sokoban --levels pack --level 1..2 lines").exits(0).prints("2 valid.");
    folder.run("verify sokoban --levels pack --level 1..2 swapped").exits(1).prints("2 invalid.");
    folder.run("verify sokoban --levels pack lines").refuses("has 2 lines for 3 levels");
}

#[test]
fn only_solve_writes_moves() {
    run("explore pegline --format moves").refuses("only `solve`");
    run("pegline --format moves --trace").refuses("no room for a trace");
}
