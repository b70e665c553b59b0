//! `--trace`.

use std::io::{BufRead, BufReader};
use std::process::Stdio;

use serde_json::{Value, json};

use crate::folder::{Folder, run};

const ROMANIA: &str = "romania --strategy astar --heuristic straight_line --trace";

fn events(line: &str) -> Vec<Value> {
    run(&format!("{line} --format json")).json()["trace"].as_array().unwrap().clone()
}

fn steps(line: &str) -> Vec<Value> {
    events(line).into_iter().filter(|event| event["event"] == "step").collect()
}

fn field(list: &Value, name: &str) -> Value {
    list.as_array().unwrap().iter().map(|item| item[name].clone()).collect()
}

fn has_fate(line: &str, fate: &str) -> bool {
    steps(line)
        .iter()
        .flat_map(|step| step["successors"].as_array().unwrap())
        .any(|next| next["fate"] == fate)
}

#[test]
fn a_star_on_romania_takes_the_textbook_f_values() {
    let taken = field(&steps(ROMANIA).into(), "taken");
    assert_eq!(field(&taken, "f"), json!([366, 393, 413, 415, 417, 418]));
    assert_eq!(field(&taken, "g"), json!([0, 140, 220, 239, 317, 418]));

    let text = run(ROMANIA).exits(0).stdout;
    let lines: Vec<_> = text.lines().filter(|line| line.starts_with("Step")).collect();
    let towns = ["Arad", "Sibiu", "Rimnicu", "Fagaras", "Pitesti", "Bucharest"];
    assert_eq!(lines.len(), towns.len());
    for ((line, town), f) in lines.iter().zip(towns).zip([366, 393, 413, 415, 417, 418]) {
        assert!(line.contains(town) && line.ends_with(&format!("f={f}")), "{line}");
    }
}

#[test]
fn the_frontier_is_listed_in_the_order_of_taking() {
    let steps = steps(ROMANIA);
    assert_eq!(field(&steps[0]["frontier"], "f"), json!([393, 447, 449]));
    // Bucharest at 418 has replaced Bucharest at 450.
    assert_eq!(steps[4]["frontier_size"], 5);
    for pair in steps.windows(2) {
        assert_eq!(pair[0]["frontier"][0], pair[1]["taken"]);
    }
    run(ROMANIA).prints("frontier: #2 Sibiu f=393, #3 Timisoara f=447, #1 Zerind f=449\n");
}

#[test]
fn each_dropped_state_has_its_reason() {
    for (line, fate, words) in [
        ("jugs --strategy bfs", "seen", "dropped: seen"),
        ("jugs --strategy backtrack", "on_path", "dropped: on the path"),
        ("romania --strategy idastar --heuristic straight_line", "over_bound", "dropped: over the bound"),
        ("inconsistent --strategy astar", "reopened", "reopened"),
        ("triangle --strategy bfs --prune symmetry", "pruned_by_symmetry", "pruned: symmetry"),
    ] {
        let line = format!("{line} --trace --trace-steps 100");
        assert!(has_fate(&line, fate), "{line}");
        run(&line).prints(words);
    }
}

#[test]
fn watching_changes_neither_the_answer_nor_the_counters() {
    for strategy in ["backtrack", "dfs", "bfs", "iddfs", "ucs", "greedy", "astar", "idastar", "bidirectional"]
    {
        let result = |flags| {
            let mut result =
                run(&format!("pegline --set holes=1 --strategy {strategy} --format json {flags}")).json();
            result["stats"]["seconds"].take();
            (result["moves"].take(), result["stats"].take())
        };
        assert_eq!(result(""), result("--trace"), "{strategy}");
        assert_eq!(result(""), result("--trace --trace-steps 2"), "{strategy}");
    }
}

#[test]
fn each_bound_of_iterative_deepening_begins_anew() {
    let events =
        events("jugs --strategy iddfs --trace").into_iter().filter(|event| event["event"] == "begin");
    assert_eq!(field(&events.collect(), "bound"), json!([0, 1, 2, 3, 4, 5, 6]));
}

#[test]
fn a_state_at_the_bound_is_told_from_a_dead_end() {
    run("pegline --set holes=1 --strategy backtrack --trace").prints("_RRBB  g=2\n  no move: a dead end");
    run("pegline --set holes=1 --strategy iddfs --trace")
        .prints("RR_BB  g=0\n  not expanded: at the depth bound");
}

#[test]
fn counters_stand_beside_the_picture() {
    let first = &steps("jugs --strategy bfs --trace")[0]["successors"][0];
    assert_eq!(
        (&first["counters"], &first["move"]),
        (&json!({"small": 3, "big": 0}), &json!({"rule": "fill_small", "text": "fill the small jug"}))
    );
}

#[test]
fn a_cut_trace_says_so_and_the_search_goes_on() {
    let line = "pegline --strategy bfs --trace --trace-steps 2";
    run(line).exits(0).prints("cut after 2 steps").prints("Solved in 12 moves");
    assert_eq!(field(&events(line).into(), "event"), json!(["begin", "step", "step", "cut"]));
}

#[test]
fn an_answer_without_a_search_says_why_it_has_no_trace() {
    run("sliding --start '2 1/3 0' --trace").exits(1).prints("no search was made");
}

#[test]
fn a_traced_result_can_be_verified() {
    let folder = Folder::new();
    for format in ["json", "ron"] {
        let name = format!("result.{format}");
        folder.write(&name, folder.run(&format!("jugs --strategy bfs --trace --format {format}")).stdout);
        folder.run(&format!("verify jugs {name}")).exits(0);
    }
}

#[test]
fn a_reader_that_leaves_ends_an_endless_trace() {
    let folder = Folder::new();
    let mut command = folder.command(["english", "--strategy", "iddfs", "--trace"]);
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    assert_eq!(BufReader::new(child.stdout.take().unwrap()).lines().take(50).count(), 50);
    assert_eq!(String::from_utf8_lossy(&child.wait_with_output().unwrap().stderr), "");
}

#[test]
fn marks_are_drawn_in_the_text_and_are_no_part_of_the_data() {
    let line = "sokoban --start @$./___ --strategy bfs --trace";
    run(line).exits(0).prints("@$./___").prints("_@*/___");
    assert_eq!(steps(line)[0]["taken"]["state"], "@ $ _/_ _ _");
}

#[test]
fn greedy_search_is_traced_without_a_sum() {
    let trace = run("romania --strategy greedy --heuristic straight_line --trace").stdout;
    assert!(trace.contains("Sibiu  g=140 h=253\n") && !trace.contains("f="), "{trace}");
}

#[test]
fn a_tree_search_takes_each_node_once_and_as_it_was_generated() {
    for strategy in ["bfs", "ucs"] {
        let mut waiting = Vec::new();
        for step in steps(&format!("romania --strategy {strategy} --repeats tree --trace")) {
            let taken = ["id", "g"].map(|name| step["taken"][name].clone());
            if taken[0] != 0 {
                let place = waiting.iter().position(|node| *node == taken);
                waiting.remove(place.unwrap_or_else(|| panic!("{strategy}: {taken:?} did not wait")));
            }
            let successors = step["successors"].as_array().unwrap();
            waiting.extend(successors.iter().map(|next| ["id", "g"].map(|name| next[name].clone())));
        }
    }
}
