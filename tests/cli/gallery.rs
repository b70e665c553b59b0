//! The bundled puzzles: their groups, the sizes that they take, and the boards that the pencil puzzles refuse.

use itertools::Itertools;
use serde_json::json;

use crate::folder::{Folder, run};
use crate::levels::column;
use crate::packs::{fault_text, solve};

/// With 11 and 12 blanks.
const FOUR: &str = "...4\n..1.\n.3..\n2..1\n";
const SIX: &str = "1.34.6\n45.12.\n.31.64\n5.42.1\n31.64.\n.45.12\n";

#[test]
fn list_shows_each_puzzle_under_its_group() {
    let text = run("list").exits(0).stdout;
    let [pencil, kakuro, mazes] =
        ["Pencil puzzles\n", " kakuro ", "Mazes and"].map(|part| text.find(part).unwrap());
    assert!(pencil < kakuro && kakuro < mazes, "{text}");
    let listed = run("list --format json").json();
    let listed = listed.as_array().unwrap();
    assert!(listed.iter().map(|entry| entry["name"].as_str()).is_sorted());
    assert_eq!(listed.iter().find(|entry| entry["name"] == "kakuro").unwrap()["group"], "Pencil puzzles");
}

#[test]
fn a_sudoku_has_any_usual_side_as_a_start_a_board_and_in_a_pack() {
    let lengths = |pack: &str| column(&solve("sudoku", "--levels", pack), "length");
    for (grid, wide, blanks) in [(FOUR, 2, 11), (SIX, 3, 12)] {
        let line = grid.replace('\n', "");
        for start in [&line, &grid.trim().replace('\n', "/")] {
            assert_eq!(run(&format!("sudoku --start {start} --format json")).json()["length"], blanks);
        }
        let barred = grid.lines().map(|row| format!("{}|{}", &row[..wide], &row[wide..])).collect_vec();
        let ruled = barred.chunks(2).map(|band| band.join("\n")).join("\n---+---\n");
        for layout in [grid.to_owned(), format!("{line}\n"), format!("Grid 1\n{ruled}\n")] {
            assert_eq!(solve("sudoku", "--board", &layout).exits(0).json()["length"], blanks, "{layout}");
            assert_eq!(lengths(&format!("{layout}\n{layout}")), json!([blanks, blanks]), "{layout}");
        }
        assert_eq!(lengths(&format!("{line}\n{line}\n{line}\n")), json!([blanks, blanks, blanks]));
    }
    let nine = fault_text("sudoku-triples.txt").replace(' ', "").split_whitespace().join("\n");
    let sixteen = fault_text("sudoku-16.txt");
    assert_eq!(lengths(&format!("{FOUR}\n{nine}\n\n{sixteen}\n{SIX}")), json!([11, 45, 60, 12]));
    assert_eq!(lengths(&format!("Grid 1\n{sixteen}\nGrid 2\n{sixteen}")), json!([60, 60]));
}

#[test]
fn the_numbers_of_the_columns_are_no_row_of_a_sudoku() {
    let file = format!("1 2 3 4 5 6 7 8 9\n{}", fault_text("sudoku-triples.txt"));
    assert_eq!(solve("sudoku", "--board", &file).exits(0).json()["length"], 45);
    assert_eq!(column(&solve("sudoku", "--levels", &file), "length"), json!([45]));
    assert_eq!(solve("sudoku4", "--board", "1234\n..1.\n....\n....\n").exits(0).json()["length"], 11);
}

#[test]
fn a_short_solution_beside_a_sudoku_is_named() {
    let puzzle = fault_text("sudoku-triples.txt").split_whitespace().join("");
    run(&format!("sudoku --start {puzzle},{}", "12345678".repeat(10))).refuses("has 80 characters");
}

#[test]
fn a_square_in_one_column_needs_a_final_slash() {
    run("flip --start 0/1/0/1/1/1/0/1/0").refuses("one column");
    solve("flip", "--board", "0\n1\n0\n1\n1\n1\n0\n1\n0\n").refuses("one column");
    run("flip --start 1/1/1/0/").exits(0).prints("1 move");
}

#[test]
fn ball_sort_moves_one_ball_at_a_time() {
    run("watersort --start AA__/AA__/BBBB").exits(0).prints("1 move");
    run("watersort --start AA__/AA__/BBBB --set balls=1").exits(0).prints("2 moves");
}

#[test]
fn a_level_that_breaks_what_its_rules_assume_is_refused() {
    let boxes = "param wide = 2\nparam tall = 1";
    let cases = [
        ("killer", "__/__\nmap cage aa/bb\nmap total 30/30".to_owned(), "`wide` and `tall`"),
        ("killer", format!("__/__/__\n{boxes}\nmap cage aa/bb/cc\nmap total 30/30/30"), "a square"),
        ("killer", format!("__/__\n{boxes}\nmap cage aa/bb\nmap total 33/30"), "total in one cell"),
        ("killer", format!("3_/__\n{boxes}\nmap cage aa/bb\nmap total 30/30"), "greater than"),
        ("nonogram", "_-/__\nlist rows 1, 1\nlist columns 1, 1".into(), "no gaps"),
        ("nonogram", "__/__\nlist rows 1\nlist columns 1, 1".into(), "has no entry 1"),
        ("lightup", "*_*/___".into(), "shine on another"),
        ("hitori", "17/11".into(), "no greater than"),
        ("starbattle", "___/___/___\nmap area aab/aab/aab".into(), "as many areas as rows"),
        (
            "skyscrapers",
            "__/__\nlist north 3, 0\nlist south 0, 0\nlist west 0, 0\nlist east 0, 0".into(),
            "more towers",
        ),
        ("kakuro", "###/#__\nmap across 000/030\nmap below 000/000".into(), "left of its run"),
        ("kakuro", "###/#__\nmap across 000/300\nmap below 100/000".into(), "above its run"),
        ("slitherlink", "__/__\nmap clue 22/22".into(), "needs a frame"),
        ("slitherlink", ".../._./...\nmap clue 1__/_4_/___".into(), "can have no clue"),
        ("nurikabe", "5_/__".into(), "no more than the grid"),
        ("snowman", "@12_/____".into(), "three snowballs"),
        ("snowman", "@ (1 on snow) 2 3/_ _ _ _".into(), "under a ball"),
        ("crumble", "######\n#@$..#\n######".into(), "as many boxes"),
        ("samegame", "RR/_R".into(), "lie on another"),
        ("samegame", "_R/_R".into(), "on the right"),
        ("blocks", "AA__/AA__/____/____/____\nparam runs = 1".into(), "two blanks"),
    ];
    for (puzzle, level, cause) in cases {
        Folder::new().write("pack", &level).run(&format!("{puzzle} --levels pack --level 1")).refuses(cause);
    }
}
