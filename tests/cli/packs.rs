//! Packs as people save them, and `--board` on a pack of one.

use serde_json::{Value, json};

use crate::folder::{Folder, Ran, repository};
use crate::levels::{CORNERED, ROUND, STRAIGHT, column};

fn fault(name: &str) -> Vec<u8> {
    std::fs::read(repository("tests/fixtures/faults").join(name)).unwrap()
}

pub fn fault_text(name: &str) -> String {
    String::from_utf8(fault(name)).unwrap()
}

pub fn solve(puzzle: &str, flag: &str, file: impl AsRef<[u8]>) -> Ran {
    Folder::new().write("file", file).run(&format!("{puzzle} {flag} file --format json"))
}

/// Each level's length, or else its outcome.
pub fn lengths(puzzle: &str, pack: impl AsRef<[u8]>) -> Value {
    let results = solve(puzzle, "--levels", pack).json();
    let length =
        |result: &Value| result[if result["outcome"] == "solved" { "length" } else { "outcome" }].clone();
    results.as_array().unwrap().iter().map(length).collect()
}

#[test]
fn a_pack_reads_the_same_however_it_is_saved() {
    let plain = format!("My levels, 2 of them.\n\nOne\n{STRAIGHT}\n;2\n{ROUND}Title: Two\nAuthor: Me\n");
    let utf16 = format!("\u{feff}{plain}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let packs: [Vec<u8>; 6] = [
        plain.clone().into(),
        plain.replace('\n', " \r\n").into(),
        plain.replace('\n', "\n   ").into(),
        utf16,
        format!("; One\n{}; Two\n{}", STRAIGHT.replace(' ', "-"), ROUND.replace(' ', "_")).into(),
        "One\n6#|#@-$.#|6#\nTwo\n6#|#4-#|#@$-2#|#-.-#|5#".into(),
    ];
    for pack in packs {
        let ran = Folder::new().write("pack", pack).run("sokoban --levels pack --format json").exits(0);
        assert_eq!(column(&ran, "title"), json!(["One", "Two"]));
        assert_eq!(column(&ran, "length"), json!([2, 3]));
        assert_eq!(ran.stderr, "");
    }
}

#[test]
fn sokoban_files_are_read_as_their_formats_say() {
    for (name, expected) in [
        ("soko-run-lengths.sok", json!([4])),
        ("soko-mistyped.xsb", json!(["error"])),
        ("soko-dots-below.xsb", json!([2])),
        ("soko-separators.xsb", json!([2, 2, 1])),
        ("soko-letters.sok", json!([2])),
        ("soko.slc", json!([2])),
        ("soko-latin1.txt", json!([2])),
        ("soko-solutions.sok", json!([2, 3])),
    ] {
        assert_eq!(lengths("sokoban", fault(name)), expected, "{name}");
        if expected[0].is_number() && expected[1].is_null() {
            assert_eq!(
                solve("sokoban", "--board", fault(name)).exits(0).json()["length"],
                expected[0],
                "{name}"
            );
        }
    }
    let titles = |name| column(&solve("sokoban", "--levels", fault(name)), "title");
    assert_eq!(titles("soko-latin1.txt"), json!(["Café"]));
    assert_eq!(titles("soko.slc"), json!(["One"]));
    assert_eq!(titles("soko-solutions.sok"), json!(["First", "Second"]));
}

#[test]
fn a_level_is_the_same_in_every_spelling() {
    for level in [
        "6#\n#4-#\n#pb-2#\n#-.-#\n5#\n",
        "3(2#)\n#2(2-)#\n#@$ ##\n# . #\n5#\n",
        "6#|#4-#|\n#@$-2#|#-.-#|\n5#|\n",
        "6#|#4-#|#@$-2#\n#-.-#|5#\n",
        "  6#\n  #4 #\n  #@$ 2#\n  # . #\n  5#\n",
        "--######\n--#----#\n--#@$-##\n--#-.-#-\n--#####-\n",
        "######\n#    #\n#@$ ##\n# . #\n#####\n-\n#B#\n",
    ] {
        assert_eq!(lengths("sokoban", format!("{level}\n{STRAIGHT}")), json!([3, 2]), "{level}");
    }
    assert_eq!(lengths("sokoban", "######\n#Pb  #\n#   B#\n######\n"), json!([5]));
}

