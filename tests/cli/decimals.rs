//! Decimals in graphs, wherever a cost is shown or read. The values are worked out by hand.

use serde_json::json;

use crate::folder::Folder;

/// The cheapest way is S, A, G at 0.1 + 0.2, which doubles would make 0.30000000000000004.
const ROADS: &str = "graph\n  S -> A 0.1\n  S -> G 0.35\n  A -> G 0.2\n  A -> G 1.5\nstart S\ngoal G\n\
                     heuristic guess\n  S 0.25\n  A 0.2\nheuristic two = 2 * count(S)\n";

fn with_rules(rules: &str) -> Folder {
    let folder = Folder::new();
    folder.write("a.pz", rules);
    folder
}

#[test]
fn sums_are_exact_in_every_format() {
    let folder = with_rules(ROADS);
    folder.run("a.pz").exits(0).prints("at a cost of 0.3,").prints("A to G (cost 0.2)  +0.2");
    let ran = folder.run("a.pz --format json").prints("\"cost\": 0.3,");
    assert_eq!(ran.json()["moves"][1]["loops"]["cost"], json!(0.2));
    folder.run("a.pz --format ron").prints("cost: 0.3,");
    folder.run("compare a.pz --run ucs --csv runs.csv").exits(0);
    assert!(folder.read("runs.csv").contains(",2,0.3,"));
    folder.run("compare a.pz --run bfs").prints(" 0.35 ");
    folder.run("review a.pz").prints("The least cost is 0.3,");
    let tiny = with_rules("graph\n  S -> G 0.000001\nstart S\ngoal G\n");
    tiny.run("a.pz --format json").prints("\"cost\": 0.000001,");
}

#[test]
fn only_an_arrow_that_costs_1_is_just_a_move() {
    with_rules("graph\n  S -> G 0.1\nstart S\ngoal G\n").run("a.pz").prints("1 move at a cost of 0.1,");
    let halves = with_rules("graph\n  S -> G\nstart S\ngoal G\nheuristic h\n  S 0.5\n");
    halves.run("a.pz").prints("1 move, which is the shortest");
}

#[test]
fn traces_give_scores_and_bounds_in_the_authors_units() {
    let folder = with_rules(ROADS);
    folder.run("a.pz --strategy astar --trace").prints("g=0.1 h=0.2 f=0.3");
    folder.run("a.pz --strategy astar --weight 2 --trace").prints("g=0.1 h=0.2 f=0.5");
    folder.run("a.pz --strategy astar --heuristic two --trace").prints("g=0 h=2 f=2");
    let bounds = |strategy: &str| {
        let result = folder.run(&format!("a.pz --strategy {strategy} --format json")).json();
        result["iterations"].as_array().unwrap().iter().map(|pass| pass["bound"].clone()).collect::<Vec<_>>()
    };
    assert_eq!(bounds("idastar"), [json!(0.25), json!(0.3)]);
    assert_eq!(bounds("iddfs"), [json!(0), json!(1)]);
}

#[test]
fn an_audit_gives_decimals() {
    let ran = with_rules(ROADS).run("explore a.pz --heuristic two");
    ran.prints("it says 2, but the true cost is 0.3").prints("from 2 to 0 across `S to A`, which costs 0.1");
}

#[test]
fn an_expected_cost_is_compared_as_a_number() {
    let expecting = |lines: &str| with_rules(&format!("{ROADS}{lines}\n")).run("test a.pz");
    expecting("expect cost 0.3\nexpect cost 00.300\nexpect moves 1").exits(0);
    for wrong in ["3", "30", "0.301"] {
        expecting(&format!("expect cost {wrong}")).exits(1).prints("found 0.3");
    }
}

#[test]
fn saved_results_are_verified_exactly() {
    let folder = with_rules(ROADS);
    for format in ["json", "ron"] {
        let saved = folder.run(&format!("a.pz --format {format}")).stdout;
        folder.write("r", &saved).run("verify a.pz r").exits(0).prints("none costs less than 0.3");
        folder
            .write("r", saved.replace(": 0.3,", ": 30,"))
            .run("verify a.pz r")
            .exits(1)
            .prints("make it 0.3");
    }
    let direct = |bound: f64| {
        let moves = [json!({"loops": {"to": "G"}})];
        let result =
            json!({"version": 1, "outcome": "solved", "cost": 0.35, "lower_bound": bound, "moves": moves});
        folder.write("r", result.to_string()).run("verify a.pz r")
    };
    direct(0.3).exits(0);
    direct(0.301).exits(1).prints("less than 0.301, but one costs 0.3");
}

#[test]
fn answers_are_marked_in_decimals() {
    let folder = with_rules(ROADS);
    let mark = |answer: &str| folder.write("b.txt", answer).run("mark a.pz b.txt --strategy astar");
    for right in ["S A G\nCost: 0.3", "S A G\nCost: 0.1 + 0.2", "S A G\nCost: .30", "S0.25 A0.3 G0.3"] {
        mark(right).exits(0);
    }
    mark("S A G\nCost: 30").exits(1).prints("costs 0.3, not 30");
    mark("S(0.25) G(0.35)").exits(1).prints("A (f=0.3) should be taken");
}
