//! `verify`, on fresh, corrupted and old results.

use serde_json::{Value, json};

use crate::folder::{Folder, Ran, run};

fn verify_changed(puzzle: &str, change: impl FnOnce(&mut Value)) -> Ran {
    let mut result = run(&format!("{puzzle} --format json")).json();
    change(&mut result);
    Folder::new().write("saved", result.to_string()).run(&format!("verify {puzzle} saved"))
}

#[test]
fn what_solve_saves_is_valid() {
    let puzzles = [
        "pegline",
        "pegline --start RRBB__",
        "bridge",
        "romania",
        "jugs",
        "knight",
        "hanoi",
        "flip --set width=3",
        "triangle --set n=7",
        "sliding --start '2 1 3/4 5 0'",
        "flip --start 10000/00000/00000/00000/00000",
        "queens --set n=3",
    ];
    for (puzzle, format) in puzzles.iter().flat_map(|puzzle| [(puzzle, "json"), (puzzle, "ron")]) {
        let saved = run(&format!("{puzzle} --format {format}")).stdout;
        Folder::new().write("saved", saved).run(&format!("verify {puzzle} saved")).exits(0).prints("Valid");
    }
}

#[test]
fn the_first_bad_step_is_named() {
    let verify = |change: fn(&mut Value)| verify_changed("pegline --set holes=1", change).exits(1);
    verify(|result| result["moves"][2] = result["moves"][0].clone())
        .prints("step 3: ")
        .prints("is not allowed");
    verify(|result| result["moves"][4]["rule"] = json!("fly"))
        .prints("step 5: there is no rule called `fly`");
    verify(|result| result["moves"][1]["at"] = json!([9, 0])).prints("step 2: the rule has no move");
    verify(|result| result["moves"][0]["direction"] = json!("up")).prints("step 1: ");
    verify(|result| result["path"][6] = json!("R R _ B B")).prints("step 6: ").prints("`path` shows");
    verify(|result| result["path"][0] = json!("R _ B")).prints("at the start");
}

#[test]
fn wrong_totals_and_a_short_solution_are_caught() {
    let verify = |change: fn(&mut Value)| verify_changed("jugs", change).exits(1);
    verify(|result| result["length"] = json!(5)).prints("`length` is 5");
    verify(|result| result["cost"] = json!(0)).prints("`cost` is 0");
    verify(|result| result["counters"][3]["big"] = json!(-1)).prints("step 3: ");
    verify(|result| drop(result["moves"].as_array_mut().unwrap().pop())).prints("is not a goal");
    verify(|result| drop(result["path"].as_array_mut().unwrap().pop())).prints("pictures in `path`");
}

#[test]
fn a_move_needs_all_that_tells_it_from_others() {
    let without = |puzzle, field| {
        verify_changed(puzzle, |result| drop(result["moves"][0].as_object_mut().unwrap().remove(field)))
    };
    without("hanoi", "loops").exits(1);
    without("bridge", "also_at").exits(1);
    without("sokoban", "direction").exits(1).prints("fits several moves");
    without("pegline", "direction").exits(0).prints("none costs less than");
}

