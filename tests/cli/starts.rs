//! Starts that do not suit the rules as they are typed: on one line, illegal, or not made for the goal.

use itertools::Itertools;
use serde_json::{Value, json};

use crate::folder::{Folder, Ran, run};

const JAM: &str = "oooooooooBooAAoBoooooooooooooooooooo";

/// The same start through `--start` and through `--board`.
fn both_ways(puzzle: &str, start: &str) -> [Ran; 2] {
    let folder = Folder::new();
    folder.write("board", start);
    [format!("--start '{start}'"), "--board board".to_owned()]
        .map(|flag| folder.run(&format!("{puzzle} {flag} --format json")))
}

fn notes(result: &Value) -> String {
    result["notes"].to_string()
}

#[test]
fn one_line_is_folded_with_a_note() {
    let cases = [
        ("sliding", "1 2 3 4 0 6 7 5 8", 3, 2),
        ("sliding", "123406758", 3, 2),
        ("sliding --goal 123456780", "123406758", 3, 2),
        ("sliding", "[1,2,3,4,0,6,7,5,8]", 3, 2),
        ("eight", "12_345678", 3, 2),
        ("rushhour", JAM, 6, 2),
        ("rushhour", &format!("02 {JAM}"), 6, 2),
        ("rushhour", &format!("02 {JAM} 14"), 6, 2),
        ("flip", "010111010", 3, 1),
        ("flip", "0100111001000000", 4, 1),
        ("triangle", "oo____", 3, 1),
        ("flip", "0000000100011100010000000", 5, 1),
        ("flip --goal 000/000/000", "010111010", 3, 1),
        ("sudoku4", "...4..1..3..2..1", 4, 11),
        ("triangle", "_oooooooooooooo", 5, 13),
        ("english", &format!("{}oo{}", "_".repeat(14), "_".repeat(17)), 7, 1),
        ("klotski", "________o____BB__BB_", 5, 0),
    ];
    for (puzzle, start, rows, length) in cases {
        for ran in both_ways(puzzle, start) {
            assert!(ran.stderr.contains("is on one line"), "{puzzle} {start}: {ran:?}");
            let result = ran.exits(0).json();
            assert_eq!(result["length"], length, "{puzzle} {start}");
            assert_eq!(result["path"][0].as_str().unwrap().split('/').count(), rows, "{puzzle} {start}");
            assert!(notes(&result).contains(&format!("taken as {rows} rows")));
        }
    }
    let checked = run("check sliding --start 123406758 --format json").json();
    assert!(checked["warnings"][0].as_str().unwrap().contains("3 rows of 3 cells"));
}

#[test]
fn a_sudoku_on_one_line_is_the_square() {
    let rules = "alias . = _\nboard grid(9, 9)\ngoal when count(_) == 0\nstart all _\n\
        rule put for ?d in [1 2 3 4 5 6 7 8 9]: _ -> ?d if count(?d at row column) == 0";
    let rows = (0..9).map(|y| (0..9).map(|x| (x + 3 * y + y / 3) % 9 + 1).join(" ")).collect_vec();
    let line = rows.concat().replace(' ', "").replacen('5', ".", 2);
    let result = Folder::new().write("s.pz", rules).run(&format!("s.pz --start {line} --format json")).json();
    assert_eq!(result["path"][2], rows.join("/"));
}

#[test]
fn a_row_stays_one_if_it_ends_with_a_slash_or_the_puzzle_has_one() {
    for ran in both_ways("sliding", "1 2 3 4 0 6 7 5 8/") {
        assert!(!notes(&ran.exits(1).json()).contains("one line"));
    }
    let printed = run("sliding --start '1 2 0 3/' --format json").json()["path"][0].clone();
    let again = run(&format!("sliding --start '{}' --format json", printed.as_str().unwrap())).json();
    assert_eq!((&again["path"][0], &again["moves"][0]["rule"]), (&json!("1 2 _ 3/"), &json!("R")));

    let lights = run("flip --start 110000000/ --format json").exits(0).json();
    assert_eq!(lights["path"][0], "1 1 0 0 0 0 0 0 0/");
    assert_eq!(run("pancakes --start '4 3 2 1'").exits(0).stderr, "");
    assert_eq!(run("flip --set width=4 --set height=1 --start 1100").exits(0).stderr, "");
}

#[test]
fn one_line_that_folds_in_no_way_or_in_several_is_refused() {
    let cases = [
        ("sliding", "4 1 3 0 2 5", "it could be 2x3 or 3x2"),
        ("sliding", "3 1 2 3 4 0 6 7 5 8", "it could be 2x5 or 5x2"),
        ("flip", "11000", "fill no grid"),
        ("triangle", "oo__", "fill no triangle"),
    ];
    for (puzzle, start, cause) in cases {
        for ran in both_ways(puzzle, start) {
            ran.refuses(cause);
        }
    }
}

