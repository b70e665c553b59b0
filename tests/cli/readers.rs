//! Where one board or level ends and the next begins, for `--board` and `--levels` alike.

use itertools::Itertools;
use serde_json::json;

use crate::folder::Folder;
use crate::levels::{ROUND, STRAIGHT};
use crate::packs::{fault_text, lengths, solve};

#[test]
fn boards_with_a_line_between_them_are_never_one() {
    let (all, dashes) =
        (["", "---", "- - -", "=====", "...", "***", "# the next"], ["", "---", "-----", "====="]);
    for (puzzle, first, second, dividers, expected) in [
        ("sliding", "123\n406\n758", "123\n456\n708", &all[..], [2, 1]),
        ("sliding", "1 2 3\n4 0 6\n7 5 8", "1 2 3\n4 5 6\n7 0 8", &all[..], [2, 1]),
        ("flip", "010\n111\n010", "110\n100\n000", &dashes[..], [1, 1]),
        ("falling", "#a_a#\n#####", "#b_b#\n#####", &dashes[..], [1, 1]),
    ] {
        for divider in dividers {
            let file = format!("{first}\n{divider}\n{second}\n");
            assert_eq!(lengths(puzzle, &file), json!(expected), "{file}");
            solve(puzzle, "--board", &file).refuses("holds 2");
        }
    }
    assert_eq!(lengths("sliding", "1 2\n0 3\n1 2\n3 0\n"), json!([1, 0]));
    solve("flip", "--board", "010/111/010\n110/100/000\n").refuses("holds 2");
    solve("flip", "--board", "010111010\n\n110100000\n").refuses("holds 2");
    solve("sliding", "--board", "Mine\n---\n123\n406\n758\n").refuses("a ruled line or a row");
    for board in ["010\n\n111\n\n010\n", "start\n010\n\n111\n010\n"] {
        assert_eq!(solve("flip", "--board", board).exits(0).json()["length"], 1, "{board}");
    }
}

#[test]
fn numbered_lines_of_tiles_are_not_rows() {
    let tiles = (1..=14).chain([0, 15]).join(" ");
    for file in [format!("1 {tiles}\n2 {tiles}\n"), format!("1. {tiles} 57\n2. {tiles} 55\n")] {
        solve("sliding", "--board", &file).refuses("holds 2");
        assert_eq!(lengths("sliding", &file), json!(["error", "error"]));
    }
    solve("sliding", "--board", format!("1 {tiles}\n")).refuses("17 cells");
}

#[test]
fn what_stands_around_a_sudoku_is_no_row() {
    let rows = fault_text("sudoku-triples.txt").replace(' ', "");
    let rows = rows.split_whitespace().collect_vec();
    let grid = |between: &str, end: &str| rows.iter().map(|row| row.chars().join(between)).join(end);
    let above =
        ["Mine\n---------", "Mine\n*********", "Mine\n~~~~", "A B C D E F G H I", "2024-01-05", "5/1/2024"];
    let printed = [
        format!("[[{}]]", grid(" ", "]\n [")),
        format!("array([[{}]], dtype=int8)", grid(", ", "],\n  [")),
        format!("grid = [[{}]]", grid(", ", "],\n  [")),
        format!("[{}]", grid(", ", "]\n[")),
        format!("{}\n# comment\n", grid("", "\n")),
    ];
    for file in above.iter().map(|text| format!("{text}\n{}", grid("", "\n"))).chain(printed) {
        assert_eq!(lengths("sudoku", &file), json!([45]), "{file}");
        assert_eq!(solve("sudoku", "--board", &file).exits(0).json()["length"], 45, "{file}");
    }
    // The underline must not stand in for a row that was lost.
    solve("sudoku", "--board", format!("Mine\n---------\n{}", rows[1..].join("\n"))).refuses("has 8 rows");

    let (line, solution) = (rows.concat(), "123456789".repeat(9));
    assert_eq!(lengths("sudoku", format!("{line},{}", &solution[1..])), json!([45]));
    for rest in [String::new(), format!(",{solution}"), format!(",{}", &solution[1..])] {
        solve("sudoku", "--board", format!("{}{rest}", &line[1..])).refuses("has 80 cells, and it needs 81");
    }
}

#[test]
fn banners_and_comments_are_no_levels() {
    for text in [
        "##########\n# Vol. 1 #\n##########",
        "############\n# me@x.org #\n# v1.2     #\n############",
        "#######\n#     #\n# Bob #\n#     #\n#######",
        "# a comment",
        "# v1.2\n# a\n# 2.",
    ] {
        for gap in ["\n", "\n\n"] {
            let pack = [text, STRAIGHT.trim_end(), text, ROUND.trim_end(), text].join(gap);
            assert_eq!(lengths("sokoban", &pack), json!([2, 3]), "{pack}");
        }
    }
}

#[test]
fn levels_that_touch_are_told_apart() {
    assert_eq!(lengths("sokoban", format!("{ROUND}{STRAIGHT}{ROUND}")), json!([3, 2, 3]));
    assert_eq!(lengths("sokoban", format!("{STRAIGHT}{}", ROUND.replace(". #", ". x"))), json!([2, "error"]));
    // These are two players in one level, and a box that could belong to either level.
    assert_eq!(lengths("sokoban", "#####\n#@$.#\n#####\n#@$.#\n#####\n"), json!(["error"]));
    assert_eq!(lengths("sokoban", format!("{STRAIGHT}#$.#\n####\n{ROUND}")), json!(["error"]));
}

