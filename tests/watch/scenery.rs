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

#[test]
fn boxes_are_found_among_cages_and_are_not_the_cages_again() {
    let boxes = |places: &str, cages: &str| {
        let rules = format!(
            "board grid(4, 4)\nstart all _\nmap cage {cages}\ngoal when count(_) == 0\n\
             let box = (x - x % 2..x - x % 2 + 1, y - y % 2..y - y % 2 + 1)\n\
             rule put for ?d in [1..4]: _ -> ?d if count(?d at {places}) == 0"
        );
        scene(&rules)["scenery"]["boxes"].take()
    };
    let quarters = json!([0, 0, 2, 2, 0, 0, 2, 2, 8, 8, 10, 10, 8, 8, 10, 10]);
    assert_eq!(boxes("row column box region(cage)", "aabb/cddb/cffe/ggfe"), quarters);
    assert_eq!(boxes("row column region(cage)", "aabb/cddb/cffe/ggfe"), Value::Null);
    assert_eq!(boxes("row column region(cage)", "aabb/aabb/ccdd/ccdd"), Value::Null);
    assert_eq!(boxes("neighbours region(cage)", "abcd/efgh/ijkl/mnop"), Value::Null);
}

#[test]
fn a_pencil_puzzle_writes_each_cell_once() {
    let pencil = |rules| scene(&format!("start 1_/_2\ngoal when count(#) == 1\n{rules}"))["pencil"].take();
    assert_eq!(pencil("rule put: _ -> #")["cells"], json!([1, 2]));
    assert_eq!(pencil("rule shade: [1 2] -> #")["cells"], json!([0, 3]));
    assert_eq!(pencil("rule put: _ -> #\nrule clear: # -> _"), Value::Null);
    assert_eq!(pencil("rule put: _ -> #\n  then (down): #2 -> 2#"), Value::Null);
    assert_eq!(pencil("rule put (any): 1_ -> 1#"), Value::Null);
}

#[test]
fn a_tube_has_its_bottom_where_things_come_to_rest() {
    let tubes = |start: &str, rule: &str| {
        scene(&format!("start {start}\ngoal when count(_) == 0 or count(A at (0, 0) (1, 1)) == 2\n{rule}"))["scenery"]["tubes"].take()
    };
    let leftward = "rule go (right) for i in 0..1, j in 1..2: ?c _{i} | & _{j} | -> _{i + 1} | & ?c _{j - 1} |\n  if ?c != '_'\n\
                    never (right): _ [not _]";
    assert_eq!(tubes("AB/BA/__", leftward), json!({"cells": [[0, 1], [2, 3], [4, 5]], "pours": false}));
    let rightward = leftward.replace("(right)", "(left)");
    assert_eq!(tubes("AB/BA/__", &rightward)["cells"], json!([[1, 0], [3, 2], [5, 4]]));
    assert_eq!(tubes("AB/BA/__", "rule go: ?c & _ -> _ & ?c"), Value::Null);
}

#[test]
fn a_mark_that_the_goal_reads_is_no_clue() {
    let scene = scene("alias . = _ on home\nstart P_.\nrule go: P_ -> _P\ngoal when sum(P: home(x, y)) == 1");
    assert_eq!(scene["clues"]["maps"], json!([]));
}