#[test]
fn a_board_file_that_states_one_row_is_one_row() {
    for board in ["1 4\n1 2 0 3\n", "[[1, 2, 0, 3]]", "4x1:1,2,0,3"] {
        let result = Folder::new().write("b", board).run("sliding --board b --format json").exits(0).json();
        assert_eq!(result["path"][0], "1 2 _ 3/", "{board}");
    }
}

#[test]
fn generated_rows_read_back_as_rows() {
    let folder = Folder::new();
    folder.run("generate sliding --start '1 2 3 0/' --distance 3 --out boards").exits(0);
    let results = folder.run("compare sliding boards --run bfs --format json").exits(0).json();
    assert_eq!(results[0]["path"][0], "_ 1 2 3/");
}

#[test]
fn compare_reads_each_board_as_if_it_were_alone() {
    let folder = Folder::new();
    let boards =
        ["1 2 3 4 5 6 7 0 8/", "123456708", "123/456/078", "1 2 3 4 0 6 7 5 8", "123/405", "123405/"];
    for (index, board) in boards.iter().enumerate() {
        folder.write(&format!("boards/{index}"), board);
    }
    let results = folder.run("compare sliding boards --run bfs --format json").exits(0).json();
    for (index, result) in results.as_array().unwrap().iter().enumerate() {
        let alone =
            folder.run(&format!("sliding --board boards/{index} --strategy bfs --format json")).json();
        assert_eq!((&result["path"], &result["notes"]), (&alone["path"], &alone["notes"]));
    }
    folder.write("jams/1", JAM).write("jams/2", JAM.replace('A', "o"));
    folder.run("compare rushhour jams --run bfs").refuses("the goal needs `A`");
}

