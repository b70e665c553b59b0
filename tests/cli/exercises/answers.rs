//! How an answer is typed neither loses nor gains a mark.
//!
//! On `quiz.pz`, worked by hand: breadth-first takes S A B D E F C G and finds S B F G at 14. Depth-first may take
//! S A B E C D G, and finds S A B E C G at 28. Greedy takes S B F G. A* takes S B D C F G and finds S D C G at 13.

use itertools::Itertools;
use serde_json::{Value, json};

use crate::folder::{Folder, repository};

const FAULTS: &str = "tests/fixtures/faults";

/// Marks the sheets as one class, and fails with all those whose `valid` is not as expected.
#[track_caller]
fn assert_marks(puzzle: &str, sheets: &[&str], expected: Option<bool>) -> Value {
    let folder = Folder::new();
    folder.write("quiz.pz", std::fs::read(repository(FAULTS).join("quiz.pz")).unwrap());
    folder.write("numbers.pz", "graph\n  1 -> 2 5\n  1 -> 3 1\n  3 -> 2 1\n  2 -> 4 1\nstart 1\ngoal 4\n");
    folder.write("tie.pz", "graph\n  S -> A 1\n  S -> B 1\n  A -> G 1\n  B -> G 1\nstart S\ngoal G\n");
    for (index, sheet) in sheets.iter().enumerate() {
        folder.write(&format!("class/{index:03}.txt"), sheet);
    }
    let ran = folder.run(&format!("mark {puzzle} class --format json"));
    let records = ran.json();
    let marked = sheets.iter().zip_eq(records.as_array().unwrap());
    let faults = marked.filter(|(_, record)| record["valid"] != json!(expected));
    let faults =
        faults.map(|(sheet, record)| format!("{sheet:?}\n  {} {}", record["valid"], record["message"]));
    let faults = faults.collect_vec();
    assert!(faults.is_empty(), "expected {expected:?}:\n{}", faults.join("\n"));
    ran.exits(expected.map_or(2, |is_right| i32::from(!is_right)));
    records
}

#[test]
fn the_sample_class_gets_its_marks() {
    let mut command = Folder::new().command(["mark", "quiz.pz", "answers", "--format", "json"]);
    let records =
        crate::folder::Ran::from(command.current_dir(repository(FAULTS)).output().unwrap()).exits(1).json();
    assert_eq!(records.as_array().unwrap().len(), 8);
    for record in records.as_array().unwrap() {
        assert_eq!(record["valid"], !record["file"].as_str().unwrap().contains("wrong"), "{record}");
    }
}

