//! `--board`, in every format.

use serde_json::json;

use crate::folder::{Folder, Ran, run};

fn open(puzzle: &str, board: impl AsRef<[u8]>) -> Ran {
    Folder::new().write("board", board).run(&format!("{puzzle} --board board --format json"))
}

#[track_caller]
fn assert_start(puzzle: &str, board: impl AsRef<[u8]>, start: &str) {
    assert_eq!(open(puzzle, board).exits(0).json()["path"][0], start);
}

#[test]
fn a_picture_is_the_same_however_it_was_saved() {
    let boards = [
        "1 2 3\n4 0 5\n",
        "1,2,3\r\n4,0,5",
        "\u{feff}1;2;3;\r4;_;5;\r",
        "\n 1\t2\t3  \n\n4\t0\t5\n,,\n",
        "1 2 3/4 0 5",
        "\"1\",\"2\",\"3\"\n\"4\",\"0\",\"5\"\n",
        "01 02 03\n04 00 05\n",
        "1.0,2.0,3.0\n4.0,0.0,5.0\n",
        "1E+00,2E+00,3E+00\n4E+00,0E+00,5E+00\n",
        "```\n1 2 3\n4 0 5\n```\n",
        "C,A,B\n-,-,-\n1,2,3\n4,0,5\n",
        "# Exported: 2021-09-04\n# Source: me\nA,B,C\n1,2,3\n4,0,5\n",
        "Board 1\n1 2 3\n4 0 5\n",
        "My first board\n1 2 3\n4 0 5\n",
        "// mine\n1 2 3 // top\n4 0 5\n",
        "Ann's 5-puzzle,,\n2,3,\n1,2,3\n4,0,5\n",
        "2 3\n1 2 3\n4 0 5\n",
    ];
    boards.iter().for_each(|board| assert_start("sliding", board, "1 2 3/4 _ 5"));
    let wide: Vec<u8> = "\u{feff}1 2 3\r\n4 0 5\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_start("sliding", wide, "1 2 3/4 _ 5");
}

#[test]
fn a_title_is_not_a_row_and_a_row_is_not_a_title() {
    assert_start("pegline", "Four pegs\nRR__BB\n", "R R _ _ B B");
    assert_start("triangle --goal '?/??/???'", "Triangle\n  0\n 1 1\n1 1 1\n", "_/o o/o o o");
    assert_start("sliding", "[draft] (mine)\n1 2\n0 3", "1 2/_ 3");
    assert_start(
        "sliding",
        "Mine\n{\"n\": 2, \"start\": [[1, 2], [0, 3]], \"goal\": [[1, 2], [3, 0]]}",
        "1 2/_ 3",
    );
    assert_start("pegline", "Mine\n(start: \"RR__BB\")", "R R _ _ B B");
    assert_start("flip", "Lights\n11\n10\n", "1 1/1 0");
    assert_start("sliding", "ant bee\n_ cat\n", "ant bee/_ cat");
    open("flip", "Lit\n110\n100\n").refuses("title or a row");
}

#[test]
fn the_header_gives_rows_first_and_is_told_from_a_row() {
    assert_start("sliding", "3 2\n1 2\n3 4\n0 5\n", "1 2/3 4/_ 5");
    assert_start("sliding", "2 2\n1 2\n0 3\n", "1 2/_ 3");
    assert_start("sliding --goal '3 2/1 4/0 5/7 6'", "3 2\n1 4\n5 0\n7 6\n", "3 2/1 4/5 _/7 6");
    assert_start("flip", "2 2\n1 1\n1 0\n", "1 1/1 0");
    open("sliding", "3 2\n1 2 3\n4 0 5\n").refuses("rows first");
    open("sliding", "3 2\n1 2\n3 0\n").refuses("number of rows");
    open("sliding", "2 3\n1 2 3\n4 0 4\n").refuses("tile 4 appears twice, and 5 is missing");
}

#[test]
fn a_ragged_or_empty_picture_is_refused() {
    open("sliding", "1 2 3\n4 0\n").refuses("row 2 has length 2");
    open("sliding", "NaN,2,3\n4,0,5\n").refuses("`NaN` is not a tile");
    open("sliding", "about 1,2,3\n4,0,5\n").refuses("row 2 has length 3");
    open("sliding", "none,2\n0,3\n").refuses("title or a row");
    open("sliding", "\u{ff11},\u{ff12}\n\u{ff10},\u{ff13}\n").refuses("is not a tile");
    open("sliding", "1,2,3\n4,,5\n").refuses("empty cell");
    open("sliding", "\n\n").refuses("no board");
    open("sliding", [0xff, 0x00, 0x80]).refuses("not plain text");
    open("pegline", "RR_bb\n").refuses("the start in board");
    open("sliding", "1 ".repeat(3 << 20)).refuses("over 4 MiB");
}

