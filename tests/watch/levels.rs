//! Choosing a level in the playground.

use serde_json::{Value, json};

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
    assert_eq!((0..36).filter(|&cell| under[cell] == 0).collect::<Vec<_>>(), [10, 28]);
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
    assert_eq!(goals(1), json!([{"condition": "count(o at (2, 0)) == 1"}]));
    let pattern = goals(2);
    assert_eq!((pattern.as_array().unwrap().len(), &pattern[0]["ways"]), (1, &json!(2)));
}