/// Each has ORDER in place of the states that A* takes, written with spaces.
const LAYOUTS: [&str; 39] = [
    "Q5\tA*\nORDER",
    "Cost:\nA * : ORDER => path S D C G, 13",
    "A*: ORDER\nThe path is S-D-C-G with a cost of 13.",
    "A*: ORDER",
    "a) A*: ORDER",
    "A. A* search: ORDER",
    "(iv) A-star \u{2013} ORDER",
    "3. a star: ORDER.",
    "Q2b. A*: ORDER",
    "**A***: ORDER",
    "**A\\* search:** *ORDER*",
    "### Question 5: A* (with the heuristic)\n\n```\nORDER\n```",
    "- For A*, the order is ORDER",
    "Using A* we get ORDER",
    "If we run A* it gives ORDER",
    "A* from S to G: ORDER",
    "A* solution: ORDER",
    "A* expansion order = [ORDER]",
    "\u{201c}A*\u{201d}: \u{201c}ORDER\u{201d}",
    "ORDER (A*)",
    "Name: Ada B. Lovelace\nStudent ID: 1234\nHomework 3, group B\n\nA*\nORDER\n\nThanks, it's been a pleasure!",
    "Now the A* one, which was harder\nORDER",
    "A*\nPath: S -> D -> C -> G\nCost: 13\nNodes expanded: ORDER",
    "A*: ORDER; path S-D-C-G (cost 13)",
    "A*: ORDER\nSolution: S, D, C, G\nPath cost = 3 + 5 + 5 = 13\nNumber of nodes expanded: 6",
    "A*: ORDER\nPath: G <- C <- D <- S\nPath length: 3",
    "| Strategy | Nodes taken | Path | Cost |\n|---|---|---|---|\n| Greedy | S B F G | S B F G | 14 |\n| A* | ORDER | S D C G | 13 |",
    "\tNodes taken\tPath\tCost\nA*\tORDER\tS D C G\t13",
    "strategy,order,cost\nastar,\"ORDER\",13",
    "{\"greedy\": [\"S\", \"B\", \"F\", \"G\"], \"astar\": [ORDER]}",
    "i. Greedy best-first search (GBFS): S B F G ii. A*: ORDER",
    "A*: ORDER\nFrontier at the end: E, A",
    "A*: ORDER // ties broken alphabetically",
    "<!DOCTYPE html><html><body><p dir=\"ltr\"><b>A</b><sup>*</sup>:&nbsp;ORDER<br>Path: S -&gt; D -&gt; C -&gt; G</p>",
    "<html><head><title>S A</title></head>\n<h1>Week 3: Ann Lee</h1><pre>A*\nORDER\nCost: 13</pre>",
    "<p></p><table>\n<tr><th></th>\n<th>Order</th></tr>\n<tr><td><p>A*</p></td>\n<td><p>ORDER</p></td></tr></table>",
    "<html><title>A - BFS and UCS: Ann</title><h1>A - BFS and UCS: Ann</h1><div><p>A*: ORDER</p></div></html>",
    "<div title=\"S > B\"><b>A*</b>: ORDER</div><!-- S -> <b>A</b> -->",
    "Name: Ann Lee (alee)\n\nSubmission Field:\n<p><b>A*</b>:&nbsp;ORDER</p>\n<p>Path: S -&gt; D -&gt; C -&gt; G</p>",
];

#[test]
fn a_layout_changes_no_mark() {
    for (order, is_right) in [("S B D C F G", true), ("S B F G", false), ("S B D C F", false)] {
        let sheets = LAYOUTS.map(|layout| layout.replace("ORDER", order));
        // An answer that stops short may go on in the words that follow it.
        let is_followed_by_words = |sheet: &&str| sheet.contains("Thanks") || sheet.contains("//");
        let sheets = sheets
            .iter()
            .map(String::as_str)
            .filter(|sheet| order.ends_with('G') || !is_followed_by_words(sheet));
        assert_marks("quiz.pz", &sheets.collect_vec(), Some(is_right));
    }
}

#[test]
fn a_list_is_read_in_any_notation() {
    let lists = [
        "s \u{2192} b \u{2014} d \u{f0e0} c --> f \u{21d2} g",
        "S $\\to$ B $\\rightarrow$ D, C, F, G",
        "S (f=11), B (g=4, h=7), D [12], C{12}, F f=12, G (goal)",
        "s f=11, b f=11, d f=12, c f=12, f f=12, g f=13",
        "(S, 11), (B, 11), (D, 12), (C, 12), (F, 12), (G, 13)",
        "S11 B11 D12 C12 F12 G13",
        "S, B (from S), D (tie with F), C (via D), F, G",
        "S. B. D. C. F. G.",
        "(S) (B) (D) (C) (F) (G)",
        "1. S 2. B 3. D 4. C 5. F 6. G",
        "\na. S\nb. B\nc. D\nd. C\ne. F\nf. G",
        "\n\u{2022} S\n\u{2022} B\n\u{2022} D\n\u{2022} C\n\u{2022} F\n\u{2022} G",
        "first S, then B, then D, C, F and finally G",
        "\nExpand S, frontier: B D A\nExpand B, frontier: D F E A\nExpand D\nExpand C\nExpand F\nExpand G",
        "\n| Step | Node | g | Path | Frontier |\n|-|-|-|-|-|\n|1|S|0|S|B D A|\n|2|B|4|S B|D F|\n|3|D|3|S D|C F|\n\
         |4|C|8|S D C|F G|\n|5|F|9|S B F|G|\n|6|G|13|S D C G||",
    ];
    let sheets = lists.map(|list| format!("A*: {list}"));
    assert_marks("quiz.pz", &sheets.each_ref().map(String::as_str), Some(true));
    assert_marks(
        "quiz.pz",
        &["Step\tGreedy\tA*\n1\tS\tS\n2\tB\tB\n3\tF\tD\n4\tG\tC\n5\t\tF\n6\t\tG"],
        Some(true),
    );
}

