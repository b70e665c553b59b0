//! `test`, `check`, `explain`, `list`, `new` and `completions`.

use crate::folder::{Folder, names_in, repository, run};

const WALK: &str = "param n = 3\nstart @ _{n}\ngoal _{n} @\nrule step: @_ -> _@ cost 2\n";

#[test]
fn no_quick_expectation_in_the_gallery_fails() {
    let names: Vec<_> =
        names_in(&repository("rules")).into_iter().filter(|name| name.ends_with(".pz")).collect();
    let names: Vec<_> = names.iter().map(|name| name.trim_end_matches(".pz")).collect();
    let report =
        run(&format!("test {} --max-states 200000 --threads 1 --format json", names.join(" "))).json();
    let mut passed = 0;
    for file in report["files"].as_array().unwrap() {
        let trials = file["expectations"].as_array().unwrap();
        assert!(!trials.is_empty() && trials.iter().all(|trial| trial["status"] != "failed"), "{file}");
        passed += trials.iter().filter(|trial| trial["status"] == "passed").count();
    }
    assert!(passed >= 50, "only {passed} passed");
}

#[test]
fn each_kind_of_wrong_expectation_fails() {
    let right = [
        "moves 3",
        "cost 6",
        "states 4",
        "goal_states 1",
        "solutions 1",
        "shortest_solutions 1",
        "depth 5 with n = 5",
    ];
    let wrong = [
        "moves 6",
        "cost 3",
        "states 3",
        "goal_states 2",
        "solutions 2",
        "shortest_solutions 0",
        "depth 3 with n = 5",
        "unsolvable",
    ];
    let test = |facts: &[&str]| {
        Folder::new().write("w.pz", format!("{WALK}expect {}\n", facts.join("\nexpect "))).run("test w.pz")
    };
    test(&right).exits(0).prints("7 passed, 0 failed");
    test(&wrong).exits(1).prints("w.pz:5  expect moves 6, but found 3").prints("0 passed, 8 failed");
}

#[test]
fn a_limit_or_an_unproved_length_is_not_a_pass() {
    run("test eight --strategy bfs --max-states 10").exits(3).prints("0 passed, 0 failed, 2 undecided");
    run("test sliding --strategy greedy").exits(3).prints("UNDECIDED");
}

#[test]
fn a_broken_file_does_not_hide_the_others() {
    Folder::new().write("bad.pz", "gaol A\n").run("test bad.pz jugs").exits(2).prints("2 passed");
}

#[test]
fn check_warns_and_draws_the_rules() {
    let ran = Folder::new().write("w.pz", format!("param unused = 1\n{WALK}")).run("check w.pz").exits(0);
    assert!(ran.stderr.contains("unused"), "{ran:?}");
    run("check pegline --moves").prints("blue_jump left").prints("_  R  B  ->  B  R  _");
}

#[test]
fn explain_names_the_method() {
    assert!(run("explain flip --format json").exits(0).json()["method"].is_string());
    run("explain triangle --set n=7").exits(0).prints("The start is unsolvable.");
}

#[test]
fn list_shows_every_rule_file() {
    let files = names_in(&repository("rules")).into_iter().filter(|name| name.ends_with(".pz"));
    assert_eq!(run("list --format json").json().as_array().unwrap().len(), files.count());
    run("list").prints("Peg line");
}

#[test]
fn new_writes_a_working_file_and_never_overwrites() {
    let folder = Folder::new();
    folder.run("new frog").exits(0);
    assert_eq!(folder.run("test frog.pz").exits(0).prints("2 passed").stderr, "");
    folder.run("new frog.pz --from pegline").refuses("exists already");
    assert!(folder.read("frog.pz").contains("Frog"));
    folder.run("new mine --from pegline").exits(0);
    assert!(folder.read("mine.pz").contains("Peg line"));
    assert_eq!(names_in(&folder.path("")), ["frog.pz", "mine.pz"]);
}

#[test]
fn completions_know_the_flags() {
    run("completions bash").exits(0).prints("--count-solutions");
}
