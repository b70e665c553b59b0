//! `rulesolve play`, from piped input.

use std::fs::File;

use crate::folder::{Folder, Ran, run};

const PEGS: &str = "pegline --set n=1 --set holes=1";
const LOST: &str = "can no longer be won";

fn play(puzzle: &str, input: impl AsRef<[u8]>) -> Ran {
    let folder = Folder::new();
    folder.write("input", input);
    let mut command = folder.command(shlex::split(&format!("play {puzzle}")).unwrap());
    command.stdin(File::open(folder.path("input")).unwrap()).output().unwrap().into()
}

#[test]
fn a_game_is_won_by_numbers_or_by_names() {
    for input in [
        "1\n1\n1\n",
        "red_slide\nblue_jump\nred_slide right at (1, 0)",
        "\u{feff}1\r\n\r\n BLUE_JUMP \r\n1\r\n",
    ] {
        play(PEGS, input).exits(0).prints("Solved in 3 moves.");
    }
}

#[test]
fn a_move_can_be_named_by_its_place() {
    play("flip --start 010/111/010", "1,1\n").prints("Solved in 1 move.");
}

#[test]
fn a_lost_position_is_announced_until_it_is_undone() {
    // Two red slides leave _RRBB, in which nothing can move.
    let said = play("pegline --set holes=1", "1\nred_slide\nundo\n").exits(0).stdout;
    let turns: Vec<_> = said.split("\n> ").map(|turn| turn.contains(LOST)).collect();
    assert_eq!(turns, [false, false, true, false, false]);
}

#[test]
fn a_hint_leads_along_the_best_way() {
    play("sliding", "hint\n").prints(", slide 14 right. The best way takes 7 moves.");
}

#[test]
fn an_initial_that_names_a_rule_is_a_move() {
    play("sliding", "l\nu\nl\nd\nr\nr\nr\n").prints("Solved in 7 moves.");
}

#[test]
fn restart_goes_back_to_the_start() {
    play(PEGS, "1\n1\nr\nu\n1\n1\n1\n").prints("There is no move to undo.").prints("Solved in 3 moves.");
}

#[test]
fn costs_are_added_up() {
    play("romania", "Sibiu\nFagaras\nBucharest\n").prints("Solved in 3 moves at a cost of 450.");
}

#[test]
fn a_line_that_is_not_one_move_changes_nothing() {
    let ran = play("triangle", b"0\n99\njump\n\xff\x1b[2J\nquit\n1\n").exits(0);
    assert!(!ran.stdout.contains("After") && !ran.stdout.contains('\x1b'), "{}", ran.stdout);
    ran.prints("`99` is no legal move").prints("`jump` fits 2 moves");
}

#[test]
fn rules_cannot_share_standard_input_with_the_moves() {
    run("play -").refuses("save the rules in a .pz file");
}

#[test]
fn a_move_shows_the_boards_that_its_follow_ups_pass_through() {
    play("tilt --level 2", "left\n").exits(0).prints("On the way");
}

#[test]
fn a_level_is_played_with_its_marks() {
    play("sokoban --start '#@_$.#/'", "right\nright\n").prints("$  .").prints("Solved in 2 moves.");
    play("sokoban --level 2", "").exits(0).prints("level 2: Elbow room");
}

#[test]
fn a_board_comes_with_its_lists_sums_and_regions() {
    let rules = "start #__/___\nlist rows 1 1, 2\nlist columns 1, 1, 2\nmap area aab/abb\n\
                 map sums\n  1 0 0\n  0 0 0\nrule shade: _ -> o\n\
                 goal when every(for k in 0..1: runs([# o] at (0..2, k)) == rows(k))\n\
                 \x20 and every(for k in 0..2: runs([# o] at (k, 0..1)) == columns(k))\n\
                 \x20 and every(? if sums(x, y) > 0: count(o at right*) == sums(x, y))\n\
                 \x20 and count(o at (0, 1)) == 0 and every(o: count(o at region(area)) == 3)\n";
    let folder = crate::folder::Folder::new();
    folder.write("own.pz", rules);
    let board = |run: &str, heading: &str| {
        let output = folder.run(run).stdout;
        let lines = output.lines().skip_while(|line| *line != heading).skip(1).take(4);
        lines.map(|line| line.split_whitespace().collect::<Vec<_>>().join(" ")).collect::<Vec<_>>()
    };
    assert_eq!(
        board("play own.pz", "At the start"),
        ["1 1 2", "", "1 1 \\1 _ _ area: a a b", "2 _ _ _ a b b"]
    );
    assert_eq!(board("own.pz", "Filled in:"), ["1 1 2", "", "1 1 \\1 _ o area: a a b", "2 _ o o a b b"]);
}
