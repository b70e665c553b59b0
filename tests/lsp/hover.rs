//! Lines from the manual, declarations and drawings.

use serde_json::json;

use crate::editor::Editor;
use crate::folder::repository;

fn hover(editor: &mut Editor, marked: &str) -> Option<String> {
    editor.ask_at("hover", marked)["contents"]["value"].as_str().map(str::to_owned)
}

#[test]
fn a_word_has_the_manuals_line_for_its_meaning_there() {
    let manual = std::fs::read_to_string(repository("docs/language.md")).unwrap();
    let mut editor = Editor::new();
    for (marked, row_start) in [
        ("ne‸ver x > 1", "| `never ...` |"),
        ("rule a (‸diagonals): o -> _", "| `diagonals` |"),
        ("rule a: o -> _ if count(o at diag‸onals) > 0", "| `row`, `column`, `diagonals` |"),
        ("never count(o at ri‸ght) > 0", "| `left`, `upright`, ... |"),
        ("never count(o at ri‸ght*) > 0", "| `left*`, ... |"),
        ("rule a (down‸left): o -> _", "| `right`, `down`, `upleft`, ... |"),
        ("expect co‸st 3", "| `cost` |"),
        ("rule a: ?? do rever‸se", "| `reverse` |"),
        ("goal sor‸ted", "| `goal sorted` |"),
    ] {
        let row = manual.lines().find(|line| line.starts_with(row_start)).unwrap();
        let expected = row.trim_matches(['|', ' ']).replace(" | ", ": ");
        assert_eq!(hover(&mut editor, marked), Some(expected));
    }
    assert!(
        hover(&mut editor, "rule a: o -> _ co‸st 3").unwrap().starts_with("A move costs 1 unless `cost`")
    );
    assert!(hover(&mut editor, "‸let n = 1").unwrap().contains("[not # _]`: A name for"));
}

#[test]
fn cells_comments_and_titles_are_no_words_of_the_language() {
    let mut editor = Editor::new();
    for marked in
        ["start ‸x y", "// a ‸rule", "puzzle \"the ‸goal\"", "level\n  ‸x y", "goal when cell(0, 0) == '‸x'"]
    {
        assert_eq!(hover(&mut editor, marked), None, "{marked}");
    }
}

#[test]
fn a_name_shows_its_statement_as_text() {
    let marked = "param n = 2 // ``` <b>\nnever ‸n > 3";
    assert_eq!(hover(&mut Editor::new(), marked).unwrap(), "````text\nparam n = 2 // ``` <b>\n````");
    assert_eq!(hover(&mut Editor::able_to(&json!({})), marked).unwrap(), "param n = 2 // ``` <b>");
}

#[test]
fn a_rule_or_a_step_is_drawn_in_each_direction() {
    let text =
        "start o_/__\ngoal __/_o\nrule wait: o -> o then (down): o_ -> _o\nrule roll (right up): o_ -> _o\n";
    let mut editor = Editor::able_to(&json!({}));
    let mut drawing = |from: &str, to: &str| {
        let drawing = hover(&mut editor, &text.replace(from, to)).unwrap();
        drawing
            .lines()
            .skip(2)
            .map(|line| line.split_whitespace().collect::<Vec<_>>().join(" "))
            .collect::<Vec<_>>()
    };
    let roll = ["roll right at (0, 0) roll up at (1, 1)", "o _ -> _ o _ -> o", "o _"];
    assert_eq!(drawing("roll", "ro‸ll"), roll);
    assert_eq!(drawing("up): o_ ->", "up): o_ ‸->"), roll);
    assert_eq!(drawing("(down): o", "(down): ‸o")[1..], ["o -> _", "_ o"]);
    assert!(hover(&mut editor, "rule ‸a: o -> _").unwrap().contains("once the file compiles"));
}
