//! Problems, their places and their quick fixes.

use serde_json::{Value, json};

use crate::GAME;
use crate::editor::{Editor, URI, each, everywhere};

const HEAD: &str = "start R_\ngoal _R\n";

fn quick_fixes(editor: &mut Editor, range: Value) -> Value {
    editor.ask("codeAction", json!({ "range": range, "context": { "diagnostics": [] } }))
}

#[test]
fn a_problem_comes_with_its_hint_and_goes_when_it_is_mended() {
    let mut editor = Editor::new();
    let found = editor.check(&format!("{HEAD}rule go (rihgt): R_ -> _R\n"));
    assert_eq!(found.len(), 1);
    assert_eq!(found[0]["severity"], 1);
    let message = "there is no direction called `rihgt`\nunknown direction\nhelp: did you mean `right`?";
    assert_eq!(found[0]["message"], message);
    assert_eq!(editor.check(&format!("{HEAD}rule go (right): R_ -> _R\n")), [""; 0]);
    let found = editor.check(&format!("{HEAD}rule go: R_ -> _R\nparam idle = 1\n"));
    assert_eq!((&found[0]["severity"], &*editor.split(&found[0]["range"])[1]), (&json!(2), "idle"));
    editor.notify("textDocument/didClose", json!({ "textDocument": { "uri": URI } }));
    editor.wait_for(|message| message["params"] == json!({ "uri": URI, "diagnostics": [] }));
}

#[test]
fn places_count_utf16_units_however_lines_end() {
    let mut editor = Editor::new();
    for (start, end) in [("", "\n"), ("", "\r\n"), ("", "\r"), ("\u{feff}", "\r\n")] {
        let text = ["// é", "start 🙂_", "goal _🙂", "rule go: 🙂_ -> _🙂 if nope > 0", ""].join(end);
        // Of the 21 characters before the name, two take two units.
        let range = json!({ "start": { "line": 3, "character": 23 }, "end": { "line": 3, "character": 27 } });
        assert_eq!(editor.check(&format!("{start}{text}"))[0]["range"], range, "{end:?}");
    }
}