#[test]
fn a_stated_path_or_cost_is_checked() {
    let wrong = [
        "greedy: S B F G\nCost: 13",
        "greedy: S B F G (cost 15)",
        "greedy: S B F G\nPath: S D C G",
        "greedy: S B F G\nPath: S B F G = 99",
        "dfs: S A B E C D G\nPath: S A B E C D G",
        "bfs: S A B D E F C G\nSolution: S D C G\n",
        "bfs: S A B D E F C G\nTotal cost:\n13",
    ];
    let right =
        ["dfs: S A B E C D G\nPath: S A B E C G\nCost: 28", "bfs: S A B D E F C G\nPath: SBFG, cost 14.0"];
    for puzzle in ["quiz.pz", "quiz.pz --ties alphabetical"] {
        assert_eq!(
            assert_marks(puzzle, &wrong, Some(false))[0]["message"],
            "The path found costs 14, not 13."
        );
        assert_marks(puzzle, &right, Some(true));
    }
    assert_marks("tie.pz", &["ucs: S A B G\nPath: S A G", "ucs: S A B G\nPath: S B G"], Some(true));
    assert_marks("tie.pz", &["bfs: S A B G\nPath: S B G"], Some(false));
}

#[test]
fn a_length_may_count_the_states_taken() {
    let marks = |ends: &[&str], expected| {
        let sheets = ends.iter().map(|end| format!("bfs: S A B D E F C G{end}")).collect_vec();
        assert_marks("quiz.pz", &sheets.iter().map(String::as_str).collect_vec(), expected);
    };
    marks(&["\nLength: 8", "\nLength: 7", " (length 8)", "\nPath: S B F G\nLength: 4"], Some(true));
    marks(&["\nPath: S B F G\nLength: 8"], None);
    marks(&["\nLength: 9", "\nPath length: 8", "\nPath length:\n8"], Some(false));
}

#[test]
fn what_cannot_be_read_is_neither_right_nor_wrong() {
    let sheets = [
        "",
        "S B F G",
        "S D G\ngreedy: S B F G",
        "greedy: S B X G",
        "greedy: S B F G X",
        "greedy: S B ... G",
        "greedy: S\nBee\nF G",
        "greedy: S B F G\nTiefensuche: S D G",
        "greedy: S B F G\n2. S A B D E F C G",
        "greedy: S B F G\nB and D tie, sort of",
        "greedy: S B F G\n# maybe D, C",
        "greedy: S B F G\nCost: fourteen",
        "greedy: S B F G\nNote that the optimal cost is 13",
        "greedy path: S B F G",
        "ucs and astar: S B D C F G",
        "dfs: same as bfs",
        "rbfs: S B F G",
        "Depth-limited DFS: S A B",
        "<p>greedy: S B <s>F</s> G</p>",
        "<p>greedy: S B <span style=\"text-decoration: line-through\">D</span> F G</p>",
        "<p>greedy: S B <span style=\"TEXT-DECORATION:LINE-THROUGH\">F</span> G</p>",
        "<style>.c0{color:red}.c1{text-decoration:line-through}</style><p>greedy: S B <span class=\"c0 c1\">F</span> G</p>",
        "<p>greedy: S B</p><svg><text>G</text></svg>",
        "<p>greedy: S B <a href=\"photo.jpg\"></a></p>",
        "greedy: S B F G\nA queue was used.",
        "greedy: S B F G\nCost: 14\nQuestion 2\nCost: 28",
        "PK\u{3}\u{4}\0\0",
    ];
    assert_marks("quiz.pz", &sheets, None);
}

