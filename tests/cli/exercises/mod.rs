//! `quiz` and `mark`.

mod answers;
mod class;
mod graph_files;
mod students;

use itertools::Itertools;
use serde_json::{Value, json};

use crate::folder::Folder;

/// A and B tie under every strategy.
const DIAMOND: &str =
    "graph\n  S -> A 1\n  S -> B 1\n  A -> C 5\n  B -> D 1\n  C -> G 1\n  D -> G 9\nstart S\ngoal G\n";

fn marked(answer: impl AsRef<[u8]>, flags: &str) -> Value {
    let folder = Folder::new();
    folder.write("diamond.pz", DIAMOND).write("answer.txt", answer);
    let ran = folder.run(&format!("mark diamond.pz answer.txt --format json {flags}"));
    let record = ran.json()[0].clone();
    ran.exits(if record["valid"] == true { 0 } else { 1 });
    record
}

#[test]
fn every_key_passes_and_its_five_orders_differ() {
    let folder = Folder::new();
    for (seed, nodes) in (0..).zip([5, 5, 6, 7, 8, 8, 12, 19, 26]) {
        folder.run(&format!("quiz --seed {seed} --nodes {nodes}")).exits(0);
        let key = folder.read(&format!("quiz-{seed}/key.txt"));
        assert_eq!(key.lines().map(|line| line.split_once(':').unwrap().1).unique().count(), 5, "{key}");
        for ties in ["", "--ties alphabetical"] {
            folder.run(&format!("mark quiz-{seed}/quiz.pz quiz-{seed}/key.txt {ties}")).exits(0);
        }
        let explored =
            folder.run(&format!("explore quiz-{seed}/quiz.pz --heuristic guess --format json")).json();
        assert_eq!(
            (&explored["states"], &explored["heuristic"]["consistent"]),
            (&json!(nodes), &json!(true))
        );
    }
}

#[test]
fn a_quiz_follows_its_seed_and_keeps_a_lecturers_edits() {
    let folder = Folder::new();
    folder.run("quiz --seed 4 --out one").exits(0);
    folder.run("quiz --seed 4 --out two").exits(0);
    assert_eq!(folder.read("one/quiz.pz"), folder.read("two/quiz.pz"));
    folder.write("one/key.txt", "mine").run("quiz --seed 4 --out one").refuses("is not this exercise");
    assert_eq!(folder.read("one/key.txt"), "mine");
}

#[test]
fn an_answer_is_read_as_students_type_it() {
    let spellings = [
        "S A B D C G",
        "s,a,b,d,c,g.",
        "S -> A → B => D-C > G",
        "SABDCG",
        "\u{feff}Name: A. Student\r\n\r\n1. S\r\n2. A\r\n3. B\r\n4. D\r\n5. C\r\n6. G\r\n",
        "Week 3\nUniform-cost search: [S(0), A(1), B(1), D(g=2), C(6), G(7)]\nPath: S A C G\nCost: 7",
        "1\tS\n2\tA\n3 - B\n4: D\nStep 5: C\n6 G (goal)\n\nThanks,\nAda",
        "S g=0, A g = 1, B=1, D (cost 2), C and G",
        "Order of the nodes taken from the frontier:\nS A B D C G\nPath:\nS -> A -> C -> G\nTotal cost:\n7",
        "S, A, B, D, C, G, path: S-A-C-G, cost 7",
        "SABDCG with total cost 7",
    ];
    for answer in spellings {
        assert_eq!(marked(answer, "--strategy ucs")["valid"], true, "{answer}");
    }
}

#[test]
fn a_heading_names_its_strategy_however_it_is_dressed() {
    let sheets = [
        ("Q1 BFS: S A B C D G", "bfs"),
        ("BFS - S A B C D G", "bfs"),
        ("# Week 3\n## Breadth-first search\nS A B C D G", "bfs"),
        ("Question 2. **Uniform cost:** S A B D C G", "ucs"),
        ("Part b) Dijkstra (UCS): S A B D C G\nUCS path: S A C G", "ucs"),
        ("ucs,S,A,B,D,C,G", "ucs"),
        ("DFS and BFS homework\nBFS order\nS A B C D G", "bfs"),
        ("bfs: S A B C D G; dfs: S A C G. Uniform cost: S A B D C G", "bfs dfs ucs"),
        ("Greedy BFS: S A C G\nA\u{2217}: S A B D C G", "greedy astar"),
    ];
    for (sheet, strategies) in sheets {
        let record = marked(sheet, "--heuristic zero");
        let named = record["parts"].as_array().unwrap().iter().map(|part| part["strategy"].as_str().unwrap());
        assert_eq!(
            (&record["valid"], named.format(" ").to_string()),
            (&json!(true), strategies.into()),
            "{sheet}"
        );
    }
}

#[test]
fn a_class_is_marked_whole_from_its_folders() {
    let folder = Folder::new();
    folder.write("diamond.pz", DIAMOND).write("class/1/week A-star.txt", "S A B D C G");
    folder.write("class/2/blank.txt", "").write("class/3.txt", "bfs: S B A D C G");
    let records = folder.run("mark diamond.pz class --heuristic zero --format json").exits(2).json();
    let verdicts = records.as_array().unwrap().iter().map(|record| record["valid"].as_bool());
    assert_eq!(verdicts.collect_vec(), [Some(true), None, Some(true)]);
    folder.run("mark diamond.pz class/2").refuses("which strategy");
}

#[test]
fn breadth_first_takes_children_in_the_order_of_their_parents() {
    let record = marked("S A B D C G", "--strategy bfs");
    assert_eq!(record["message"], "Step 4: C (depth=2) should be taken, not D, which was queued later.");
}

#[test]
fn any_fair_tie_will_do_unless_ties_are_given() {
    assert_eq!(marked("S B A D C G", "--strategy ucs")["valid"], true);
    assert_eq!(marked("S B A D C G", "--strategy ucs --ties alphabetical")["step"], 2);
    assert_eq!(marked("S B D G", "--strategy dfs")["valid"], true);
}

#[test]
fn the_first_slip_says_what_should_have_been_taken() {
    let slips = [
        ("S A B C D G", 4, "Step 4: D (g=2) should be taken, not C, which waits at g=6."),
        ("S G", 2, "Step 2: A or B (g=1) should be taken, not G, which is not in the frontier."),
        ("S A B D C", 6, "Step 6: The answer ends too soon. G (g=7) should be taken."),
        ("S A B D C G A", 7, "Step 7: The search has ended, so A is not taken."),
    ];
    for (answer, step, message) in slips {
        let record = marked(answer, "--strategy ucs");
        assert_eq!((&record["step"], &record["message"]), (&json!(step), &json!(message)));
    }
}