#[test]
fn decoration_is_neither_a_level_nor_a_row() {
    for text in [
        "...",
        "-------",
        "* * *",
        "$$$",
        "#2",
        "12.",
        "## Level 2",
        "b",
        "::::::",
        "=====",
        "@@@",
        "###########\n# Level 2 #\n###########\n",
        "\n#######\n",
        "\n*******\n*******\n*******\n",
    ] {
        for pack in [format!("{STRAIGHT}\n{text}\n\n{ROUND}"), format!("{STRAIGHT}\n{text}\n{ROUND}")] {
            assert_eq!(lengths("sokoban", &pack), json!([2, 3]), "{pack}");
        }
    }
    for text in ["...", "-------", "*******", "#2", "Level 2", "## Level 2"] {
        assert_eq!(lengths("sokoban", format!("{STRAIGHT}{text}\n{ROUND}{text}\n")), json!([2, 3]), "{text}");
    }
}

#[test]
fn a_damaged_level_is_one_faulty_level() {
    let rows = ["#######", "#@ $ .#", "#     #", "#  $  #", "#  .  #", "#######"];
    let mut levels = vec!["#######\n#  $ .#\n#######".to_owned(), "#####\n#x$.#\n#####".to_owned()];
    for (index, row) in rows.iter().enumerate() {
        let with = |text: String| [&rows[..index], &[&*text], &rows[index + 1..]].concat().join("\n");
        levels.push(with(format!("{}x{}", &row[..2], &row[3..])));
        levels.push(with(format!("{row}  by a friend")));
        levels.push(with(format!(";{}", &row[1..])));
        levels.push(with(format!("{row}3")));
        levels.push(with(String::new()));
    }
    levels.push(rows.join("\n").replace(".#", "."));
    let pack: String =
        levels.iter().map(|level| format!("; Damaged\n{level}\n\n; Sound\n{STRAIGHT}\n")).collect();
    let found = lengths("sokoban", pack);
    for (index, level) in levels.iter().enumerate() {
        assert_eq!((&found[2 * index], &found[2 * index + 1]), (&json!("error"), &json!(2)), "{level}");
    }
    assert_eq!(lengths("sokoban", "7#|#@$.2-#|#5-#|\n#-x.2-#|7#\n6#|#@-$.#|6#\n"), json!(["error", 2]));
}

#[test]
fn a_level_without_any_walls_still_opens() {
    assert_eq!(lengths("sokoban", "@$.\n\n@_$.\n____\n"), json!([1, 2]));
}

#[test]
fn an_exit_may_lie_at_a_gap_in_the_walls() {
    let pack = "#####\n#M#T X\n#####\n\n#####\n#M#T#\n### #\n   X\n\n#####\n#M#T\n#####\n";
    assert_eq!(lengths("theseus", pack), json!([1, 1, "error"]));
}

#[test]
fn run_lengths_and_xml_have_limits() {
    let faulty = |pack: String, message: &str| {
        let ran = solve("sokoban", "--levels", pack).exits(2);
        assert!(ran.stderr.contains(message), "{:.400}", ran.stderr);
    };
    faulty("5#\n#@$.#\n999(999(999(999#)))\n".into(), "4,000,000 cells");
    faulty(format!("5#\n#@$.#\n{}#{}\n", "(".repeat(40), ")".repeat(40)), "nesting limit");
    faulty("999999#\n\n".repeat(100), "size limit of 64 MiB");
    faulty(format!("<SokobanLevels>{}", "<a>".repeat(100_000)), "nested elements");
    faulty("<?xml version='1.0'?><!DOCTYPE a [<!ENTITY b 'c'>]><a/>".into(), "entities");
    faulty(fault_text("soko.slc").replace("</Level>", ""), "XML is damaged");
    faulty(fault_text("soko.slc").replace("Height=\"3\"", "Height=\"4\""), "only 3 rows");
    faulty(fault_text("soko.slc").replace("$.#", "$."), "not walled in");
}

#[test]
fn the_solutions_in_a_pack_are_verified() {
    let verify = |pack: &str, flags: &str| {
        let folder = Folder::new();
        folder.write("levels", format!("{ROUND}\n{STRAIGHT}")).write("file", pack);
        folder.run(&format!("verify sokoban {flags} file"))
    };
    let solved = fault_text("soko-solutions.sok");
    verify(&solved, "--levels file").exits(0).prints("2 valid");
    verify(&solved, "--levels levels").exits(0).prints("2 valid");
    verify(&solved, "").exits(0).prints("2 valid");
    verify(&solved, "--levels levels --level 2").exits(0).prints("1 valid");
    verify(&solved.replace("urD", "urR"), "--levels file").exits(1).prints("1 invalid");
    for moves in
        ["Solution: rR", "rR", "Solution (2/1)\nr\n1(R)", "Saved game\nr\n\nSolution\nr*R", "[]L\n\n2r"]
    {
        verify(&format!("{STRAIGHT}\n{moves}\n"), "--levels file").exits(0).prints("1 valid");
    }
    verify(&format!("{CORNERED}\nSolution\nr\n"), "--levels levels").refuses("not among the levels");
}

