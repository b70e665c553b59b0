//! Choosing a level in the playground.

use serde_json::{Value, json};

use crate::folder::Folder;
use crate::serve::{Server, bundled, source};

fn on_level(mut source: Value, level: usize) -> Value {
    source["setup"]["level"] = level.into();
    source
}

#[test]
fn a_level_brings_its_board_and_its_marks() {
    let compiled = Server::start(&[]).ask("compile", &on_level(bundled("sokoban"), 2));
    let scene = &compiled["reply"]["scene"];
    assert_eq!(scene["level"], json!({"number": 2, "title": "Elbow room"}));
    let under = scene["marks"]["under"].as_array().unwrap();
    assert_eq!((0..36).filter(|&cell| under[cell] == json!([0])).collect::<Vec<_>>(), [10, 28]);
}

#[test]
fn a_level_that_the_file_lacks_is_refused() {
    let server = Server::start(&[]);
    for level in [0, 99] {
        let answer = server.ask("compile", &on_level(bundled("sokoban"), level));
        assert_eq!(answer["problems"][0]["message"], format!("there is no level {level}"));
    }
}

#[test]
fn of_many_levels_only_those_near_the_chosen_one_are_listed() {
    let many = source(&format!("goal _o\nrule go: o_ -> _o\n{}", "level o_\n".repeat(1000)));
    let list = &Server::start(&[]).ask("levels", &on_level(many, 500))["reply"];
    let near = list["near"].as_array().unwrap();
    assert_eq!((&list["count"], near.len(), &near[0]["number"]), (&json!(1000), 200, &json!(401)));
}

#[test]
fn a_levels_own_goal_is_shown_in_its_words_or_as_one_picture() {
    let server = Server::start(&[]);
    let file =
        source("rule go: o_ -> _o\nlevel o__\n  goal when count(o at (2, 0)) == 1\nlevel o__\n  goal: _o\n");
    let goals =
        |level| server.ask("compile", &on_level(file.clone(), level))["reply"]["scene"]["goals"].take();
    assert_eq!(goals(1), json!([{"text": null, "condition": "count(o at (2, 0)) == 1"}]));
    let pattern = goals(2);
    assert_eq!((pattern.as_array().unwrap().len(), &pattern[0]["ways"]), (1, &json!(2)));
}

const PACK: &str = "; First\n#####\n#@$.#\n#####\n\n; Second\n######\n#@$ .#\n######\n";

/// What the page opens, when a file with this text is served after the last flag.
fn opened(text: &str, flags: &[&str]) -> (Server, Value) {
    let folder = Folder::new();
    let file = folder.write("own.txt", text).path("own.txt");
    let server = Server::start(&[flags, &[file.to_str().unwrap()]].concat());
    let puzzle = server.ask("opening", &json!({}))["reply"]["puzzle"].take();
    (server, puzzle)
}

#[test]
fn a_served_pack_stands_in_for_the_files_levels() {
    let first = PACK.split_once("\n\n").unwrap().0;
    for (text, flags, count, title) in [
        (PACK, &["sokoban", "--levels"][..], 2, "First"),
        (PACK, &["sokoban", "--level", "all", "--levels"], 2, "First"),
        (PACK, &["sokoban", "--level", "Second", "--levels"], 2, "Second"),
        (first, &["sokoban", "--board"], 1, "First"),
    ] {
        let (server, puzzle) = opened(text, flags);
        assert_eq!(server.ask("levels", &puzzle)["reply"]["count"], count, "{flags:?}");
        assert_eq!(server.ask("compile", &puzzle)["reply"]["scene"]["level"]["title"], title, "{flags:?}");
    }
}

#[test]
fn a_pack_that_is_no_longer_served_is_named() {
    let (_, puzzle) = opened(PACK, &["sokoban", "--levels"]);
    let answer = Server::start(&[]).ask("compile", &puzzle);
    assert_eq!(answer["problems"][0]["message"], "the pack `own.txt` is not being served");
}

#[test]
fn a_file_that_cannot_be_parsed_is_opened_to_be_mended() {
    assert_eq!(opened("gaol o_\n", &[]).1["text"], "gaol o_\n");
}
