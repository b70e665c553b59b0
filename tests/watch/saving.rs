//! The rule file that the playground's Save writes is the puzzle that the same flags give the command.

use serde_json::{Value, json};

use crate::folder::{Folder, names_in, repository};
use crate::serve::Server;

fn bundled(name: &str) -> String {
    std::fs::read_to_string(repository(&format!("rules/{name}"))).unwrap()
}

fn saved(server: &Server, text: &str, setup: &Value) -> String {
    let mut setup = setup.clone();
    setup.as_object_mut().unwrap().entry("params").or_insert(json!({}));
    let answer = server.ask("save", &json!({"text": text, "setup": setup}));
    answer["reply"].as_str().unwrap_or_else(|| panic!("{answer}\n{text}")).to_owned()
}

#[test]
fn what_is_replaced_stays_as_a_comment() {
    let text = "param n = 2 // pegs\nparam k = n\nstart\n  R_ // top\n\n  // low\n  _B\ngoal ?R/??\n\
                rule go (any): ?a _ -> _ ?a cost k\ngoal when count(R) == 0\nexpect moves 1";
    let setup = json!({"params": {"n": "3"}, "start": "R,B/_,_", "goal": "??/?R"});
    assert_eq!(
        saved(&Server::start(&[]), text, &setup),
        "param n = 3\n// param n = 2 // pegs\nparam k = n\n\
         start\n  R B\n  _ _\n// start\n//   R_ // top\n\n  // low\n//   _B\n\
         goal\n  ? ?\n  ? R\n// goal ?R/??\n\
         rule go (any): ?a _ -> _ ?a cost k\n// goal when count(R) == 0\n// expect moves 1"
    );
}

#[test]
fn params_that_are_the_files_own_change_nothing() {
    let text = bundled("jugs.pz");
    assert_eq!(saved(&Server::start(&[]), &text, &json!({"params": {"b": "5"}})), text);
}

#[test]
fn the_saved_file_has_the_solution_that_the_flags_give() {
    let server = Server::start(&[]);
    let named_like_a_param = "param n = 1\nstart 'n' _\ngoal _ 'n'\nrule go: ?a _ -> _ ?a cost n\n";
    for (text, setup, flags) in [
        (bundled("jugs.pz"), json!({"params": {"b": "7", "want": "2"}}), "--set b=7 --set want=2"),
        (bundled("flip.pz"), json!({"start": "110/100"}), "--start 110/100"),
        (bundled("pegline.pz"), json!({"start": "RR__", "goal": "__RR"}), "--start RR__ --goal __RR"),
        (bundled("sliding.pz"), json!({"start": "1 2\n0 3"}), "--start '1 2/0 3'"),
        (bundled("romania.pz"), json!({"start": "'Lugoj'"}), "--start \"'Lugoj'\""),
        (bundled("romania_graph.pz"), json!({"start": "Lugoj", "goal": "Iasi"}), "--start Lugoj --goal Iasi"),
        (bundled("triangle.pz"), json!({"goal": "when count(o)\n== 12"}), "--goal 'when count(o) == 12'"),
        (bundled("jugs.pz"), json!({"goal": "when small == 2"}), "--goal 'when small == 2'"),
        (
            named_like_a_param.to_owned(),
            json!({"start": "'n' _ _", "goal": "_ _ 'n'"}),
            "--start \"'n' _ _\" --goal \"_ _ 'n'\"",
        ),
        ("rule go: R_ -> _R".to_owned(), json!({"start": "R_", "goal": "_R"}), "--start R_ --goal _R"),
    ] {
        let folder = Folder::new();
        folder.write("own.pz", &text).write("saved.pz", saved(&server, &text, &setup));
        let [own, saved] = [format!("own.pz {flags}"), "saved.pz".to_owned()]
            .map(|line| folder.run(&format!("{line} --strategy bfs --format json")).exits(0).json());
        for field in ["path", "counters", "moves", "cost"] {
            assert_eq!(saved[field], own[field], "{flags}");
        }
        folder.run("test saved.pz").exits(0);
    }
}

#[test]
fn every_bundled_puzzle_takes_its_own_start_back() {
    let (server, folder) = (Server::start(&[]), Folder::new());
    for name in names_in(&repository("rules")).iter().filter(|name| name.ends_with(".pz")) {
        let first_step = |text: &str| {
            let line = "one.pz --strategy bfs --max-depth 1 --trace --trace-steps 1 --format json";
            folder.write("one.pz", text).run(line).json()["trace"][1].take()
        };
        let text = bundled(name);
        let own = first_step(&text);
        let start = own["taken"]["state"].as_str().unwrap_or_else(|| panic!("{name}: {own}"));
        if !start.is_empty() {
            let saved = first_step(&saved(&server, &text, &json!({"start": start})));
            assert_eq!(
                (&saved["taken"], &saved["successors"]),
                (&own["taken"], &own["successors"]),
                "{name}"
            );
        }
    }
}

#[test]
fn choosing_a_level_of_the_file_changes_nothing() {
    let text = bundled("sokoban.pz");
    assert_eq!(saved(&Server::start(&[]), &text, &json!({"level": 2})), text);
}