#[test]
fn a_title_needs_no_semicolon() {
    for title in ["Second\n", "First\n\n", "Level 1\n"] {
        let ran = solve("falling", "--levels", format!("{title}#####\n#a_a#\n#####\n")).exits(0);
        assert_eq!(column(&ran, "title"), json!([title.trim()]));
    }
    assert_eq!(lengths("falling", "First\n#####\n#a_a#\n#####\n"), json!(["error"]));
}

#[test]
fn a_sudoku_is_the_same_in_every_layout() {
    let ruled = fault_text("sudoku-ruled-spaced.txt");
    let triples = fault_text("sudoku-triples.txt");
    let plain = triples.replace(' ', "").replace("\n\n", "\n");
    let line = plain.replace('\n', "");
    let frame = "+-------+-------+-------+";
    let framed: String = ruled.lines().map(|row| format!("| {row} |\n")).collect();
    for layout in [
        ruled.clone(),
        triples.clone(),
        format!("{frame}\n{}{frame}\n", framed.replace("| ------+-------+------ |", frame)),
        ruled.replace(' ', "").replace("------+-------+------", "-----------"),
        ruled.replace('|', "│").replace('-', "─").replace('+', "┼"),
        format!("#AAn author\n#DA description\n{}", plain.replace('0', ".")),
        format!("[Puzzle]\n{plain}[State]\n{plain}"),
        format!("Puzzle 001\r\n{}", triples.replace('\n', "\r\n")),
        format!("{line} 2.3\n"),
        plain.replace('\n', " "),
        format!("No. 123\n{}", plain.replace('0', "-")),
        format!("{}\n", line.replace('0', "-")),
        format!("{plain}\nSolution\n{}", plain.replace('0', "1")),
        format!("id,puzzle,rating\n7,\"{}\",1.5\n", line.replace('0', ".")),
    ] {
        assert_eq!(lengths("sudoku", &layout), json!([45]), "{layout}");
        assert_eq!(solve("sudoku", "--board", &layout).exits(0).json()["length"], 45, "{layout}");
    }
    for name in ["sudoku-grid-titles.txt", "sudoku-two-columns.csv"] {
        assert_eq!(lengths("sudoku", fault(name)), json!([45, 48]));
        solve("sudoku", "--board", fault(name)).refuses("holds 2 levels");
    }
    let titled = solve("sudoku", "--levels", fault("sudoku-grid-titles.txt"));
    assert_eq!(column(&titled, "title"), json!(["Grid 01", "Grid 02"]));
    assert_eq!(lengths("sudoku", format!("Hard: {line}\n{line}\n")), json!([45, 45]));
    assert_eq!(solve("sudoku", "--board", fault("sudoku-16.txt")).exits(0).json()["length"], 60);
}

#[test]
fn a_damaged_sudoku_spoils_no_other() {
    let triples = fault_text("sudoku-triples.txt");
    for damaged in [
        triples.replace("000 000 560\n", ""),
        triples.replace("000 000 560\n", "000 000 560\n000 000 560\n"),
        triples.replace("000 000 560", "000 00 560"),
        triples.replace("000 000 560", "000 0q0 560"),
    ] {
        assert_eq!(lengths("sudoku", format!("{damaged}\n{triples}")), json!(["error", 45]), "{damaged}");
    }
    let columns = fault_text("sudoku-two-columns.csv").replacen("007", "07", 1);
    assert_eq!(lengths("sudoku", columns), json!(["error", 48]));
}

#[test]
fn a_first_row_of_new_letters_is_no_title() {
    assert_eq!(solve("rushhour", "--board", fault("rush-full-first-row.txt")).exits(0).json()["length"], 2);
}

#[test]
fn a_level_passes_its_params_on() {
    let ran = solve("sokoban", "--levels", format!("{STRAIGHT}param walking = 0\n\n{STRAIGHT}")).exits(0);
    assert_eq!(column(&ran, "cost"), json!([1, 2]));
}

