//! What the playground is told about a game that is played by hand.

use serde_json::{Value, json};

use crate::serve::{Server, bundled, source};

const MARBLE: &str = "start o___\ngoal ___o\nrule tilt (any): then repeat (ahead): o_ -> _o\n";

fn position(server: &Server, source: &Value, played: &[&Value]) -> Value {
    server.ask("position", &json!({"source": source, "played": played}))["reply"].take()
}

#[test]
fn a_position_comes_with_the_rounds_that_led_to_it() {
    let (server, marble) = (Server::start(&[]), source(MARBLE));
    let start = position(&server, &marble, &[]);
    let tilt = &start["moves"][0];
    assert_eq!([&tilt["direction"], &tilt["handles"]], [&json!("right"), &json!([])]);
    let end = position(&server, &marble, &[&tilt["id"]]);
    assert_eq!((end["between"].as_array().unwrap().len(), &end["goal"]), (2, &json!(true)));
}

#[test]
fn a_follow_up_that_runs_long_stops_at_the_time_limit() {
    let server = Server::start(&["--time-limit", "0.1"]);
    let slow =
        source("counter n in 0..1000000000000 = 0\ngoal when n == 1\nrule go: then repeat: do n = n + 1\n");
    for (route, played) in [("position", json!([])), ("position", json!([0])), ("advice", json!([0]))] {
        let answer = server.ask(route, &json!({"source": slow, "played": played}));
        assert!(answer["problems"][0]["message"].to_string().contains("time limit"), "{answer}");
    }
}

#[test]
fn a_puzzle_is_steered_if_its_moves_have_no_place_or_one_mover() {
    let server = Server::start(&[]);
    for (name, directions) in [
        ("tilt", 4),
        ("sokoban", 4),
        ("theseus", 4),
        ("eight", 4),
        ("robots", 0),
        ("english", 0),
        ("knight", 0),
        ("pegline", 0),
        ("flip", 0),
    ] {
        let answer = server.ask("compile", &bundled(name));
        let steering = answer["reply"]["scene"]["steering"].as_array();
        assert_eq!(steering.map(Vec::len), Some(directions), "{name}: {answer}");
    }
}

#[test]
fn a_move_is_held_by_the_piece_that_it_carries_however_the_rule_is_phrased() {
    let server = Server::start(&[]);
    // Each file has one legal move. Cells are numbered in reading order.
    for (start, rule, direction, handles, targets) in [
        ("oo_", ": oo_ -> __o", json!("right"), json!([0]), json!([2])),
        ("_oo", ": _oo -> o__", json!("left"), json!([2]), json!([0])),
        ("oo_o", ": oo_ -> _oo", json!("right"), json!([0]), json!([2])),
        ("AA_", ": AA_ -> _AA", json!("right"), json!([0, 1]), json!([2])),
        ("AA___", ": AA___ -> ___AA", json!("right"), json!([0, 1]), json!([4])),
        ("<>/__", ": <>/__ -> __/<>", json!("down"), json!([0, 1]), json!([2, 3])),
        ("_1", ": _ ?t -> ?t _", json!("left"), json!([1]), json!([0])),
        ("@$_", ": @$_ -> _@$", json!("right"), json!([0, 1]), json!([2])),
        ("N__/___", ": N--/--_ -> x--/--N", json!(null), json!([0]), json!([5])),
        ("1234", ": ?{4} do reverse", json!(null), json!([0, 3]), json!([3])),
        ("123", ": ?{3} do rotate -1", json!("left"), json!([1, 2, 0]), json!([0])),
        ("01", ": 01 do cycle 0 1 at matched", json!("right"), json!([0, 1]), json!([])),
        ("__", ": __ -> AA", json!(null), json!([0, 1]), json!([])),
        ("123", ": do permute (0 2)", json!(null), json!([0, 2]), json!([])),
    ] {
        let text = format!("start {start}\ncounter n in 0..1 = 0\ngoal when n == 1\nrule go{rule}\n");
        let moves = position(&server, &source(&text), &[])["moves"].take();
        let told = moves.as_array().into_iter().flatten();
        let told: Vec<_> =
            told.map(|made| [&made["direction"], &made["handles"], &made["targets"]]).collect();
        assert_eq!(told, [[&direction, &handles, &targets]], "{text}");
    }
}
