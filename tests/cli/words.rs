//! Words and looks, as the command shows them.

use itertools::Itertools;
use serde_json::Value;

use crate::folder::{Folder, run};

const FERRY: &str = r#"param want = 2
counter trips in 0..9 = 0
start A_B_
goal "{{cross}} in {want} trips" when trips == want
rule go "{label(?p)} ({?p}) goes {direction} to {x + dx}, trip {trips + 1}": ?p _ -> _ ?p
  if ?p != '_' and x == 2 - 2 * trips do trips = trips + 1
look A = peg red "Ann"
"#;

const TOLD: [&str; 2] = ["B (B) goes right to 3, trip 1", "Ann (A) goes right to 1, trip 2"];

fn folder() -> Folder {
    let folder = Folder::new();
    folder.write("ferry.pz", FERRY);
    folder
}

fn each<'a>(moves: &'a Value, field: &str) -> Vec<&'a Value> {
    moves.as_array().unwrap().iter().map(|made| &made[field]).collect()
}

#[test]
fn a_report_tells_each_move_as_it_was_made_and_the_goal_with_its_params() {
    let ran = folder().run("ferry.pz").exits(0).prints("{cross} in 2 trips").prints("Key    A Ann");
    assert!(TOLD.iter().all(|told| ran.stdout.contains(told)), "{}", ran.stdout);
    folder().run("ferry.pz --set want=1").prints("{cross} in 1 trips");
    folder().run("ferry.pz --strategy bfs --trace").prints(TOLD[1]);
    folder().run("ferry.pz --strategy bfs --dot -").prints(TOLD[1]);
}

#[test]
fn json_gains_the_text_and_a_saved_result_outlives_a_rewording() {
    let folder = folder();
    let ran = folder.run("ferry.pz --format json");
    assert_eq!(each(&ran.json()["moves"], "text"), TOLD);
    assert_eq!(each(&ran.json()["moves"], "rule"), ["go"; 2]);
    folder.write("result.json", ran.stdout).write("ferry.pz", FERRY.replace("goes", "sails"));
    folder.run("verify ferry.pz result.json").exits(0);
}

#[test]
fn words_that_cannot_be_worked_out_give_way_to_the_rules_name() {
    let folder = Folder::new();
    folder.write("odd.pz", "start R__\ngoal __R\nrule go \"{6 / x}\": R_ -> _R");
    let result = folder.run("odd.pz --format json").exits(0).json();
    assert_eq!(each(&result["moves"], "text"), ["go right at (0, 0)", "6"]);
}

#[test]
fn levels_and_graphs_have_words_for_their_goals() {
    let folder = Folder::new();
    folder.write(
        "level.pz",
        "rule go: R_ -> _R\nlevel\n  R__\n  goal \"get: home\" when count(R at (2, 0)) == 1",
    );
    folder.write("graph.pz", "graph\n  S -> G\nstart S\ngoal \"get home\" G");
    assert!(!folder.run("level.pz").exits(0).prints("get: home").stdout.contains("count"));
    folder.run("graph.pz").exits(0).prints("get home");
}

#[test]
fn a_look_for_a_misspelled_mark_gets_a_warning() {
    let folder = Folder::new();
    folder
        .write("slip.pz", "alias . = _ on target\nstart R.\ngoal _R\nrule go: R_ -> _R\nlook tagret Z = red");
    let ran = folder.run("check slip.pz");
    let said = ran.stdout + &ran.stderr;
    assert!(said.contains("did you mean `target`?") && !said.contains("`Z`"), "{said}");
}

#[test]
fn no_bundled_puzzle_is_reported_in_code() {
    let listed = run("list --format json").json();
    for name in each(&listed, "name").into_iter().filter_map(Value::as_str) {
        let text = std::fs::read_to_string(crate::folder::repository(&format!("rules/{name}.pz"))).unwrap();
        let is_code = |line: &&str| line.starts_with("rule ") || line.trim_start().starts_with("goal when");
        let wordless = text.lines().filter(is_code).filter(|line| !line.contains('"')).collect_vec();
        assert!(wordless.is_empty(), "{name}: {wordless:?}");
    }
}
