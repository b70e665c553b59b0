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
    for (name, directions) in
        [("tilt", 4), ("sokoban", 4), ("theseus", 4), ("knight", 0), ("pegline", 0), ("flip", 0)]
    {
        let scene = &server.ask("compile", &bundled(name))["reply"]["scene"];
        assert_eq!(scene["steering"].as_array().unwrap().len(), directions, "{name}");
    }
}
