//! What a page derives for its picture, from files that say nothing about it.

use serde_json::{Value, json};

use crate::folder::Folder;
use crate::html::data;

fn scene(rules: &str) -> Value {
    data(&Folder::new().write("own.pz", rules).run("own.pz --max-states 1 --html -").stdout)["scene"].take()
}

fn name_of(scene: &Value, symbol: &Value) -> Value {
    scene["symbols"][symbol.as_u64().unwrap() as usize]["name"].clone()
}

#[test]
fn a_goal_cell_is_found_however_the_goal_is_phrased() {
    for goal in
        ["when count(P at (2, 1)) == 1", "???/??P", "when sum(P: x + y) == 3", "all _ except P at (2, 1)"]
    {
        let scene = scene(&format!("start P__/___\ngoal {goal}\nrule go (any): P_ -> _P"));
        let [wanted] = &scene["scenery"]["wanted"].as_array().unwrap()[..] else { panic!("{goal}") };
        assert_eq!((&wanted[0], name_of(&scene, &wanted[1])), (&json!(5), json!("P")), "{goal}");
    }
}

#[test]
fn boxes_are_what_the_counts_cover_beside_rows_and_columns() {
    let board = "board grid(6, 4)\nstart all _\ngoal when count(_) == 0\n\
                 let box = (x - x % 3..x - x % 3 + 2, y - y % 2..y - y % 2 + 1)\n\
                 rule put for ?d in [1 2 3 4 5 6]: _ -> ?d if";
    let (top, bottom) = ([0, 0, 0, 3, 3, 3], [12, 12, 12, 15, 15, 15]);
    let boxed = json!([top, top, bottom, bottom].concat());
    for (guard, boxes) in [
        ("count(?d at row column box) == 0", &boxed),
        ("count(?d at row) + count(?d at column) + count(?d at box) == 0", &boxed),
        ("count(?d at row column) == 0", &Value::Null),
        ("count(?d at row column diagonals) == 0", &Value::Null),
    ] {
        let scenery = &scene(&format!("{board} {guard}"))["scenery"];
        assert_eq!((&scenery["boxes"], &scenery["fills"]), (boxes, &json!(true)), "{guard}");
    }
}

#[test]
fn walls_are_thin_only_if_nothing_stops_between_the_rooms() {
    let rooms =
        |rule| scene(&format!("start P#_/___/___\ngoal ??P/???/???\n{rule}"))["scenery"]["rooms"].take();
    assert_eq!(rooms("rule go (any): P__ -> __P"), json!([0, 0]));
    assert_eq!(rooms("rule go (any): P_ -> _P"), Value::Null);
    assert_eq!(rooms("rule go (any): P__ -> __P\nrule breach (any): P#_ -> __P"), json!([0, 0]));
    assert_eq!(rooms("rule go (any): P__ -> __P\nlook # = peg"), Value::Null);
}

#[test]
fn a_trail_is_what_is_left_behind_for_good() {
    let file = "start H__\ngoal ??H\nrule go: H_ -> tH\n";
    let lasting = scene(file);
    assert_eq!(name_of(&lasting, &lasting["scenery"]["trails"][0]), "t");
    assert_eq!(scene(&format!("{file}rule fade: t -> _"))["scenery"]["trails"], json!([]));
}

#[test]
fn a_line_that_turns_as_a_whole_is_a_ring() {
    let circles =
        |rule| scene(&format!("start 21345\ngoal sorted\nrule turn: {rule}"))["scenery"]["circles"].take();
    assert_eq!([circles("?{5} do rotate 1"), circles("?{4} do rotate 1")], [true, false]);
}
