//! The least cost beside each level.

use serde_json::{Value, json};

use crate::GAME;
use crate::editor::{Editor, each, everywhere};
use crate::folder::repository;

const WALK: &str = "alias . = _ on home
goal all ? except o at home
rule walk: o_ -> _o
level o__.
level \"Walled\"
  o#.
";

fn hints(editor: &mut Editor) -> Value {
    editor.ask("inlayHint", json!({ "range": everywhere() }))
}

/// Asks whenever the server says that there is news, until there are so many.
fn costs(editor: &mut Editor, text: &str, count: usize) -> Value {
    let is_news = |message: &Value| message["method"] == "workspace/inlayHint/refresh";
    editor.type_in(text);
    editor.heard.clear();
    loop {
        // The news may have come while the last answer was awaited.
        if !editor.heard.iter().any(is_news) {
            editor.wait_for(is_news);
        }
        editor.heard.clear();
        let found = hints(editor);
        if found.as_array().unwrap().len() >= count {
            return found;
        }
    }
}

#[test]
fn each_level_gets_its_cost_at_the_end_of_its_first_line() {
    let mut editor = Editor::new();
    let found = costs(&mut editor, &WALK.replace('\n', "\r\n"), 2);
    assert_eq!(each(&found, "label"), ["Solved in 3 moves, which is the shortest.", "Unsolvable."]);
    assert_eq!(found[0]["position"], json!({ "line": 3, "character": 10 }));
    assert_eq!(found[1]["position"], json!({ "line": 4, "character": 14 }));
    let found = costs(&mut editor, "graph\n  S -> A 0.5\n  A -> G 1\n  S -> G 2\nstart S\ngoal G\n", 1);
    assert_eq!(each(&found, "label"), ["Solved in 2 moves at a cost of 1.5, which is the cheapest."]);
    assert_eq!(found[0]["position"]["line"], 4);
    let found = costs(&mut editor, GAME, 2);
    assert_eq!(each(&found, "label"), ["Solved in 2 moves, which is the shortest.", "Unsolvable."]);
}

#[test]
fn a_change_drops_the_costs() {
    let mut editor = Editor::new();
    costs(&mut editor, WALK, 2);
    editor.heard.clear();
    editor.type_in(&format!("{WALK}rule"));
    assert_eq!(hints(&mut editor), json!([]));
    assert_eq!(editor.heard[0]["method"], "workspace/inlayHint/refresh");
}

#[test]
fn an_editor_without_inlay_hints_gets_the_costs_as_diagnostics() {
    let mut editor = Editor::able_to(&json!({}));
    editor.type_in(WALK);
    let found = Value::from(editor.diagnostics(2));
    assert_eq!(each(&found, "message"), ["Solved in 3 moves, which is the shortest.", "Unsolvable."]);
    assert_eq!(found[0]["severity"], 4);
    editor.type_in(&format!("{WALK}rule"));
    assert_eq!(editor.wait_for(|_| true)["params"]["diagnostics"], json!([]));
}

#[test]
fn a_search_that_proves_nothing_claims_nothing() {
    // No known method proves a shortest solution of a reversed 35-puzzle in seconds. It has one, by its parity.
    let tiles: Vec<_> = (1..=35).rev().map(|tile| tile.to_string()).collect();
    let mut cells = [&tiles[..], &["_".to_owned()]].concat();
    cells.swap(0, 1);
    let start = cells.chunks(6).map(|row| row.join(" ")).collect::<Vec<_>>().join("/");
    let text = format!("start {start}\ngoal sorted\nrule slide (any): ?t _ -> _ ?t\n");
    let mut editor = Editor::new();
    let found = costs(&mut editor, &text, 1);
    let words = each(&found, "label")[0];
    assert!(words.starts_with("Stopped: ") && !words.contains("shortest"), "{words}");
    // The next text does not wait for a search of the one before, nor get its result.
    editor.check(&text);
    let pegs = std::fs::read_to_string(repository("rules/pegline.pz")).unwrap();
    assert_eq!(each(&costs(&mut editor, &pegs, 1), "label"), ["Solved in 12 moves, which is the shortest."]);
}
