//! Boards that break what a rule file assumes: its size, its pieces, or the counts of its symbols.

use crate::folder::{Folder, Ran, run};

const DASHES: &str = include_str!("../fixtures/faults/sudoku-dashes.txt");
const RED_X: &str = include_str!("../fixtures/faults/rush-red-x.txt");

fn with_board(board: &str, line: &str) -> Ran {
    Folder::new().write("b", board).run(&format!("{line} --board b"))
}

fn with_rules(rules: &str, flags: &str) -> Ran {
    Folder::new().write("a.pz", rules).run(&format!("a.pz {flags}"))
}

#[test]
fn a_sudoku_takes_the_usual_spellings_of_a_blank() {
    with_board(DASHES, "sudoku").exits(0).prints("45 moves");
    for blank in ["-", "?", "*", "x", "X", "·", ".", "0"] {
        let board = "___4\n__1_\n_3__\n2__1\n".replace('_', blank);
        with_board(&board, "sudoku4").exits(0).prints("11 moves");
    }
    let folder = Folder::new();
    folder.write("pack", "---4--1--3--2--1\n123434122143432-\n");
    let results = folder.run("sudoku4 --levels pack --format json").exits(0).json();
    assert_eq!([&results[0]["length"], &results[1]["length"]], [11, 1]);
}

#[test]
fn a_board_of_numbers_binds_the_size_and_rules_out_gaps() {
    let rules = "board grid(2, 2)\nstart all _\ngoal when count(_) == 0\nrule fill: _ -> o\n";
    with_rules(rules, "--start o_/__").exits(0).prints("3 moves");
    with_rules(rules, "--start o-/__").refuses("this puzzle's board has none");
    with_rules(rules, "--start o__/___").refuses("this puzzle's board has 2 rows of 2 cells");
    let folder = Folder::new();
    folder.write("a.pz", rules).write("pack", "o__\n___\n");
    folder.run("a.pz --levels pack --level 1").refuses("this puzzle's board has 2 rows of 2 cells");
    // The file's own level shows that neither is ruled out.
    with_rules(&format!("{rules}level _-_/___"), "--start o-__/____").exits(0).prints("6 moves");
    let free = rules.replace("board grid(2, 2)\nstart all _", "start __/__");
    with_rules(&free, "--start o-/--").refuses("a gap and no blank");
}

#[test]
fn a_param_that_sizes_the_board_follows_the_start() {
    let rules = "param n = 3\nlet last = n - 1\nboard grid(n, n)\nstart all _ except @ at (0, 0)\n\
        goal when count(@ at (last, last)) == 1\nrule walk (any): @_ -> _@\n";
    with_rules(rules, "--start @___/____/____/____").exits(0).prints("6 moves");
    with_rules(rules, "--start @___/____/____").refuses("this puzzle's board has");
    with_rules(rules, "--start @_/__ --set n=3").refuses("`--set` must agree");
    run("flip --start 110/100").exits(0).prints("1 move");
    run("flip --start 11-/100").exits(0).prints("1 move");
    run("triangle --start o/o_/___").exits(0).prints("1 move");
    run("pegs --start oo_/-_-").exits(0).prints("1 move");
}

#[test]
fn rush_hour_needs_its_red_car_on_the_exits_row() {
    with_board(RED_X, "rushhour").refuses("lie along the exit's row");
    with_board(RED_X, "rushhour --goal 'when count(X at (5, 2)) == 1'").exits(0).prints("2 moves");
    run("rushhour --start oooooA/oooooA/oooooo/oooooo/oooooo/oooooo").refuses("lie along the exit's row");
    // A jam that is well drawn, and has no way out, is no slip.
    run("rushhour --start oooooo/oooooo/AAooBB/oooooo/oooooo/oooooo").exits(1);
    run("rushhour --start oooooo/oooooo/AAo#oo/ooo#oo/oooooo/oooooo").exits(1);
}

#[test]
fn stickers_that_make_no_piece_are_named() {
    let stickers = include_str!("../fixtures/faults/cube-stickers-reading-order.txt");
    with_board(stickers, "cube3").refuses("no real piece: `W O O` at (0, 0) (15, 0) (38, 0)");
    // Two stickers of one corner are swapped, which makes its mirror image.
    run("cube2 --start=--WW----/--WW----/OOGRGRBB/OOGGRRBB/--YY----/--YY----")
        .refuses("no real piece: `W R G`");
    run("cube2 --start=--WW----/--WW----/GGRRBBOO/GGRRBBOO/--YY----/--YY----").refuses("never move");
    let sides = "GGGRRRBBBOOO/".repeat(3);
    let [top, bottom] = ["---WWW------/", "---YYY------/"].map(|row| row.repeat(3));
    run(&format!("cube3_net --start={top}{sides}{bottom}")).refuses("never move");
    run("cube2 --start=--WW----/--WW----/GGRRBBOO/OOGGRRBB/--YY----/--YY---- --strategy bfs")
        .exits(0)
        .prints("1 move");
}