#[test]
fn a_square_may_be_under_its_side_or_in_lists() {
    let boards = [
        "3\n1 2 3\n4 0 6\n7 5 8\n",
        "# comment\n3\n1 2 3\n4 0 6\n7 5 8\n",
        "# puzzle 1\n#\n3,,\n1,2,3\n4,0,6\n7,5,8\n",
        "3\n123\n406\n758\n",
        "[[1,2,3],[4,0,6],[7,5,8]]",
        "Mine\n[\n  [1, 2, 3],\n  [4, \"_\", 6],\n  [7, 5, 8]\n]\n",
        "[1, 2, 3, 4, 0, 6, 7, 5, 8]\n",
        "1,2,3,4,0,6,7,5,8\n",
        "(start: \"123406758\")",
    ];
    for board in boards {
        assert_eq!(open("sliding", board).exits(0).json()["length"], 2, "{board}");
    }
    assert_start("flip", "[[1, 1], [1, 0]]", "1 1/1 0");
    assert_start("flip", "[[1.0, 1.0], [1.0, 0.0]]", "1 1/1 0");
    open("sliding", "3\n1 2 3\n4 0 6\n7 5 5\n").refuses("tile 5 appears twice");
    open("sliding", "4\n1 2 3\n4 0 6\n7 5 8\n").refuses("row 2 has length 3");
    open("sliding", "[[1, 2], [null, 3]]").refuses("a cell in a list");
    open("sliding", "[[1, 2], 3]").refuses("a list of cells");
    open("sliding", "[[1, 2], [0]]").refuses("row 2 has length 1");
}

#[test]
fn a_stated_row_is_never_folded() {
    for board in ["1 4\n1 2 0 3\n", "4x1:1,2,0,3", "[[1, 2, 0, 3]]", "(start: [[1, 2, 0, 3]])", "1 2 0 3 /\n"]
    {
        assert_start("sliding", board, "1 2 _ 3/");
    }
}

#[test]
fn the_names_of_columns_and_rows_are_no_cells() {
    for names in ["A,B,C", "a\tb\tc", "0,1,2", "1,2,3"] {
        let result = open("sliding", format!("{names}\n1,2,3\n4,0,6\n7,5,8\n")).exits(0).json();
        assert_eq!(result["path"][0], "1 2 3/4 _ 6/7 5 8");
        assert!(result["notes"][0].as_str().unwrap().contains("names of the columns"));
    }
    assert_start("sliding", "0,1,2,3\n1,4,0,6\n2,7,5,8\n", "1 2 3/4 _ 6/7 5 8");
    assert_start("flip", "0,1,2\n0,1,0\n1,1,1\n0,1,0\n", "0 1 0/1 1 1/0 1 0");
    assert_start("sliding", "A,B,C\nD,E,F\nG,H,I\nJ,_,K\n", "A B C/D E F/G H I/J _ K");
    open("sliding", ",0,1,2\n0,1,2,3\n1,4,0,6\n2,7,5,8\n").exits(2);
    open("sliding", "A,B,C\nA,B,C\nD,E,F\nG,_,H\n").refuses("names of the columns or");
    let colours = "0,1,2\n0,1,0\n1,1,1\n0,1,0\n";
    open("flip_three", colours).refuses("names of the columns or");
    assert_eq!(open("check flip_three", format!("start\n{colours}")).json()["cells"], 12);
}

#[test]
fn an_empty_field_is_refused_wherever_it_could_be_a_cell() {
    for board in ["R,B,\ngoal\n,B,R\n", "R\t\tB\ngoal\nB\t\tR\n", "R;B;\"\"\n", "|R|B||\n", "R\t\t_\tB\n"] {
        open("pegline", board).refuses("empty cell");
    }
    for board in [",,\n,1,\n,,\n", "\t\t\n\t1\t\n\t\t\n", ",1,0\n1,0,\n", "1,1\n,\n1,1\n"] {
        open("flip", board).refuses("empty cell");
    }
    open("sliding", "1,2,\n4,0,\n7,5,\n").refuses("empty cell");
    open("sliding", ",2,3\n4,0,6\n7,5,8\n").refuses("empty cell");
    run("pegline --start R,B, --goal B,R").refuses("empty cell");
    run("pegline --start 'R\t\tB' --goal BR").refuses("empty cell");
    run("pegline --start R_B --goal 'B\t\tR'").exits(2);
}

#[test]
fn empty_fields_around_a_whole_board_are_layout() {
    assert_start("sliding", ",,,\n,1,2,\n,0,3,\n", "1 2/_ 3");
    assert_start("sliding", "1\t\t2\n0\t\t3\n", "1 2/_ 3");
    assert_start("sliding", "| 1 | 2 |\n| 0 | 3 |\n", "1 2/_ 3");
    assert_start("pegline", "\tRR__BB\t\n", "R R _ _ B B");
    assert_start("triangle --goal '?/??/???'", "_,,\no,o,\no,o,o\n", "_/o o/o o o");
    let result = open("flip", "1,1,\n1,0,\n").exits(0).json();
    assert_eq!(result["path"][0], "1 1/1 0");
    assert!(result["notes"][0].as_str().unwrap().contains("empty fields"));
}

