//! Permutation puzzles as cubers use them: `--scramble`, turns, and what the group of the moves settles.

use crate::folder::{Folder, run};

/// The solved cube of the gallery, with the top corner at the front right twisted in place.
const TWISTED: &str = "WWWWWWWWGOOOOOOOOOGGGGGGGGRRRRRRRRRWBBBBBBBBBYYYYYYYYY";

/// It flips every edge, and takes 20 turns (Reid, 1995).
const SUPERFLIP: &str = "U R2 F B R B2 R U2 L B2 R U' D' R2 F R' L B2 U2 F2";

#[test]
fn a_scramble_is_undone_in_turns() {
    let line =
        |scramble: &str| run(&format!("cube3 --scramble \"{scramble}\" --format moves")).exits(0).stdout;
    assert_eq!(line("F U2 R'"), "R U2 F'\n");
    assert_eq!(line("FU2'R3"), "R U2 F'\n");
    assert_eq!(line("F k=1; U k=2; R k=3"), "R U2 F'\n");
    assert_eq!(line(""), "\n");
}

#[test]
fn verify_reads_turns_and_the_lines_of_earlier_releases() {
    let verify =
        |moves: &str| Folder::new().write("moves", moves).run("verify cube3 --scramble \"F U2 R'\" moves");
    for moves in ["R U2 F'\n", "R\nU2\nF’", "3\nR U2 F'", "R k=1; U k=2; F k=3\n"] {
        verify(moves).exits(0).prints("3 moves");
    }
    verify("R U2 F").exits(1).prints("is not a goal");
    verify("R U5 F'").exits(1).prints("step 2: the puzzle has no move `U5`");

    let folder = Folder::new();
    folder.write("a.pz", "start CAB\ngoal ABC\nrule a: do permute (0 1)\nrule b: do permute (1 2)");
    assert_eq!(folder.run("a.pz --format moves").exits(0).stdout, "a b\n");
    folder.write("moves", "ab\n").run("verify a.pz moves").exits(0);
}

#[test]
fn a_loop_that_is_no_power_makes_no_turns() {
    let rules = "start ACB\ngoal ABC\nrule s for k in 1..2: do permute (0 k)";
    Folder::new().write("a.pz", rules).run("a.pz --format moves").exits(0).prints("s k=");
}

#[test]
fn a_scramble_needs_moves_and_one_whole_goal() {
    run("cube3 --scramble 'R X'").refuses("move 2 of `--scramble`: the puzzle has no move `X`");
    run("cube3 --scramble hello").refuses("from `hello` on");
    run("cube3 --scramble '(R U)2 F'").refuses("repeated group");
    for written in ["(R U) F", "R;U;F"] {
        run(&format!("cube3 --scramble '{written}' --format moves")).exits(0).prints("F' U' R'");
    }
    run("cube3 --scramble R --level all").refuses("gives one start");
    run("pancakes --goal '1 2 ? ? ? ? ? ?' --scramble 'flip k=3'").refuses("one whole picture");
    run("pancakes --scramble 'flip k=3; flip k=5' --format moves").exits(0).prints("flip k=5");
}

#[test]
fn the_hardest_cube_is_solved_in_phases() {
    let puzzle = format!("cube3_net --scramble \"{SUPERFLIP}\"");
    let line = run(&format!("{puzzle} --any --format moves")).exits(0).stdout;
    assert!((20..=30).contains(&line.split_whitespace().count()), "{line}");
    Folder::new().write("moves", line).run(&format!("verify {puzzle} moves")).exits(0);
}

#[test]
fn a_twisted_corner_is_outside_the_group() {
    let puzzle = format!("cube3 --start {TWISTED}");
    run(&puzzle).exits(1).prints("43252003274489856000");
    let saved = run(&format!("{puzzle} --format json")).exits(1);
    assert_eq!(saved.json()["proof"]["kind"], "group");
    let folder = Folder::new();
    folder.write("proof", saved.stdout);
    folder.run(&format!("verify {puzzle} proof")).exits(0);
    folder.run("verify cube3 proof").exits(1).prints("does not rule out every goal");
}