#[test]
fn each_bundled_puzzle_refuses_a_board_that_it_is_not_written_for() {
    let cases = [
        ("atoms", "ab_c/____", "a wall all round"),
        ("blocks", "AA___/AA___/_____/_____/_____", "fits nowhere"),
        ("english", "oo_/___/___", "7 rows of 7 cells"),
        ("hanoi_towers", "1__/2__/ABC", "a spare one"),
        ("hanoi_towers", "___/2__/1__/ABC", "on a smaller one"),
        ("hanoi_towers", "___/1__/___/ABC", "on a peg or on another disk"),
        ("hanoi_towers", "___/1__/2__/CBA", "must be the third"),
        ("hanoi_towers", "___/___/11_/ABC", "may be the same"),
        ("ice", "P___/____", "a wall all round"),
        ("ice", "#####/#P_P#/#####", "one skater"),
        ("klotski", "BB___/BB___/_____/_____/_____", "4 wide and 5 high"),
        ("knight", "N__/___/__N", "one knight"),
        ("knight", "N--/---/---", "a gap and no blank"),
        ("falling", "######/#0000#/#1001#/######", "An empty cell is written"),
        ("blocks", "ABBC/ABBC/DEEF/DGHF/I__J", "A must be the big block"),
        ("hanoi", "111", "must name a peg"),
        ("hanoi_towers", "_ _ _/S _ _/L _ _/A B C", "numbered from 1 to 8"),
        ("loopover", "21/34", "3 rows of 3 cells"),
        ("maze", "P_./P__", "one walker"),
        ("merge", "64 64/2 _", "tiles must be"),
        ("queens", "Q---/-___/____/____", "no gaps"),
        ("queens_plain", "-___/____/____/____", "no gaps"),
        ("robots", "B_b/___/___", "at odd coordinates"),
        ("robots", "#####/#R_b#/#####", "one blue robot"),
        ("rushhour", "ooooooo/ooooooo/AAooooo/ooooooo/ooooooo/ooooooo/ooooooo", "a 6x6 board"),
        ("rushhour", "oooooo/oooooo/AAoooo/BBBBoo/oooooo/oooooo", "not part of a whole piece"),
        ("sokoban", "#@$.@#/", "one porter"),
        ("sokoban", "#@$..#/", "as many boxes as targets"),
        ("sokoban", "#$@$.#/", "as many boxes as targets"),
        ("sudoku", "1____/_____/_____/_____/_____", "divide into boxes"),
        ("sudoku", "1_____/______/______/______", "this puzzle's board has"),
        ("sudoku", "5___/____/____/____", "greater than the grid's side"),
        ("sudoku4", "1_____/______", "4 rows of 4 cells"),
        ("theseus", "T__X/____/__M_", "two cells apart"),
        ("theseus", "#########/#T_M_M_X#/#########", "only one Minotaur"),
        ("watersort", "__AA/AA__", "bottom first"),
        ("watersort", "AAAB/BBB_/____", "whole tubes"),
    ];
    for (puzzle, start, cause) in cases {
        run(&format!("{puzzle} --start='{start}'")).refuses(cause);
    }
}

#[test]
fn water_sort_takes_any_height() {
    with_board(include_str!("../fixtures/faults/water-5-high.txt"), "watersort").exits(0).prints("9 moves");
}

#[test]
fn a_range_in_a_set_is_not_one_symbol() {
    let rules = include_str!("../fixtures/faults/range-in-set.pz");
    with_rules(rules, "").exits(0).prints("3 moves");
    with_rules(&rules.replace("1..3", "1 .. 3"), "").refuses("range");
    with_rules(&rules.replace("1..3", "1 2 3"), "").exits(0).prints("3 moves");
}

/// Each goal is one or two moves away, and only the `never` is in the way.
#[test]
fn a_never_that_a_move_can_make_true_still_forbids_it() {
    let cases = [
        "start o_\ngoal oo\nrule grow: o_ -> oo\nnever count(o) > 1",
        "start ab\ngoal aa\nrule copy: ?p ? -> ?p ?p\nnever: ?p if count(?p) > 1",
        "start o_\ngoal _o\nrule go: o_ -> _o\nnever: o if x == 1",
        "start o_\ngoal _o\nrule go: o_ -> _o\nnever: o if x == 1 and count(o) == 1",
        "start a_b\ngoal _ab\nrule go: ?p _ -> _ ?p if ?p != 'b'\nnever: ab",
        "start a_b\ngoal _ab\nrule go: do nothing\nthen: a_ -> _a\nnever: ab",
        "start _o_\ngoal o_o\nrule go: do nothing\nthen all (any): o_ -> _o\nnever count(o) > 1",
    ];
    for rules in cases {
        with_rules(rules, "").exits(1);
        with_rules(&rules.replace("\nnever", "\n// never"), "").exits(0);
    }
}
