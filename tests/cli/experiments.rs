//! The coursework form, `generate` and `compare`.

use std::collections::HashSet;

use serde_json::json;

use crate::folder::{Folder, names_in, run};

const SEVEN_MOVES: &str = "4 4\n1 2 3 4\n5 6 7 8\n10 13 11 12\n9 14 0 15\n";

fn coursework(command: &str, board: &str, code: i32) -> (String, Vec<String>) {
    let folder = Folder::new();
    folder.write("in", board).run(&format!("{command} in sol stats")).exits(code);
    (folder.read("sol"), folder.read("stats").lines().map(String::from).collect())
}

#[test]
fn astr_with_hamming_gives_the_known_figures() {
    let (solution, stats) = coursework("astr hamm", SEVEN_MOVES, 0);
    assert_eq!(solution, "7\nLULDRRR\n");
    assert_eq!(stats[..4], ["7", "29", "14", "7"]);
    assert_eq!((stats.len(), stats[4].split_once('.').unwrap().1.len()), (5, 3));
    assert_eq!(coursework("bfs LUDR", SEVEN_MOVES, 0).0, solution);
}

#[test]
fn dfs_stays_within_depth_twenty_and_reopens_states() {
    let (_, stats) = coursework("dfs RDUL", "4 4\n1 2 3 4\n5 6 0 8\n9 10 7 11\n13 14 15 12\n", 0);
    assert!(stats[0].parse::<u32>().unwrap() <= 20 && stats[3] == "20", "{stats:?}");
    assert_eq!(coursework("dfs RDUL --max-depth 6", SEVEN_MOVES, 3).0, "-1\n");
}

#[test]
fn an_unsolvable_board_gives_minus_one_without_searching() {
    let (solution, stats) = coursework("bfs RDUL", "4 4\n1 2 3 4\n5 6 7 8\n9 10 11 12\n13 15 14 0\n", 1);
    assert_eq!((&*solution, &*stats[0], &*stats[2]), ("-1\n", "-1", "0"));
    run("bfs RDUU in sol stats").refuses("once each");
}

#[test]
fn boards_by_distance_are_all_there_and_that_far() {
    let folder = Folder::new();
    folder.run("generate sliding --distance 1..7 --form header --out boards").prints("413 boards");
    let names = names_in(&folder.path("boards"));
    let count = |distance| names.iter().filter(|name| name.starts_with(&format!("4x4_0{distance}_"))).count();
    assert_eq!([1, 2, 3, 4, 5, 6, 7].map(count), [2, 4, 10, 24, 54, 107, 212]);
    assert!(folder.read("boards/4x4_07_00001.txt").starts_with("4 4\n"));
    let results = folder.run("compare sliding boards --run astar:manhattan --format json").exits(0).json();
    assert_eq!(results.as_array().unwrap().len(), 413);
    for (name, result) in names.iter().zip(results.as_array().unwrap()) {
        assert_eq!(result["length"], name[4..6].parse::<u32>().unwrap(), "{name}");
    }
}

#[test]
fn random_boards_follow_the_seed_and_can_be_solved() {
    let boards = |seed| run(&format!("generate flip --set width=4 --random 5 --seed {seed}")).exits(0).stdout;
    assert_eq!(boards(1), boards(1));
    assert_ne!(boards(1), boards(2));
    assert_eq!(boards(1).lines().collect::<HashSet<_>>().len(), 5);
    for puzzle in ["flip --set width=4", "eight", "hanoi", "romania"] {
        let folder = Folder::new();
        folder.run(&format!("generate {puzzle} --random 4 --out boards")).exits(0);
        folder.run(&format!("compare {puzzle} boards --run auto")).exits(0).prints("4 solved");
    }
}

#[test]
fn compare_keeps_the_order_given_and_loses_nothing_to_a_bad_board() {
    let folder = Folder::new();
    folder.write("b", SEVEN_MOVES).write("bad", "1 2 3\n0").write("a", "1 2\n0 3").write("c", "1 2\n0 4");
    let line = "compare sliding b bad a c --run bfs:R,D,U,L --run astar:hamming --max-depth 3 --format json";
    let results = folder.run(line).exits(2).json();
    let rows: Vec<_> =
        results.as_array().unwrap().iter().map(|row| json!([row["board"], row["outcome"]])).collect();
    let expected = [["b", "stopped"], ["bad", "error"], ["a", "solved"], ["c", "solved"]];
    assert_eq!(rows, expected.iter().flat_map(|row| [json!(row), json!(row)]).collect::<Vec<_>>());
    assert_eq!(json!([results[0]["run"], results[7]["path"][1]]), json!(["bfs:R,D,U,L", "1 2/4 _"]));
}

#[test]
fn a_run_in_compare_counts_as_it_does_alone() {
    let line = "compare sliding --run bfs+dfs:RDUL+LURD --run astar:hamming:URDL --ties fifo --max-depth 9 --format json";
    let results = run(line).exits(0).json();
    let names: Vec<_> = results.as_array().unwrap().iter().map(|row| &row["run"]).collect();
    assert_eq!(names, ["bfs:RDUL", "bfs:LURD", "dfs:RDUL", "dfs:LURD", "astar:hamming:URDL"]);
    assert_eq!(json!([results[4]["stats"]["visited"], results[4]["stats"]["expanded"]]), json!([29, 14]));
}

#[test]
fn names_stay_text_in_csv_and_html() {
    let folder = Folder::new();
    folder
        .write("w.pz", "puzzle \"</title><script>\"\nstart @_\ngoal _@\nrule go: @_ -> _@\n")
        .write("=1+1", "@_");
    folder.run("compare w.pz =1+1 --run bfs --csv out.csv --separator space --html out.html").exits(0);
    let csv = folder.read("out.csv");
    assert!(csv.lines().nth(1).unwrap().starts_with("'=1+1 1 bfs bfs NA NA solved true 1 1 "), "{csv}");
    let page = folder.read("out.html");
    assert!(page.contains("&lt;script&gt;") && !page.contains("<script") && !page.contains("http"));
}