#[test]
fn a_solution_for_one_row_verifies_only_against_one_row() {
    let saved = json!({
        "version": 1, "outcome": "solved", "path": ["1 2 _ 3", "1 2 3 _"],
        "moves": [{"rule": "R", "direction": "right", "at": [2, 0]}],
    });
    let folder = Folder::new();
    folder.write("saved", saved.to_string());
    folder.run("verify sliding --start '1 2 0 3/' saved").exits(0).prints("Valid");
    folder.run("verify sliding --start '1 2 0 3' saved").exits(1).prints("Invalid");
    folder.run("verify sliding --start '1 2/0 3' saved").exits(1);
    folder.write("false", r#"{"version": 1, "outcome": "unsolvable", "proof": {"kind": "exhausted"}}"#);
    folder.run("verify sliding --start 123406758 false").exits(1).prints("found a solution");
}

#[test]
fn a_collection_is_not_one_board() {
    let folder = Folder::new();
    folder.write("rows", format!("02 {JAM} 14\n02 {JAM} 14\n"));
    folder.run("rushhour --board rows").refuses("holds 2 levels");
    folder.write("lights", format!("{0}\n{0}\n", "0".repeat(25)));
    folder.run("flip --board lights").refuses("holds 2 levels");
}

#[test]
fn a_goal_that_needs_a_missing_symbol_is_refused() {
    let red = JAM.replace('A', "R");
    for ran in both_ways("rushhour", &red) {
        ran.refuses("the goal needs `A`");
    }
    for goal in ["'when count(R at (5,2)) == 1'", "'all ? except R at (5, 2)'"] {
        assert_eq!(run(&format!("rushhour --start {red} --goal {goal} --format json")).json()["length"], 2);
    }
    run(&format!("rushhour --start {red} --goal 'when count(Z at (5,2)) == 1'")).refuses("`Z` is never");
    run(&format!("rushhour --start {red} --goal 'when sum(A: x) == 9'")).refuses("the goal needs `A`");
    run(&format!("rushhour --start {red} --goal 'when count(A) == 0'")).exits(0);
    run("pegline --start R_ --goal _B").refuses("the goal holds `B`");
}

#[test]
fn a_goal_off_the_board_is_never_unsolvable() {
    run("rushhour --start AAoooo/oooooo").refuses("the goal names (4, 2)");
    run("klotski --start BB/BB/__/__/__").refuses("the goal names (2, 4)");
    run("english --goal 'when count(o at (0, 0)) == 1'").refuses("the goal names (0, 0)");
    run("rushhour --goal 'when count(A at (5..6, 2)) == 2'").refuses("the goal names (6, 2)");

    let folder = Folder::new();
    folder.write("far.pz", "start _R_\ngoal when count(R at (0, 0) (3, 0)) == 1\nrule slide: R_ -> _R");
    folder.run("check far.pz").exits(0).prints("1 warning");
    folder.run("far.pz").refuses("the goal names (3, 0)");
    folder.run("far.pz --start _R__").exits(0);
    folder.run("far.pz --goal 'when count(R at (0..99, 0)) == 2'").exits(1);
}

#[test]
fn part_of_a_piece_is_refused() {
    let cases = [
        ("klotski", "^___/____/____/_BB_/_BB_", "`^` at (0, 0)"),
        ("klotski", "__>_/____/____/_BB_/_BB_", "`>` at (2, 0)"),
        ("klotski", "BB__/B___/____/_BB_/_BB_", "`B` at (0, 0)"),
        ("rushhour", "xooBoo/oooooo/AAoooo/oooooo/oooooo/oooooo", "`B` at (3, 0)"),
        ("rushhour", "BBoBBo/oooooo/AAoooo/oooooo/oooooo/oooooo", "`B` at (0, 0)"),
    ];
    for (puzzle, start, piece) in cases {
        for ran in both_ways(puzzle, start) {
            ran.refuses(&format!("{piece} is not part of a whole piece"));
        }
    }
    assert_eq!(run("klotski --start '^^<>/vvo_/____/_BB_/_BB_'").exits(0).stderr, "");
}

#[test]
fn an_illegal_start_is_refused() {
    let starts = [
        ("sudoku4", "22__/____/____/____"),
        ("sudoku4", "2___/____/____/2___"),
        ("sudoku4", "2___/_2__/____/____"),
        ("queens", "Q___/Q___/____/____"),
        ("queens", "Q___/_Q__/____/____"),
        ("queens", "_Q__/Q___/____/____"),
        ("queens", "Q_Q_/____/____/____"),
        ("queens", "____/____/Q___/____"),
    ];
    for (puzzle, start) in starts {
        for ran in both_ways(puzzle, start) {
            ran.refuses("`never` forbids");
        }
    }
    let result = run("queens --start _Q__/____/____/____ --format json").exits(0).json();
    assert_eq!(result["path"][3], "_ Q _ _/_ _ _ Q/Q _ _ _/_ _ Q _");
}

#[test]
fn generated_starts_are_legal() {
    let generate = |puzzle: &str| {
        let boards = run(&format!("generate {puzzle} --random 4")).exits(0).stdout;
        assert_eq!(boards.lines().count(), 4);
        let filled = |board: &str| {
            let cells = board.split([' ', '/']).map(str::to_owned).enumerate();
            cells
                .filter(|(_, cell)| cell != "_")
                .map(|(index, cell)| (index % 4, index / 4, cell))
                .collect_vec()
        };
        boards.lines().map(filled).collect_vec()
    };
    for board in generate("sudoku4") {
        for [(x, y, digit), (u, v, other)] in board.iter().array_combinations() {
            assert!(digit != other || x != u && y != v && (x / 2, y / 2) != (u / 2, v / 2), "{board:?}");
        }
    }
    for board in generate("queens --set n=4") {
        for [(x, y, _), (u, v, _)] in board.iter().array_combinations() {
            assert!(x != u && y != v && x.abs_diff(*u) != y.abs_diff(*v), "{board:?}");
        }
    }
}

#[test]
fn a_start_without_what_every_move_needs_is_refused() {
    for start in ["1 2 3/4 x 6/7 5 8", "1 2 3/4 9 6/7 5 8", "867 254 301/"] {
        for ran in both_ways("sliding", start) {
            ran.refuses("every move needs `_`");
        }
    }
    run("sliding --start '1 2/3 4'").exits(0);
}

#[test]
fn one_column_or_an_odd_tile_is_refused() {
    let cases = [
        ("1/2/3/4/0/6/7/5/8", "one column, but its cells would fill a board"),
        ("1/2/3/4/0/5", "one column, where the rule `L`"),
        ("1 2 3/4 5 6/7 9 0", "8 is not among them"),
        ("1 2 3/4 0 6/7 5 5", "8 is not among them"),
        ("1 2 3/4 0 6/7 5 80", "8 is not among them"),
    ];
    for (start, cause) in cases {
        for ran in both_ways("sliding", start) {
            ran.refuses(cause);
        }
    }
    for (puzzle, start) in [("sliding", "1/2/0/3/"), ("sliding --goal 123/456/790", "123/456/709")] {
        for ran in both_ways(puzzle, start) {
            assert_eq!(ran.exits(0).json()["length"], 1);
        }
    }
}

#[test]
fn a_second_separator_on_one_line_ends_rows() {
    for (puzzle, board, length) in
        [("sliding", "4 1 3; 0 2 5", 4), ("sliding", "4,1,3|0,2,5", 4), ("flip", "0,1,0;1,1,1;0,1,0", 1)]
    {
        let ran = Folder::new().write("b", board).run(&format!("{puzzle} --board b --format json"));
        assert_eq!(ran.exits(0).json()["length"], length, "{board}");
    }
}

#[test]
fn two_boards_in_one_file_are_not_silently_one() {
    let folder = Folder::new();
    for boards in
        ["1 2 3\n4 0 6\n7 5 8\n\n1 2 3\n4 5 6\n7 8 0\n", "123406758\n123456780\n", "1 2\n0 3\n1 2\n3 0"]
    {
        folder.write("b", boards).run("sliding --board b").refuses("holds 2 boards");
    }
    let lights = folder.write("b", "010\n111\n010\n\n100\n000\n000\n").run("flip --board b");
    lights.refuses("holds 2 boards");
}