#[test]
fn a_link_to_a_game_is_its_id() {
    let page = "https://www.chiark.greenend.org.uk/~sgtatham/puzzles/js/fifteen.html";
    assert_start("sliding", format!("{page}#3x2:1,2,3,4,0,5\n"), "1 2 3/4 _ 5");
    assert_start("sliding", format!("Mine\r\n{page}#3x2%3A1%2C2%2C3%2C4%2C0%2C5\r\n"), "1 2 3/4 _ 5");
    assert_start("sliding", format!("1 2\n0 3\n// {page}#3x2:1,2,3,4,0,5"), "1 2/_ 3");
    open("sliding", format!("{page}#4x4%23123456")).refuses("random seed");
    open("sliding", format!("{page}#2x2:1,2,0,3\n{page}#2x2:1,2,3,0")).refuses("more than one game ID");
}

#[test]
fn each_fault_in_json_has_its_own_message() {
    let good = json!({"n": 2, "start": [[1, 2], [0, 3]], "goal": [[0, 2], [1, 3]]});
    assert_eq!(open("sliding", good.to_string()).json()["path"], json!(["1 2/_ 3", "_ 2/1 3"]));
    let faults = [
        ("n", json!(null), "the field `n` is missing"),
        ("goal", json!(null), "the field `goal` is missing"),
        ("n", json!(2.5), "`n` must be an integer"),
        ("n", json!("2"), "`n` must be an integer"),
        ("n", json!(1), "`n` must be greater than 1"),
        ("n", json!(4_000_000_000_u64), "`start` must have 4000000000 rows"),
        ("start", json!("1 2/0 3"), "`start` must be a list"),
        ("goal", json!([[1, 2], [0]]), "row 2 of `goal` must have 2 tiles"),
        ("start", json!([[1, 2], [0, 4]]), "tile 4 is out of range"),
        ("start", json!([[1, 2], [0, -3]]), "`-3` is not a tile"),
        ("goal", json!([[1, 1], [0, 3]]), "in `goal`, tile 1 appears twice, and 2 is missing"),
    ];
    for (field, value, message) in faults {
        let mut board = good.clone();
        board[field] = value;
        open("sliding", board.to_string()).refuses(message).refuses("board:1:");
    }
}

#[test]
fn ron_gives_params_pictures_and_counters() {
    assert_start("pegline", r#"(params: {"n": 1, "holes": 1})"#, "R _ B");
    assert_start("pegline --set n=2", "Board(params: (n: 1, holes: 1))", "R R _ B B");
    assert_start("sliding", "// mine\n(start: [[1, 2], [0, 3]], goal: Some(\"_ 2/1 3\"))", "1 2/_ 3");
    assert_eq!(open("jugs", r#"(counters: {"small": 2, "big": 5})"#).json()["length"], 1);
    open("jugs", r#"(counters: {"big": 6})"#).refuses("outside 0..5");
    open("wolf", r#"(counters: {"farmer": 1})"#).refuses("`never`");
    open("pegline", r#"(strat: "R_B")"#).refuses("strat");
    open("pegline", "(version: 2, shape: 1)").refuses("has version 2");
}

#[test]
fn a_boards_counters_count_in_every_command() {
    // From these, one pour leaves four litres, and the file expects six moves.
    let folder = Folder::new();
    folder.write("full.ron", r#"(counters: {"small": 2, "big": 5})"#);
    let tested = folder.run("test jugs --board full.ron --format json").exits(1).json();
    assert_eq!(tested["files"][0]["expectations"][0]["status"], "failed");
    folder.write("over.ron", r#"(counters: {"big": 9})"#);
    folder.run("generate jugs --board over.ron --random 1").refuses("outside 0..5");
}

#[test]
fn game_ids_give_the_width_first() {
    assert_start("sliding", "3x2:1,2,3,4,0,5\n", "1 2 3/4 _ 5");
    assert_start("sliding", "From the game\n2x3:1,2,3,4,0,5", "1 2/3 4/_ 5");
    assert_start("pegs", "4x2:PPHPOOOH", "o o _ o/- - - _");
    // Presses toggle 110, 111 and 011, and the lights are 110.
    assert_start("flip", "3x1:dd8,c", "1 1 0/");
    // Either press toggles both lights.
    assert_start("flip", "2x1:f,c", "1 1/");
    assert_start("flip", "1x2:f,c", "1/1/");
    open("flip", "2x1:d,c").refuses("pressing (1, 0) toggles (1, 0)");
    open("flip", "3x1:9d8,c").refuses("not the rule file's neighbourhood");
    open("flip", "3x1:dd,c").refuses("has 3 digits");
    open("sliding", "4x4#123456").refuses("random seed");
    open("pegs", "7x7cross#99").refuses("game ID");
    open("pegs", "3x2:PPHOOX").refuses("only P, H and O");
    open("sliding", "99999999999x99999999999:1,2,0").refuses("gives 3 tiles");
}

#[test]
fn a_missing_file_and_two_starts_are_refused() {
    run("sliding --board nowhere.txt").refuses("cannot read nowhere.txt");
    run("sliding --board b --start '1 0'").refuses("cannot be used with");
}