#[test]
fn a_wrapped_or_annotated_level_is_never_two_and_never_shorter() {
    let line = "6#|#4-#|#@$-2#|#-.-#|5#";
    let wrapped = (1..line.len()).map(|at| format!("{}\n{}", &line[..at], &line[at..]));
    let annotated = (0..5).map(|row| {
        let text = |(index, text)| format!("{text}{}", if index == row { " ; a remark" } else { "" });
        ROUND.lines().enumerate().map(text).join("\n")
    });
    for level in wrapped.chain(annotated) {
        let found = lengths("sokoban", format!("{level}\n\n{STRAIGHT}"));
        assert!(found == json!([3, 2]) || found == json!(["error", 2]), "{level}: {found}");
    }
    assert_eq!(lengths("sokoban", "7#|#@$.2-#|7#|\n#2-$.-#|7#\n"), json!(["unsolvable"]));
    for below in ["# x$. #", "#     # a remark\n#  $. #\n#######"] {
        assert_eq!(lengths("sokoban", format!("#######\n#@$.  #\n#######\n{below}\n")), json!(["error"]));
    }
    solve("sokoban", "--board", "6#|#4-#|#@$\n-2#|#-.-#|5#\n").refuses("middle of a row");
    solve("sokoban", "--board", "###### ; top\n#@ $.#\n######\n").refuses("no symbol `;`");
}

#[test]
fn a_note_of_one_word_is_no_solution() {
    let verify = |pack: String| Folder::new().write("f", pack).run("verify sokoban --levels f f");
    for note in ["Dull", "dull", "Rudd", "URL"] {
        for below in [format!("{note}\nSolution\nrR\n"), format!("Solution\nrR\n{note}\n")] {
            verify(format!("{STRAIGHT}{below}")).exits(0).prints("1 valid");
        }
        verify(format!("{STRAIGHT}\n{note}\n")).refuses("no solution");
    }
    verify(format!("{STRAIGHT}Solution\nDull\n")).exits(1);
}

#[test]
fn text_with_as_many_words_as_a_row_is_no_row() {
    let tiles = "1 2 3\n4 0 6\n7 5 8\n";
    for title in ["Easy level one", "best of three", "Puzzle No. 1", "Level 1 easy"] {
        assert_eq!(lengths("sliding", format!("{title}\n{tiles}")), json!([2]), "{title}");
        assert_eq!(lengths("sliding", format!("{tiles}{title}\n")), json!(["error"]), "{title}");
    }
    assert_eq!(lengths("sliding", "Level 1\n1 2\n0 3\n"), json!([1]));
    assert_eq!(lengths("sliding", "NaN 2 3\n4 0 6\n7 5 8\n"), json!(["error"]));
    assert_eq!(lengths("sliding", "1 2\n0 'top'\n"), json!([1]));
    assert_eq!(lengths("watersort", "go go\nA B\nB A\n_ _\n"), json!(["error"]));
}

#[test]
fn rules_that_take_any_symbol_do_not_play_text_or_odd_numbers() {
    for file in ["Easy level one\nA B B\nA B A\n", "A B B\nA B A\nsolved in two\n"] {
        assert_eq!(lengths("samegame", file), json!(["error"]), "{file}");
        solve("samegame", "--board", file).refuses("text or a row");
    }
    for one in ["1E+00", "1.0", "\u{ff11}"] {
        assert_eq!(lengths("sliding", format!("{one},2,3\n4,0,6\n7,5,8\n")), json!(["error"]), "{one}");
    }
}

#[test]
fn rows_of_words_above_blanks_are_no_title() {
    for tubes in [
        "red blue blue blue\nblue red red red\n_ _ _ _\n",
        "My tubes\nRed,Blue,Blue,Blue\nBlue,Red,Red,Red\n_,_,_,_\n",
        "RGGG\nGRRR\n____\n",
    ] {
        assert_eq!(solve("watersort", "--board", tubes).exits(0).json()["length"], 3, "{tubes}");
    }
    solve("watersort", "--board", "red red red red\n_ _ _ _\n").refuses("a title or a row");
}

#[test]
fn a_damaged_board_does_not_join_the_one_that_it_touches() {
    let (whole, mistyped) = ("1 2 3\n4 0 6\n7 5 8\n", "1 2 3\n4 5 6\n7 0 7\n");
    for (file, expected) in [
        (format!("{whole}{mistyped}"), json!([2, "error"])),
        (format!("{mistyped}{whole}").replace(' ', ""), json!(["error", 2])),
        (format!("{whole}4 5 6\n7 0 8\n{whole}"), json!(["error", "error", "error"])),
    ] {
        assert_eq!(lengths("sliding", &file), expected, "{file}");
        solve("sliding", "--board", &file).refuses("this file holds");
    }
    // Several blanks do not make several boards.
    assert_eq!(lengths("sliding", "1 2 3\n4 5 6\n7 _ 8\n_ _ _\n"), json!([1]));
}

#[test]
fn a_small_sudoku_is_read_as_a_large_one_is() {
    let (small, large) = ("1.3.\n3412\n2143\n4321\n", fault_text("sudoku-triples.txt").replace(' ', ""));
    let large = large.split_whitespace().join("\n");
    assert_eq!(lengths("sudoku", format!("{small}\n{large}\n")), json!([2, 45]));
    assert_eq!(lengths("sudoku", format!("{large}\n\n{small}")), json!([45, 2]));
    solve("sudoku", "--board", format!("{small}\n{large}\n")).refuses("holds 2");
    for file in [
        format!("Puzzle\n{small}\nSolution\n1234\n3412\n2143\n4321\n"),
        "[[1, 0, 3, 0],\n [3, 4, 1, 2],\n [2, 1, 4, 3],\n [4, 3, 2, 1]]\n".to_owned(),
        "Puzzle\n1.3.56\n456123\n231564\n564231\n312645\n645312\n".to_owned(),
    ] {
        assert_eq!(lengths("sudoku", &file), json!([2]), "{file}");
    }
}
