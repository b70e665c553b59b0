//! Packs as people save them, and `--board` on a pack of one.

use serde_json::json;

use crate::folder::Folder;
use crate::levels::{ROUND, STRAIGHT, column};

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
fn a_row_is_never_taken_for_text_in_silence() {
    for pack in [
        "###x##\n#@ $.#\n######\n",
        "######\n#@ $.#\n##x###\n",
        "######  ; the top wall of the first level\n#@ $.#\n######\n",
        "######\n#@ $.#\n######  by a friend of the family\n",
    ] {
        let ran = Folder::new().write("pack", pack).run("sokoban --levels pack --format json");
        assert!(ran.stderr.contains("is taken as text"), "{pack}");
        assert!(ran.json()[0]["notes"][0].as_str().unwrap().contains("is taken as text"));
    }
}

#[test]
fn a_title_is_not_taken_for_a_row_in_silence() {
    for title in ["First\n", "First\n\n", "Level 1\n"] {
        let ran =
            Folder::new().write("pack", format!("{title}#####\n#a_a#\n#####\n")).run("falling --levels pack");
        assert!(ran.stderr.contains("If it is a title, put `;` before it"), "{}", ran.stderr);
    }
}

#[test]
fn a_board_after_a_label_and_a_wrapped_level_are_pointed_out() {
    for (puzzle, pack, note) in [
        ("sudoku4", "Hard: ...4..1..3..2..1\n1..4..1..3..2..1\n", "a word and a colon"),
        ("sokoban", "7#|#@$.2-#|#5-#|\n#-$.2-#|7#\n", "join the two"),
    ] {
        let ran = Folder::new().write("pack", pack).run(&format!("{puzzle} --levels pack --format json"));
        assert!(ran.stderr.contains(note), "{}", ran.stderr);
    }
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