#[test]
fn a_claim_of_exhaustion_is_searched_again() {
    let folder = Folder::new();
    folder.write("saved", r#"{"version": 1, "outcome": "unsolvable", "proof": {"kind": "exhausted"}}"#);
    assert!(folder.run("verify queens --set n=3 saved").exits(0).stderr.contains("must search again"));
    folder.run("verify pegline saved").exits(1).prints("found a solution");
    folder.run("verify klotski saved --max-states 5").exits(3).prints("Undecided");
}

#[test]
fn the_search_that_checks_exhaustion_prunes_nothing() {
    let folder = Folder::new();
    folder.write("saved", r#"{"version": 1, "outcome": "unsolvable", "proof": {"kind": "exhausted"}}"#);
    folder.write(
        "holes.pz",
        "start oooo/o_oo/ooo_/oooo/oooo/ooo_\ngoal when count(o) == 1\nrule j (any): oo_ -> __o",
    );
    folder.run("verify holes.pz saved").exits(1).prints("a solution of 20 moves");

    // This game has 1,651 states, and pagodas rule out more than half.
    let game = "triangle --set hole_x=1 --set hole_y=2 --goal _/__/_o_/____/_____";
    folder.run(&format!("verify {game} saved --max-states 1650")).exits(3).prints("Undecided");
    folder.run(&format!("verify {game} saved --max-states 1651")).exits(0);
}

#[test]
fn a_proof_for_one_start_fails_for_another() {
    let saved = run("triangle --set n=7 --format json").exits(1).stdout;
    Folder::new()
        .write("saved", saved)
        .run("verify triangle --set n=7 --set hole_y=1 saved")
        .exits(1)
        .prints("Invalid");
}

#[test]
fn what_is_no_result_is_refused() {
    verify_changed("pegline", |result| *result = json!({"version": 2, "outcome": {}}))
        .refuses("has version 2");
    verify_changed("pegline", |result| result["outcome"] = json!("stopped")).refuses("no solution or proof");
    verify_changed("pegline", |result| result["moves"] = json!(3)).refuses("cannot read this JSON");
    for text in [String::new(), "(".repeat(100_000), "{\"a\":".repeat(100_000), "Solved in 12 moves".into()] {
        Folder::new().write("saved", text).run("verify pegline saved").exits(2);
    }
}

/// The result of a search that finds no cheapest solution, with one field set.
fn verify_detour(puzzle: &str, search: &str, field: &str, value: Value, flags: &str) -> Ran {
    let mut result = run(&format!("{puzzle} {search} --format json")).json();
    result[field] = value;
    Folder::new().write("saved", result.to_string()).run(&format!("verify {puzzle} saved {flags}"))
}

#[test]
fn a_false_claim_of_the_least_cost_is_invalid() {
    // By way of Fagaras it costs 450, and by way of Pitesti 418.
    let verify = |field, value, flags| verify_detour("romania", "--strategy bfs", field, value, flags);
    verify("optimal", json!(true), "").exits(1).prints("but one costs 418");
    verify("optimal", json!(true), "--replay-only").exits(0).prints("was not checked");
    verify("optimal", json!(true), "--max-states 2").exits(3).prints("Undecided");
    verify("lower_bound", json!(418), "").exits(0).prints("nothing pruned");
    verify("lower_bound", json!(419), "").exits(1).prints("but one costs 418");
    verify("lower_bound", json!(451), "--replay-only").exits(1).prints("cost only 450");
}

#[test]
fn the_solver_settles_the_least_cost_where_a_plain_search_cannot() {
    let fifteen = "sliding --start '5 1 7 3/9 2 11 4/13 6 15 8/0 10 14 12'";
    let far = "sliding --start '2 5 13 12/1 0 3 15/9 7 14 6/10 11 8 4'";
    verify_changed(fifteen, |_| {}).exits(0);
    verify_changed("sudoku", |_| {}).exits(0).prints("The solver");
    verify_changed("flip", |_| {}).exits(0);
    verify_detour(far, "--strategy greedy", "optimal", json!(true), "").exits(1).prints("but one costs");
}

#[test]
fn a_known_field_in_another_spelling_is_refused() {
    verify_changed("pegline", |result| result["Optimal"] = json!(true)).refuses("must be written `optimal`");
    verify_changed("pegline", |result| result["COST"] = json!(1)).refuses("must be written `cost`");
    verify_changed("pegline", |result| result["lowerBound"] = json!(1)).refuses("`lower_bound`");
    verify_changed("pegline", |result| result["moves"][1]["At"] = json!([0, 0]))
        .refuses("must be written `at`");
    verify_changed("pegline", |result| result["remark"] = json!({"Cost": 1})).exits(0);
    let ron = run("pegline --format ron").stdout.replace("length:", "Length:");
    Folder::new().write("saved", ron).run("verify pegline saved").refuses("must be written `length`");
}