#[test]
fn a_comment_block_gives_no_title() {
    let pack = format!("{STRAIGHT}Comment:\nhello\nComment-End:\n\n{ROUND}");
    let ran = Folder::new().write("pack", pack).run("sokoban --levels pack --format json").exits(0);
    assert_eq!(column(&ran, "title"), json!([null, null]));
}

#[test]
fn a_board_may_stand_on_each_line() {
    let row = |exit_row: &str| format!("07 {}{exit_row}{} 12\n", "o".repeat(12), "o".repeat(18));
    let pack = [row("AAoooo"), row("AAooo"), row("ooooAA")].concat();
    let ran = Folder::new().write("pack", pack).run("rushhour --levels pack --format json").exits(2);
    assert_eq!(column(&ran, "outcome"), json!(["solved", "error", "solved"]));
    assert_eq!(column(&ran, "length"), json!([1, null, 0]));
}

#[test]
fn a_level_brings_its_symbols_and_its_goal() {
    let pack = "; Join\n#####\n#p_q#\n#####\ngoal (right): pq\n\n; Lost\n#####\n#p_q#\n#####\n";
    let ran = Folder::new().write("pack", pack).run("atoms --levels pack --format json").exits(2);
    assert_eq!(column(&ran, "outcome"), json!(["solved", "error"]));
    assert_eq!(ran.json()[0]["length"], 1);
}

#[test]
fn a_board_file_may_be_a_pack_of_one() {
    let folder = Folder::new();
    let solve = |board: &str| folder.write("board", board).run("sokoban --board board --format moves");
    for board in [ROUND, &format!("; A title\n\n{ROUND}Author: Me\n"), "6#|#4-#|#@$-2#|#-.-#|5#\n"] {
        assert_eq!(solve(board).exits(0).stdout, "urD\n");
    }
    solve(&format!("{ROUND}\n{STRAIGHT}")).refuses("holds 2 levels");
    folder.write("board", "; Join\n#####\n#p_q#\n#####\ngoal (right): pq\n");
    folder.run("atoms --board board").exits(0).prints("Solved in 1 move");
    folder.write("board", "; One\n#a_a#\n#####\n\n; Two\n#b_b#\n#####\n");
    folder.run("falling --board board").refuses("holds 2 levels");
    solve("#####\n#@$x.#\n#####\n").refuses("has no symbol `x`");
}

#[test]
fn a_picture_from_a_path_keeps_the_levels_marks() {
    let folder = Folder::new();
    let result = folder.write("pack", ROUND).run("sokoban --levels pack --level 1 --format json").json();
    let picture = result["path"][1].as_str().unwrap();
    folder.write("board", picture.replace('/', "\n"));
    folder.write("drawn", "######\n#@   #\n# $ ##\n#   #\n#####\n");
    for start in [&format!("--start '{picture}'"), "--board board", "--board drawn"] {
        let ran = folder.run(&format!("sokoban --levels pack --level 1 {start} --format moves"));
        assert_eq!(ran.exits(0).stdout, "rD\n");
    }
}

#[test]
fn the_last_of_ten_thousand_levels_is_found() {
    let pack = format!("; Again\n{STRAIGHT}\n").repeat(9_999) + ROUND;
    let ran = Folder::new().write("pack", pack).run("sokoban --levels pack --level 10000 --format moves");
    assert_eq!(ran.exits(0).stdout, "urD\n");
}

#[test]
fn a_file_without_levels_is_refused() {
    for pack in ["", "; Only a title\n", "Dear reader, there is nothing here\n"] {
        Folder::new().write("pack", pack).run("sokoban --levels pack").exits(2);
    }
}

#[test]
fn pac_man_layouts_are_levels_of_the_maze() {
    let lone = "%%%%%%%\r\n%G o P%\r\n% %%%%% \r\n%  1 .%\r\n%%%%%%%";
    let folder = Folder::new();
    folder.write("lone.lay", lone).write("three.lay", "%%%%%%%\n%.P .G%\n%%%%.%%\n%%%%%%%\n\n");
    let ran = folder.run("maze --levels three.lay --format json").exits(0);
    assert_eq!(column(&ran, "length"), json!([5]));
    for (heuristic, start) in [("manhattan", "g=0 h=2 f=2"), ("distance", "g=0 h=10 f=10")] {
        let flags = format!("maze --board lone.lay --strategy astar --heuristic {heuristic} --trace");
        folder.run(&flags).exits(0).prints(start);
    }
}