#[test]
fn a_quick_fix_gives_the_text_that_was_meant() {
    let rule = "rule go: R_ -> _R";
    let cases = [
        ("rul go: R_ -> _R", rule),
        ("rule go: R_ => _R", rule),
        ("rule go: R_->_R", rule),
        ("rule go: R_ → _R", rule),
        ("  rule go: R_ -> _R", rule),
        ("rule go: R_ -> \u{200b}_R", rule),
        ("rule go:\nR_ -> _R", "rule go:\n  R_ -> _R"),
        ("rule go (rihgt): R_ -> _R", "rule go (right): R_ -> _R"),
        ("# a peg\nrule go: R_ -> _R", "// a peg\nrule go: R_ -> _R"),
        ("-- a peg\nrule go: R_ -> _R", "// a peg\nrule go: R_ -> _R"),
        (";; a peg\nrule go: R_ -> _R", "// a peg\nrule go: R_ -> _R"),
        ("## a peg\nrule go: R_ -> _R", "// a peg\nrule go: R_ -> _R"),
        ("rule go: R_ -> _R;", rule),
        ("rule go (left, right): R_ -> _R", "rule go (left right): R_ -> _R"),
        ("rule go: [R,_]_ -> _R", "rule go: [R _]_ -> _R"),
        ("rule go: R_ -> _R when x < 1", "rule go: R_ -> _R if x < 1"),
        ("rule go: R_ -> _R if x <> 1", "rule go: R_ -> _R if x != 1"),
        ("rule go: ?a_ -> _?a if ?a == \"R\"", "rule go: ?a_ -> _?a if ?a == 'R'"),
        ("rule go: R_ -> _R\npuzzle “Peg’s 🙂”", "rule go: R_ -> _R\npuzzle \"Peg’s 🙂\""),
        ("rule go: R_ -> _R\npuzzle \"Peg\r\n", "rule go: R_ -> _R\npuzzle \"Peg\"\r\n"),
        ("rule go: R_ -> _R if x = 0", "rule go: R_ -> _R if x == 0"),
        ("rule go: R_ -> _R if x<1&&y<1", "rule go: R_ -> _R if x<1 and y<1"),
        ("rule go: ?a_ -> _?a if ?a == R", "rule go: ?a_ -> _?a if ?a == 'R'"),
        ("rule go: ?a_ -> _?a if a == 'R'", "rule go: ?a_ -> _?a if ?a == 'R'"),
        ("rule go: R_ -> _R cost widht", "rule go: R_ -> _R cost width"),
        ("rule go: R_ -> _R if cuont(R) > 0", "rule go: R_ -> _R if count(R) > 0"),
        ("rule go: R_ -> _R if cuont(_ at row) > 0", "rule go: R_ -> _R if count(_ at row) > 0"),
        ("rule go: R_ -> _R if evrey(R: x < 2)", "rule go: R_ -> _R if every(R: x < 2)"),
        ("rule go: R_ -> _R if abs(smu(R: 1)) > 0", "rule go: R_ -> _R if abs(sum(R: 1)) > 0"),
        ("rule go: R_ -> _R\nexpect csot 1", "rule go: R_ -> _R\nexpect cost 1"),
        ("rule go: R_ -> _R\nlook R = purpel", "rule go: R_ -> _R\nlook R = purple"),
        ("rule go: R_ -> _R\nlevel One\n  R_", "rule go: R_ -> _R\nlevel \"One\"\n  R_"),
    ];
    let graph = |start: &str| format!("graph\n  'Far side' -> G\ngoal G\nstart {start}");
    let on_grid = |rule: &str| format!("start R_/__\ngoal __/_R\n{rule}");
    let level = |rows: &str| {
        format!("alias ' ' = _\nrule go (any): @_ -> _@\nlevel\n{rows}goal when count(@ at (2, 1)) == 1\n")
    };
    let whole_files = [
        (on_grid("rule go: R_ -> _R"), on_grid("rule go (any): R_ -> _R")),
        (
            on_grid("rule go \"on for it\" for ?p in [R]: ?p_ -> _?p"),
            on_grid("rule go \"on for it\" (any) for ?p in [R]: ?p_ -> _?p"),
        ),
        (on_grid("rule go (any): r_ -> _R"), on_grid("rule go (any): R_ -> _R")),
        (graph("Farside"), graph("'Far side'")),
        (graph("'Far sid'"), graph("'Far side'")),
        (format!("\u{feff}  {HEAD}{rule}"), format!("\u{feff}{HEAD}{rule}")),
        (format!("start R, _\ngoal _R\n{rule}"), format!("start R  _\ngoal _R\n{rule}")),
        (GAME.replace("| > Crate", "| > Craet"), GAME.to_owned()),
        (format!("start: R_\ngoal _R\n{rule}"), format!("{HEAD}{rule}")),
        (
            format!("// Pasted.\r\n\tstart R_\r\n\tgoal _R\r\n\t{rule}\r\n\tthen: _R -> RR\r\n"),
            format!("// Pasted.\r\nstart R_\r\ngoal _R\r\n{rule}\r\nthen: _R -> RR\r\n"),
        ),
        (level("#####\n#@ ##\n ####\n"), level("  #####\n  #@ ##\n   ####\n")),
        (level("  ###\r\n###@#\r\n#   #\r\n"), level("    ###\r\n  ###@#\r\n  #   #\r\n")),
    ];
    let mut editor = Editor::new();
    let cases = cases.map(|(typed, meant)| (format!("{HEAD}{typed}"), format!("{HEAD}{meant}")));
    for (typed, meant) in cases.into_iter().chain(whole_files) {
        editor.check(&typed);
        let fixes = quick_fixes(&mut editor, everywhere());
        assert!(fixes[0].is_object(), "{typed}");
        assert_eq!(editor.edited(&fixes[0]["edit"]["changes"][URI][0]), meant);
        assert_eq!(editor.check(&meant), [""; 0], "{meant}");
    }
}

#[test]
fn a_quick_fix_keeps_its_place_below_a_mistyped_keyword() {
    let mut editor = Editor::new();
    let found = editor.check("strt R_\ngoal _R\nrule go (lft): R_ -> _R\n");
    assert_eq!(each(&quick_fixes(&mut editor, everywhere()), "title"), ["Write `start`", "Write `left`"]);
    let fixes = quick_fixes(&mut editor, found[1]["range"].clone());
    assert_eq!(
        editor.edited(&fixes[0]["edit"]["changes"][URI][0]),
        "strt R_\ngoal _R\nrule go (left): R_ -> _R\n"
    );
}

#[test]
fn a_level_without_a_picture_is_offered_the_indenting_of_its_rows() {
    let mut editor = Editor::new();
    let head = "goal when count(R) == 0\nrule go: R_ -> __\nlevel\n";
    let found = editor.check(&format!("{head}R__\n___\n"));
    let level = found.iter().find(|it| it["message"].as_str().unwrap().contains("has no picture")).unwrap();
    let fixes = quick_fixes(&mut editor, level["range"].clone());
    assert_eq!(editor.edited(&fixes[0]["edit"]["changes"][URI][0]), format!("{head}  R__\n  ___\n"));
}

#[test]
fn the_problems_of_a_later_level_and_of_a_search_follow() {
    let mut editor = Editor::new();
    let rules = "goal when count(R at (2, 0)) == 1\nrule go: R_ -> _R";
    assert_eq!(editor.check(&format!("{rules}\nlevel R__\nlevel\n  R__\n  param n = 1\n")), [""; 0]);
    let found = editor.diagnostics(1);
    assert_eq!(editor.split(&found[0]["range"])[1], "n");
    assert_eq!(editor.check(&format!("{rules} cost 1 / (1 - count(R at (1, 0)))\nlevel R__\n")), [""; 0]);
    let found = editor.diagnostics(1);
    assert!(found[0]["message"].as_str().unwrap().contains("zero"), "{found:?}");
}