#[test]
fn states_may_be_numbers_names_or_boards() {
    let numbered = ["ucs: 1 3 2 4\nCost: 3", "Q1 UCS\n1. 1\n2. 3\n3. 2\n4. 4", "ucs: 1(0), 3(1), 2(2), 4(3)"];
    assert_marks("numbers.pz", &numbered, Some(true));
    assert_marks("numbers.pz", &["ucs: 1 3 9 2 4"], None);
    let towns = "A*: Arad, Sibiu, Rimnicu, Fagaras, Pitesti, Bucharest\nCost: 418 km";
    assert_marks("romania_graph --heuristic straight_line", &[towns], Some(true));
    let tiles = "sliding --start '1 2/_ 3' --heuristic manhattan";
    let boards = [
        "A*: 1 2/_ 3, 1 2/3 _\nCost: 1",
        "## A*\n1. 12/03\n2. 12/30",
        "A*\nStep 1:\n1 2\n_ 3\n\nStep 2:\n1 2\n3 _",
    ];
    assert_marks(tiles, &boards, Some(true));
    assert_marks(tiles, &["A*: 1 2/_ 3 -> 1 2/3"], None);
    assert_marks(tiles, &["A*: 1 2/_ 3 -> _ 2/1 3"], Some(false));
}

#[test]
fn the_help_gives_the_defaults_of_marking() {
    let help = crate::folder::run("mark --help").exits(0).stdout;
    assert!(!help.contains("[default: auto]") && !help.contains("deepest]"), "{help}");
}

#[test]
fn an_answer_is_not_right_if_a_step_or_a_claim_may_have_been_passed_over() {
    let sheets = [
        "Greedy\nS\nBee\nB\nF\nG",
        "Greedy: S, Bee\nB F G",
        "Greedy: S B F G\nDFS\nClosed: S D G",
        "Greedy: S B F G\nDFS\nStack: S D G",
        "Greedy:\nS\nA. B\nF\nG",
        "Greedy\nS.\nA. B.\nF.\nG.",
        "Greedy: S B F G\nPath: S B F G\n99",
        "Greedy: S B F G\nWeight 99",
        "Greedy: S B F G\ng = 99",
        "Greedy: S B F G\nThere is no path.",
        "Greedy: S B F G\nUnsolvable!",
        "Greedy: S B F G\nCost: -14",
    ];
    assert_marks("quiz.pz", &sheets, None);
    let towns = [
        "Greedy\nArad\nSibiu\nTimisora\nFagaras\nBucharest",
        "Greedy\nArad\nSibiu\nFagaras\nBucharest\nTimisora",
    ];
    assert_marks("romania_graph --heuristic straight_line", &towns, None);
    let right = [
        "Greedy: S B F G\nWeight 14",
        "Greedy: S B F G\ng = 14",
        "Greedy: S B F G\nCost - 14\nNodes expanded: 4\nThanks",
        "1.\nGreedy: S B F G\n2.\nA*: S B D C F G",
        "Greedy\nA. S\nB. B\nC. F\nD. G",
    ];
    assert_marks("quiz.pz", &right, Some(true));
}

#[test]
fn only_a_plain_sequence_of_states_is_called_wrong() {
    let sheets = [
        "Greedy: S, S-B, S-B-F, S-B-F-G",
        "Greedy: S, SB, SBF, SBFG",
        "Greedy: G <- F <- B <- S",
        "Greedy: G \u{2190} F \u{2190} B \u{2190} S",
        "Greedy: (S), (S,B), (S,B,F), (S,B,F,G)",
        "Greedy: S->B, B->F, F->G",
        "Greedy\n1. S -> B\n2. B -> F\n3. F -> G",
        "Greedy: S, B from S, F from B, G from F",
        "Greedy: S B F G\nPath: S-B, B-F, F-G",
        "Greedy\nExpand S -> A, B, D\nExpand B -> E, F\nExpand F -> G\nExpand G",
        "Greedy\nS: A B D\nB: E F\nF: G\nG",
        "Greedy\nS | B D A\nB | F E D A\nF | G E D A\nG |",
        "Greedy\n1\tS\tB D A\n2\tB\tF E D A\n3\tF\tG E D A\n4\tG",
        "Greedy: S B F G, goal G",
        "Greedy: S B F G found G",
        "Greedy\nA: S B F G",
        "Greedy\nQ: order of expansion?\nA: S B F G",
        "Greedy\nOrder: S B F G\nCosts: 0 4 9 14",
        "Greedy: S B F G\nCost: 0, 4, 9, 14",
    ];
    assert_marks("quiz.pz", &sheets, None);
    assert_marks("quiz.pz", &["Greedy: S, B, S, F, G", "Greedy: S, D, C and G"], Some(false));
}