#[test]
fn a_board_drawn_on_a_level_is_added_with_its_marks_and_goal_and_every_level_stays() {
    let server = Server::start(&[]);
    for (name, setup, moves) in [
        ("sokoban.pz", json!({"level": 2, "start": "@$_./_*__"}), 2),
        ("sokoban.pz", json!({"level": 2, "start": "@$_./____", "goal": "??$?/????"}), 1),
        ("atoms.pz", json!({"level": 2, "start": "######/#ab__#/#_c_a#/######"}), 1),
    ] {
        let text = bundled(name);
        let saved = saved(&server, &text, &setup);
        let levels = &text[text.find("\nlevel").unwrap()..text.find("\nexpect").unwrap()];
        assert!(saved.contains(levels), "{saved}");
        let folder = Folder::new();
        let result =
            folder.write("saved.pz", &saved).run("saved.pz --strategy bfs --format json").exits(0).json();
        assert_eq!(result["cost"], moves, "{saved}");
    }
}

/// The walk takes two moves, so it costs twice the toll, and needs two units of fuel.
const TOLL_ROAD: &str = "param toll = 1\ncounter fuel in 0..9 = 9\ngoal __@\n\
                         rule drive: @_ -> _@ do fuel = fuel - 1 cost toll\n";
const TOLL_LEVELS: &str = "level \"Dear\"\n  @__\n  param toll = 5\n  counter fuel in 0..4 = 3\n\
                           level \"Plain\"\n  @__\nlevel \"Dearer\"\n  @__\n  param toll = 6\n";

/// The least cost, and the fuel at the start.
fn cost_and_fuel(text: &str, flags: &str) -> (Value, Value) {
    let line = format!("saved.pz --format json {flags}");
    let mut result = Folder::new().write("saved.pz", text).run(line.trim_end()).exits(0).json();
    (result["cost"].take(), result["counters"][0]["fuel"].take())
}

#[test]
fn a_param_from_set_up_is_saved_over_each_levels_own() {
    let setup = json!({"params": {"toll": "7"}, "level": 3});
    let saved = saved(&Server::start(&[]), &format!("{TOLL_ROAD}{TOLL_LEVELS}"), &setup);
    for (level, fuel) in [(1, 3), (2, 9), (3, 9)] {
        assert_eq!(cost_and_fuel(&saved, &format!("--level {level}")), (json!(14), json!(fuel)), "{saved}");
    }
}

#[test]
fn a_board_drawn_on_a_level_is_saved_with_that_levels_params_and_counters() {
    let saved = saved(&Server::start(&[]), &format!("{TOLL_ROAD}{TOLL_LEVELS}"), &json!({"start": "_@_"}));
    assert_eq!(cost_and_fuel(&saved, ""), (json!(5), json!(3)), "{saved}");
    assert_eq!(cost_and_fuel(&saved, "--level Plain"), (json!(2), json!(9)), "{saved}");
}

#[test]
fn a_packs_level_is_saved_with_its_params_and_counters() {
    let folder = Folder::new();
    folder.write("road.pz", format!("{TOLL_ROAD}start @__\n"));
    folder.write("pack.txt", "@__\nparam toll = 4\ncounter fuel in 0..2 = 2\n");
    let [rules, pack] = ["road.pz", "pack.txt"].map(|name| folder.path(name));
    let server = Server::start(&[rules.to_str().unwrap(), "--levels", pack.to_str().unwrap()]);
    let puzzle = &server.ask("opening", &json!({}))["reply"]["puzzle"];
    let saved = saved(&server, puzzle["text"].as_str().unwrap(), &puzzle["setup"]);
    assert_eq!(cost_and_fuel(&saved, ""), (json!(8), json!(2)), "{saved}");
}

#[test]
fn an_added_level_has_the_params_and_counters_that_it_was_found_with() {
    let (server, text) = (Server::start(&[]), format!("{TOLL_ROAD}{TOLL_LEVELS}"));
    for (setup, cost, fuel) in [
        (json!({"params": {}, "start": "_@_"}), 5, 3),
        (json!({"params": {"toll": "7"}, "start": "_@_", "level": 2}), 7, 9),
        (json!({"params": {"toll": "7"}, "start": "@__", "goal": "_@_"}), 7, 3),
    ] {
        let answer = server.ask("level", &json!({"source": {"text": text, "setup": setup}, "text": text}));
        let longer = text.clone() + answer["reply"]["text"].as_str().unwrap_or_else(|| panic!("{answer}"));
        assert_eq!(cost_and_fuel(&longer, "--level 4"), (json!(cost), json!(fuel)), "{longer}");
    }
}

#[test]
fn a_drawn_start_is_saved_with_its_marks_and_its_levels_data() {
    let text = "counter fuel in 0..9 = 0\nparam toll = 0\n\
                rule go (right): @ (_ off hole) -> (_ on hole) @ do fuel = fuel - 1 cost toll + price(x, y) + extra(x)\n\
                goal when count(@ at (2, 0)) == 1\n\
                level\n  @__\n  ___\n  map price\n    1 2 0\n    0 0 0\n  list extra 10, 20\n  param toll = 100\n  counter fuel in 0..9 = 2\n";
    let server = Server::start(&[]);
    for level in [json!(null), json!(1)] {
        let setup = json!({"start": "_ @ _/(_ on hole) _ _", "level": level});
        let folder = Folder::new();
        folder.write("saved.pz", saved(&server, text, &setup));
        folder.run("saved.pz").exits(0).prints("at a cost of 122").prints("hole at (0, 1)");
    }
}