#[test]
fn no_quick_fix_changes_what_was_meant_or_leads_nowhere() {
    let mut editor = Editor::new();
    for text in [
        format!("{HEAD}rule go: R_ <-> _R"),
        format!("{HEAD}rule go: _R <- R_"),
        format!("{HEAD}rule go: R_ -> _R\ncounter fuel in 0-5 = 5"),
        format!("Pegs in a row\n{HEAD}rule go: R_ -> _R"),
    ] {
        assert!(!editor.check(&text).is_empty(), "{text}");
        assert_eq!(quick_fixes(&mut editor, everywhere()), json!([]), "{text}");
    }
}

#[test]
fn a_warning_about_a_later_levels_own_lines_follows() {
    let mut editor = Editor::new();
    let text = "goal _R\nrule go: R_ -> _R\nlevel R_\nlevel\n  R_\n  map mud 1 2\n";
    assert_eq!(editor.check(text), [""; 0]);
    let found = editor.diagnostics(1);
    assert_eq!((&found[0]["severity"], &*editor.split(&found[0]["range"])[1]), (&json!(2), "level"));
    assert_eq!(found[0]["message"], "The level's map `mud` is not read by the rules.");
}

#[test]
fn a_name_that_the_file_declares_is_not_taken_for_a_mistyped_function() {
    let mut editor = Editor::new();
    for text in [
        "start #_\ngoal when counts(#) > 0\nrule go: #_ -> _#\ntable counts\n  # 1\n",
        "rule go: #_ -> _#\r\nlevel\r\n  #_\r\n  table counts\r\n    # 1\r\n  goal when counts(#) > 0\r\n",
    ] {
        let found = editor.check(text);
        assert_eq!(editor.split(&found[0]["range"])[1], "#", "{found:?}");
        assert!(found[0]["message"].as_str().unwrap().contains("a symbol needs quotes"), "{found:?}");
    }
}

#[test]
fn a_note_on_the_first_level_stands_at_that_level() {
    let mut editor = Editor::new();
    let found = editor.check("goal _R\nrule go: R_ -> _R\nlevel\n  R_\n  map mud 1 2\n");
    assert_eq!(found[0]["message"], "The level's map `mud` is not read by the rules.");
    assert_eq!(editor.split(&found[0]["range"])[1], "level");
}

#[test]
fn a_first_row_that_is_out_of_line_is_told_from_a_gap_that_is_meant() {
    let rules = "alias ' ' = _\nalias . = _ on target\nalias * = $ on target\nrule walk (any): @_ -> _@\n\
                 rule push (any): @$_ -> _@$\ngoal all ? except $ at target\nlevel";
    let mut editor = Editor::new();
    for (rows, is_out_of_line) in [
        ("  ####/###  #/#@$ .#/######", false),
        ("####/###  #/#@$ .#/######", true),
        ("  ####/#  ###/#@$ .#/######", true),
        ("###  ###/### #### #/#@$     .#/##########", true),
        ("####/###  #/#@$ .*/######", true),
        // The corner is missing, but the walls are closed.
        ("####/##  #/#@$.#/#####", false),
        // These are open on purpose.
        ("####__/###  #/#@$ .#/######", false),
        ("#### #/#@$ .#/#####", false),
        ("####/###  #/#@$ ./######", false),
        ("@$./_", false),
    ] {
        for end in ["\n", "\r\n"] {
            let found = editor.check(&format!("{rules}/{rows}").replace('/', "\n  ").replace('\n', end));
            let told = Value::from(found).to_string();
            assert_eq!(
                told.contains("first row, on line 8, seems to be out of line"),
                is_out_of_line,
                "{rows}: {told}"
            );
            assert!(is_out_of_line || told == "[]", "{rows}: {told}");
        }
    }
}

#[test]
fn a_maze_may_have_its_entrance_at_the_top_left_corner() {
    let rules = "alias ' ' = _\nrule walk (any): @_ -> _@\ngoal when count(@ at (4, 1)) == 1\nlevel";
    let mut editor = Editor::new();
    for (rows, warnings) in [("  ####/#@   #/######", 0), ("####/###  #/#@   #/######", 1)] {
        let found = editor.check(&format!("{rules}/{rows}").replace('/', "\n  "));
        assert_eq!(found.len(), warnings, "{rows}: {found:?}");
    }
}

#[test]
fn a_game_that_is_just_begun_is_not_taken_for_a_rule_file() {
    let mut editor = Editor::new();
    let document =
        json!({ "uri": URI, "languageId": "puzzlescript", "version": 0, "text": "title Push\nru" });
    editor.notify("textDocument/didOpen", json!({ "textDocument": document }));
    let found = editor.diagnostics(1);
    assert!(found[0]["message"].as_str().unwrap().starts_with("this is not a whole PuzzleScript game"));
    assert_eq!(editor.ask("completion", json!({ "position": { "line": 1, "character": 2 } })), Value::Null);
}
